"""Splits by person, and the test tables that are refused."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import TabdistillError, compare
from tabdistill_lib.api.inputs import Input
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.methods.contract.tables import base, visits


def sides(split, table, column):
    return [
        set(table[column][rows.index]) for rows in (split.train.rows, split.validation, split.test)
    ]


@pytest.mark.parametrize("drop", [None, ["name", "ssn", "phone", "contact", "reference"]])
def test_nobody_is_on_two_sides(drop):
    table = visits(42, 840)
    split = make_split(table, "y", drop=drop)
    assert sum(map(len, sides(split, table, "ssn"))) == 42
    assert "by 'name', which identifies a person" in split.description


def test_a_group_a_time_or_a_kind_overrides_that():
    table = visits(42, 840)[["x", "c", "y", "ssn"]].assign(day=range(840))
    for how in ({"group": "c"}, {"time": "day"}, {"kinds": {"ssn": "category"}}):
        assert len(sides(make_split(table, "y", **how), table, "ssn")[0]) == 42


def test_people_with_one_row_each_are_split_at_random():
    assert "at random" in make_split(visits(200, 200), "y").description


def test_a_dataset_knows_whose_its_rows_are():
    table, people = base(400), pd.Series(np.arange(400) % 20, name="subject#")
    split = Input("", table[:300], "y", test=table[300:], people=people).split()
    assert sum(map(len, sides(split, people.to_frame(), "subject#"))) == 20
    assert split.train.rows.columns.equals(table.columns)


def test_test_rows_of_known_people_are_pointed_out():
    table = visits(42, 840)
    assert "140 test rows share their 'name'" in make_split(table[:700], "y", test=table[700:]).how


@pytest.mark.parametrize(
    "test_of",
    [
        lambda table: table[:400],
        lambda table: table[100:200].sample(frac=1, random_state=0).astype({"x": "f4"}),
        lambda table: table[:500].assign(id=range(500)),
    ],
    ids=["the same", "a part", "a little more"],
)
def test_a_test_table_that_is_largely_the_training_table(test_of):
    table = base(600).assign(id=range(1000, 1600))
    with pytest.raises(TabdistillError, match="test rows are rows of the training table"):
        make_split(table[:400], "y", test=test_of(table))
    assert len(make_split(table[:400], "y", test=table[400:]).test) == 200


@pytest.mark.parametrize("n_columns", [3, 9])
def test_fresh_rows_may_repeat_a_table_that_repeats_itself(n_columns):
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (1200, n_columns)))
    assert len(make_split(table[:900], 0, test=table[900:]).test) == 300
    with pytest.raises(TabdistillError, match="rows of the training table"):
        make_split(table[:900], 0, test=table[:900])


def test_privacy_is_measured_by_person():
    """With a person's rows on both sides, a leak of that person would look like fresh rows."""
    rng, person = np.random.default_rng(0), np.arange(3000) % 300
    table = pd.DataFrame(rng.normal(size=(300, 6))[person] + rng.normal(size=(3000, 6)) / 100)
    table = table.round(1).assign(k=[f"k{n}" for n in person], y=lambda t: t[0] > 0)
    quick = {"ratios": 0.2, "learners": "linear", "repeats": 1, "kinds": {"k": "identifier"}}
    report = compare(table, "y", methods="k-means", group="k", **quick)
    line = report.query("method == 'k-means'").iloc[0]
    assert line.membership > 0.9 and line.membership_of_copies == 1
    assert line.membership_of_fresh == pytest.approx(0.5, abs=0.12)
