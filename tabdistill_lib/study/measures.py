"""What a study works out from a table: a learner's scores, and the measures that need none."""

import json
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tabdistill_lib.evaluation.exposure import exposure
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.metrics.geometry import geometry
from tabdistill_lib.metrics.prediction import RARE_CLASS_METRICS
from tabdistill_lib.metrics.tailness import tailness
from tabdistill_lib.study.cells import Cell, Line
from tabdistill_lib.study.halving import halving


@dataclass(frozen=True)
class Measure:
    of: Callable[[pd.DataFrame, Split, int], dict[str, float]]
    version: int  # to be raised when its values change


def grid_scores(
    rows: pd.DataFrame, split: Split, cell: Cell, weights: np.ndarray | None = None
) -> list[Line]:
    """The validation and test scores at every point of the learner's grid."""
    more = RARE_CLASS_METRICS if cell.rare_metrics else ()
    scored = evaluate(
        rows,
        split,
        cell.learner,
        weights=weights,
        more_metrics=more,
        grid=cell.grid,
        scaled=cell.scaled,
        seed=cell.seed,
    )
    return [
        (json.dumps(settings), settings == scored.settings, metric, validation, test)
        for settings, metric, validation, test in scored.grid.itertuples(index=False)
    ]


def _geometry(rows: pd.DataFrame, split: Split, seed: int) -> dict[str, float]:
    return geometry(split.train.matrix_of(split.train.rows), split.train.matrix_of(rows), seed)


def _tailness(rows: pd.DataFrame, split: Split, seed: int) -> dict[str, float]:
    """As in paper A's code, a category is one column, which numbers its levels from A to Z."""
    coded, categories = split.train.encode(rows), split.train.encoder.categories.values()
    alphabetical = [
        pd.factorize(column.levels.map(str), sort=True)[0][codes]
        for column, codes in zip(categories, coded.codes.T, strict=False)
    ]
    return tailness(np.column_stack([coded.numbers, *alphabetical]))


MEASURES = {
    "geometry": Measure(_geometry, version=1),
    "tailness": Measure(_tailness, version=2),
    "halving": Measure(halving, version=1),
    "privacy": Measure(exposure, version=2),
}
