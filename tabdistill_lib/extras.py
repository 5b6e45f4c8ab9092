"""The optional dependencies."""

from importlib.util import find_spec

from tabdistill_lib.errors import TabdistillError

_MODULES_OF_EXTRA = {
    "sdv": ["sdv"],
    "torch": ["torch"],
    "great": ["torch", "transformers"],
    "cluster": ["distributed"],
    "book": ["jupyter_book"],
}


def require_extra(extra: str | None, work: str) -> None:
    """Say what to install, if `work` needs an extra that is not there."""
    if extra and not all(map(find_spec, _MODULES_OF_EXTRA[extra])):
        raise TabdistillError(
            f"{work} needs the '{extra}' extra. In a clone of tabdistill, run: "
            f'pip install ".[{extra}]"'
        )
