"""Run a job in a child process, so that a crash or a time-out ends nothing else."""

import multiprocessing
import os
import signal
import threading
import time
import warnings

from loky import BrokenProcessPool, ProcessPoolExecutor
from tqdm import tqdm

from tabdistill_lib.study.cells import Outcome
from tabdistill_lib.study.jobs import Job, run_job

_ONE_THREAD = {
    f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "NUMBA")
} | {"VECLIB_MAXIMUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
_QUIET = {"TQDM_DISABLE": "1"}

# By thread. Each keeps its child, since starting one takes seconds.
_children: dict[int, ProcessPoolExecutor] = {}

# loky replaces a child that has grown by 300 MB, which importing PyTorch is enough for.
warnings.filterwarnings("ignore", "A worker was restarted", UserWarning)


def run_in_child(job: Job, seconds: float) -> list[Outcome]:
    thread = threading.get_ident()
    if thread not in _children:
        # A Dask worker is a daemon process, which Python forbids to have children.
        multiprocessing.current_process().daemon = False
        _children[thread] = ProcessPoolExecutor(
            1, env=_ONE_THREAD | _QUIET, initializer=_follow, initargs=(os.getpid(),)
        )
    try:
        return _children[thread].submit(run_job, job).result(seconds)
    except TimeoutError:
        outcome = Outcome("timed out", f"It ran for more than {seconds / 60:g} minutes.")
    except BrokenProcessPool:
        outcome = Outcome("failed", "Its process died, which most often means too little memory.")
    _end(thread)
    return [Outcome(outcome.status, outcome.reason) for _ in job.cells]


def end_children() -> None:
    for thread in list(_children):
        _end(thread)


def _end(thread: int) -> None:
    if child := _children.pop(thread, None):
        child.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed child would leak
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
