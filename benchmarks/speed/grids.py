"""What sharing work among a grid's points gains over separate fits."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from time import process_time

from benchmarks.reporting import report
from tabdistill_lib.evaluation.grids import SeparateFits
from tabdistill_lib.evaluation.learners import LEARNERS
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.papers.analysis.lineups import LEARNERS_A
from tabdistill_lib.study.cells import Source
from tabdistill_lib.study.sources import load_source


def shared_grids() -> None:
    """Paper A's grids on the shipped tables, at the recorded study's smallest and largest ratio."""
    seconds: dict[tuple[str, bool], float] = defaultdict(float)
    farthest = 0.0
    for dataset in ("adult", "magic", "wine_quality_red", "airfoil"):
        split = load_source(Source(dataset, 3000, 2500)).split
        for name, ratio in product(LEARNERS_A, (0.05, 0.5)):
            rows, tests = split.train.rows.sample(frac=ratio, random_state=0), []
            for shares in (True, False):
                learner = LEARNERS[name] if shares else replace(LEARNERS[name], fits=SeparateFits)
                started = process_time()
                tests.append(evaluate(rows, split, learner, grid="paper").grid["test"])
                for total in (name, "all three"):
                    seconds[total, shares] += process_time() - started
            farthest = max(farthest, (abs(tests[0] - tests[1]) / abs(tests[1]).clip(1)).max())
    for name in [*LEARNERS_A, "all three"]:
        gain = seconds[name, False] / seconds[name, True]
        report(f"Shared grids, {name}: speed over separate fits", gain, "×", at_least=2)
    report("  the largest difference in a score", farthest)
