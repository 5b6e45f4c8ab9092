"""A learner's validation and test scores at every point of its grid."""

import json

import pandas as pd

from tabdistill_lib.evaluation.learners import GridSize
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import Split

Line = tuple[str, bool, str, float, float]  # settings, chosen, metric, validation, test


def grid_scores(
    rows: pd.DataFrame, split: Split, learner: str, grid: GridSize, scaled: bool, seed: int
) -> list[Line]:
    scored = evaluate(rows, split, learner, grid=grid, scaled=scaled, seed=seed)
    return [
        (json.dumps(settings), settings == scored.settings, metric, validation, test)
        for settings, metric, validation, test in scored.grid.itertuples(index=False)
    ]
