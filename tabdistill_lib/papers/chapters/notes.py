"""Computed text for a page. It stays text, whatever a user's file or column is called."""

import re
from dataclasses import dataclass
from html import escape

from IPython.display import display

NO_FORMULAS = "tex2jax_ignore mathjax_ignore"
_BACKTICK = "\ufdd0"  # a noncharacter, which Unicode reserves for such internal use


def as_html(text: str) -> str:
    """Escaped, with what stands between backticks set as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)).replace(_BACKTICK, "`")


def verbatim(text: str) -> str:
    """For a user's own text, whose backticks mean nothing."""
    return text.replace("`", _BACKTICK)


@dataclass(frozen=True)
class Note:
    """Says whether the figures after it are live or recorded, and what they rest on."""

    kind: str
    text: str

    def _repr_html_(self) -> str:
        classes = f"basis basis-{self.kind.lower()} {NO_FORMULAS}"
        return f'<p class="{classes}"><b>{self.kind}.</b> {as_html(self.text)}</p>'


@dataclass(frozen=True)
class Sentences:
    """A list, or else paragraphs."""

    items: list[str]
    as_list: bool = True

    def _repr_html_(self) -> str:
        outer, inner = ("ul", "li") if self.as_list else ("div", "p")
        items = "".join(f"<{inner}>{as_html(item)}</{inner}>" for item in self.items if item)
        return f'<{outer} class="prose {NO_FORMULAS}">{items}</{outer}>'


def say(*paragraphs: str) -> None:
    """Show prose that holds measured figures, so that none has to be typed."""
    display(Sentences(list(paragraphs), as_list=False))
