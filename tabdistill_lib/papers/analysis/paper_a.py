"""The quantities that paper A reports, from the part "a"."""

import pandas as pd

from tabdistill_lib.papers.analysis import lineups
from tabdistill_lib.papers.analysis.samples import Correlation
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import Parts, by_dataset, measures, pick, scores, small


def sums(lines: pd.DataFrame) -> pd.DataFrame:
    """The paper's SD and SND of one metric, in its units, with methods down and ratios across.

    They are over the datasets that lack nothing. Learners and seeds are averaged.
    """
    totals = {}
    for name, value in (("SD", "loss"), ("SND", "relative_loss")):
        table = by_dataset(small(lines), value, ["label", "ratio"]).dropna()
        in_own_units = name == "SD" and lines["metric"].eq("mse").all()
        total = table.sum(min_count=1) / (1 if in_own_units else 100)
        totals[name] = total.unstack(sort=False).rename(columns=percent)
    return pd.concat(totals, axis=1)


def tails(record: Record, part: str = "a") -> pd.DataFrame:
    """Datasets down, and the measures of tailness across."""
    names = [*lineups.TAIL_MEASURES, "chi_squared_tail"]
    return pick(measures(record, part, *names), method="full").groupby("dataset")[names].mean()


def correlations(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Pearson's r over datasets, with the columns of `first` down and those of `second` across."""
    return pd.DataFrame(
        {
            across: {down: Correlation(y, x).interval().value for down, x in first.items()}
            for across, y in second.items()
        },
        dtype=float,
    )


def spread_growth(lines: pd.DataFrame) -> pd.DataFrame:
    """Each small table's line with `growth`: its spread over the grid, over the full table's."""
    same = ["dataset", "seed", "learner", "metric"]
    full = pick(lines, method="full")[[*same, "spread"]].rename(columns={"spread": "full_spread"})
    lines = small(lines).merge(full)
    return lines.assign(growth=lines["spread"] / lines["full_spread"])


def durations(record: Record, part: Parts = "a") -> pd.DataFrame:
    """Each small table's line with `seconds`: all that it takes to make that table alone."""
    steps = ["fit_seconds", "sample_seconds", "autoencoder_seconds"]
    lines = small(measures(record, part, *steps))
    own = lines["fit_seconds"] + lines["sample_seconds"]
    return lines.assign(seconds=own + lines["autoencoder_seconds"].fillna(0))


def distances(record: Record, part: str = "a") -> pd.DataFrame:
    """Each small table's line with `ratio_to_baseline`, its W2 over a random half's."""
    return small(measures(record, part, "ratio_to_baseline"))


def seed_spread(record: Record, part: str = "a-repeats", on_test: bool = False) -> pd.DataFrame:
    """Each small table's line with `seed_spread`, the standard deviation of its loss over seeds."""
    lines = small(pick(scores(record, part, on_test), metric=("accuracy", "r2")))
    groups = lines.groupby(["dataset", "task", "label", "ratio", "learner"], sort=False)["loss"]
    return groups.std().where(groups.count() == groups.size()).reset_index(name="seed_spread")
