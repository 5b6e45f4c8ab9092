"""What tuning an SVM gains from a shared kernel, and from a distilled table."""

from dataclasses import replace
from time import process_time

import pandas as pd
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.svm import SVC

from benchmarks.reporting import report
from benchmarks.speed.measuring import gaussian_table, timed, timed_distill
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.learners.fits import SeparateFits
from tabdistill_lib.study.cells import Source
from tabdistill_lib.study.sources import load_source

SVM_GRID: dict[str, list] = {"C": [1, 10, 100], "gamma": [0.03, 0.1, 0.3]}
FOLDS, FOLD_ROWS = 5, 40_000


def shared_kernel() -> None:
    """Paper A's grid on the shipped tables, at the recorded study's smallest and largest ratio."""
    learners = LEARNERS["svm"], replace(LEARNERS["svm"], fits=SeparateFits)
    seconds, farthest = [0.0, 0.0], 0.0
    for dataset in ("adult", "magic", "wine_quality_red", "airfoil"):
        split = load_source(Source(dataset, 3000, 2500)).split
        for ratio in (0.05, 0.5):
            rows, tests = split.train.rows.sample(frac=ratio, random_state=0), []
            for way, learner in enumerate(learners):
                started = process_time()
                tests.append(evaluate(rows, split, learner, grid="paper").grid["test"])
                seconds[way] += process_time() - started
            farthest = max(farthest, (abs(tests[0] - tests[1]) / abs(tests[1]).clip(1)).max())
    report(
        "An SVM's grid with a shared kernel: speed, relative to separate fits",
        seconds[1] / seconds[0],
        "times",
        at_least=2,
    )
    report("  the largest difference in a score", farthest)


def tuning_on_kip() -> None:
    """Distil to 2%, then search an SVM's grid, against the same search on all rows."""
    table = gaussian_table(50_000, 10)
    distilled, small = timed_distill(table, "kip", ratio=0.02)
    searched = timed(_search, small, SVM_GRID)[0]
    # The whole search would take an hour, so one setting, the cheapest in C, stands for each.
    one = timed(
        SVC(C=min(SVM_GRID["C"])).fit, table.drop(columns="y")[:FOLD_ROWS], table.y[:FOLD_ROWS]
    )[0]
    whole = one * FOLDS * len(ParameterGrid(SVM_GRID))
    report("`kip`, 50,000 × 10 to 2%, and an SVM's grid on that", distilled + searched, "s")
    report(
        "  speed, relative to that grid on all rows (estimated)",
        whole / (distilled + searched),
        "times",
        at_least=20,
    )


def _search(table: pd.DataFrame, grid: dict[str, list]) -> None:
    GridSearchCV(SVC(), grid, cv=FOLDS).fit(table.drop(columns="y"), table.y)
