"""Rules that every real row obeys hold in rows decoded from any points."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.tables.decoding.decoder import Decoder
from tests.tables.codec import Codec

N = 400


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def made_from(**columns):
    return Codec(pd.DataFrame(columns)).scattered()


def times(rng, step="h", span=20_000):
    return pd.Series(pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(0, span, N), step))


@pytest.mark.parametrize("layout", ["%Y%m", "%Y%m%d", "%Y%m%d%H%M"])
@pytest.mark.parametrize("dtype", [int, float, str])
def test_dates_spelt_as_numbers(rng, layout, dtype):
    spelt = times(rng, "D", 15_000).dt.strftime(layout).astype(int).astype(dtype)
    made = made_from(when=spelt).when.astype(int).astype(str)
    assert pd.to_datetime(made, format=layout, errors="coerce").notna().all()


def test_dates_spelt_as_numbers_with_a_mark_for_none(rng):
    spelt = times(rng, "D", 3000).dt.strftime("%Y%m%d").astype(int).mask(np.arange(N) < 9, 0)
    assert made_from(when=spelt).when.isin(spelt).all()


@pytest.mark.parametrize("dtype", [int, float, bool])
@pytest.mark.parametrize("shuffled", [False, True])
def test_one_hot_groups(rng, dtype, shuffled):
    labels = pd.DataFrame({name: rng.choice(5, N, p=[0.5, 0.3, 0.1, 0.07, 0.03]) for name in "ab"})
    table = pd.get_dummies(labels.astype(str), dtype=dtype).assign(other=rng.integers(0, 2, N))
    made = Codec(table[rng.permutation(table.columns)] if shuffled else table).scattered()
    for group in ("a_", "b_"):
        assert (made.filter(like=group).sum(axis="columns") == 1).all()
    assert made.other.nunique() == 2


def test_a_one_hot_group_without_its_first_level(rng):
    made = Codec(pd.get_dummies(rng.integers(0, 5, N), drop_first=True, dtype=int)).scattered()
    assert set(made.sum(axis="columns")) == {0, 1}


@pytest.mark.parametrize("spell", [lambda t: t, lambda t: t.dt.date, lambda t: t.astype(str)])
def test_a_chain_of_dates(rng, spell):
    start = times(rng, "D", 2000)
    middle, end = (
        start + pd.to_timedelta(rng.integers(a, b, N), "D") for a, b in ((1, 9), (9, 30))
    )
    made = made_from(
        end=spell(end).mask(rng.random(N) < 0.2), start=spell(start), middle=spell(middle)
    )
    made = made.apply(pd.to_datetime)
    assert (made.middle > made.start).all()
    assert not (made.end <= made.middle).any()
    assert made.start.nunique() > 100


def test_low_and_high_prices(rng):
    first, last = (50 + 10 * rng.normal(size=N) + rng.normal(size=(2, N))).round(2)
    low, high = np.minimum(first, last) - 0.5, np.maximum(first, last) + rng.integers(0, 3, N)
    made = made_from(first=first, high=high, low=low, last=last)
    assert all(made[each].between(made.low, made.high).all() for each in ("first", "last"))


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_what_follows_from_a_date(rng, zone):
    def parts(when):
        at = when.dt
        found = {"dow": at.day_name(), "free": at.weekday > 4, "m": at.month, "q": at.quarter}
        return pd.DataFrame(found | {"h": at.hour, "y": at.year, "d": at.day})

    when = times(rng).dt.tz_localize(zone)
    made = Codec(parts(when).assign(when=when)).scattered()
    pd.testing.assert_frame_equal(made.drop(columns="when"), parts(made.when))
    assert made.when.isin(when).mean() < 0.2


def test_trading_days_and_months_first_days():
    made = made_from(day=pd.bdate_range("2020-01-01", periods=N))
    assert made.day.dt.weekday.max() == 4
    assert set(made_from(month=pd.date_range("1990", periods=N, freq="MS")).month.dt.day) == {1}


def test_a_label_that_decides_others(rng):
    city = pd.Series(rng.integers(0, 30, N))
    table = pd.DataFrame({"city": city.map("c{}".format), "state": (city % 4).map("s{}".format)})
    table["tax"] = (city % 4) * 1.5 + 0.25
    made = Codec(table).scattered()
    assert len(made.merge(table.drop_duplicates())) == len(made)
    assert made.city.nunique() > 20


def test_totals_shares_and_durations(rng):
    net, tax = rng.integers(1, 9000, (2, N)) / 100
    a, b = rng.integers(0, 50, (2, N))
    start, nights = times(rng, "D", 900), rng.integers(1, 15, N)
    stay = {"start": start, "nights": nights, "end": start + pd.to_timedelta(nights, "D")}
    made = made_from(total=net + tax, net=net, tax=tax, a=a, b=b, c=100 - a - b, **stay)
    np.testing.assert_allclose(made.total, made.net + made.tax)
    assert (made.a + made.b + made.c == 100).all() and made.c.min() >= 0
    assert ((made.end - made.start).dt.days == made.nights).all()
    assert len(made[["net", "a", "start"]].drop_duplicates()) > 290


@pytest.mark.parametrize(
    ("decimals", "values"),
    [
        (7, lambda whole: whole / 10**7 + 48),
        (12, lambda whole: whole / 10**12),
        (2, lambda whole: (whole / 100).astype("f4")),
        (2, lambda whole: (whole / 100).astype("f4").astype(float)),
        (2, lambda whole: whole / 100 + 0.1 - 0.3),
    ],
    ids=["many", "tiny", "single", "widened", "noisy"],
)
def test_decimals(rng, decimals, values):
    made = made_from(x=values(rng.integers(1, 10**5, N))).x
    made = made[made.between(made.min(), made.max(), inclusive="neither")]  # the ends are real
    places = [len(np.format_float_positional(x).partition(".")[2]) for x in made.to_numpy()]
    assert max(places) == decimals


@pytest.mark.parametrize("step", [0.25, 0.05, 500])
def test_multiples(rng, step):
    steps = made_from(x=rng.integers(1, 10**4, N) * step).x / step
    np.testing.assert_allclose(steps, steps.round())


def test_independent_columns_have_no_rules(rng):
    columns = [rng.normal(size=N), rng.integers(0, 9, N), rng.random(N) < 0.03, times(rng)]
    table = pd.DataFrame({f"c{n}": rng.permutation(columns[n % 4]) for n in range(40)})
    assert Decoder(Codec(table).table).rules.rules == []
