"""Which columns identify a person. Everyone here is invented."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import TabdistillError, column_kinds, distill
from tabdistill_lib.methods.contract.tables import base, visits

RNG = np.random.default_rng(0)
N = 40
WORDS = ["".join(letters) for letters in RNG.choice(list("bcdfgaeiou"), (N, 6))]


def digits(layout):
    return ["".join(str(RNG.integers(1, 10)) if c == "#" else c for c in layout) for _ in range(N)]


def kind_of(name, values):
    """With ten rows for each person."""
    return column_kinds(pd.DataFrame({name: list(values) * 10})).iloc[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, WORDS) for name in ("Name", "last_name", "firstName", "surname", "Nachname")),
        *(
            (name, WORDS)
            for name in ("patient name", "name_of_doctor", "username", "user", "Prénom")
        ),
        *(
            (name, range(N))
            for name in ("subject#", "PatientID", "patient_nbr", "customerid", "user")
        ),
        ("Account Number", RNG.integers(100, 999, N)),
        ("acct", RNG.integers(10**5, 10**6, N)),
        ("phone_home", RNG.integers(10**6, 10**7, N)),
        ("ssn", [*RNG.integers(10**7, 10**9, N), np.nan]),
        ("passport_no", digits("X#######")),
        ("licence_plate", digits("AB ## CD")),
    ],
)
def test_by_heading(name, values):
    assert kind_of(name, values) == "identifier"


@pytest.mark.parametrize(
    "values",
    [
        ["unknown", "n/a", "ask", *(f"{word}@example.org" for word in WORDS)],
        ["only@example.org"],
        *map(digits, ["9##-##-####", "(###) 555-01##", "+44 ## #### ####", "0### ######"]),
        *map(digits, ["#### #### #### ####", "DE##################1#", "10.#.##.#"]),
        [f"{n} {word.title()} Street" for n, word in enumerate(WORDS)],
        [f"{word.title()}, Mrs. A" for word in WORDS],
        [f"{given} {word.title()}" for given in ("Mary", "Omar", "Zed") for word in WORDS],
        RNG.integers(4 * 10**15, 5 * 10**15, N),
        RNG.integers(2 * 10**9, 9 * 10**9, N).astype(float),
    ],
)
def test_by_shape(values):
    assert kind_of("c7", values) == "identifier"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *(
            (name, WORDS)
            for name in ("product_name", "city name", "customer_city_name", "phone_brand")
        ),
        *((name, ["yes", "no"]) for name in ("email", "phone", "student", "credit_card")),
        ("customer", ["new", "returning", "lapsed"]),
        ("subject", ["Art History", "Maths", "Physics", "Music", "Latin", "Law"]),
        ("account", ["savings", "current", "loan"]),
        ("contact", ["cellular", "telephone", "unknown"]),
        ("account_balance", RNG.integers(10**4, 10**6, N)),
        ("calls_per_phone", RNG.integers(10**4, 10**6, N)),
        ("n_customer", range(N)),
        ("product_ean", RNG.integers(4 * 10**12, 5 * 10**12, N)),
        ("city", [f"New {word.title()}" for word in WORDS]),
        ("version", digits("#.#.#")),
    ],
)
def test_what_only_sounds_like_a_person(name, values):
    assert kind_of(name, values) in ("category", "integer")


@pytest.mark.parametrize("n_people", [42, 700, 2400])
def test_by_matching_such_a_column(n_people):
    table = visits(n_people, 3000)
    person = table.groupby("ssn").ngroup()
    table = table.assign(
        k=person * 7 + 10_000, town=(person % 9).astype(str) + "th", age=person % 30
    )
    table.loc[::50, "reference"] = "unknown"
    kinds = column_kinds(table)
    assert kinds[["reference", "k"]].tolist() == ["identifier"] * 2
    assert kinds[["salary", "town", "age", "x"]].tolist() == [
        "number",
        "category",
        "integer",
        "number",
    ]


def test_duplicate_rows_are_no_match():
    table = visits(300, 300).assign(k=RNG.integers(10**4, 10**5, 300))
    assert column_kinds(pd.concat([table, table]))["k"] == "integer"


def test_a_dropped_column_still_gives_its_matches_away():
    table = visits(50, 500)[["x", "y", "name", "reference"]]
    small = distill(table, "y", n_rows=20, method="gmm", drop="name")
    assert list(small.columns) == ["x", "y", "reference"]
    assert not small.reference.isin(table.reference).any()


def test_kinds_opt_one_column_back_in(capsys):
    table = visits(50, 500)
    small = distill(table, "y", n_rows=20, method="gmm", kinds={"name": "category"})
    assert small.name.isin(table.name).all()
    assert not small.ssn.isin(table.ssn).any()
    assert "real labels are copied: 'c', 'name', 'y'" in capsys.readouterr().err


def test_the_inferred_kinds_passed_back_opt_nothing_in():
    table = visits(50, 500)
    small = distill(table, "y", n_rows=50, method="k-means", kinds=column_kinds(table))
    assert not small.salary.isin(table.salary).any()


def test_what_describes_one_person_is_no_rule_to_keep():
    """With a birthplace for each person, a rule would put their other traits back together."""
    table = visits(200, 1000)[["x", "y", "name"]]
    person = table.groupby("name").ngroup()
    table = table.assign(
        born=(person // 2 * (person > 99) + person * (person <= 99) + 500).astype(str) + "x"
    )
    table = table.assign(height=table.groupby("born").ngroup() * 37 % 50 + 150)
    table = table[table.groupby("born").name.transform("nunique") == 1]
    small = distill(table, "y", n_rows=100, method="gmm", kinds={"born": "category"})
    assert len(small.merge(table[["born", "height"]].drop_duplicates())) < 30


@pytest.mark.parametrize("dtype", ["int8", "uint8", "Int64", "float32"])
def test_new_numbers_are_nobodys_and_betray_nobodys(dtype):
    table = base(50).assign(user_id=pd.Series(range(1, 51), dtype=dtype))
    small = distill(table, "y", n_rows=20, method="gmm")
    assert small.user_id.dtype == dtype and small.user_id.is_unique
    assert not small.user_id.between(0, 51).any()


@pytest.mark.parametrize(
    ("drop", "cause"), [("y", "is the target"), (["colur"], "Did you mean 'colour'")]
)
def test_a_column_that_cannot_be_dropped(mixed, drop, cause):
    with pytest.raises(TabdistillError, match=cause):
        distill(mixed, "y", n_rows=5, drop=drop)
