"""Tables that are far larger than the rows kept: Parquet parts, distilled through a pool."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow.parquet as pq

from benchmarks.reporting import report
from benchmarks.speed.measuring import gaussian_table, in_new_process, timed
from tabdistill_lib import distill

PART_ROWS, N_COLUMNS, KEPT = 1_000_000, 20, 10_000
DISTINCT_PARTS = 5  # the other parts are links to these, which spares 16 GB of disk


def beyond_memory() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(DISTINCT_PARTS):
            _part(seed, PART_ROWS).to_parquet(folder / f"{seed}.parquet")
        _part(0, 200_000).to_parquet(folder / "small.parquet")
        small, _ = in_new_process(_seconds, folder / "small.parquet")
        report("`guided`, 200,000 × 20 in Parquet, to 10,000", small, "s")
        seconds, peak = in_new_process(_seconds, _parts(folder, 25))
        report("`guided`, 25,000,000 × 20 in Parquet parts, to 10,000", seconds, "s")
        report("  time, relative to 200,000 rows", seconds / small, "times", at_most=3)
        report("  peak memory", peak, "GB", at_most=1.5)
        report(
            "  time, relative to only reading the parts",
            seconds / timed(_scan, folder / "25")[0],
            "times",
        )
        longer, higher = in_new_process(_seconds, _parts(folder, 100))
        report(
            "  time for 100,000,000 rows, relative to 25,000,000",
            longer / seconds,
            "times",
            at_most=4,
        )
        report(
            "  peak memory for 100,000,000 rows, relative to 25,000,000",
            higher / peak,
            "times",
            at_most=1.2,
        )


def _part(seed: int, n_rows: int) -> pd.DataFrame:
    return gaussian_table(n_rows, N_COLUMNS, seed).rename(columns="x{}".format)


def _parts(folder: Path, count: int) -> Path:
    (parts := folder / str(count)).mkdir()
    for number in range(count):
        source = folder / f"{number % DISTINCT_PARTS}.parquet"
        (parts / f"part-{number:03}.parquet").hardlink_to(source)
    return parts


def _seconds(path: Path) -> float:
    distill(gaussian_table(300), "y", n_rows=30, verbose=False)
    return timed(distill, path, "xy", n_rows=KEPT, verbose=False)[0]


def _scan(parts: Path) -> None:
    for part in parts.iterdir():
        pq.read_table(part)
