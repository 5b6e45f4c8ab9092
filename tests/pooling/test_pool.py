"""Large tables, with the sizes at which a pool is used turned far down."""

import errno
import os

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import psutil
import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

from tabdistill_lib import TabdistillError, compare, distill, read_table, smallest, write_table
from tabdistill_lib.api import loading
from tabdistill_lib.cli import main
from tabdistill_lib.files import columnar, content, writing
from tabdistill_lib.pooling.passes import pool_here
from tabdistill_lib.pooling.pool import Pool, Request
from tabdistill_lib.tables import limits

N = 40_000


@pytest.fixture(autouse=True)
def small_sizes(monkeypatch):
    for name, size in {
        "SMALLEST_POOL": 2000,
        "MOST_SCORED_ROWS": 5000,
        "SCORED_POOL": 3000,
    }.items():
        monkeypatch.setattr(loading, name, size)
    monkeypatch.setattr(columnar, "_CELLS_AT_ONCE", 9000)
    monkeypatch.setattr(content, "BLOCK_BYTES", 50_000)


@pytest.fixture(scope="module")
def table():
    """It drifts, and is sorted by its target, of which 0.5% are events."""
    rng = np.random.default_rng(0)
    x = (rng.normal(size=N) + np.arange(N) / N).round(4)
    score = x + rng.normal(size=N)
    rows = pd.DataFrame(
        {
            "x": x,
            "z": score.round(4),
            "y": np.where(score > np.quantile(score, 0.995), "fraud", "fine"),
        }
    )
    return rows.sort_values("y", kind="stable", ignore_index=True)


def in_parts(table, folder, n_parts, suffix="parquet"):
    folder.mkdir()
    for number, rows in enumerate(np.array_split(np.arange(len(table)), n_parts)):
        write_table(table.iloc[rows], folder / f"part-{number}.{suffix}")
    return folder


@pytest.mark.parametrize("target", ["y", "z"])
def test_the_result_is_the_same_from_any_source_and_any_parts(table, tmp_path, target, capsys):
    how = {"target": target, "n_rows": 100, "rounds": 2, "drop": {"y": "z", "z": "y"}[target]}
    expected = distill(table, **how)
    said = capsys.readouterr().err
    assert "Pool: guided worked on 2," in said and "Rows: 40,000 in, 100 out" in said
    assert_frame_equal(expected, table.loc[expected.index, expected.columns])
    for number, (n_parts, suffix) in enumerate(
        [(1, "parquet"), (13, "parquet"), (1, "csv.gz"), (3, "csv"), (2, "jsonl")]
    ):
        assert_frame_equal(
            distill(in_parts(table, tmp_path / str(number), n_parts, suffix), **how), expected
        )
    assert distill(pl.from_pandas(table), **how)["x"].to_list() == expected.x.tolist()
    assert distill(dd.from_pandas(table, npartitions=7), **how).index.equals(expected.index)


def test_an_array_and_its_labels(table):
    small = distill(table[["x"]].to_numpy(), table.y.to_numpy(), n_rows=100, method="random")
    assert small.index.equals(distill(table, "y", n_rows=100, method="random").index)


