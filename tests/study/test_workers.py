"""Local processes and a Dask cluster, with the ways in which they fail."""

import os
import threading
from dataclasses import replace

import psutil
import pytest
from distributed import Client, LocalCluster

from tabdistill_lib import read_results
from tabdistill_lib.study import sandbox
from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.clock import Clock, Forecast
from tabdistill_lib.study.jobs import Job, run_job
from tabdistill_lib.study.runner import Study
from tabdistill_lib.study.sources import load_source
from tabdistill_lib.study.workers import cluster_workers

SOURCE = Source("airfoil", 200, 100)


def job_of(*cells):
    return Job.of(list(cells), load_source(SOURCE).split)


def table(method, options="{}", ratio=0.1):
    return Cell(SOURCE, "table", method, options, ratio, 0)


@pytest.mark.parametrize("loses_a_worker", [False, True])
def test_a_cluster_gives_the_local_results(
    profile, tmp_path, monkeypatch, assert_same, loses_a_worker
):
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        pids, lost, tick = client.run(os.getpid), [], Clock.tick

        def lose_a_busy_worker(clock, *given):
            tick(clock, *given)
            if loses_a_worker and not lost:
                lost.extend([name for name, tasks in client.processing().items() if tasks][:1])
                for name in lost:
                    psutil.Process(pids[name]).kill()

        monkeypatch.setattr(Clock, "tick", lose_a_busy_worker)
        with (
            Study(profile, tmp_path) as study,
            cluster_workers(cluster.scheduler_address) as workers,
        ):
            assert workers.count() == 2
            study.run(study.missing(), workers)
        assert len(lost) == loses_a_worker
        assert not set(lost) & set(client.nthreads())
        survivors = [pid for name, pid in pids.items() if name not in lost]
        assert all(psutil.Process(pid).children() for pid in survivors), "a worker did no job"
    assert_same(read_results(tmp_path))


def test_a_time_out_and_a_crash_cost_only_their_job():
    endless = job_of(table("guided", '{"rounds": 12}'), table("tvae", '{"epochs": 1000000}'))
    before = set(psutil.Process().children())
    try:
        outcomes = sandbox.run_in_child(endless, seconds=0.6)
        assert [(o.status, o.reason) for o in outcomes] == [
            ("timed out", "It ran for more than 0.01 minutes.")
        ] * 2

        assert sandbox.run_in_child(job_of(table("random")), 120)[0].status == "done"
        (child,) = [
            c for c in set(psutil.Process().children()) - before if "popen" in str(c.cmdline())
        ]
        assert child.environ()["OMP_NUM_THREADS"] == "1"
        threading.Timer(0.2, child.kill).start()
        assert "process died" in sandbox.run_in_child(endless, 120)[0].reason

        assert len(sandbox.run_in_child(job_of(table("random")), 120)[0].rows) == 20
    finally:
        sandbox.end_children()


def test_a_worker_with_other_code_refuses():
    (outcome,) = run_job(replace(job_of(table("random")), code=["other"]))
    assert (outcome.status, outcome.rows) == ("failed", None)
    assert "differs" in outcome.reason


def test_latent_methods_share_an_autoencoder_and_each_reports_its_time():
    options = '{"autoencoder": {"steps": 5}, "space": "latent"}'
    first, second = run_job(job_of(table("k-center", options), table("leverage", options)))
    shared = first.measures["autoencoder_seconds"]
    assert second.measures["autoencoder_seconds"] == shared > 0
    own = sum(o.measures["fit_seconds"] + o.measures["sample_seconds"] for o in (first, second))
    assert first.seconds + second.seconds == pytest.approx(own + shared)


def test_the_forecast_prices_a_cell_by_its_like():
    slow, quick = ([table(name, ratio=r) for r in (0.1, 0.2, 0.3)] for name in ("tvae", "random"))
    large = replace(slow[0], source=Source("adult"))
    rows = {SOURCE: 1000, large.source: 5000}
    forecast = Forecast([*slow[1:], *quick, large], {slow[0]: Outcome("done", seconds=100)}, rows)
    assert forecast.seconds_left() == 200 + 300 + 300
    forecast.finish(quick[0], Outcome("done", seconds=1))
    assert forecast.seconds_left() == 200 + 2 + 300
