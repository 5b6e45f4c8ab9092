"""Hashes of code and of data."""

import ast
import json
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

import cloudpickle
import pandas as pd

PACKAGE = Path(__file__).parents[1]
# It names every method, so following it would let a new method outdate all the others.
_NOT_FOLLOWED = {"tabdistill_lib.methods.registry"}


def digest(*values: Any) -> str:
    """A short hash of anything that JSON can hold."""
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:24]


def table_hash(rows: pd.DataFrame) -> str:
    """Covers the values, their order, and the columns' names and types."""
    plain = pd.concat(
        [_hashable(column) for _, column in rows.reset_index(drop=True).items()], axis=1
    )
    values = pd.util.hash_pandas_object(plain, index=False).to_numpy()
    columns = [(str(name), str(dtype)) for name, dtype in rows.dtypes.items()]
    return digest(columns, sha256(values.astype("<u8")).hexdigest())


@cache
def class_hash(kind: type) -> str:
    """Of the class's module, with what that imports from its own package or folder."""
    module = sys.modules[kind.__module__]
    if (file := getattr(module, "__file__", None)) is None:  # a notebook has none
        return digest(sha256(cloudpickle.dumps(kind)).hexdigest())
    path = Path(file).resolve()
    name = path.stem if kind.__module__ == "__main__" else kind.__module__
    root = path.parents[name.count(".") + (path.stem == "__init__")]
    return digest(kind.__qualname__, code_hash(name, root))


@cache
def code_hash(module: str, root: Path = PACKAGE.parent) -> str:
    """Covers the module and all that it imports from `root`, less comments and docstrings."""
    # Where packages are installed, the module's neighbours are other people's libraries.
    own, is_installed = module.partition(".")[0], root.name.endswith("-packages")
    seen: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        is_own = top == own or not (is_installed or top == PACKAGE.name)
        if is_own and name not in seen and name not in _NOT_FOLLOWED:
            seen[name], imported = _read(name, root)
            waiting += imported
    return digest(seen)


@cache
def _read(module: str, root: Path) -> tuple[str, list[str]]:
    path = _path(module, root)
    assert path is not None
    tree = ast.parse(path.read_bytes())
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    return digest(_outline(tree)), [
        name for name in _imports(tree, package, root) if _path(name, root)
    ]


def _hashable(column: pd.Series) -> pd.Series:
    is_nested = column.dtype == object and pd.api.types.infer_dtype(column).startswith("mixed")
    return column.map(repr) if is_nested else column


def _path(module: str, root: Path) -> Path | None:
    place = root.joinpath(*module.split("."))
    return next((p for p in (place / "__init__.py", place.with_suffix(".py")) if p.is_file()), None)


def _imports(tree: ast.AST, package: str, root: Path) -> Iterator[str]:
    """Those inside functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                inner = f"{source}.{alias.name}"
                yield inner if _path(inner, root) else source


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
