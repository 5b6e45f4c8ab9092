"""Shrink a training table to a few percent of its rows, and keep what a model learns from it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tabdistill_lib.api.comparing import compare
    from tabdistill_lib.api.distilling import distill
    from tabdistill_lib.api.searching import smallest
    from tabdistill_lib.datasets import load_dataset
    from tabdistill_lib.errors import TabdistillError, TabdistillWarning
    from tabdistill_lib.files import read_table, write_table
    from tabdistill_lib.methods.base import Selector, Synthesizer
    from tabdistill_lib.methods.contract import check_method
    from tabdistill_lib.methods.registry import make_method
    from tabdistill_lib.methods.result import Result
    from tabdistill_lib.methods.traits import Traits
    from tabdistill_lib.study.launch import run_study
    from tabdistill_lib.study.results import read_results
    from tabdistill_lib.tables.kinds import column_kinds

__all__ = [
    "Result",
    "Selector",
    "Synthesizer",
    "TabdistillError",
    "TabdistillWarning",
    "Traits",
    "check_method",
    "column_kinds",
    "compare",
    "distill",
    "load_dataset",
    "make_method",
    "read_results",
    "read_table",
    "run_study",
    "smallest",
    "write_table",
]

# Loaded on first use, so that `tabdistill --help` does not wait for pandas and scikit-learn.
_MODULE_OF = {
    "Result": "methods.result",
    "Selector": "methods.base",
    "Synthesizer": "methods.base",
    "TabdistillError": "errors",
    "TabdistillWarning": "errors",
    "Traits": "methods.traits",
    "check_method": "methods.contract",
    "column_kinds": "tables.kinds",
    "compare": "api.comparing",
    "distill": "api.distilling",
    "load_dataset": "datasets",
    "make_method": "methods.registry",
    "read_results": "study.results",
    "read_table": "files",
    "run_study": "study.launch",
    "smallest": "api.searching",
    "write_table": "files",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
