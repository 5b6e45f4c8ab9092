"""Methods that are not ours, in every place that takes a method."""

import numpy as np
import pytest

from tabdistill_lib import (
    Result,
    Selector,
    Synthesizer,
    TabdistillError,
    TabdistillWarning,
    Traits,
    check_method,
    compare,
    distill,
    make_method,
    smallest,
)

NAME = f"{__name__}:Farthest"


class Farthest(Selector):
    traits = Traits(name="farthest", reads_labels=False, deterministic=True)

    skip: int = 0

    def _select(self, n_rows, rng):
        lengths = np.abs(self.problem_.matrix()).sum(axis=1)
        return np.roll(np.argsort(-lengths, kind="stable"), -self.skip)[:n_rows]


class Blurred(Synthesizer):
    traits = Traits(name="blurred")

    def _synthesize(self, n_rows, rng):
        drawn = self.problem_.take(rng.integers(len(self.problem_), size=n_rows))
        points = drawn.matrix()
        return drawn.rows.from_matrix(points + rng.normal(0, 0.2, points.shape)), drawn.labels


@pytest.mark.parametrize("method", [NAME, Blurred])
def test_a_sound_method_passes_the_checks(method):
    assert check_method(method) is None


def test_each_broken_promise_is_named():
    class Careless(Selector):
        traits = Traits(name="careless", reads_labels=False)

        def _select(self, n_rows, rng):
            noise = np.random.random(len(self.problem_))  # noqa: NPY002
            return np.argsort(self.problem_.labels + noise)[:n_rows]

    with pytest.raises(TabdistillError) as caught:
        check_method(Careless)
    for said in ("One seed gives two tables", "draws from np.random", "reads_labels=True"):
        assert said in str(caught.value)


def test_a_generator_that_hides_rows_is_found_out():
    class Hoarder(Blurred):
        traits = Traits(name="hoarder", keeps="model")

        def _fit(self, problem, rng):
            self._rows = problem

        def _synthesize(self, n_rows, rng):
            drawn = self._rows.take(rng.integers(len(self._rows), size=n_rows))
            return drawn.rows, drawn.labels

    with pytest.raises(TabdistillError, match="It holds training rows"):
        check_method(Hoarder)


@pytest.mark.parametrize("positions", [[0, 0, 1], [0, 1], [0, 1, -1], [0, 1, 120], [0.0, 1.0, 2.0]])
def test_wrong_positions_are_an_error_and_not_a_table(mixed, positions):
    class Wrong(Farthest):
        def _select(self, n_rows, rng):
            return positions

    with pytest.raises(TabdistillError, match="must select 3 different positions"):
        distill(mixed, "y", n_rows=3, method=Wrong)


def test_by_name_class_or_estimator(mixed):
    own = Farthest(skip=2, n_rows=9)
    expected = distill(mixed, "y", method=own)
    assert not hasattr(own, "table_")
    for method in (NAME, Farthest, Farthest(skip=5)):
        assert distill(mixed, "y", n_rows=9, method=method, skip=2).equals(expected)
    report = compare(
        mixed, "y", methods=[NAME, Blurred()], ratios=0.5, learners="linear", repeats=1
    )
    assert set(report.method) == {"full", "random", "farthest", "blurred"}
    assert len(smallest(mixed, "z", method=own, learner="linear", max_loss=0.5)) < 60


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("nowhere:Method", "No module named 'nowhere'"),
        (f"{__name__}:Absent", "has no attribute 'Absent'"),
        ("pathlib:Path", "subclass of Selector or Synthesizer"),
        (Selector, "lacks _select"),
        (Farthest(skip="two"), "skip should be a valid integer"),
        (3, "subclass of Selector or Synthesizer"),
    ],
)
def test_what_is_no_method(method, cause):
    with pytest.raises(TabdistillError, match=cause):
        make_method(method)


def test_a_fallback_is_never_silent(mixed, capsys):
    class Quitter(Farthest):
        def _select(self, n_rows, rng):
            return Result(np.arange(n_rows), ("It gave up.",), fell_back=True)

    for call in (
        lambda: Quitter(n_rows=5).fit_resample(mixed[["x"]], mixed.y),
        lambda: Quitter().fit(mixed, "y").sample(5),
        lambda: distill(mixed, "y", n_rows=5, method=Quitter, verbose=False),
        lambda: make_method("guided", n_rows=5).fit_resample(mixed[["x"]][:30], mixed.y[:30]),
    ):
        with pytest.warns(TabdistillWarning, match="It gave up|stratified random sample"):
            call()
    distill(mixed, "y", n_rows=5, method=Quitter)
    assert "It gave up." in capsys.readouterr().err
