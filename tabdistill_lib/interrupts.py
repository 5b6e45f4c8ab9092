"""Let Ctrl-C stop work inside libraries that would garble it or swallow it."""

import _thread
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_RETRY_SECONDS = 0.01


@contextmanager
def stoppable() -> Iterator[None]:
    """A request to stop ends the block with a plain KeyboardInterrupt.

    XGBoost calls back into Python for its data, where an exception ends in a native trace, so the
    request waits until that call is over. scikit-learn's MLP catches it, and would carry on.
    """
    ours = [
        number
        for number in (signal.SIGINT, signal.SIGTERM)
        if signal.getsignal(number) is signal.default_int_handler
    ]
    if threading.current_thread() is not threading.main_thread() or not ours:
        yield
        return
    retries: list[threading.Timer] = []

    def stop(number: int, frame: FrameType | None) -> None:
        retries.append(threading.Timer(_RETRY_SECONDS, _thread.interrupt_main, [number]))
        if not _is_feeding_xgboost(frame):
            raise KeyboardInterrupt
        retries[-1].start()

    for number in ours:
        signal.signal(number, stop)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Training interrupted by user")
            yield
    finally:
        for retry in retries:
            retry.cancel()
        for number in ours:
            signal.signal(number, signal.default_int_handler)
    if retries:
        raise KeyboardInterrupt


def _is_feeding_xgboost(frame: FrameType | None) -> bool:
    feeder = getattr(sys.modules.get("xgboost"), "DataIter", ())
    callers = traceback.walk_stack(frame)
    return any(isinstance(caller.f_locals.get("self"), feeder) for caller, _ in callers)
