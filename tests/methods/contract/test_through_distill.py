"""Every method, as `distill` calls it."""

import numpy as np
import pytest

from tabdistill_lib import TabdistillError, distill
from tabdistill_lib.methods.contract.tables import N, base, visits


@pytest.fixture
def run(name, options):
    return lambda table, **given: distill(table, "y", method=name, **options | given)


def test_rows_without_a_target_are_left_out_and_counted(run, capsys):
    table = base().assign(y=lambda t: t.y.map({0: "no", 1: "yes"}).mask(t.index % 4 == 0))
    small = run(table, ratio=0.5)
    assert len(small) == N // 2
    assert set(small.y) <= {"no", "yes"}
    assert "Left out: 15 rows without a target" in capsys.readouterr().err


def test_the_summary_names_unused_columns_and_copied_labels(run, make, capsys):
    run(
        visits(14, N).assign(one=1, note=[f"called about order {i} today" for i in range(N)]),
        n_rows=12,
    )
    said = capsys.readouterr().err
    assert all(f"{name!r} (identifies a person)" in said for name in ("name", "ssn", "phone"))
    assert "'one' (constant), 'note' (free text)" in said
    assert ("Columns whose real labels are copied: 'c', 'y'\n" in said) != make().real_rows
    assert ("they name real people" in said) == make().real_rows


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
    if name in ("random", "undersample", "guided"):
        assert len(run(table, n_rows=6)) == 6
    else:
        with pytest.raises(TabdistillError, match=r"'id' \(identifier\), 'one' \(constant\)"):
            run(table, n_rows=6)


def test_work_that_cannot_fit_is_refused_with_an_estimate(name, run, monkeypatch):
    monkeypatch.setattr("tabdistill_lib.tables.limits.available_memory", lambda: 100)
    if name in ("random", "undersample"):
        assert len(run(base(), n_rows=6)) == 6
    else:
        with pytest.raises(TabdistillError, match=r"needs about .* GB of memory.*'random'"):
            run(base(), n_rows=6)
