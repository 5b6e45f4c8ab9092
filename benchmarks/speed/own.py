"""How the methods grow with the rows, and how fast the program starts."""

import subprocess
import sys
from pathlib import Path

import pandas as pd

from benchmarks.reporting import report
from benchmarks.speed.measuring import (
    in_new_process,
    mixed_table,
    seconds_at_five_percent,
    timed,
    timed_distill,
)
from tabdistill_lib import TabdistillError, distill, load_dataset, make_method
from tabdistill_lib.methods.registry import method_names

SIZES = (100_000, 1_000_000)
HEAVY_MODULES = {"torch", "sdv", "umap", "dask"}


def growth() -> None:
    for method in ("guided", "leverage", "random"):
        runs = [_best_run(method, n_rows) for n_rows in SIZES]
        for n_rows, (seconds, _) in zip(SIZES, runs, strict=True):
            report(f"`{method}`, {n_rows:,} × 30 to 5%", seconds, "s")
        report("  time at 10 times the rows", runs[1][0] / runs[0][0], "times", at_most=12)
        report("  peak memory at 10 times the rows", runs[1][1] / runs[0][1], "times", at_most=12)


def every_method() -> None:
    """Those that train a network are left out: their epochs decide their time."""
    tables = mixed_table(2_000), mixed_table(50_000)
    for method in (name for name in method_names() if not make_method(name).traits.extra):
        for table in tables:
            seconds = timed_distill(table, method, ratio=0.05)[0]
            report(f"`{method}`, {len(table):,} mixed rows to 5%", seconds, "s")


def start_up() -> None:
    command = [
        sys.executable,
        "-X",
        "importtime",
        str(Path(sys.executable).with_name("tabdistill")),
    ]
    seconds, run = timed(subprocess.run, [*command, "--help"], capture_output=True, text=True)
    run.check_returncode()
    loaded = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    report("`tabdistill --help`", seconds, "s", at_most=1)
    report(
        "  how many of PyTorch, SDV, UMAP and Dask it loads", len(loaded & HEAVY_MODULES), at_most=0
    )


def hotel() -> None:
    try:
        seconds, peak = in_new_process(_hotel_seconds)
    except TabdistillError as error:
        print(f"hotel_bookings was not measured. {error}")
        return
    report("`guided`, `hotel_bookings` (119,390 rows) to 5%", seconds, "s", at_most=60)
    report("  peak memory", peak, "GB", at_most=2)


def _best_run(method: str, n_rows: int) -> tuple[float, float]:
    """The best of three where a run is short enough for noise to matter."""
    repeats = 1 if (method, n_rows) == ("guided", max(SIZES)) else 3
    return min(in_new_process(seconds_at_five_percent, method, n_rows) for _ in range(repeats))


def _hotel_seconds() -> float:
    dataset = load_dataset("hotel_bookings")
    table = pd.concat([dataset.train, dataset.test])
    return timed(distill, table, dataset.target, ratio=0.05, verbose=False)[0]
