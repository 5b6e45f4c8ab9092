"""Open a page in headless Chromium, and list what a reader would find wrong with it."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
FIND_FAULTS = r"""() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const prose = document.querySelector("article").cloneNode(true);
  prose.querySelectorAll("script, style, mjx-container, .cell_input").forEach((e) => e.remove());
  const withOutputs = prose.textContent;
  prose.querySelectorAll("pre, code, .cell_output").forEach((e) => e.remove());
  const found = (text, pattern) => text.match(pattern) || [];
  return [
    ...all("article img").filter((e) => !e.naturalWidth).map((e) => `broken image ${e.src}`),
    ...all("article img").filter((e) => !e.alt || /\.png$/.test(e.alt)).map(() => "no alt text"),
    ...all("mjx-merror, mjx-container [style*=red]").map((e) => `bad formula ${e.textContent}`),
    ...found(prose.textContent, /\\[(\[]|\$\$|\$\S[^$]*\$|\\[a-z]{3,}/g)
      .map((t) => `raw formula ${t}`),
    ...found(prose.textContent, /\{[a-z_]+\}/g).map((t) => `unfilled number ${t}`),
    ...all(".prose, .verdict").flatMap((e) => found(e.textContent, /\bnan\b/g)).map(() => "nan"),
    ...found(withOutputs, /Traceback \(most recent/g).map(() => "traceback"),
    ...all(".output.stderr, .output.traceback").map((e) => `error output ${e.textContent}`),
    ...found(withOutputs, /Loading ITables/g).map(() => "a table did not load"),
    ...all(".basis-live").filter((e) => /did not finish/.test(e.textContent))
      .map((e) => `failed live cell ${e.textContent}`),
    ...(document.documentElement.scrollWidth > innerWidth + 1 ? ["wider than the screen"] : []),
  ];
}"""
SETTLED = """() => !document.querySelector("article").innerText.includes("Loading ITables")
  && [...document.querySelectorAll(".math")].every((e) => e.querySelector("mjx-container"))"""


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "These tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def faults_of(page):
    """At desktop width and at a phone's. A request that is not for a file is never sent."""

    def faults_of(path, patience=30):
        faults = []

        def refuse(route):
            faults.append(f"outside request {route.request.url}")
            route.abort()

        def look_for(request):
            address = urlsplit(request.url)
            if address.scheme == "file" and not Path(url2pathname(address.path)).exists():
                faults.append(f"missing file {request.url}")

        page.route(lambda url: not url.startswith(("file:", "data:", "blob:")), refuse)
        page.on("request", look_for)
        page.on("pageerror", lambda error: faults.append(f"script error {error}"))
        page.goto(path.as_uri())
        for _ in range(10 * patience):
            if page.evaluate(SETTLED):
                break
            page.wait_for_timeout(100)
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 800})
            page.wait_for_timeout(300)
            faults += page.evaluate(FIND_FAULTS)
        return faults

    return faults_of
