"""The figures of the quality benchmark."""

from functools import cache

import pandas as pd

from benchmarks.docs.markdown import against, blocks, number, outdated, table
from benchmarks.quality.summary import LEAST, RATE_BOUNDS, TREES
from tabdistill_lib.papers.analysis.benchmark import (
    RARE_PARTS,
    gap_closed,
    predicted_rates,
    seed_means,
)
from tabdistill_lib.papers.chapters.recorded import open_benchmark
from tabdistill_lib.papers.chapters.wording import as_code, listed
from tabdistill_lib.report.style import METRIC_NAMES
from tabdistill_lib.study.views import measures

_record = cache(open_benchmark)


def headline() -> str:
    usual = seed_means(_record(), "unseen", learner="xgboost").xs("guided").groupby("metric").mean()
    rare = seed_means(_record(), RARE_PARTS[1], metric="auroc").groupby("label").mean()
    names = {
        "full": "All training rows",
        "value": "5% chosen by `guided`",
        "random": "5% at random",
    }
    weighted = {"value": f", or {rare['value']['guided (weighted)']:.1f} with weights"}
    rows = [
        (
            name,
            *map(number, usual[of][["accuracy", "r2"]]),
            number(rare[of]["guided"]) + weighted.get(of, ""),
        )
        for of, name in names.items()
    ]
    return table(["Trained on", "Accuracy", "R²", "AUROC when 1% of rows are events"], rows)


def default() -> str:
    rows = []
    parts = {"trees": [*TREES, "linear"], "kernel": ["svm"], "mlp": ["mlp"]}
    for part, learner in ((part, each) for part, own in parts.items() for each in own):
        means = seed_means(_record(), part, learner=learner).xs("guided")
        by_metric = means.groupby("metric").mean()[["full", "random", "value"]]
        cells = (" / ".join(map(number, by_metric.loc[m])) for m in ("accuracy", "auroc", "r2"))
        rows.append((f"`{learner}`", *cells, _worst(means)))
    closed = gap_closed(seed_means(_record(), "trees", learner=TREES))["guided"]
    others = gap_closed(seed_means(_record(), "others")).drop(["random", "guided"])
    headings = ["Learner", "Accuracy", "AUROC", "R²", "The worst dataset's lead"]
    return blocks(
        "For XGBoost and the random forest, on the 21 development datasets, `guided` closes "
        f"{against(closed, LEAST['guided'])}. On eight smaller datasets that nothing was tuned on, "
        f"it closes {gap_closed(seed_means(_record(), 'unseen'))['guided']:.2f}. Each cell below "
        "gives three mean scores: the full table's, a random sample's and that of `guided`.",
        table(headings, rows),
        "On the first nine development datasets, with one seed, the gap closed by other methods is "
        + listed(
            f"{value:.2f} for `{name.rpartition(':')[2].lower()}`" for name, value in others.items()
        )
        + ". Of those, `twinning` is another project's package.",
        outdated(_record(), "trees", "mlp", "unseen", "others"),
    )


def rare_events() -> str:
    parts = []
    for part, title in zip(
        RARE_PARTS, ("Ten development datasets", "Five other datasets"), strict=True
    ):
        means, rates = seed_means(_record(), part, metric="auroc"), predicted_rates(_record(), part)
        closed, scores = gap_closed(means), means.groupby("label", sort=False).mean()
        rows = [("The full table", number(scores["full"]["random"]), "1", "", "")]
        rows += [
            (
                as_code([label]),
                number(scores["value"][label]),
                number(closed[label], 2),
                f"{rates[label].min():.2f} to {rates[label].max():.2f}",
                "" if label == "random" else _worst(means.xs(label)),
            )
            for label in closed.index
        ]
        parts.append(
            table([title, "AUROC", "Gap closed", "Rate", "The worst dataset's lead"], rows)
        )
    ours = predicted_rates(_record(), RARE_PARTS)[["guided", "guided (weighted)"]]
    n_outside = int((~ours.stack().between(*RATE_BOUNDS)).sum())
    weights = gap_closed(seed_means(_record(), "weights"))
    return blocks(
        *parts,
        f"The targets for the gap closed are {LEAST['rare']:.2f} without weights and "
        f"{LEAST['rare, weighted']:.2f} with them. Of the {ours.size} rates of `guided`, "
        f"{n_outside} lie outside the bounds{', which **misses** the target' * bool(n_outside)}. "
        "On eight ordinary datasets, it closes "
        f"{weights['guided (weighted)']:.2f} with weights and {weights['guided']:.2f} without.",
        outdated(_record(), *RARE_PARTS),
    )


def named_learners() -> str:
    rows, named = [], {}
    for learner in ("xgboost", "svm", "knn", "random-forest", "linear", "mlp"):
        means = seed_means(_record(), "kernel" if learner == "svm" else f"for {learner}")
        closed, label = gap_closed(means), f"guided (for {learner})"
        count, named[learner] = means.index.get_level_values("dataset").nunique(), closed[label]
        figures = number(closed["guided"], 2), number(closed[label], 2)
        rows.append((f"`{learner}`", count, *figures, _worst(means.xs(label))))
    headings = [
        "Learner",
        "Datasets",
        "Gap closed by `guided`",
        "With `learner=`",
        "The worst lead with it",
    ]
    return blocks(
        table(headings, rows),
        "With XGBoost named, it closes "
        f"{against(named['xgboost'], LEAST['guided (for xgboost)'])}.",
    )


def made_up_rows() -> str:
    kernel = seed_means(_record(), "kernel")
    scores = seed_means(_record(), "privacy", metric=["auroc", "r2"])
    scores = scores.groupby(["label", "learner", "metric"]).mean()
    given = measures(_record(), "privacy", "membership", "dcr").groupby("label")
    given = 100 * given[["membership", "dcr"]].agg(["mean", "max"])

    def scores_of(label: str, column: str = "value") -> list[str]:
        return [", ".join(map(number, scores[column][label, each])) for each in ("svm", "xgboost")]

    rows = [["The full table", *scores_of("random", "full"), "", ""]]
    rows += [
        [f"`{label}`", *scores_of(label)]
        + [", ".join(f"{v:.0f}" for v in given.loc[label, name]) for name in ("membership", "dcr")]
        for label in ("random", "guided-synthetic", "kip")
    ]
    headings = [
        "",
        "SVM: AUROC, R²",
        "XGBoost: AUROC, R²",
        "Membership: mean, worst",
        "DCR: mean, worst",
    ]
    return blocks(
        f"For an SVM on the 21 development datasets, `kip` closes "
        f"{against(gap_closed(kernel)['kip'], LEAST['kip'])}. Its worst lead is "
        f"{_worst(kernel.xs('kip'))}, and the target for that is −1 or better. The table is from "
        "six datasets and one seed.",
        table(headings, rows),
    )


def _worst(means: pd.DataFrame) -> str:
    _, metric, dataset = means["lead"].idxmin()
    where = f"{METRIC_NAMES[metric]} on `{dataset.removeprefix('rare_')}`"
    return f"{number(means['lead'].min())} ({where})"
