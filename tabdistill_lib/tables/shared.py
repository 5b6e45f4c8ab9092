"""Work that several methods on one table can share, such as an autoencoder."""

from collections.abc import Callable, Hashable
from time import process_time
from typing import Any


class SharedWork:
    """It lasts as long as its table does."""

    def __init__(self) -> None:
        self._done: dict[Hashable, Any] = {}
        self.seconds = 0.0  # of CPU, which no one method should be charged for

    def get(self, key: Hashable, work: Callable[[], Any]) -> Any:
        if key not in self._done:
            started = process_time()
            self._done[key] = work()
            self.seconds += process_time() - started
        return self._done[key]
