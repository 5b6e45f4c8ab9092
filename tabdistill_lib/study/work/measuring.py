"""The measures of a table that need no learner."""

import numpy as np
import pandas as pd

from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.metrics.geometry import geometry
from tabdistill_lib.metrics.privacy import privacy_scores
from tabdistill_lib.metrics.tailness import tailness
from tabdistill_lib.tables.target import without_column


def _geometry(rows: pd.DataFrame, split: Split, seed: int) -> dict[str, float]:
    return geometry(split.train.matrix_of(split.train.rows), split.train.matrix_of(rows), seed)


def _tailness(rows: pd.DataFrame, split: Split, seed: int) -> dict[str, float]:
    return tailness(split.train.matrix_of(rows))


def _privacy(rows: pd.DataFrame, split: Split, seed: int) -> dict[str, float]:
    """The holdout is every row that the method did not see."""
    train = split.train

    def arrays(part: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        coded = train.encoder.encode(without_column(part, train.target_position))
        return coded.numbers, coded.codes

    holdout = pd.concat([split.validation, split.test])
    return privacy_scores(arrays(rows), arrays(train.rows), arrays(holdout), seed)


MEASURES = {"geometry": _geometry, "tailness": _tailness, "privacy": _privacy}
