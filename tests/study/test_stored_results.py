"""The results that the repository holds, and one study in each released format."""

from pathlib import Path

import pandas as pd
import pytest

from tabdistill_lib import read_results
from tabdistill_lib.methods.registry import method_names
from tabdistill_lib.study import tidy
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import Profile, load_profile

RESULTS = Path(__file__).parents[2] / "results"
FORMAT_1 = Path(__file__).with_name("format_1")


def test_a_study_in_format_1_opens_whole():
    record = read_results(FORMAT_1)
    for name in ("cells", "scores", "measures", "datasets"):
        stored = pd.read_parquet(FORMAT_1 / f"{name}.parquet")
        assert len(stored)
        pd.testing.assert_frame_equal(getattr(record, name)[stored.columns], stored)

    keys, outcomes = tidy.keys_in(record), tidy.outcomes_in(record)
    planned = plan(Profile.model_validate(record.profile))
    by_cell = {cell: outcomes[key] for cell, key in keys.items()}
    again = tidy.to_record(record.profile, planned, keys, by_cell, tidy.facts_in(record))
    for name in ("cells", "scores", "measures", "datasets"):
        pd.testing.assert_frame_equal(getattr(again, name), getattr(record, name))


@pytest.fixture(scope="module")
def recorded():
    return read_results(RESULTS)


def test_the_recorded_study_is_its_profile_run_to_the_end(recorded):
    assert set(tidy.keys_in(recorded)) == {each.cell for each in plan(load_profile("recorded"))}
    assert set(recorded.cells.status) == {"done"}
    assert recorded.cells.commit.str.fullmatch("[0-9a-f]{40}").all()


def test_the_recorded_study_is_wide_and_small(recorded):
    assert recorded.scores.dataset.nunique() >= 30
    assert set(recorded.scores.method) == {"full", *method_names()}
    assert sum(path.stat().st_size for path in RESULTS.glob("*.*")) < 20e6
