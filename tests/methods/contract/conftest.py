import pytest

from tabdistill_lib.methods.registry import make_method, method_names
from tests.methods.quick_options import QUICK_OPTIONS, tiny_language_model

OPTIONS = {
    **QUICK_OPTIONS,
    "ctgan": {"epochs": 1, "batch_size": 200},
    "tvae": {"epochs": 1},
    "guided": {"rounds": 2},
    "guided-synthetic": {"rounds": 2},
}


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
    return OPTIONS.get(name, {}) | model


@pytest.fixture
def make(name, options):
    return lambda **settings: make_method(name, **options | settings)
