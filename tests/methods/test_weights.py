"""Weights in and out, for the methods that have natural ones."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import (
    TabdistillError,
    compare,
    distill,
    make_method,
    read_table,
    smallest,
    write_table,
)
from tabdistill_lib.cli import main
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.methods.sampling import inclusion_chances, systematic_sample


def test_chances_by_hand():
    assert inclusion_chances(np.array([1, 1, 2, 20.0]), 2).tolist() == [0.25, 0.25, 0.5, 1]


def test_a_systematic_sample_keeps_the_chances():
    chances, rng = np.array([0.25, 1, 0.25, 0.5, 0.9, 0.1]), np.random.default_rng(0)
    drawn = np.array([systematic_sample(chances, np.arange(6), rng) for _ in range(4000)])
    assert np.bincount(drawn.ravel()) / 4000 == pytest.approx(chances, abs=0.025)


@pytest.mark.parametrize("method", ["k-means", "k-medoids", "k-center", "facility-location"])
def test_a_cluster_weighs_what_its_rows_do(method):
    x = np.repeat([0.0, 10, 20], [60, 30, 10]) + np.linspace(0, 0.1, 100)
    table = pd.DataFrame({"w": np.where(x > 15, 4.0, np.nan), "x": x, "y": "same"})
    small = distill(table, "y", n_rows=3, method=method, weights="w").sort_values("x")
    assert list(small.columns) == ["w", "x", "y"]
    assert small.w.tolist() == pytest.approx([60, 30, 40])


@pytest.mark.parametrize("method", ["random", "undersample", "leverage", "guided"])
def test_weighted_rows_give_the_weighted_mean(method):
    rng = np.random.default_rng(0)
    x = rng.normal(size=4000)
    table = pd.DataFrame({"x": x, "w": np.where(x > 0, 5.0, 1), "y": x + rng.normal(size=4000) > 1})
    small = distill(table, "y", n_rows=800, method=method, weights="w")
    assert np.average(small.x, weights=small.w) == pytest.approx(
        np.average(x, weights=table.w), abs=0.1
    )


def test_undersampling_evens_the_classes_out():
    table = pd.DataFrame({"x": range(1000), "y": np.repeat(["a", "b", "c"], [900, 90, 10])})
    small = distill(table, "y", n_rows=70, method="undersample", weights="w")
    assert small.y.value_counts().to_dict() == {"a": 30, "b": 30, "c": 10}
    assert small.groupby("y").w.mean().tolist() == pytest.approx([30, 3, 1])


def test_uncertainty_keeps_the_rows_at_the_boundary():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"x": (x := rng.normal(size=3000)), "y": x + rng.normal(size=3000) / 3 > 0}
    )
    assert distill(table, "y", n_rows=100, method="uncertainty").x.abs().median() < 0.15


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"method": "gmm", "weights": "w"}, "gmm gives no weights"),
        ({"weights": "colour"}, "must be numbers"),
        ({"weights": "x"}, "must be from 0"),
        ({"weights": "y"}, "is the target"),
        ({"weights": [1, 2]}, "as a column's name"),
        ({"weights": True}, "as a column's name"),
    ],
)
def test_bad_weights(mixed, how, cause):
    with pytest.raises(TabdistillError, match=cause):
        distill(mixed, "y", n_rows=9, **how)


def test_a_pipeline_cannot_take_weights(mixed):
    with pytest.raises(TabdistillError, match="cannot hand weights on"):
        make_method("random", n_rows=9, weights="w").fit_resample(mixed[["x"]], mixed.y)


def test_a_row_of_weight_zero_is_never_kept(mixed):
    small = distill(mixed, "y", n_rows=100, method="random", weights="count")
    assert (mixed["count"][small.index] > 0).all()
    assert small["count"].sum() == pytest.approx(mixed["count"].sum())


@pytest.mark.parametrize("suffix", [".csv", ".parquet", ".xlsx"])
@pytest.mark.parametrize("name", ["w", "count"])
@pytest.mark.parametrize("method", ["random", "k-means"])
def test_on_the_command_line(tmp_path, mixed, suffix, name, method):
    write_table(mixed, source := tmp_path / f"in{suffix}")
    expected = distill(read_table(source), "y", n_rows=12, method=method, weights=name)
    for output in (tmp_path / f"out{suffix}", tmp_path / "out.tsv"):
        command = (
            f"distill {source} -o {output} --target y --rows 12 --method {method} --weights {name}"
        )
        assert main(command.split()) == 0
        pd.testing.assert_frame_equal(
            read_table(output), expected.reset_index(drop=True), check_dtype=False
        )


def test_learners_fit_with_weights_whose_scale_is_a_setting(mixed):
    split = make_split(mixed, "y")
    rows = split.train.rows[:40]
    plain = evaluate(rows, split, "linear")
    heavy = evaluate(rows, split, "linear", weights=np.where(rows.y == "yes", 50.0, 2))
    assert {each["weights"] for each in heavy.grid.settings} == {"mean 1", "halfway", "as given"}
    assert heavy.predicted[:, 1].mean() > plain.predicted[:, 1].mean() + 0.01
    with pytest.raises(TabdistillError, match="takes no weights"):
        evaluate(rows, split, "knn", weights=np.full(40, 2.0))


def test_compare_and_smallest_score_with_the_inputs_weights():
    """Half of the rows weigh next to nothing, and have their labels turned round."""
    rng = np.random.default_rng(0)
    x, counts = rng.normal(size=2000), rng.random(2000) < 0.5
    table = pd.DataFrame({"x": x, "w": np.where(counts, 1, 1e-3), "y": (x > 0) == counts})
    report = compare(
        table, "y", weights="w", ratios=0.1, learners="linear", repeats=1, privacy=False
    )
    assert (report.query("metric == 'accuracy'").value > 0.9).all()
    small = smallest(table, "y", weights="w", max_loss=0.1, method="random", learner="linear")
    assert list(small.columns) == ["x", "w", "y"] and len(small) < 200
