import numpy as np
import pandas as pd

from tabdistill_lib import Synthesizer, Traits, make_method
from tabdistill_lib.tables.labelled import LabelledTable


def without_copies(small, table):
    """What comes of a method that makes `small`, and how many copies were changed."""
    labelled = LabelledTable(table, "y")

    class Copier(Synthesizer):
        traits = Traits(name="copier", avoids_copies=True)

        def _synthesize(self, n_rows, rng):
            return labelled.encode(small), labelled.labels_of(small)

    made = Copier().fit(table, "y").result(len(small))
    return made.rows, made.measures["copies_changed"]


def n_copies(small, table):
    return len(small.merge(table.drop_duplicates()))


def letters(n_rows, n_columns):
    cells = np.random.default_rng(0).choice(list("abcd"), (n_rows, n_columns))
    return pd.DataFrame(cells).add_prefix("c").assign(y=np.arange(n_rows) % 2)


def test_copies_are_changed_and_other_rows_are_not():
    table = letters(200, 12)
    small = pd.concat([table[:30], letters(210, 12)[200:]], ignore_index=True)
    result, n_changed = without_copies(small, table)
    assert (n_copies(result, table), n_changed) == (0, 30)
    assert result[30:].equals(small[30:])
    assert result.y.equals(small.y)


def test_copies_stay_where_real_rows_repeat_each_other():
    table = letters(200, 1)
    result, n_changed = without_copies(table[:50], table)
    assert result.equals(table[:50])
    assert n_changed == 0


def test_a_row_that_occurs_once_is_never_copied_however_often_others_repeat():
    rows = letters(200, 12)
    table = pd.concat([rows, rows[100:], rows[100:]])
    result, n_changed = without_copies(rows[90:110], table)
    assert (n_copies(result, rows[:100]), n_copies(result, rows[100:])) == (0, 10)
    assert n_changed == 10


def test_the_only_row_of_a_class_is_not_given_away():
    table = letters(200, 12).assign(age=np.arange(200) % 50, y=["rare"] + ["common"] * 199)
    fitted = make_method("distribution-matching", space="real", iterations=5).fit(table, "y")
    small = fitted.sample(20)
    assert (small.y == "rare").sum() == 1
    assert n_copies(small, table) == 0
    assert "drawn again" in fitted.result(20).notes[0]


def test_copies_that_cannot_be_avoided_are_reported():
    table = pd.DataFrame({"c": list("aabb"), "y": list("pqpq")})
    fitted = make_method("distribution-matching", space="real").fit(table, "y")
    assert n_copies(fitted.sample(2), table) == 2
    assert "2 made-up rows equal real ones" in fitted.result(2).notes[-1]
