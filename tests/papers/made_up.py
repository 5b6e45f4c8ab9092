"""Studies whose scores are set by hand."""

from dataclasses import replace

from tabdistill_lib.study.cells import Outcome
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import Part, Profile
from tabdistill_lib.study.tidy import to_record

DATASETS = ["t1", "t2", "t3", "t4"]


def study(outcome_of, name="a", task="classification", methods=("leverage",), **settings):
    settings = {"ratios": [0.5, 0.05], "learners": ["xgboost"]} | settings
    profile = Profile(
        name="x", parts=[Part(name=name, datasets=DATASETS, methods=methods, **settings)]
    )
    planned = plan(profile)
    keys = {each.cell: str(at) for at, each in enumerate(planned)}
    facts = {c.source: {"title": c.source.dataset, "task": task, "train_rows": 9} for c in keys}
    outcomes = {cell: replace(outcome_of(cell), key=key) for cell, key in keys.items()}
    return to_record(profile.model_dump(), planned, outcomes, facts)


def scored(cell, test, metric="accuracy", other=0.0):
    """The chosen setting scores `test`, and the one not chosen `other`."""
    lines = [("chosen", True, metric, 0.5, test), ("other", False, metric, 0.4, other)]
    return Outcome("done", scores=lines if cell.kind == "score" else [])
