"""Every page of the built book, opened from file://. Run `make book` first."""

import socket
from pathlib import Path

import pytest
import yaml

BOOK = Path(__file__).parents[1]
HTML = BOOK / "_build" / "html"
CONTENTS = yaml.safe_load((BOOK / "_toc.yml").read_text())
PAGES = [CONTENTS["root"], *(c["file"] for part in CONTENTS["parts"] for c in part["chapters"])]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_and_needs_no_network(faults_of, name):
    assert faults_of(HTML / f"{name}.html") == []


def test_a_long_table_sorts_and_code_is_folded(page):
    page.goto((HTML / "chapters" / "datasets.html").as_uri())
    table = page.locator("table.dataTable").first
    table.get_by_role("button", name="rows:").click()
    table.locator("thead th.dt-ordering-asc").wait_for()
    rows = [int(t.replace(",", "")) for t in table.locator("td:nth-child(3)").all_inner_texts()]
    assert len(rows) > 3
    assert rows == sorted(rows)
    code = page.locator(".cell_input").all()
    assert code
    assert not any(cell.is_visible() for cell in code)


def test_each_verdict_links_to_a_chapter(page):
    page.goto((HTML / "chapters" / "scorecard.html").as_uri())
    links = [link.get_attribute("href") for link in page.locator(".verdict a").all()]
    assert len(links) == page.locator(".verdict").count() > 0
    assert all((HTML / "chapters" / link).exists() for link in links)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<script src="http://127.0.0.1:PORT/a.js"></script>', "outside request"),
        ('<script src="absent.js"></script>', "missing file"),
        ('<img src="absent.png" alt="A figure">', "broken image"),
        (r'<span class="math">\(x^2\)</span>', "raw formula"),
        ("<p>It is $x^2$.</p>", "raw formula"),
        (
            '<div class="cell_output"><pre>Traceback (most recent call last)</pre></div>',
            "traceback",
        ),
        ('<div style="width: 900px">wide</div>', "wider than the screen"),
    ],
)
def test_the_check_finds_each_fault(faults_of, tmp_path, body, fault):
    with socket.create_server(("127.0.0.1", 0)) as server:
        body = body.replace("PORT", str(server.getsockname()[1]))
        (tmp_path / "bad.html").write_text(f"<article>{body}</article>")
        assert any(each.startswith(fault) for each in faults_of(tmp_path / "bad.html", patience=0))