def test_pools_merge_in_any_order(table):
    request = Request("y", None, 500, 3)
    pools = [Pool(request) for _ in range(4)]
    for pool, first in zip(pools, range(0, N, N // 4), strict=True):
        pool.add(table[first : first + N // 4], first)
    merged = pools[3].merge(pools[1]).merge(pools[0].merge(pools[2]))
    ours, theirs = (
        p.drawn(500, ["fraud"]) for p in (merged, pool_here([lambda: [table]], request, N))
    )
    assert_frame_equal(ours[0], theirs[0])
    np.testing.assert_allclose(ours[2], theirs[2])


def test_a_rare_class_is_kept_whole_and_the_rates_stay_true(table):
    small = distill(table, "y", n_rows=450, weights="w", drop="z")
    assert (small.y == "fraud").sum() == 200
    assert small.groupby("y").w.sum().to_dict() == pytest.approx({"fine": 39_800, "fraud": 200})
    plain = distill(table, "y", n_rows=600, method="random")
    assert (plain.y == "fraud").sum() == 3


def test_drift_and_input_weights_do_not_bias_it(table):
    table = table.assign(w=np.where(table.x > 1, 9.0, 1.0))
    for weights, given in ((None, None), ("w", table.w)):
        means = []
        for seed in range(8):
            pool = pool_here(
                [lambda: [table[:25_000], table[25_000:]]], Request("z", weights, 2000, seed), N
            )
            rows, _, stands_for = pool.drawn(2000)
            means.append(np.average(rows.x, weights=stands_for))
        assert stands_for.sum() == pytest.approx(N if given is None else given.sum())
        assert np.mean(means) == pytest.approx(np.average(table.x, weights=given), abs=0.025)


def test_rows_without_a_target_take_no_room(table, tmp_path, capsys):
    write_table(table.assign(z=table.z.where(table.index % 20 == 0)), tmp_path / "t.csv")
    assert distill(tmp_path / "t.csv", "z", n_rows=90, method="random").z.notna().all()
    assert "Left out: 38,000 rows without a target" in capsys.readouterr().err


def test_an_exact_method_sees_every_row_while_they_fit(table, tmp_path, capsys, monkeypatch):
    folder = in_parts(table, tmp_path / "t", 2)
    assert table.x.idxmax() in distill(folder, "y", n_rows=20, method="k-center", drop="z").index
    assert "Pool" not in capsys.readouterr().err
    monkeypatch.setattr(limits, "available_memory", lambda: 2_000_000)
    assert len(distill(folder, "y", n_rows=20, method="k-center")) == 20
    assert "Pool: k-center" in capsys.readouterr().err


def test_a_budget_that_cannot_fit_is_refused_before_the_pass(table, tmp_path, monkeypatch):
    folder = in_parts(table, tmp_path / "t", 2)
    monkeypatch.setattr(limits, "available_memory", lambda: 2_000_000)
    with (
        monkeypatch.context() as patch,
        pytest.raises(TabdistillError, match="would fit") as caught,
    ):
        patch.setattr(Pool, "add", None)
        distill(folder, "y", ratio=0.5)
    fitting = int(str(caught.value).split("About ")[1].split()[0].replace(",", ""))
    assert len(distill(folder, "y", n_rows=fitting, method="random")) == fitting


def test_compare_and_smallest_say_what_stood_in(table, tmp_path, capsys):
    folder = in_parts(table, tmp_path / "t", 3)
    report = compare(folder, "z", methods=[], ratios=0.1, learners="linear", repeats=1)
    assert "3,000 random rows stood in for the table's 40,000" in str(report.setting)
    small = smallest(folder, "z", method="random", learner="linear", max_loss=0.1)
    assert_frame_equal(small, table.loc[small.index])
    assert "stood in for" in capsys.readouterr().err


def test_the_command_writes_the_files_own_lines_or_nothing(table, tmp_path, monkeypatch):
    table.to_csv(source := tmp_path / "t.csv", index=False, float_format="%.6f", sep=";")
    command = f"distill {source} --target y --rows 50 --method random -o {tmp_path}/o.csv".split()
    assert main(command) == 0
    lines = (tmp_path / "o.csv").read_text().splitlines()
    assert len(lines) == 51 and set(lines) < set(source.read_text().splitlines())

    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writing.pq, "write_table", full_disk)
    assert main([*command[:-1], f"{tmp_path}/o.parquet"]) == 1
    assert {path.name for path in tmp_path.iterdir()} == {"t.csv", "o.csv"}


def die_once(rows, mark):
    if rows.index[0] == N // 2 and not mark.exists():
        mark.write_text(str(os.getpid()))
        psutil.Process().kill()
    return rows


def test_on_a_cluster_also_when_a_worker_is_lost(table, tmp_path):
    how = {"target": "y", "n_rows": 100, "method": "random"}
    expected, folder = distill(table, **how), in_parts(table, tmp_path / "t", 5)
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        address, pids = cluster.scheduler_address, set(client.run(os.getpid).values())
        command = f"distill {folder} --target y --rows 100 --method random -o {tmp_path}/o.parquet"
        assert main([*command.split(), "--scheduler", address]) == 0
        assert_frame_equal(read_table(tmp_path / "o.parquet"), expected.reset_index(drop=True))
        parts = dd.from_pandas(table, npartitions=8)
        fragile = parts.map_partitions(die_once, tmp_path / "mark", meta=parts._meta)
        assert distill(fragile, **how, scheduler=address).index.equals(expected.index)
    assert int((tmp_path / "mark").read_text()) in pids
