import pandas as pd
import pytest

from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.runner import Study
from tabdistill_lib.study.workers import this_process

PROFILE = """
[[parts]]
name = "one"
datasets = ["airfoil", "magic"]
methods = ["leverage", "gmm"]
ratios = [0.5, 0.2]
learners = ["xgboost", "svm"]
grid = "compact"
measures = ["geometry", "tailness"]
train_rows = 200
test_rows = 100
"""


@pytest.fixture(scope="session")
def profile_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("profile") / "tiny.toml"
    path.write_text(PROFILE)
    return path


@pytest.fixture(scope="session")
def profile(profile_file):
    return load_profile(profile_file)


@pytest.fixture(scope="session")
def run():
    """Run what is missing, in this process. Gives the study, and the cells that it ran."""

    def run(profile, folder, **settings):
        with Study(profile, folder, **settings) as study, this_process() as workers:
            missing = study.missing()
            study.run(missing, workers)
        return study, missing

    return run


@pytest.fixture(scope="session")
def finished(run, profile, tmp_path_factory):
    """A study that ran undisturbed. Copy its folder before changing it."""
    return run(profile, tmp_path_factory.mktemp("finished"))[0]


@pytest.fixture(scope="session")
def assert_same(finished):
    """That a record has the finished study's results, apart from timings and provenance."""

    def lasting(record):
        measures = record.measures[~record.measures.measure.str.endswith("seconds")]
        return record.cells[["key", "status"]], record.scores, measures, record.datasets

    def assert_same(record):
        assert set(record.cells.status) == {"done"}
        for ours, theirs in zip(lasting(record), lasting(finished.record()), strict=True):
            pd.testing.assert_frame_equal(ours, theirs, rtol=1e-9)

    return assert_same
