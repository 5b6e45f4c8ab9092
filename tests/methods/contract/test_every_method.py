"""What every registered method promises."""

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import Pipeline
from pandas.testing import assert_frame_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tabdistill_lib import TabdistillError, distill
from tests.methods.quick_options import QUICK_AUTOENCODER


@pytest.mark.parametrize("target", ["y", "z"])
def test_size_columns_and_dtypes(name, options, make, mixed, target):
    before = mixed.copy(deep=True)
    small = distill(mixed, target, ratio=0.26, method=name, **options)
    assert type(small) is pd.DataFrame
    assert len(small) == 31
    assert small.dtypes.equals(mixed.dtypes)
    assert small.index.is_unique
    if make().real_rows:
        assert_frame_equal(small, mixed[mixed.index.isin(small.index)])
    small.iloc[:, 0] = 0.0
    assert_frame_equal(mixed, before)


def test_the_seed_alone_decides(name, make, mixed):
    first, again, other = (make(seed=seed).fit(mixed, "y") for seed in (1, 1, 2))
    again.sample(7)
    assert first.traits.name == name
    assert_frame_equal(first.sample(20), again.sample(20))
    assert first.sample(20).equals(other.sample(20)) == first.traits.deterministic


def test_the_global_generator_is_left_alone(make, mixed):
    np.random.seed(5)  # noqa: NPY002
    make().fit(mixed, "y").sample(10)
    assert np.random.random() == np.random.RandomState(5).random()  # noqa: NPY002


def test_a_method_that_says_it_ignores_labels_does(make, mixed):
    if make().traits.reads_labels:
        pytest.skip("reads labels")
    shuffled = mixed.assign(y=mixed.y.to_numpy()[::-1])
    first, second = (make().fit(t, "y").sample(15).drop(columns="y") for t in (mixed, shuffled))
    assert_frame_equal(first, second)


@pytest.mark.parametrize(
    ("target", "learner"), [("y", DecisionTreeClassifier()), ("z", DecisionTreeRegressor())]
)
def test_in_an_imbalanced_learn_pipeline(make, mixed, target, learner):
    features = mixed[["x", "count"]]
    pipeline = clone(Pipeline([("distil", make(ratio=0.25)), ("learn", learner)]))
    pipeline.fit(features, mixed[target])
    assert pipeline["learn"].tree_.n_node_samples[0] == 30
    assert len(pipeline.predict(features)) == len(mixed)


def test_arrays_come_back_as_arrays(make, mixed):
    features, labels = mixed[["x", "z"]].to_numpy(np.float32), mixed.flag.to_numpy(np.int8)
    method = make(n_rows=9)
    small, small_labels = method.fit_resample(features, labels)
    assert (type(small), small.shape, small.dtype) == (np.ndarray, (9, 2), np.float32)
    assert (type(small_labels), small_labels.dtype) == (np.ndarray, np.int8)
    if method.real_rows:
        label_of = dict(zip(map(tuple, features), labels, strict=True))
        assert [label_of[tuple(row)] for row in small] == small_labels.tolist()


def test_it_runs_in_the_latent_space(name, make, mixed):
    if name in ("great", "guided-synthetic"):
        with pytest.raises(TabdistillError, match="space"):
            make(space="latent")
        return
    small = make(space="latent", autoencoder=QUICK_AUTOENCODER).fit(mixed, "y").sample(12)
    assert len(small) == 12
    assert small.dtypes.equals(mixed.dtypes)


def test_sampling_needs_a_fit(make):
    with pytest.raises(NotFittedError):
        make().sample(3)
