"""`python -m benchmarks.quality`. Most of its tables come from TABDISTILL_DATA or a download."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import click
import pandas as pd
from joblib import Parallel, delayed

from benchmarks.quality.running import OTHERS, TREES, Cell, run_cell
from benchmarks.quality.summary import TARGET_RATIO, print_summary
from benchmarks.reporting import describe_run
from tabdistill_lib import write_table
from tabdistill_lib.evaluation.learners import GridSize
from tabdistill_lib.papers.analysis.lineups import DEVELOPMENT_TABLES

# `guided` was developed on these tables' validation rows, and the targets are set on them.
DEVELOPMENT = tuple(DEVELOPMENT_TABLES)
# No constant was tuned on these.
UNSEEN = (
    *("phishing_websites", "naticusdroid_part", "telco_churn", "crop_recommendation"),
    *("mobile_price", "parkinsons_telemonitoring", "tetouan_power", "wine_quality_red"),
)
SEEDS = (0, 1, 2)
FOLDER = Path(__file__).parents[1]


def plan(dataset: str) -> Iterator[Cell]:
    yield Cell(dataset, "full", 0, (1.0,), TREES + OTHERS)
    for seed in SEEDS:
        for ratio in (0.01, TARGET_RATIO, 0.25) if dataset in DEVELOPMENT else (TARGET_RATIO,):
            for method in ("random", "guided"):
                yield Cell(dataset, method, seed, (ratio,), TREES + OTHERS)
        yield Cell(dataset, "guided-synthetic", seed, (TARGET_RATIO,), TREES + OTHERS)
        for peer in ("leverage", "k-center", "twinning") if dataset in DEVELOPMENT else ():
            yield Cell(dataset, peer, seed, (TARGET_RATIO,), TREES)


def finished(cell: Cell, grid: GridSize, cache: Path) -> pd.DataFrame:
    path = cache / f"{cell.dataset}_{cell.method}_{cell.seed}_{cell.ratios[0]}.parquet"
    if not path.exists():
        write_table(run_cell(cell, grid), path)
    return pd.read_parquet(path)


@click.command()
@click.option("--grid", type=click.Choice(["compact", "paper"]), default="compact")
@click.option("--jobs", default=2, help="Processes.")
@click.option("--resume", is_flag=True, help="Keep the cells that an earlier run finished.")
def main(grid: GridSize, jobs: int, resume: bool) -> None:
    print(describe_run())
    cache = FOLDER / ".cache" / grid
    if not resume:
        shutil.rmtree(cache, ignore_errors=True)
    cache.mkdir(parents=True, exist_ok=True)
    results = []
    for title, datasets in (("Development tables", DEVELOPMENT), ("Other tables", UNSEEN)):
        cells = [cell for dataset in datasets for cell in plan(dataset)]
        results.append(pd.concat(Parallel(jobs)(delayed(finished)(c, grid, cache) for c in cells)))
        print_summary(results[-1], title, has_targets=datasets is DEVELOPMENT)
    write_table(pd.concat(results).round(5), FOLDER / "results" / f"quality-{grid}.csv")


if __name__ == "__main__":
    main()
