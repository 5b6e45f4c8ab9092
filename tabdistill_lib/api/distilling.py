"""Distil one table."""

import sys
from collections.abc import Hashable, Mapping
from typing import Any

from tabdistill_lib.api.loading import for_distilling
from tabdistill_lib.api.summary import summarise
from tabdistill_lib.methods.registry import DEFAULT_METHOD, Method, make_method
from tabdistill_lib.tables.budget import check_size, row_budget
from tabdistill_lib.tables.kinds import KindOverrides
from tabdistill_lib.tables.labelled import Columns


def distill(
    table: Any,
    target: Any,
    *,
    ratio: float | None = None,
    n_rows: int | None = None,
    method: Method = DEFAULT_METHOD,
    task: str | None = None,
    seed: int | None = None,
    kinds: KindOverrides | None = None,
    drop: Columns = None,
    weights: Hashable = None,
    read: Mapping[str, Any] | None = None,
    scheduler: str | None = None,
    verbose: bool = True,
    **options: Any,
) -> Any:
    """A small table to train on, with the columns and dtypes of `table`.

    Selected rows keep their index labels, values and order.

    - `table`: a pandas, polars, Arrow or Dask table, a 2-D array, or anything that `read_table`
      takes. It is never changed. A large one is first cut to a pool, in one pass.
    - `target`: the name of the column to predict, or the labels themselves.
    - `ratio` or `n_rows`: the size. A ratio gives `round(ratio * len(table))` rows, from one.
    - `method` and its `options`: a name from `tabdistill methods`, `module:Class`, or an estimator.
    - `task`: "classification" or "regression". Left out, it is inferred.
    - `seed`: the same seed gives the same table. Left out, it is 0, or the estimator's own.
    - `kinds`: overrides for `column_kinds`, such as `{"postcode": "category"}`.
    - `drop`: columns that are neither used nor returned.
    - `weights`: the name of a column that says how many rows each row stands for. The result has
      it. If the table has it too, it is no feature.
    - `learner`, an option of `guided` and `kip`: the model that the rows are for.
    - `read`: the options of `read_table`, for a file.
    - `scheduler`: the address of a Dask cluster, on which to build the pool.
    - `verbose`: whether to print a summary to standard error.
    """
    common = {"task": task, "seed": seed, "kinds": kinds, "drop": drop, "weights": weights}
    options |= {name: value for name, value in common.items() if value is not None}
    if ratio is not None or n_rows is not None:
        options |= {"ratio": ratio, "n_rows": n_rows}
    distiller = make_method(method, **options)
    check_size(distiller.ratio, distiller.n_rows)
    loaded = for_distilling(table, target, distiller, read, scheduler)
    labelled = loaded.labelled(distiller)
    budget = row_budget(
        labelled.n_given, loaded.n_usable or len(labelled), distiller.ratio, distiller.n_rows
    )
    small = distiller.fit_labelled(labelled).result(budget)
    if verbose:
        print(
            *loaded.notes,
            summarise(labelled, small, distiller, loaded.n_usable),
            sep="\n",
            file=sys.stderr,
        )
    else:
        loaded.warn()
    return distiller.as_table(small, warn=not verbose)
