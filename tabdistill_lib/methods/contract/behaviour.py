"""Checks of what a method returns, and of what it says of itself."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TypeAlias

import numpy as np
import pandas as pd

from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.contract.tables import AWKWARD, base, mixed
from tabdistill_lib.tables.kinds import column_kinds

Make: TypeAlias = Callable[..., Distiller]


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


def size_columns_and_dtypes(make: Make) -> None:
    for target in ("y", "z"):
        table = mixed()
        small = make().fit(table, target).sample(31)
        require(
            len(small) == 31 and small.index.is_unique, "It does not give the 31 rows asked for."
        )
        require(small.dtypes.equals(table.dtypes), "The columns or their dtypes have changed.")
        if make().real_rows:
            require(small.equals(table[table.index.isin(small.index)]), "The rows have changed.")
        small.iloc[:, 0] = 0.0
        require(table.equals(mixed()), "The input has changed, or shares memory with the output.")


def the_seed_alone_decides(make: Make) -> None:
    first, again, other = (make(seed=seed).fit(mixed(), "y") for seed in (1, 1, 2))
    again.sample(7)
    rows = first.sample(20)
    require(rows.equals(again.sample(20)), "One seed gives two tables. Draw from `rng` alone.")
    is_same = rows.equals(other.sample(20))
    require(
        is_same == first.traits.deterministic, f"Its traits should say deterministic={is_same}."
    )


def the_global_generator_is_left_alone(make: Make) -> None:
    before = np.random.get_state(legacy=False)["state"]  # noqa: NPY002
    make().fit(mixed(), "y").sample(10)
    after = np.random.get_state(legacy=False)["state"]  # noqa: NPY002
    require(all(np.array_equal(before[n], after[n]) for n in before), "It draws from np.random.")


def labels_are_read_only_if_it_says_so(make: Make) -> None:
    if not make().traits.reads_labels:
        tables = mixed(), mixed().assign(y=lambda table: table.y.to_numpy()[::-1])
        first, second = (make().fit(table, "y").sample(15).drop(columns="y") for table in tables)
        require(first.equals(second), "Its traits should say reads_labels=True.")


def arrays_come_back_as_arrays(make: Make) -> None:
    features, labels = mixed()[["x", "z"]].to_numpy(np.float32), mixed().flag.to_numpy(np.int8)
    small, small_labels = make(n_rows=9).fit_resample(features, labels)
    found = small.shape, small.dtype, small_labels.dtype
    require(found == ((9, 2), np.float32, np.int8), f"The shape and dtypes are {found}.")
    if make().real_rows:
        label_of = dict(zip(map(tuple, features), labels, strict=True))
        own = [label_of[tuple(row)] for row in small]
        require(own == small_labels.tolist(), "Rows have lost their labels.")


def the_latent_space_makes_a_difference(make: Make) -> None:
    spaces = make().traits.spaces
    if "latent" in spaces and find_spec("torch"):
        table = mixed()
        small = make(space="latent", autoencoder={"steps": 10}).fit(table, "y").sample(12)
        require(small.dtypes.equals(table.dtypes), "The columns or their dtypes have changed.")
        if "real" in spaces:
            is_same = small.equals(make(space="real").fit(table, "y").sample(12))
            require(
                not is_same, 'It ignores the features, so its traits should say spaces=("real",).'
            )


def weights_stand_for_the_whole_table(make: Make) -> None:
    if make().traits.weights:
        given = np.r_[np.full(40, 9.0), np.full(80, np.nan)]
        for table, total in ((mixed(), 120), (mixed().assign(w=given), 440)):
            weights = make(weights="w").fit(table, "y").sample(30)["w"]
            require(np.isclose(weights.sum(), total), f"They sum to {weights.sum()}, not {total}.")


def gaps_do_not_collapse_the_result(make: Make) -> None:
    table = base()
    table.loc[::3, "x"] = np.nan
    n_different = len(make().fit(table, "y").sample(12).drop_duplicates())
    require(n_different >= 10, f"Only {n_different} of 12 rows differ.")


def awkward_table(make: Make, case: str) -> None:
    table = AWKWARD[case]()
    n_rows = min(12, len(table) // 2)
    small = make().fit(table, "y").sample(n_rows)
    require(len(small) == n_rows, f"It gives {len(small)} rows for {n_rows}.")
    require(small.columns.equals(table.columns), "The columns have changed.")
    require(small.dtypes.tolist() == table.dtypes.tolist(), "The dtypes have changed.")
    if make().real_rows:
        rows = make().fit(table.reset_index(drop=True), "y").sample(n_rows).index
        pd.testing.assert_frame_equal(small, table.iloc[rows])
        return
    for position, kind in enumerate(column_kinds(table)):
        real, made = table.iloc[:, position], small.iloc[:, position]
        require(real.isna().any() or made.notna().all(), f"{real.name!r} has new gaps.")
        real, made = real.dropna(), made.dropna()
        if kind in ("category", "boolean"):
            require(set(map(str, made)) <= set(map(str, real)), f"{real.name!r} has new labels.")
        elif kind in ("number", "integer", "date"):
            finite = [value for value in real if value not in (np.inf, -np.inf)]
            is_inside = all(min(finite) <= value <= max(finite) for value in made)
            require(is_inside, f"{real.name!r} is out of range.")


CHECKS = (
    size_columns_and_dtypes,
    the_seed_alone_decides,
    the_global_generator_is_left_alone,
    labels_are_read_only_if_it_says_so,
    arrays_come_back_as_arrays,
    the_latent_space_makes_a_difference,
    weights_stand_for_the_whole_table,
    gaps_do_not_collapse_the_result,
)
