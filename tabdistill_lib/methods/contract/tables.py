"""Tables as people really bring them. Each has its target in the column "y"."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa

N = 60
PERSONAL = ("name", "ssn", "phone", "contact", "card", "reference", "salary")


def base(n: int = N) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    x = rng.normal(size=n)
    return pd.DataFrame(
        {"x": x, "w": rng.normal(size=n), "c": rng.choice(list("abc"), n), "y": (x > 0).astype(int)}
    )


def mixed() -> pd.DataFrame:
    """With a learnable class, and a quantity "z" to use in its place."""
    rng, n = np.random.default_rng(0), 120
    x = rng.normal(size=n)
    colour = rng.choice(["red", "green", "blue"], n)
    signal = x + (colour == "red") + 0.3 * rng.normal(size=n)
    columns = {
        "x": x,
        "y": np.where(signal > 0.8, "yes", "no"),
        "count": rng.integers(0, 12, n),
        "colour": colour,
        "flag": rng.random(n) < 0.4,
        "z": 100 + 10 * signal,
    }
    return pd.DataFrame(columns, index=pd.Index(rng.permutation(n) + 1000, name="row"))


def visits(n_people: int, n_rows: int) -> pd.DataFrame:
    """Invented people, each with several rows."""
    rng = np.random.default_rng(5)
    first, last, code = (
        ["".join(letters) for letters in rng.choice(list("bcdfghklmnprstaeiou"), (n_people, 7))]
        for _ in range(3)
    )
    people = {
        "name": [f"{given} {family}".title() for given, family in zip(first, last, strict=True)],
        "ssn": [
            f"9{n // 10**6:02}-{n // 10**4 % 100:02}-{n % 10**4:04}"
            for n in rng.integers(10**8, size=n_people)
        ],
        "phone": rng.integers(2 * 10**9, 9 * 10**9, n_people),
        "contact": ["unknown", *(f"{given}@example.org" for given in first[1:])],
        "reference": code,
        "salary": rng.integers(2_000_000, 9_000_000, n_people) / 100,
    }
    rows = pd.DataFrame(people).iloc[np.arange(n_rows) % n_people].reset_index(drop=True)
    return base(n_rows).join(rows).assign(card=rng.integers(4 * 10**15, 5 * 10**15, n_rows))


def orders(n: int = 200) -> pd.DataFrame:
    """With rules that hold between columns."""
    rng = np.random.default_rng(6)
    start = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(0, 20_000, n), "h")
    due = pd.Timestamp("2015-01-01") + pd.to_timedelta(rng.integers(0, 3000, n), "D")
    table = base(n).assign(
        start=start,
        end=start + pd.to_timedelta(rng.integers(1, 100, n), "h"),
        weekday=start.day_name(),
        due=due.strftime("%Y%m%d").astype(int),
        price=rng.integers(100, 10_000, n) / 100,
    )
    return table.join(pd.get_dummies(rng.choice(list("pqrs"), n), prefix="is", dtype=int))


def every_dtype() -> pd.DataFrame:
    rng = np.random.default_rng(2)
    few, words = rng.integers(1, 6, N), rng.choice(["a", "b", "c"], N)
    days = pd.Timestamp("2024-03-20") + pd.to_timedelta(rng.integers(0, 30, N), unit="D")
    columns = {
        **{str(t): pd.Series(few, dtype=t) for t in ("int8", "uint64", "Int16", "int64[pyarrow]")},
        **{t: pd.Series(rng.random(N), dtype=t) for t in ("float16", "float32", "Float64")},
        **{t: pd.Series(few > 2, dtype=t) for t in ("bool", "boolean", "bool[pyarrow]")},
        **{t: pd.Series(words, dtype=t) for t in ("string", "string[pyarrow]", "category")},
        "ordered": pd.Categorical(words, ["c", "b", "a", "never"], ordered=True),
        "sparse": pd.arrays.SparseArray(few - 1.0, fill_value=0.0),
        "seconds": days.as_unit("s"),
        "zoned": days.tz_localize("Europe/Paris"),
        "arrow time": pd.Series(days, dtype=pd.ArrowDtype(pa.timestamp("ms"))),
        "duration": pd.to_timedelta(few, unit="h"),
        "period": days.to_period("D"),
        "interval": pd.arrays.IntervalArray.from_breaks(range(N + 1)),
        "complex": few * (1 + 2j),
        "decimal": [Decimal(int(value)) / 4 for value in few],
        "date": days.date,
        "clock": [dt.time(int(value)) for value in few],
        "bytes": [word.encode() for word in words],
        "list": [[int(value)] for value in few],
        "mixed": [int(v) if v < 3 else w for v, w in zip(few, words.tolist(), strict=True)],
    }
    return base().assign(**columns)


def gaps_everywhere() -> pd.DataFrame:
    table = every_dtype().drop(columns=["int8", "uint64", "bool", "sparse", "interval"])
    rng = np.random.default_rng(3)
    return table.assign(**{c: table[c].mask(rng.random(N) < 0.2) for c in table if c != "y"})


def infinities() -> pd.DataFrame:
    table = base()
    table.loc[::7, "x"], table.loc[1::9, "x"], table.loc[2, "w"] = np.inf, -np.inf, 1e300
    return table


def odd_names() -> pd.DataFrame:
    table = base().assign(more=lambda t: t.x**2, last=lambda t: t.w**2)
    return table.set_axis([0, "a[<,", "a[<,", "y", "", (1, 2)], axis="columns")


def odd_index() -> pd.DataFrame:
    return base().set_axis(pd.MultiIndex.from_arrays([["k"] * N, np.arange(N) // 4]))


def many_levels() -> pd.DataFrame:
    rng = np.random.default_rng(4)
    levels = np.repeat(np.arange(1100), 2)
    return base(len(levels)).assign(c=[f"v{level}" for level in rng.permutation(levels)])


AWKWARD: dict[str, Callable[[], pd.DataFrame]] = {
    "every dtype": every_dtype,
    "gaps everywhere": gaps_everywhere,
    "infinities": infinities,
    "constant and empty columns": lambda: base().assign(one=7, same="k", nothing=np.nan, none=None),
    "odd names": odd_names,
    "odd index": odd_index,
    "many levels": many_levels,
    "only categories": lambda: base().assign(x=lambda t: t.x > 0.3, w=list("pq") * (N // 2)),
    "one feature": lambda: base()[["x", "y"]],
    "duplicate rows": lambda: pd.concat([base(4)] * 15, ignore_index=True),
    "a class of one": lambda: base().assign(y=lambda t: t.y.mask(t.index == 5, 2)),
    "four rows": lambda: base(4).assign(y=[0, 1, 0, 1]),
    "more classes than rows kept": lambda: base().assign(y=[f"k{i % 20}" for i in range(N)]),
    "one class": lambda: base().assign(y="same"),
    "gaps, and a quantity to predict": lambda: gaps_everywhere()[["x", "w", "c"]].assign(
        y=base().w * 1e6
    ),
}
