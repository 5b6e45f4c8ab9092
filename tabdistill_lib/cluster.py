"""Connect to a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.extras import require_extra


@contextmanager
def connected(address: str | None) -> Iterator[Any]:
    """A client of the scheduler at `address`, or None without one."""
    if address is None:
        yield None
        return
    require_extra("cluster", "A cluster")
    from distributed import Client

    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TabdistillError(f"No Dask scheduler answers at {address!r}: {error}") from error
    with client:
        yield client
