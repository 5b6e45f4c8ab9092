"""Which columns identify a person: by their heading, their values' shape, or a match with one."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from tabdistill_lib.tables.kinds.headings import Heading
from tabdistill_lib.tables.kinds.inference import Kind, tells_the_time
from tabdistill_lib.tables.profile import NO_VALUE, ColumnProfile, spelling

_SHAPES = re.compile(
    r"""(?x)
    .{0,80}[^@\s]@[^@\s]+\.[A-Za-z]{2,}>?              # an email address, also after a name
    | \d{3}[- ]\d\d[- ]\d{4}                           # a US social security number
    | [A-Z]{2}\ ?(\d\d\ ?){3}[A-D]                     # a UK national insurance number
    | \d{3}\.\d{3}\.\d{3}-\d\d                         # a Brazilian CPF
    | (\+|00)[1-9]([-. ()]{0,2}\d){8,14}               # telephone numbers
    | (1[-. ])?(\(\d{3}\)\ ?|\d{3}[-. ])\d{3}[-. ]\d{4}(\ ?(x|ext\.?)\ ?\d+)?
    | \(?0[1-9]([-. /)]{0,2}\d){8,10}
    | ([\d*Xx]{4}[- ]){3}\d{3,4} | \d{4}[- ]\d{6}[- ]\d{5}    # payment cards
    | [A-Z]{2}\d\d(\ ?[A-Z\d]{4}){3,7}(\ ?[A-Z\d]{1,3})?      # an IBAN
    | (\d{1,3}\.){3}\d{1,3}                            # an IP address
    | \d+\w?\ .{1,40}\ (?i:street|st|avenue|ave|road|rd|lane|ln|drive|dr|boulevard|blvd)\b.*
    | (.{1,40},\ )?(Mr|Mrs|Ms|Miss|Dr)\.?\ [A-Z].*     # a name with its title
    """
)
_FULL_NAME = re.compile(r"[^\W\d][\w.'’-]*(,? [^\W\d][\w.'’-]*){1,3}")
_GIVEN_NAMES = frozenset(Path(__file__).with_name("given_names.txt").read_text("utf-8").split())
_NOBODY = NO_VALUE | {"unknown", "anonymous", "guest", "other", "not given", "redacted", "0", "-1"}
_ANSWERS = {"yes", "no", "y", "n", "true", "false", "1"}
_MOST_VALUES_READ = 200
FEWEST_PEOPLE = 5
# Fewer words than this under a heading such as "customer" are more likely sorts of customer.
_FEWEST_BARE_WORDS = 20


def names_people(column: ColumnProfile, heading: Heading, kind: Kind) -> bool:
    """By its heading, or by its values' shape."""
    if kind in (Kind.BOOLEAN, Kind.NUMBER) and heading.personal is None:
        return False
    if kind is Kind.DATE or (column.numbers is not None and column.whole_numbers is None):
        return False
    if column.whole_numbers is not None:
        return _are_personal_numbers(column, column.whole_numbers, heading)
    # Taken from all over the column, since a sorted one starts with its odd values.
    spread = column.values[:: len(column.values) // _MOST_VALUES_READ + 1]
    texts = [text for value in spread if (text := str(value).strip()).lower() not in _NOBODY]
    if not {text.lower() for text in texts} - _ANSWERS:
        return False
    if heading.personal in ("name", "key"):
        return True
    if not heading.names_a_thing and _share(_SHAPES, texts) >= 0.5:
        return True
    has_digits = np.mean([any(map(str.isdigit, text)) for text in texts]) >= 0.5
    if heading.personal and len(texts) >= (FEWEST_PEOPLE if has_digits else _FEWEST_BARE_WORDS):
        return True
    return _are_full_names(texts)


def person_codes(column: ColumnProfile) -> np.ndarray:
    """The column's codes, with -1 for a placeholder such as "unknown" too."""
    codes = np.append(np.arange(len(column.values)), -1)
    counts_from_zero = column.whole_numbers is not None and 1 in column.whole_numbers
    nobody = _NOBODY - {"0"} if counts_from_zero else _NOBODY
    for code in np.flatnonzero(column.counts > 1):
        if str(spelling(column.values[code])).strip().lower() in nobody:
            codes[code] = -1
    return codes[column.codes]


def match_one_to_one(people: np.ndarray, others: np.ndarray) -> bool:
    """Whether two columns' codes part the rows alike, but for a few namesakes and slips."""
    known = (people >= 0) & (others >= 0)
    people, others = people[known].astype(np.int64), others[known]
    pairs = people * (others.max(initial=0) + 1) + others
    n_people, n_others, n_pairs = (len(pd.unique(each)) for each in (people, others, pairs))
    fewest = min(n_people, n_others)
    # Any two columns without repeats match, so the evidence is in the rows that repeat.
    agreeing = len(people) - n_pairs
    return (
        min(fewest, agreeing) >= FEWEST_PEOPLE
        and fewest >= 0.9 * n_pairs
        and agreeing >= 0.8 * (len(people) - fewest)
    )


def is_made_of_codes(column: ColumnProfile, heading: Heading) -> bool:
    """Whether whole numbers that go with people number them, where a salary would measure them."""
    if (numbers := column.whole_numbers) is None or heading.is_quantity or tells_the_time(column):
        return False
    return len(numbers) > 0.9 * np.ptp(numbers) or _shared_digits(numbers) >= 4


def _are_personal_numbers(column: ColumnProfile, numbers: np.ndarray, heading: Heading) -> bool:
    digits = np.log10(np.median(np.abs(numbers)) + 1)
    if heading.personal == "key":
        return len(numbers) > 2
    if heading.personal == "role":
        return len(numbers) >= 2 * FEWEST_PEOPLE and numbers[0] >= 0
    if heading.personal == "belonging":
        return digits >= 4 or (len(numbers) > 2 and (heading.is_key or heading.is_numbering))
    if heading.is_quantity or heading.names_a_thing or tells_the_time(column):
        return False
    # Amounts this large vary in length, or are rounded. Cards and telephone numbers do neither.
    is_rounded = np.mean(numbers % 100 == 0) > 0.5
    return (
        len(numbers) >= FEWEST_PEOPLE
        and _shared_digits(numbers) >= 9
        and not is_rounded
        and (_lie_in_no_order(column))
    )


def _lie_in_no_order(column: ColumnProfile) -> bool:
    """A running total only rises."""
    assert column.numbers is not None
    steps = np.diff(column.numbers[np.isfinite(column.numbers)])
    return bool((steps < 0).any())


def _shared_digits(numbers: np.ndarray) -> int:
    """The length that nearly all of the numbers have, give or take one. 0 if there is none."""
    lengths = np.floor(np.log10(np.maximum(numbers, 1))).astype(int) + 1
    usual = np.bincount(lengths).argmax()
    # Cards have 13 to 19 digits, and a number may have lost its leading zero.
    alike = (lengths == usual) | ((lengths >= 13) & (usual >= 13))
    return int(usual) if alike.mean() >= 0.85 else 0


def _are_full_names(texts: list[str]) -> bool:
    if len(texts) < FEWEST_PEOPLE or _share(_FULL_NAME, texts) < 0.8:
        return False
    given = [text.rpartition(", ")[2].split()[0].lower() in _GIVEN_NAMES for text in texts]
    return bool(np.mean(given) >= 0.3)


def _share(pattern: re.Pattern[str], texts: list[str]) -> float:
    return float(np.mean([len(text) < 200 and bool(pattern.fullmatch(text)) for text in texts]))
