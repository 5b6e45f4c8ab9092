import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from tabdistill_lib import TabdistillError
from tabdistill_lib.methods.contract.tables import AWKWARD
from tests.tables.codec import Codec

CELLS = {
    "number": (st.floats(-1e6, 1e6, allow_subnormal=False) | st.just(np.nan), "float64"),
    "integer": (st.integers(-(10**9), 10**9) | st.none(), "Int64"),
    "category": (st.text(max_size=3) | st.none(), "object"),
    "boolean": (st.booleans(), "bool"),
    "date": (st.dates() | st.none(), "datetime64[s]"),
}


@st.composite
def tables(draw):
    n = draw(st.integers(1, 25))
    kinds = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=5))
    cells = (draw(st.lists(CELLS[kind][0], min_size=n, max_size=n)) for kind in kinds)
    columns = [pd.Series(c, dtype=CELLS[k][1]) for c, k in zip(cells, kinds, strict=True)]
    return pd.concat(columns, axis=1), dict(enumerate(kinds))


@given(tables())
def test_round_trip(case):
    table, kinds = case
    encoder = Codec(table, kinds)
    matrix = encoder.transform(table)
    assert np.isfinite(matrix).all()
    assert_frame_equal(encoder.inverse_transform(matrix), table, rtol=1e-9, atol=1e-8)


@given(tables(), st.integers(0, 99))
def test_any_point_decodes_to_a_valid_row(case, seed):
    table, kinds = case
    encoder = Codec(table, kinds)
    rows = encoder.inverse_transform(np.random.default_rng(seed).normal(0, 3, (20, encoder.width)))
    assert rows.dtypes.equals(table.dtypes)
    for column, kind in kinds.items():
        seen, made = table[column].dropna(), rows[column].dropna()
        if kind in ("category", "boolean"):
            assert set(made) <= set(seen)
        else:
            assert all(seen.min() <= value <= seen.max() for value in made)


@pytest.mark.parametrize("case", ["every dtype", "gaps everywhere", "many levels", "odd names"])
def test_round_trip_of_awkward_tables(case):
    table = AWKWARD[case]()
    encoder = Codec(table)
    assert not encoder.table.unused
    assert_frame_equal(encoder.inverse_transform(encoder.transform(table)), table)


def test_training_rows_alone_set_the_scale_and_the_levels():
    encoder = Codec(pd.DataFrame({"x": [1.5, 3.5] * 3, "c": list("aaabbc")}))
    later = pd.DataFrame({"x": [102.5, np.nan, np.inf], "c": ["b", "new", None]})
    expected = [[100, 0, 1, 0], [0, 0, 0, 0], [1, 0, 0, 0]]
    np.testing.assert_allclose(encoder.transform(later), expected, atol=1e-12)
    np.testing.assert_allclose(encoder.transform(later, scaled=False)[:, 0], [102.5, 2.5, 3.5])


def test_thousands_of_levels_stay_narrow():
    table = pd.DataFrame({"c": [f"v{i}" for i in range(10_000)] * 2})
    assert Codec(table).width == 79


def test_made_up_values_keep_the_columns_precision():
    days = pd.to_datetime(["2024-01-01", "2024-01-04", "2024-01-20"])
    encoder = Codec(pd.DataFrame({"price": [1.25, 2.5, 9.99], "day": days}))
    row = encoder.inverse_transform(np.zeros((1, 2))).iloc[0]
    assert row.tolist() == [4.58, pd.Timestamp("2024-01-08")]


def test_a_kind_that_the_values_cannot_have(mixed):
    with pytest.raises(TabdistillError, match="'colour' cannot be of kind 'number'"):
        Codec(mixed, {"colour": "number"})
