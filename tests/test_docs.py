"""The figures in the README and the docs are those of the stored results."""

import pytest

from benchmarks.docs.pages import PAGES, refreshed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_figure_is_stale(page):
    text = page.read_text("utf-8")
    assert refreshed(text) == text, "Run: make docs"


def test_a_changed_figure_is_noticed():
    stale = "Before\n<!-- figures: speed:growth -->\n| 1 | 2 |\n<!-- end -->\nAfter\n"
    fresh = refreshed(stale)
    assert "| 1 | 2 |" not in fresh and "`guided`" in fresh
    assert fresh.startswith("Before\n") and fresh.endswith("<!-- end -->\nAfter\n")
