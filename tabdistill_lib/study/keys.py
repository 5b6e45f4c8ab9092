"""A cell's key: its data, its settings, its seed and the code that it runs."""

from tabdistill_lib.methods.registry import method_class
from tabdistill_lib.study.cells import Cell
from tabdistill_lib.study.fingerprints import code_hash, digest

_WORK = "tabdistill_lib.study.work"


def code_of(cell: Cell) -> str:
    if cell.kind == "table":
        method = method_class(cell.method)
        return digest(
            code_hash(f"{_WORK}.distilling"), code_hash(method.__module__), method.__name__
        )
    return code_hash(f"{_WORK}.scoring" if cell.kind == "score" else f"{_WORK}.measuring")


def key_of(cell: Cell, content: str) -> str:
    """`content` is the hash of its data. A measure's key includes the key of its table."""
    if cell.kind == "table":
        return digest(content, cell.method, cell.options, cell.ratio, cell.seed, code_of(cell))
    rows = key_of(cell.table, content) if cell.table else content
    return digest(rows, cell.kind, cell.learner, cell.grid, cell.scaled, cell.seed, code_of(cell))
