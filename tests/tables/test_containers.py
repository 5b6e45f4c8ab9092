"""polars and Arrow tables in, and the same out."""

from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from tabdistill_lib import (
    column_kinds,
    compare,
    distill,
    make_method,
    read_table,
    smallest,
    write_table,
)


@pytest.fixture
def table(mixed):
    return pl.from_pandas(mixed).with_columns(
        pl.col("colour").cast(pl.Enum(["red", "green", "blue"])),
        pl.col("y").cast(pl.Categorical),
        pl.col("count").cast(pl.UInt8),
        id=pl.Series([None, *range(2**60, 2**60 + 119)]),
        price=pl.Series([Decimal(n % 17) / 4 for n in range(120)], dtype=pl.Decimal(9, 2)),
        day=pl.date(2024, 1, pl.col("count") + 1),
        tags=pl.Series([[n % 3] for n in range(120)]),
    )


@pytest.mark.parametrize("method", ["random", "guided", "k-means"])
@pytest.mark.parametrize("as_given", [lambda t: t, pl.DataFrame.to_arrow], ids=["polars", "arrow"])
def test_the_same_type_and_schema_come_back(table, method, as_given):
    given = as_given(table)
    small = distill(given, "y", n_rows=20, method=method)
    assert (type(small), small.schema, len(small)) == (type(given), given.schema, 20)
    if method != "k-means":
        kept = pl.DataFrame(small)
        assert kept.equals(table.filter(pl.col("x").is_in(kept["x"].to_list())))


def test_the_choice_is_that_of_pandas(mixed):
    ours = distill(pl.from_pandas(mixed).lazy(), "y", n_rows=20, weights="w", drop="z")
    theirs = distill(mixed, "y", n_rows=20, weights="w", drop="z")
    pd.testing.assert_frame_equal(ours.to_pandas(), theirs.reset_index(drop=True))


def test_every_other_entry(table, tmp_path):
    quick = {"method": "random", "learner": "linear", "max_loss": 0.5}
    assert smallest(table, "z", **quick).schema == table.schema
    assert len(compare(table[:90], "y", test=table[90:], methods=[], learners="linear", repeats=1))
    assert column_kinds(table)["day"] == "date"
    features, labels = make_method("random", n_rows=9).fit_resample(table.drop("y"), table["y"])
    assert (type(features), features.shape[0], len(labels)) == (pl.DataFrame, 9, 9)
    assert isinstance(make_method("gmm").fit(table.to_arrow(), "y").sample(3), pa.Table)
    write_table(table, tmp_path / "t.csv")
    assert read_table(tmp_path / "t.csv").id[1] == 2**60
