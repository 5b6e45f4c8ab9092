"""Every column's kind, with what only the whole table shows: repeated rows, and people."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from tabdistill_lib.errors import unknown_name
from tabdistill_lib.tables.frames import as_frame
from tabdistill_lib.tables.kinds.headings import Heading
from tabdistill_lib.tables.kinds.inference import UNUSED_KINDS, Kind, infer_kind
from tabdistill_lib.tables.kinds.people import (
    is_made_of_codes,
    match_one_to_one,
    names_people,
    person_codes,
)
from tabdistill_lib.tables.profile import ColumnProfile, is_plain_number, is_plain_time, profiles_of

KindOverrides: TypeAlias = Mapping[Hashable, str] | pd.Series


@dataclass(frozen=True)
class Survey:
    """What is known of one column."""

    kind: Kind
    # An identifier that names a person, or a quantity that differs for each, such as a salary.
    is_personal: bool = False


def column_kinds(table: Any, kinds: KindOverrides | None = None) -> pd.Series:
    """The kind of each column: inferred, or as `kinds` names it. Takes its own result back."""
    frame = as_frame(table)
    found = [each.kind for each in survey(profiles_of(frame), kinds)]
    return pd.Series(found, index=frame.columns, name="kind", dtype=object)


def survey(columns: Sequence[ColumnProfile], kinds: KindOverrides | None = None) -> list[Survey]:
    chosen = _overrides([column.name for column in columns], kinds)
    headings = [Heading(column.name) for column in columns]
    repeats = cache(lambda: repeated_rows(columns))
    found = []
    for column, heading in zip(columns, headings, strict=True):
        kind = infer_kind(column, heading)
        if names_people(column, heading, kind):
            found.append(Survey(Kind.IDENTIFIER, is_personal=True))
            continue
        # Duplicate rows repeat their identifiers too, which must not pass for a category.
        if len(columns) > 2 and _could_hide_ids(column, kind) and repeats().any():
            once = infer_kind(ColumnProfile(column.column[~repeats()]), heading)
            kind = once if once in UNUSED_KINDS else kind
        found.append(Survey(kind))
    people = [person_codes(c) for c, own in zip(columns, found, strict=True) if own.is_personal]
    people = [codes for codes in people if np.bincount(codes + 1)[1:].max(initial=0) > 1]
    for at, column in enumerate(columns if people else []):
        if not found[at].is_personal and _goes_with(column, people, ~repeats()):
            found[at] = _as_personal(column, headings[at], found[at].kind)
    for at, kind in chosen.items():
        # A Series is the earlier result of `column_kinds`, in which only the changes are choices.
        if kind is not found[at].kind or not isinstance(kinds, pd.Series):
            found[at] = Survey(kind, found[at].is_personal and kind in UNUSED_KINDS)
    return found


def repeated_rows(columns: Sequence[ColumnProfile]) -> np.ndarray:
    """Which rows equal an earlier one."""
    suspects = np.arange(len(columns[0]))
    groups = np.zeros(len(suspects), dtype=np.int64)
    for column in columns:
        if len(suspects):
            groups = pd.factorize(groups * (len(column.values) + 1) + column.codes[suspects] + 1)[0]
            shared = np.bincount(groups)[groups] > 1
            suspects, groups = suspects[shared], groups[shared]
    repeated = np.zeros(len(columns[0]), dtype=bool)
    repeated[suspects] = pd.Series(groups).duplicated()
    return repeated


def _overrides(names: list[Hashable], kinds: KindOverrides | None) -> dict[int, Kind]:
    """By position, since names may repeat."""
    given = [] if kinds is None else list(kinds.items())
    for name, kind in given:
        if name not in names:
            raise unknown_name("column", name, names)
        if kind not in list(Kind):
            raise unknown_name("column kind", kind, [known.value for known in Kind])
    if [name for name, _ in given] == names:
        return {at: Kind(kind) for at, (_, kind) in enumerate(given)}
    by_name = dict(given)
    return {at: Kind(by_name[name]) for at, name in enumerate(names) if name in by_name}


def _could_hide_ids(column: ColumnProfile, kind: Kind) -> bool:
    """With fewer values, chance alone makes rows equal."""
    if kind not in (Kind.CATEGORY, Kind.INTEGER):
        return False
    distinct = column.values if column.whole_numbers is None else column.whole_numbers
    return len(distinct) >= max(10, len(column) / 5)


def _goes_with(column: ColumnProfile, people: list[np.ndarray], rows: np.ndarray) -> bool:
    own = person_codes(column)[rows]
    return any(match_one_to_one(codes[rows], own) for codes in people)


def _as_personal(column: ColumnProfile, heading: Heading, kind: Kind) -> Survey:
    """A quantity stays a feature, if its dtype can hold the new values that it must get."""
    is_quantity = kind in (Kind.NUMBER, Kind.INTEGER, Kind.DATE)
    can_be_new = is_plain_time(column.dtype) or (
        is_plain_number(column.dtype) and kind is not Kind.DATE
    )
    stays = is_quantity and can_be_new and not is_made_of_codes(column, heading)
    return Survey(kind if stays else Kind.IDENTIFIER, is_personal=True)
