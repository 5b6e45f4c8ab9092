"""The one error and the one warning that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_NAMES_LISTED = 25


class TabdistillError(ValueError):
    """A fault in the input or the request. Its message is one line that names the cause."""


class TabdistillWarning(UserWarning):
    """The result is not what was asked for, and no summary says so."""


def unknown_name(what: str, name: object, known: Iterable[object]) -> TabdistillError:
    """The error for a name that is not among `known`, with its near matches."""
    choices = list(known)
    by_spelling = {str(choice).strip().lower(): choice for choice in choices}
    near = get_close_matches(str(name).strip().lower(), by_spelling)
    if near:
        hint = "Did you mean " + " or ".join(repr(by_spelling[match]) for match in near) + "?"
    else:
        listed = ", ".join(repr(choice) for choice in choices[:_MOST_NAMES_LISTED])
        hint = f"Choose from {listed}" + (", ..." if len(choices) > _MOST_NAMES_LISTED else ".")
    return TabdistillError(f"There is no {what} {name!r}. {hint}")
