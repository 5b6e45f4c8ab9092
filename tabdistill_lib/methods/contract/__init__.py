"""What every method promises, as checks that run on ours and on anyone's."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from tabdistill_lib.errors import TabdistillError, TabdistillWarning
from tabdistill_lib.methods.contract import behaviour, safety
from tabdistill_lib.methods.contract.behaviour import Make
from tabdistill_lib.methods.contract.tables import AWKWARD
from tabdistill_lib.methods.registry import Method, make_method
from tabdistill_lib.progress import progress

CHECKS: dict[str, Callable[[Make], None]] = {
    **{check.__name__.replace("_", " "): check for check in (*behaviour.CHECKS, *safety.CHECKS)},
    **{f"a table with {case}": partial(behaviour.awkward_table, case=case) for case in AWKWARD},
}


def check_method(method: Method, **options: Any) -> None:
    """Run the checks that our own methods pass, and raise an error that names each one that fails.

    `method` is a class, an estimator or `module:Class`. The checks fit it about forty times on
    small tables, so give it `options` with which that is quick.
    """
    name = make_method(method, **options).traits.name
    failures: dict[str, Exception] = {}
    for title, check in progress(CHECKS.items(), f"Checking {name}"):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", TabdistillWarning)
                check(lambda **more: make_method(method, **options | more))
        except Exception as error:
            failures[title] = error
    if failures:
        lines = (f"\n- {title}: {_cause(error)}" for title, error in failures.items())
        raise TabdistillError(
            f"{name} fails {len(failures)} of {len(CHECKS)} checks:{''.join(lines)}"
        ) from next(iter(failures.values()))


def _cause(error: Exception) -> str:
    kind = (
        "" if isinstance(error, AssertionError | TabdistillError) else f"{type(error).__name__}: "
    )
    return kind + str(error).strip().partition("\n")[0]
