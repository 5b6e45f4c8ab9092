"""`python -m benchmarks.docs`: bring every page's figures up to date."""

from benchmarks.docs.pages import PAGES, refreshed

if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8")
