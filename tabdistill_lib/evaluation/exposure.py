"""How much a method's output gives away about the rows that it was made from."""

import numpy as np
import pandas as pd

from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.evaluation.trial import Trial
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.metrics.privacy import privacy_scores
from tabdistill_lib.tables.labelled import LabelledTable

# The search for nearest rows is quadratic, so each half stops growing here.
_LARGEST_HALF = 25_000


def exposure(small: pd.DataFrame, split: Split, seed: int = 0) -> dict[str, float]:
    """The privacy measures of a table made from the training rows. All others are the holdout."""
    people = None
    if split.groups is not None:
        train, validation, test = split.groups
        people = train, np.r_[validation, validation.max() + 1 + test]
    holdout = pd.concat([split.validation, split.test])
    return _measures(split.train, small, split.train.rows, holdout, people, seed)


def exposure_by_halves(
    method: Distiller, split: Split, ratios: list[float], seed: int = 0
) -> list[dict[str, float]]:
    """The measures at each ratio, with the method run again on half of the training rows.

    The other half is the holdout. Only with equal halves do copies have a DCR of 100%. A group is
    never in both: its other rows would pass for strangers who are just as near.
    """
    table, rng = split.train, np.random.default_rng([seed, 4])
    groups = np.arange(len(table)) if split.groups is None else pd.factorize(split.groups[0])[0]
    turns = rng.permutation(groups.max() + 1)[groups]
    halves = [np.flatnonzero(turns % 2 == side) for side in (0, 1)]
    seen, unseen = (np.sort(h[np.argsort(turns[h], kind="stable")[:_LARGEST_HALF]]) for h in halves)
    if not len(unseen):
        return [{} for _ in ratios]
    trial = Trial.of(method, table.take(seen), seed)
    references = table.rows.iloc[seen], table.rows.iloc[unseen], (groups[seen], groups[unseen])
    return [_measures(table, trial.at_ratio(ratio).rows, *references, seed) for ratio in ratios]


def _measures(
    table: LabelledTable,
    small: pd.DataFrame,
    seen: pd.DataFrame,
    unseen: pd.DataFrame,
    people: tuple[np.ndarray, np.ndarray] | None,
    seed: int,
) -> dict[str, float]:
    output, train, holdout = (
        (c.numbers, c.codes) for c in map(table.encode, (small, seen, unseen))
    )
    return privacy_scores(output, train, holdout, seed, people)
