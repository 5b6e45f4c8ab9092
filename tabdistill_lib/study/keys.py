"""A cell's key: its data, its settings, its seed and the version of what it runs."""

import json
from collections.abc import Mapping
from typing import Any

from tabdistill_lib.learners.catalog import as_learner
from tabdistill_lib.methods.latent.wrapper import Latent
from tabdistill_lib.methods.registry import method_class, method_names
from tabdistill_lib.study.cells import Cell
from tabdistill_lib.study.fingerprints import class_hash, code_hash, digest
from tabdistill_lib.study.measures import MEASURES


def data_key(facts: Mapping[str, Any]) -> str:
    """Of a dataset's rows, and of how many of its columns are read in which way."""
    widths = [int(facts[name]) for name in ("numbers", "categories", "encoded_columns")]
    return digest(facts["content"], widths)


def key_of(cell: Cell, data: str, version: str, content: str) -> str:
    """A measure goes by the `content` of its small table, whichever method made that."""
    if cell.kind == "table":
        return digest(data, cell.method, cell.options, cell.ratio, cell.seed, version)
    settings = cell.kind, cell.learner, cell.grid, cell.scaled, cell.rare_metrics, cell.seed
    return digest(data, content, settings, version)


def version_of(cell: Cell) -> str:
    """For a table: the method's version, its base class's, and any autoencoder's, as in "1.2.1".

    The hash of a method's code stands in where no golden test guards a declared version.
    """
    if cell.kind == "score":
        return str(as_learner(cell.learner).version)
    if cell.kind != "table":
        return str(MEASURES[cell.kind].version)
    method = method_class(cell.method)
    is_declared = cell.method in method_names() and method.traits.version
    parts = [method.traits.version if is_declared else class_hash(method), method.base_version]
    return ".".join(map(str, parts + [Latent.version] * is_latent(cell)))


def code_of(cell: Cell) -> str:
    """The hash of all the code that the cell runs, which is stored as its provenance."""
    if cell.kind == "table":
        return class_hash(method_class(cell.method))
    return code_hash("tabdistill_lib.study.measures")


def is_latent(cell: Cell) -> bool:
    usual = method_class(cell.method).traits.spaces[0]
    return json.loads(cell.options).get("space", usual) == "latent"
