"""Every method, on the tables that people really bring."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from tabdistill_lib import TabdistillError, column_kinds, distill
from tests.methods.contract.awkward_tables import TABLES, N, base


@pytest.fixture
def run(name, options):
    return lambda table, **given: distill(table, "y", method=name, **options | given)


@pytest.mark.parametrize("case", TABLES)
def test_the_result_is_right(run, make, case):
    table = TABLES[case]()
    n_rows = min(12, len(table) // 2)
    small = run(table, n_rows=n_rows)
    assert len(small) == n_rows
    assert small.columns.equals(table.columns)
    assert small.dtypes.tolist() == table.dtypes.tolist()
    if make().real_rows:
        rows = run(table.reset_index(drop=True), n_rows=n_rows).index
        assert rows.is_unique
        assert_frame_equal(small, table.iloc[rows])
        return
    for position, kind in enumerate(column_kinds(table)):
        source, made = table.iloc[:, position], small.iloc[:, position]
        assert source.isna().any() or made.notna().all(), source.name
        source, made = source.dropna(), made.dropna()
        if kind in ("category", "boolean"):
            assert set(map(str, made)) <= set(map(str, source)), source.name
        elif kind in ("number", "integer", "date"):
            finite = [value for value in source if value not in (np.inf, -np.inf)]
            assert all(min(finite) <= value <= max(finite) for value in made), source.name


def test_missing_values_do_not_collapse_the_result(run):
    table = base()
    table.loc[::3, "x"] = np.nan
    assert len(run(table, n_rows=12).drop_duplicates()) >= 10


def test_rows_without_a_target_are_left_out_and_counted(run, capsys):
    table = base().assign(y=lambda t: t.y.map({0: "no", 1: "yes"}).mask(t.index % 4 == 0))
    small = run(table, ratio=0.5)
    assert len(small) == N // 2
    assert set(small.y) <= {"no", "yes"}
    assert "Left out: 15 rows without a target" in capsys.readouterr().err


def test_identifiers_and_free_text_are_no_features_and_never_copied(run, make, capsys):
    table = base()
    extended = table.assign(
        serial=np.arange(N) + 1,
        email=[f"person{i}@example.org" for i in range(N)],
        key=pd.Categorical([f"K-{i}" for i in range(N)]),
        remark=[f"called about order {i} and was unhappy" for i in range(N)],
    )
    small = run(extended, n_rows=12)
    assert (
        "'email' (identifier), 'key' (identifier), 'remark' (free text)" in capsys.readouterr().err
    )
    assert_frame_equal(small[table.columns], run(table, n_rows=12))
    if make().real_rows:
        assert_frame_equal(small, extended.loc[small.index])
        return
    for column in ("serial", "email", "key"):
        assert small[column].is_unique
        assert not set(small[column]) & set(extended[column])
    assert not set(small.key.cat.categories) & set(extended.key)
    assert small.remark.isna().all()


def test_integer_codes_stay_known_codes(run):
    table = base().assign(branch=np.tile([10, 200, 3000], N // 3))
    assert set(run(table, n_rows=12).branch) <= {10, 200, 3000}


def test_a_target_that_could_be_either_task(run, capsys):
    table = base().assign(y=lambda t: (5.5 + t.x).round().clip(3, 8).astype(int))
    for task, shown in [
        (None, "Task: classification of 'y' (inferred; set the task to regression"),
        ("regression", "Task: regression of 'y'\n"),
    ]:
        assert set(run(table, n_rows=12, task=task).y) <= set(range(3, 9))
        assert shown in capsys.readouterr().err


def test_one_row_of_a_constant_quantity(run):
    assert run(base().assign(y=2.5), n_rows=1, task="regression").y.tolist() == [2.5]


def test_a_table_without_features(name, run):
    table = base()[["y"]].assign(id=np.arange(N), one=1)
    if name in ("random", "guided"):
        assert len(run(table, n_rows=6)) == 6
    else:
        with pytest.raises(TabdistillError, match=r"'id' \(identifier\), 'one' \(constant\)"):
            run(table, n_rows=6)


def test_work_that_cannot_fit_is_refused_with_an_estimate(name, run, monkeypatch):
    monkeypatch.setattr("tabdistill_lib.tables.limits.available_memory", lambda: 100)
    if name == "random":
        assert len(run(base(), n_rows=6)) == 6
    else:
        with pytest.raises(TabdistillError, match=r"needs about .* GB of memory.*'random'"):
            run(base(), n_rows=6)
