"""Tell the text that a spreadsheet would run from the text that it would show."""

import re

# After a sign or an @: a number, a word or a range. No call, operator or link is spelt with these.
_PLAIN = re.compile(r"[-+@]([\w .,%$€£¥°'’]*|[\d.,]+[eE][-+]?\d+|[-+/ ]*)")
_CELL_REFERENCE = re.compile(r"[-+@] *\$?[A-Za-z]{1,3}\$?\d+")


def is_formula(text: str) -> bool:
    """`=1+1`, `@SUM(A1)` and `-2+3` are. `-5`, `-`, `+/-`, `-ve` and `@home` are not."""
    text = text.strip()
    if len(text) < 2 or text[0] not in "=+-@":
        return False
    return not _PLAIN.fullmatch(text) or bool(_CELL_REFERENCE.fullmatch(text))
