import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import TabdistillError, column_kinds, distill, load_dataset
from tabdistill_lib.tables.labelled import LabelledTable

RNG = np.random.default_rng(0)
N = 200
DAYS = pd.date_range("2024-01-01", periods=N)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("height", RNG.normal(size=N), "number"),
        ("age", RNG.integers(18, 80, N), "integer"),
        ("age", [*RNG.integers(18, 80, N), np.nan], "integer"),
        ("income", RNG.choice(10**6, N, replace=False), "integer"),
        ("price", [250_000, 310_000, 199_000, 405_000], "integer"),
        ("charges", ["29.85", " ", "1889.5", "108.15"], "number"),
        ("rate", [0.5, "#DIV/0!", 0.25, 1.5], "number"),
        ("customer", RNG.permutation(N) + 5000, "identifier"),
        ("customer", [*range(N), 3, 4], "identifier"),
        ("customerID", RNG.choice(10**9, N, replace=False), "identifier"),
        ("order_id", np.repeat(np.arange(N) * 7, 2), "identifier"),
        ("reference", np.arange(N) + 10**18, "identifier"),
        ("ticket", [f"{i:05}" for i in range(N)], "identifier"),
        ("email", [f"p{i}@example.org" for i in range(N)] + ["unknown"] * N, "identifier"),
        ("buyer", [f"p{i % 20}@example.org" for i in range(N)], "identifier"),
        ("store_id", RNG.integers(1, 9, N), "category"),
        ("zip_code", RNG.choice([10115, 80331, 20095], N), "category"),
        ("postcode", ["01067", "10115"] * 9, "category"),
        ("country", ["NA", "DE", "FR"] * 9, "category"),
        ("grade", pd.Categorical([1, 2, 3] * 9), "category"),
        ("answer", ["I do not agree at all", "I agree with all of it"] * 50, "category"),
        ("review", [f"the room {i} was far too cold" for i in range(N)] * 2, "text"),
        # Features that look like identifiers.
        ("day", np.arange(N), "integer"),
        ("week_no", np.arange(N) + 1, "integer"),
        ("Jahr", np.arange(N) + 1820, "integer"),
        (0, np.arange(N) + 1820, "integer"),
        ("x", np.cumsum(RNG.integers(1, 20, N)), "integer"),
        ("odometer", RNG.permutation(np.cumsum(RNG.integers(1, 3, N))), "integer"),
        ("x", 1_700_000_000 + np.cumsum(RNG.integers(1, 900, N)), "integer"),
        ("x", 1_700_000_000 * 10**9 + RNG.integers(0, 10**15, N), "integer"),
        ("price_index", RNG.choice(10**4, N, replace=False), "integer"),
        ("revenue", RNG.integers(2 * 10**9, 9 * 10**9, N), "integer"),
        ("shipped", DAYS.strftime("%Y%m%d").astype(int), "date"),
        ("date_key", DAYS.strftime("%Y%m%d").astype(int), "date"),
        ("store_id", RNG.zipf(1.3, 3000) % 10**6, "category"),
        ("town", [f"t{n}" for n in RNG.zipf(1.15, 3000)], "category"),
        ("lines_of_code", RNG.lognormal(6, 1.5, N).astype(int), "integer"),
        ("time_zone_id", RNG.integers(1, 9, N), "category"),
        # Row numbers, also after some rows were taken out.
        ("Unnamed: 0", np.sort(RNG.choice(20 * N, N, replace=False)), "identifier"),
        ("instant", np.arange(N) + 1, "identifier"),
        ("X", RNG.permutation(N)[: 4 * N // 5], "identifier"),
        ("invoice_no", RNG.choice(10**5, N, replace=False), "identifier"),
        ("member", [True, None, False], "boolean"),
        ("when", DAYS, "date"),
        ("when", DAYS.strftime("%Y-%m-%d"), "date"),
        ("when", DAYS.date, "date"),
    ],
)
def test_inferred_kind(name, values, kind):
    assert column_kinds(pd.DataFrame({name: values})).tolist() == [kind]


@pytest.mark.parametrize("n_repeated", [30, N])
def test_duplicate_rows_do_not_hide_identifiers(n_repeated):
    table = pd.DataFrame(
        {
            "customer": np.arange(N),
            "login": [f"user{i}" for i in range(N)],
            "town": [f"town{i // 2}" for i in range(N)],
            "spent": RNG.normal(size=N),
        }
    )
    kinds = column_kinds(pd.concat([table, table.head(n_repeated)]))
    assert kinds.tolist() == ["identifier", "identifier", "category", "number"]


def test_adults_sampling_weight_is_no_identifier():
    kinds = column_kinds(load_dataset("adult").train)
    assert kinds["fnlwgt"] == "integer"
    assert set(kinds) == {"integer", "category"}


def test_overrides(mixed):
    assert column_kinds(mixed, {"count": "category"})["count"] == "category"
    with pytest.raises(TabdistillError, match="Did you mean 'count'"):
        column_kinds(mixed, {"cuont": "category"})
    with pytest.raises(TabdistillError, match="Did you mean 'category'"):
        column_kinds(mixed, {"count": "categorical"})


def test_a_row_number_stays_out_of_a_table_sorted_by_its_target(mixed, capsys):
    table = mixed.sort_values("z").assign(position_in_file=1, nr=range(len(mixed)), k=range(120))
    distill(table, "z", n_rows=9, method="random")
    assert "'nr' (identifier), 'k' (identifier)" in capsys.readouterr().err


def test_an_array_has_kinds():
    assert column_kinds(RNG.normal(size=(9, 2))).tolist() == ["number", "number"]


@pytest.mark.parametrize("spellings", [(1, "1"), (1.0, "1"), (1, "1.0"), (True, "True")])
def test_a_label_as_a_number_and_as_text_is_one_class(spellings):
    labels = pd.Series([*spellings, 0, 0, 0] * 10, dtype=object)
    table = LabelledTable(RNG.normal(size=(50, 2)), labels)
    assert np.bincount(table.labels).tolist() == [30, 20]
    assert table.labels_of(table.rows.iloc[[1]]).tolist() == [1]


def test_each_column_is_profiled_once(mixed, monkeypatch):
    factorized, factorize = [], pd.factorize

    def counting(values, *more, **options):
        factorized.append(getattr(values, "name", None))
        return factorize(values, *more, **options)

    monkeypatch.setattr(pd, "factorize", counting)
    distill(mixed, "y", n_rows=9, method="k-means", verbose=False)
    names = [name for name in factorized if name in mixed.columns]
    assert {"colour", "y"} <= set(names)
    assert len(names) == len(set(names))
