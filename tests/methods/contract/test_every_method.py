"""What every registered method promises."""

import pytest
from imblearn.pipeline import Pipeline
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tabdistill_lib import TabdistillError
from tabdistill_lib.methods.contract import CHECKS


@pytest.mark.parametrize("check", CHECKS)
def test_the_public_checks(make, check):
    CHECKS[check](make)


def test_it_is_registered_under_its_own_name(name, make):
    assert make().traits.name == name


@pytest.mark.parametrize(
    ("target", "learner"), [("y", DecisionTreeClassifier()), ("z", DecisionTreeRegressor())]
)
def test_in_an_imbalanced_learn_pipeline(make, mixed, target, learner):
    features = mixed[["x", "count"]]
    pipeline = clone(Pipeline([("distil", make(ratio=0.25)), ("learn", learner)]))
    pipeline.fit(features, mixed[target])
    assert pipeline["learn"].tree_.n_node_samples[0] == 30
    assert len(pipeline.predict(features)) == len(mixed)


def test_a_space_that_it_lacks_is_refused(make):
    for space in {"real", "latent", "hyperbolic"} - set(make().traits.spaces):
        with pytest.raises(TabdistillError, match="takes only space="):
            make(space=space)


def test_sampling_leaves_the_estimator_as_it_is(make, mixed):
    fitted = make().fit(mixed, "y")
    before = dict(vars(fitted))
    fitted.result(9)
    assert vars(fitted).keys() == before.keys()
    assert all(vars(fitted)[name] is value for name, value in before.items())


def test_sampling_needs_a_fit(make):
    with pytest.raises(NotFittedError):
        make().sample(3)
