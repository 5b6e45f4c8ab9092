"""Where jobs run: on this machine, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import Any

from loky import cpu_count

from tabdistill_lib.cluster import connected
from tabdistill_lib.study.cells import Outcome
from tabdistill_lib.study.jobs import Job, run_job
from tabdistill_lib.study.sandbox import end_children, run_in_child


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]  # a cluster grows and shrinks
    run: Callable[[Job, float], list[Outcome]] = run_in_child


class _InThisThread(Executor):
    """A second thread would let warnings through, since Python's filters are shared."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(fn(*args, **kwargs))
        return done


@contextmanager
def this_process() -> Iterator[Workers]:
    """For a few short jobs, which a child's start would outlast. They have no time limit."""
    yield Workers(_InThisThread(), lambda: 1, lambda job, _: run_job(job))


@contextmanager
def local_workers(count: int | None = None) -> Iterator[Workers]:
    """Threads that each wait for a child process. By default, one for each core."""
    n_threads = count or cpu_count()
    executor = ThreadPoolExecutor(n_threads)
    try:
        yield Workers(executor, lambda: n_threads)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        end_children()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The threads of a Dask cluster. Its scheduler hands a lost worker's jobs to the others."""
    with connected(address) as client, ExitStack() as stack:
        import dask

        # Data travels inside each job, since scattered data would be lost with its worker.
        stack.enter_context(
            dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"})
        )
        # Asked often, and each answer is a trip to the scheduler.
        threads_at = lru_cache(1)(lambda _: sum(client.nthreads().values()) or 1)
        yield Workers(client.get_executor(pure=False), lambda: threads_at(int(monotonic())))
