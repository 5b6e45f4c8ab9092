"""Tables and paragraphs as Markdown."""

import re
from collections.abc import Iterable, Sequence
from textwrap import fill

from tabdistill_lib.papers.analysis.progress import changed_methods
from tabdistill_lib.papers.chapters.wording import as_code
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import pick


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def blocks(*parts: str) -> str:
    """Tables as they are, and paragraphs wrapped."""
    wrapped = (p if p.startswith("|") else fill(p, 120, break_on_hyphens=False) for p in parts if p)
    return re.sub(r"(?<=[ (])-(?=\d)", "−", "\n\n".join(wrapped))


def number(value: float, decimals: int = 1) -> str:
    return "" if value != value else f"{value:z,.{decimals}f}"


def against(value: float, target: float) -> str:
    """For a figure that should be at least its target."""
    outcome = "meets" if value >= target else "**misses**"
    return f"{value:.3f} of the gap, which {outcome} the target of {target:.2f}"


def outdated(record: Record, *parts: str) -> str:
    changed = changed_methods(pick(record.cells, part=parts) if parts else record.cells)
    return f"Some of these results come from an earlier version of {as_code(changed)}." * bool(
        changed
    )
