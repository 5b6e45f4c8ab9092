"""How a study differs from the profile `paper`, which follows both protocols uncut."""

import json
from collections import defaultdict

import pandas as pd

from tabdistill_lib.datasets.entries import find_entry
from tabdistill_lib.methods.registry import method_class
from tabdistill_lib.papers.chapters.notes import listed
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import pick


def departures(record: Record) -> list[str]:
    """A sentence for each difference, worked out from the cells that finished."""
    uncut = plan(load_profile("paper"))
    sentences = []
    for part in ("a", "b"):
        wanted = [each.cell for each in uncut if each.part == part and not each.variant]
        done = pick(record.cells, part=part, variant="", status="done")
        # A partial copy stands for its whole table.
        done = done.assign(whole=[find_entry(n).part_of or n for n in done["dataset"]])
        facts, found = pick(record.datasets, part=part), []
        if absent := sorted({cell.source.dataset for cell in wanted} - set(done["whole"])):
            found.append(f"These tables are missing: {listed(absent)}.")
        found += [f"{t.title}: {t.caveat}" for t in facts.itertuples() if t.caveat]
        for side, name in (("train", "Training"), ("test", "Test")):
            caps = facts[f"{side}_cap"]
            for cap, cut in facts[(caps > 0) & (facts[f"{side}_rows"] >= caps)].groupby(caps):
                found.append(f"{name} rows are cut to {cap:,} on {listed(cut['dataset'])}.")
        n_seeds, n_wanted = done["seed"].nunique(), len({cell.seed for cell in wanted})
        if n_seeds < n_wanted:
            found.append(f"The main cells have {n_seeds} of {n_wanted} seeds.")
        theirs = {cell.method: cell.options for cell in wanted}
        for method in theirs:
            own = pick(done, method=method)
            meant = {cell.source.dataset for cell in wanted if cell.method == method}
            if lacking := sorted(meant - set(own["whole"]) - set(absent)):
                found.append(f"{method} did not run on {listed(lacking)}.")
        changed = defaultdict(list)
        for (method, options), cells in done.groupby(["method", "options"], sort=False):
            if options != theirs.get(method, options):
                where = listed(cells["dataset"].unique())
                added, dropped = _own(options, theirs[method]), _own(theirs[method], options)
                changed[added, dropped, where].append(method)
        found += [
            f"{listed(methods)} ran with {ours}, in place of {uncut_options}, on {where}."
            for (ours, uncut_options, where), methods in changed.items()
        ]
        sentences += [f"Paper {part.upper()}. {sentence}" for sentence in found]
    return sentences


def updates_of(record: Record, method: str) -> pd.Series:
    """How many batches one of SDV's networks trained on, for each table of paper A."""
    cells = pick(record.cells, part="a", method=method, kind="table").drop_duplicates("dataset")
    cells = cells.merge(pick(record.datasets, part="a")[["dataset", "train_rows"]])
    made = [method_class(method)(**json.loads(each)).get_params() for each in cells["options"]]
    batches = (cells["train_rows"] // [each["batch_size"] for each in made]).clip(lower=1)
    return batches * [each["epochs"] for each in made]


def _own(options: str, others: str) -> str:
    """The settings that `others` does not share."""
    settings = {k: v for k, v in json.loads(options).items() if json.loads(others).get(k) != v}
    return ", ".join(f"{k}={json.dumps(v)}" for k, v in settings.items()) or "the defaults"
