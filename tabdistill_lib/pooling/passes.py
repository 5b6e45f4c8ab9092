"""One pass over a table's parts: in this process, or on Dask."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any

from tabdistill_lib.cluster import connected
from tabdistill_lib.pooling.pool import Pool, Request, Rows
from tabdistill_lib.progress import progress

Part = Callable[[], Iterable[Rows]]


def pool_here(parts: Sequence[Part], request: Request, n_rows: int) -> Pool:
    pool = Pool(request)
    with progress(None, "Reading rows", total=n_rows) as bar:
        for batch in (each for part in parts for each in part()):
            pool.add(batch, pool.n_rows)
            bar.update(len(batch))
    return pool


def pool_on_dask(
    parts: Sequence[Any], lengths: Sequence[int] | None, request: Request, scheduler: str | None
) -> Pool:
    """`parts` may be a Dask table's partitions. Without `scheduler`, Dask uses its current one."""
    with connected(scheduler) as client:
        import dask

        if lengths is None:
            lengths = dask.compute(*map(dask.delayed(_length), parts), scheduler=client)
        pools = [
            dask.delayed(_pool_of)(part, first, request)
            for part, first in zip(parts, accumulate(lengths, initial=0), strict=False)
        ]
        while len(pools) > 1:
            pairs = zip(pools[::2], pools[1::2], strict=False)
            unpaired = pools[-1:] if len(pools) % 2 else []
            pools = [dask.delayed(Pool.merge)(*pair) for pair in pairs] + unpaired
        return pools[0].compute(scheduler=client)


def _batches(part: Any) -> Iterable[Rows]:
    return part() if callable(part) else [part]


def _length(part: Any) -> int:
    return sum(map(len, _batches(part)))


def _pool_of(part: Any, first: int, request: Request) -> Pool:
    pool = Pool(request)
    for batch in _batches(part):
        pool.add(batch, first + pool.n_rows)
    return pool.trim()
