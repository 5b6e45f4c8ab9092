"""What sharing a kernel among an SVM's settings gains over separate fits."""

from dataclasses import replace
from time import process_time

from benchmarks.reporting import report
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.learners.fits import SeparateFits
from tabdistill_lib.study.cells import Source
from tabdistill_lib.study.sources import load_source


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
        "The SVM's shared kernel: speed over separate fits",
        seconds[1] / seconds[0],
        "×",
        at_least=2,
    )
    report("  the largest difference in a score", farthest)
