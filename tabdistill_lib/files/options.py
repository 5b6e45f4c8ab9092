"""What a user can say about a file, and how error messages spell it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from tabdistill_lib.errors import TabdistillError, unknown_name


@dataclass(frozen=True)
class ReadOptions:
    """The options of `read_table`. None means that the file itself must show it."""

    header: bool = True
    header_line: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    day_first: bool | None = None
    sheet: str | int | None = None
    missing: Sequence[str] = ()
    text_columns: Sequence[str] = ()

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "ReadOptions":
        known = [field.name for field in fields(cls)]
        if unknown := given.keys() - known:
            raise unknown_name("option of read_table", min(unknown), known)
        return cls(**given)

    def __post_init__(self) -> None:
        for name in ("missing", "text_columns"):
            given = getattr(self, name)
            listed = () if given is None else [given] if isinstance(given, str | int) else given
            object.__setattr__(self, name, tuple(str(item).strip() for item in listed))
        if self.separator in ("tab", "\\t"):
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise TabdistillError(
                f"The separator {self.separator!r} cannot be used. Give one character or 'tab', "
                f"as in {option('separator', ';')}."
            )
        if self.decimal not in (None, ".", ","):
            raise TabdistillError(f"The decimal mark must be '.' or ',', not {self.decimal!r}.")
        if self.header_line is not None and not self.header:
            raise TabdistillError(f"Give {NO_HEADER} or a header line, not both.")


class Ambiguous(TabdistillError):
    """A column that reads in two ways. The file's other columns may settle which."""


NO_HEADER = "--no-header (header=False)"
DATE_ORDER = "--day-first or --month-first (day_first=True or False)"


def option(name: str, value: object) -> str:
    """An option as it is typed on the command line, and in Python."""
    return f"--{name.replace('_', '-')} {value!r} ({name}={value!r})"


def as_text(column: str) -> str:
    return f"--text-column {column!r} (text_columns=[{column!r}])"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
