"""Made-up tables, and the time and memory of work on them."""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib import distill


def gaussian_table(n_rows: int, n_columns: int = 30, seed: int = 0) -> pd.DataFrame:
    """Standard normal columns, and a noisy class `y` that is a non-linear function of ten."""
    rng = np.random.default_rng(seed)
    x = rng.standard_normal((n_columns, n_rows))
    signal = x[0] * x[1] + np.sin(2 * x[2]) + np.abs(x[3]) - 0.8 + x[4:10].sum(axis=0) / 3
    table = pd.DataFrame(x.T, copy=False)
    table["y"] = (signal + 0.5 * rng.standard_normal(n_rows) > 0).astype(int)
    return table


def mixed_table(n_rows: int) -> pd.DataFrame:
    """As a business exports one: amounts with gaps, counts, categories, dates and an id."""
    numbers, rng = gaussian_table(n_rows, 12), np.random.default_rng(1)
    table = pd.DataFrame({"order_id": rng.permutation(n_rows) + 100_000})
    for at in range(6):
        table[f"amount_{at}"] = (100 * numbers[at]).round(2).mask(rng.random(n_rows) < 0.02)
    for at in (6, 7):
        table[f"count_{at}"] = np.exp(numbers[at] + 1).astype(int)
    for at, levels in ((8, 4), (9, 12), (10, 40)):
        table[f"kind_{at}"] = "kind " + pd.qcut(numbers[at], levels, labels=False).astype(str)
    days = pd.to_timedelta(rng.integers(0, 900, n_rows), "D")
    table["placed"] = (pd.Timestamp("2020-01-01") + days).strftime("%Y-%m-%d")
    return table.assign(y=numbers.y.map({0: "kept", 1: "returned"}))


def best_of(turns: int, *works: Callable[[], Any]) -> list[float]:
    """The least seconds of each work. They take turns, so that noise meets all alike."""
    return list(np.min([[timed(work)[0] for work in works] for _ in range(turns)], axis=0))


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    started = perf_counter()
    result = work(*arguments, **options)
    return perf_counter() - started, result


def timed_distill(table: pd.DataFrame, method: str, **size: Any) -> tuple[float, pd.DataFrame]:
    """The whole public call, with its checks and encoding, but not its imports."""
    distill(gaussian_table(300), "y", n_rows=30, method=method, verbose=False)
    return timed(distill, table, "y", method=method, verbose=False, **size)


def in_new_process(work: Callable[..., float], *arguments: Any) -> tuple[float, float]:
    """What `work` returns, and the peak GB of a process that does nothing else."""
    # A spawned process would start with its parent's peak on Linux.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_with_peak, work, arguments).result()


def seconds_at_five_percent(method: str, n_rows: int) -> float:
    return timed_distill(gaussian_table(n_rows), method, ratio=0.05)[0]


def _with_peak(work: Callable[..., float], arguments: tuple) -> tuple[float, float]:
    result = work(*arguments)
    unit = 1 if sys.platform == "darwin" else 1024
    return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
