"""A page marks each block of figures with two comments, and names the function that writes it."""

import re
from pkgutil import resolve_name

from benchmarks.reporting import FOLDER

PAGES = [FOLDER.parent / "README.md", *sorted((FOLDER.parent / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^(<!-- figures: (\S+) -->\n).*?^(<!-- end -->)", re.M | re.S)


def refreshed(text: str) -> str:
    def written(block: re.Match[str]) -> str:
        return f"{block[1]}\n{resolve_name(f'benchmarks.docs.{block[2]}')()}\n\n{block[3]}"

    return _BLOCK.sub(written, text)
