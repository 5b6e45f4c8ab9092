"""Every page of the built book, opened from file://. Run `make book` first."""

import re
import socket
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

BOOK = Path(__file__).parents[1]
HTML = BOOK / "_build" / "html"
CONTENTS = yaml.safe_load((BOOK / "_toc.yml").read_text())
PAGES = [CONTENTS["root"], *(c["file"] for part in CONTENTS["parts"] for c in part["chapters"])]
PAGES += sorted(f"datasets/{path.stem}" for path in (HTML / "datasets").glob("*.html"))


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_and_needs_no_network(faults_of, name):
    assert faults_of(HTML / f"{name}.html") == []


def test_no_two_pages_share_a_title():
    texts = ((HTML / f"{name}.html").read_text("utf-8") for name in PAGES)
    titles = [re.search("<title>(.*?)</title>", text, re.S)[1] for text in texts]
    assert len(set(titles)) == len(titles)


def test_code_is_folded(page):
    page.goto((HTML / "chapters" / "datasets.html").as_uri())
    code = page.locator(".cell_input").all()
    assert code
    assert not any(cell.is_visible() for cell in code)


def test_each_verdict_links_to_its_own_evidence(page):
    page.goto((HTML / "chapters" / "scorecard.html").as_uri())
    links = [link.get_attribute("href") for link in page.locator(".verdict a.evidence").all()]
    assert len(set(links)) == page.locator(".verdict").count() > 0
    for chapter, anchor in (link.split("#") for link in links):
        assert f'id="{anchor}"' in (HTML / "chapters" / chapter).read_text("utf-8")
    link = page.locator(".verdict-holds a.evidence").first
    anchor = link.get_attribute("href").partition("#")[2]
    link.click()
    expect(page.locator(f"#{anchor} img")).to_be_visible()


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<script src="http://127.0.0.1:PORT/a.js"></script>', "outside request"),
        ('<script src="absent.js"></script>', "missing file"),
        ("<script>absent()</script>", "script error"),
        ('<p class="prose">It lost nan points.</p>', "nan"),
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
