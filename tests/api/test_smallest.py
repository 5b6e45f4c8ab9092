import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor

from tabdistill_lib import TabdistillError, smallest
from tabdistill_lib.evaluation.splits import make_split

QUICK = {"method": "random", "learner": "linear"}


def linear_table(n=4000, seed=0):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(n, 10))
    return pd.DataFrame(points).assign(y=points.sum(axis=1) + 2 * rng.normal(size=n))


def test_the_result_holds_on_fresh_rows(capsys):
    table, fresh = linear_table(), linear_table(20_000, seed=1)

    def r2(rows):
        weights = np.linalg.lstsq(rows.drop(columns="y"), rows.y)[0]
        return 1 - ((fresh.drop(columns="y") @ weights - fresh.y) ** 2).mean() / fresh.y.var()

    loose, tight = (smallest(table, "y", max_loss=loss, **QUICK) for loss in (0.2, 0.03))
    assert len(loose) < len(tight) <= 512
    assert r2(tight) > 0.97 * r2(table)
    assert tight.equals(table.loc[tight.index])
    assert "confirmed on 800 rows that the search never saw" in capsys.readouterr().err


def test_a_size_that_fails_its_confirmation_gives_way_to_the_next(capsys):
    table = linear_table()
    first, second = (
        smallest(table, "y", max_loss=0.1, test=linear_table(seed=seed), **QUICK) for seed in (1, 2)
    )
    assert first.equals(second)
    # Labels that the full fit predicts almost exactly, far out where small errors grow.
    harsh = linear_table(seed=3) * 30
    harsh[list(range(10))] -= harsh[list(range(10))].mean(axis=1).to_numpy()[:, None] * 0.9
    harsh["y"] = harsh[list(range(10))].sum(axis=1)
    assert len(smallest(table, "y", max_loss=0.1, test=harsh, **QUICK)) > len(first)
    assert f"where tables of {len(first)}," in capsys.readouterr().err


def test_when_no_size_is_confirmed():
    table = linear_table()
    full = make_split(table, "y", test=linear_table(seed=1)).train.rows
    # Far-out rows whose labels are the full fit's own, which no other fit matches.
    harsh = linear_table(seed=3).drop(columns="y")
    weights = np.linalg.lstsq(full.drop(columns="y"), full.y)[0]
    harsh = 300 * (harsh - 0.999 * np.outer(harsh @ weights, weights) / (weights @ weights))
    with pytest.raises(TabdistillError, match=r"No table is confirmed .* on the test rows"):
        smallest(table, "y", max_loss=0.01, test=harsh.assign(y=harsh @ weights), **QUICK)


def test_with_time_the_rows_come_from_the_whole_period(capsys):
    table = linear_table().assign(day=pd.date_range("2011", periods=4000, freq="h"))
    small = smallest(table, "y", max_loss=0.03, time="day", **QUICK)
    assert small.equals(table.loc[small.index])
    assert (small.index >= 0.64 * len(table)).mean() == pytest.approx(0.36, abs=0.12)
    assert "from the whole period" in capsys.readouterr().err


def test_it_says_so_when_no_size_will_do():
    # Without noise every further row helps. The learner also refuses the smallest sizes.
    table = linear_table().assign(y=lambda t: t[list(range(10))].sum(axis=1))
    with pytest.raises(TabdistillError, match="No table of up to 1,920 rows stays within"):
        smallest(table, "y", max_loss=0.001, method="random", learner=KNeighborsRegressor(20))


def test_a_target_that_nothing_predicts():
    table = linear_table(400).assign(y=np.random.default_rng(5).normal(size=400))
    with pytest.raises(TabdistillError, match="zero or less in r2"):
        smallest(table, "y", method="random")


@pytest.mark.parametrize("options", [{"max_loss": 1}, {"max_loss": -0.1}, {"metric": "auroc"}])
def test_bad_requests(options):
    with pytest.raises(TabdistillError, match=r"loss allowed|no regression metric"):
        smallest(linear_table(100), "y", **options)
