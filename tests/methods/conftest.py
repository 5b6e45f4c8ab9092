import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.methods.registry import make_method, method_names
from tests.methods.quick_options import QUICK_OPTIONS, tiny_language_model


@pytest.fixture(scope="session")
def language_model(tmp_path_factory):
    return tiny_language_model(tmp_path_factory.mktemp("model"))


@pytest.fixture(params=method_names())
def name(request):
    return request.param


@pytest.fixture
def options(name, request):
    """Settings with which the method takes a moment."""
    model = {"model": request.getfixturevalue("language_model")} if name == "great" else {}
    return QUICK_OPTIONS.get(name, {}) | model


@pytest.fixture
def make(name, options):
    return lambda **settings: make_method(name, **options | settings)


@pytest.fixture(scope="session")
def two_modes():
    """Rows near (-2, -2) are "low" and rows near (2, 2) "high". Class "a" is 90% low, "b" 10%."""
    rng = np.random.default_rng(0)
    labels = rng.choice(["a", "b"], 1000, p=[0.7, 0.3])
    is_low = rng.random(1000) < np.where(labels == "a", 0.9, 0.1)
    points = np.where(is_low, -2, 2)[:, None] + 0.3 * rng.normal(size=(1000, 2))
    return pd.DataFrame(
        {"u": points[:, 0], "v": points[:, 1], "side": np.where(is_low, "low", "high"), "y": labels}
    )
