import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.language.columns import grammar_of, values_of
from tabdistill_lib.methods.language.great import GReaT
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.decoding.decoder import Decoder
from tabdistill_lib.tables.labelled import LabelledTable
from tests.methods.quick_options import tiny_language_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    pytest.importorskip("transformers")
    return tiny_language_model(tmp_path_factory.mktemp("model"), width=32, context=400)


@pytest.fixture(scope="module")
def odd_table():
    rng = np.random.default_rng(0)
    long = "x" * 50
    words = ["a, b", "a; b", "this is it", "is", "two\nlines", "é", long + "1", long + "2", None]
    columns = [
        ("what, is it", rng.choice(np.array(words, dtype=object), 90)),
        (7, rng.integers(20, 60, 90)),
        (7, np.where(rng.random(90) < 0.2, np.nan, rng.normal(size=90).round(2))),
        ("day", pd.Timestamp("2021-03-04") + pd.to_timedelta(rng.integers(0, 30, 90), "D")),
        ("id", [f"SECRET{row}" for row in range(90)]),
        ("note", [f"SECRET remark about person {row}" for row in range(90)]),
        ("y", rng.choice(["no", "yes, it is"], 90)),
    ]
    return pd.concat([pd.Series(values, name=name) for name, values in columns], axis="columns")


KINDS = {"id": "identifier", "note": "text"}


def sentences(table):
    labelled = LabelledTable(table, "y", kinds={n: k for n, k in KINDS.items() if n in table})
    problem = Problem.of(labelled)
    grammar, values = grammar_of(Decoder(labelled), problem), values_of(problem)
    return grammar, values, [[grammar.write(*cell) for cell in enumerate(row)] for row in values]


def test_a_row_is_written_with_its_own_names_and_values():
    table = pd.DataFrame(
        {
            "age": [39, 50, 39, 50],
            "rate": [0.125, 1.5, 2.75, 3.1],
            "day": pd.to_datetime(["2020-02-29", "2021-01-01"] * 2),
            "job": ["cook", "clerk", "cook", "cook"],
            "y": [1200.5, 3.25, 7.1, 9.9],
        }
    )
    expected = " age is 39, rate is 0.125, day is 2020-02-29, job is cook, y is 1200.5,"
    assert "".join(sentences(table)[2][0]) == expected


def test_odd_names_and_values_read_back_and_identifiers_are_never_written(odd_table):
    grammar, values, rows = sentences(odd_table)
    for row, clauses in zip(values, rows, strict=True):
        assert all(clause.count(",") == 1 and "SECRET" not in clause for clause in clauses)
        columns, read = zip(*map(grammar.read, clauses), strict=True)
        assert columns == tuple(range(len(row)))
        np.testing.assert_allclose(read, row, atol=1e-5)


@pytest.mark.parametrize(
    "clause",
    [
        " 7 is 300,",
        " 7 is nan,",
        " 7 is 3O,",
        " 8 is 30,",
        " y is maybe,",
        " day is 2021-02-30,",
        ",",
    ],
)
def test_an_invalid_clause_is_refused(clause, odd_table):
    assert sentences(odd_table)[0].read(clause) is None


def test_an_untrained_model_writes_under_constraint_and_says_so(model, odd_table):
    fitted = GReaT(model=model, steps=1, kinds=KINDS).fit(odd_table, "y")
    result = fitted.result(30)
    made, measures = result.rows, result.measures
    assert (measures["valid_share"], measures["constrained_rows"]) == (0, 30)
    assert "0% of the language model's 30 attempts were valid" in result.notes[0]
    assert "no sign of having learnt" in result.notes[1]
    assert made.dtypes.equals(odd_table.dtypes)
    assert made.iloc[:, 0].isin(odd_table.iloc[:, 0]).all()
    assert measures["copies_changed"] == 0
    assert "SECRET" not in made.to_csv()
    with pytest.raises(TabdistillError, match=r"0% .* Train it for more steps"):
        fitted.set_params(constrain=False).sample(30)


def test_fine_tuning_gives_valid_rows_that_follow_the_table(model):
    rng = np.random.default_rng(0)
    labels = rng.choice(["p", "q"], 200)
    table = pd.DataFrame({"a": np.where(labels == "p", "u", "v"), "y": labels})
    fitted = GReaT(model=model, steps=600, batch_size=16, learning_rate=0.005, constrain=False)
    result = fitted.fit(table, "y").result(100)
    made = result.rows
    assert result.measures["valid_share"] > 0.9
    assert result.measures["has_learnt_target"]
    assert ((made.a == "u") == (made.y == "p")).mean() > 0.95


def test_a_row_too_long_for_the_model_is_refused(model):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 60))).assign(y=[0, 1] * 10)
    with pytest.raises(TabdistillError, match=r"61 columns .* reads 400"):
        GReaT(model=model).fit(table, "y")


def test_a_folder_without_a_model_is_refused(model, odd_table, tmp_path):
    with pytest.raises(TabdistillError, match="Cannot load the language model"):
        GReaT(model=str(tmp_path)).fit(odd_table, "y")
