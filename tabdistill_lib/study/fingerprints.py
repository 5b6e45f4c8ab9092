"""Hashes of code and of data, from which a cell's key is made."""

import ast
import json
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import pandas as pd

PACKAGE = Path(__file__).parents[1]
# It names every method, so following it would let a new method outdate all the others.
_NOT_FOLLOWED = {"tabdistill_lib.methods.registry"}


def digest(*values: Any) -> str:
    """A short hash of anything that JSON can hold."""
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:24]


def table_hash(rows: pd.DataFrame) -> str:
    """Covers the values, their order, and the columns' names and types."""
    values = pd.util.hash_pandas_object(rows, index=False).to_numpy()
    columns = [(str(name), str(dtype)) for name, dtype in rows.dtypes.items()]
    return digest(columns, sha256(values.astype("<u8")).hexdigest())


@cache
def code_hash(module: str, package: Path = PACKAGE) -> str:
    """Covers the module and all that it imports from the package, less comments and docstrings."""
    seen: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in seen and name not in _NOT_FOLLOWED:
            seen[name], imported = _read(name, package)
            waiting += imported
    return digest(seen)


@cache
def _read(module: str, package: Path) -> tuple[str, list[str]]:
    path = _path(module, package)
    assert path is not None
    tree = ast.parse(path.read_bytes())
    return digest(_outline(tree)), list(_imports(tree, package))


def _path(module: str, package: Path) -> Path | None:
    top, *rest = module.split(".")
    place = package.joinpath(*rest)
    paths = (place / "__init__.py", place.with_suffix(".py")) if top == package.name else ()
    return next((path for path in paths if path.is_file()), None)


def _imports(tree: ast.AST, package: Path) -> Iterator[str]:
    """Those inside functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if _path(alias.name, package))
        elif isinstance(node, ast.ImportFrom) and node.module and _path(node.module, package):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if _path(inner, package) else node.module


def _outline(node: Any) -> Any:
    """Not `ast.dump`, whose text changes with each version of Python."""
    if isinstance(node, list):
        return [_outline(each) for each in node if not _is_bare_text(each)]
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = {name: _outline(value) for name, value in ast.iter_fields(node) if value is not None}
    return [type(node).__name__, {name: value for name, value in fields.items() if value != []}]


def _is_bare_text(node: Any) -> bool:
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant and isinstance(node.value.value, str)
