"""Sorting, filtering, export, the chart, the search and the downloads. Run `make book` first."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

from tabdistill_lib import read_results
from tabdistill_lib.papers.chapters.sheets import sortable_html

ROOT = Path(__file__).parents[2]
HTML = ROOT / "book" / "_build" / "html"


@pytest.fixture
def table(page):
    page.goto((HTML / "datasets" / "adult.html").as_uri())
    expect(found := page.locator("table.dataTable")).to_be_visible()
    return found


def column(table, number):
    return table.locator(f"tbody td:nth-child({number})").all_inner_texts()


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").first.click()
    return pd.read_csv(download.value.path())


def test_a_click_on_a_heading_sorts_by_number(page, table):
    table.locator("thead th").filter(has_text="Balanced accuracy").click()
    expect(table.locator("thead th.dt-ordering-asc")).to_have_count(1)
    assert float(column(table, 5)[0]) == (every := exported(page))["Balanced accuracy"].min()
    assert every["Balanced accuracy"].is_monotonic_increasing and len(every) > 15


def test_a_filter_keeps_to_its_column_and_the_export_follows_it(page, table):
    table.locator("tfoot input").first.press_sequentially("random")
    expect(table.locator("tbody td:first-child").first).to_have_text("random")
    # The learner random-forest has other methods' rows too, and those must go.
    assert set(exported(page)["method"]) == set(column(table, 1)) == {"random"}


def test_an_export_keeps_numbers_as_numbers_and_text_as_text(page, tmp_path):
    texts = ["=1+1", "<b>a</b> & b", "-x"]
    html = sortable_html(pd.DataFrame({"name": texts, "lead": [-3.5, 1, None]}), "mine")
    (tmp_path / "page.html").write_text(
        f"<script src='{(HTML / 'tables.js').as_uri()}'></script>{html}"
    )
    page.goto((tmp_path / "page.html").as_uri())
    saved = exported(page)
    assert column(page.locator("table.dataTable"), 1) == texts
    assert saved["name"].tolist() == ["'=1+1", texts[1], "'-x"]
    assert saved["lead"].tolist()[:2] == [-3.5, 1]


def test_a_chapters_table_exports_too(page):
    page.goto((HTML / "chapters" / "datasets.html").as_uri())
    assert exported(page).set_index("dataset")["rows"]["adult"].max() == 48842


def test_the_chart_follows_the_readers_choices(page):
    page.goto((HTML / "chapters" / "explore.html").as_uri())
    chart, results = page.locator("#explorer"), pd.read_csv(HTML / "results.csv")
    choices = {"dataset": "adult (Comparison paper)", "metric": "AUROC", "learner": "svm"}
    for name, value in choices.items():
        chart.locator(f"select[name={name}]").select_option(label=value)
    wanted = "part == 'a' and dataset == 'adult' and metric == 'auroc' and learner == 'svm'"
    score = results.query(f"{wanted} and method == 'leverage' and ratio == 0.05").score.mean()
    dot = chart.locator(
        f"[aria-label*='leverage'][aria-label*='points: {round(score, 1):g};']"
    ).last
    expect(dot).to_have_attribute("opacity", "1")
    chart.locator(".role-legend-label text", has_text="k-center").click(force=True)
    expect(dot).to_have_attribute("opacity", "0.06")
    expect(chart.get_by_text("no such result")).to_have_count(0)
    chart.locator("select[name=metric]").select_option(label="R²")
    expect(chart.get_by_text("no such result")).to_be_visible()


def test_the_search_finds_a_datasets_page(page):
    page.goto((HTML / "search.html").as_uri() + "?q=airfoil")
    expect(page.locator("#search-results a[href*='datasets/airfoil.html']").first).to_be_visible()


def test_the_downloads_hold_the_verdicts_and_the_whole_study(tmp_path):
    verdicts = set(pd.read_csv(HTML / "scorecard.csv")["verdict"])
    assert {"holds"} <= verdicts <= {"holds", "does not hold", "tied", "cannot tell", "not tested"}
    ZipFile(HTML / "study.zip").extractall(tmp_path)
    chosen = read_results(tmp_path / "study").scores.query("chosen and metric != 'seconds'")
    assert len(pd.read_csv(HTML / "results.csv")) == chosen["test"].count()


def test_a_downloaded_chapter_runs_in_a_fresh_install(tmp_path, page):
    page.goto((HTML / "chapters" / "introduction.html").as_uri())
    source = page.locator("a.btn-download-source-button").first.get_attribute("href")
    notebook = Path(shutil.copy(HTML / "chapters" / source, tmp_path))
    assert str(ROOT) not in notebook.read_text("utf-8")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--no-index", "--target", tmp_path / "site", ROOT], check=True)
    chapter = nbformat.read(notebook, 4)
    chapter.cells.append(
        nbformat.v4.new_code_cell("import tabdistill_lib; tabdistill_lib.__file__")
    )
    nbformat.write(chapter, notebook)
    subprocess.run(
        [Path(sys.executable).with_name("jupyter"), "execute", "--inplace", notebook],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        check=True,
    )
    *_, conclusion, origin = nbformat.read(notebook, 4).cells
    assert "points of accuracy" in str(conclusion.outputs)
    assert str(tmp_path / "site") in str(origin.outputs)
