"""The results that the repository holds, and one study in each released format."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from tabdistill_lib import read_results
from tabdistill_lib.study import migration, tidy
from tabdistill_lib.study.keys import data_key
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.runner import Study
from tabdistill_lib.study.sources import load_source
from tabdistill_lib.study.verify import Verifier
from tabdistill_lib.study.workers import this_process

RESULTS = Path(__file__).parents[2] / "results"
FORMAT_1 = Path(__file__).with_name("format_1")


TABLES = ("cells", "scores", "measures", "datasets")


def test_a_study_in_format_1_opens_whole():
    record = read_results(FORMAT_1)
    for name in TABLES:
        stored = pd.read_parquet(FORMAT_1 / f"{name}.parquet")
        assert len(stored)
        pd.testing.assert_frame_equal(getattr(record, name)[stored.columns][: len(stored)], stored)


def test_a_study_in_format_1_resumes_with_its_cells(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "study")
    profile = load_profile(read_results(folder).profile)
    with Study(profile, folder) as study, this_process() as workers:
        # Two measures are outdated, and one needs its tables' rows, which it does not hold.
        assert {cell.kind for cell in study.missing()} == {"privacy", "tailness", "table"}
        study.run(study.missing(), workers)
    assert '"format_version": 2' in (folder / "study.json").read_text()
    before, after = (read_results(each).scores.drop(columns="key") for each in (FORMAT_1, folder))
    pd.testing.assert_frame_equal(before, after, check_exact=True)
    assert not Verifier(folder).outdated
    with Study(profile, folder) as study:
        assert not study.missing()


def test_cells_from_other_code_than_the_release_are_not_taken_for_it(monkeypatch):
    monkeypatch.setitem(migration._RELEASED_CODE, "random", "another")
    tables = read_results(FORMAT_1).cells.query("kind == 'table'")
    assert (tables.version == "unknown").equals(tables.method == "random")


@pytest.fixture(scope="module")
def recorded():
    return read_results(RESULTS)


def test_the_recorded_study_is_its_profile_and_every_cell_is_done(recorded):
    planned = plan(load_profile("recorded"))
    assert set(tidy.outcomes_in(recorded)) <= {each.cell for each in planned}
    assert len(recorded.cells) == len(planned)
    assert set(recorded.cells.status) == {"done"}
    assert recorded.cells.commit.str.fullmatch("[0-9a-f]{40}").all()


def test_nothing_in_it_is_outdated_but_what_its_list_admits():
    lines = (RESULTS / "outdated.txt").read_text().splitlines()
    assert Verifier(RESULTS).outdated == [line for line in lines if not line.startswith("#")]


def test_its_shipped_tables_are_still_read_as_they_were(recorded):
    shipped = ("adult", "magic", "wine_quality_red", "airfoil")
    for source, facts in tidy.facts_in(recorded).items():
        if source.dataset in shipped:
            assert data_key(load_source(source).facts) == data_key(facts), source


def test_its_fallbacks_are_known(recorded):
    tables = recorded.measures.query("measure == 'fell_back'").groupby("method").value.mean()
    assert list(tables.index[tables > 0]) == ["guided"]


def test_the_recorded_study_is_wide_and_small(recorded):
    assert recorded.scores.dataset.nunique() >= 30
    assert sum(path.stat().st_size for path in RESULTS.glob("*.*")) < 40e6
