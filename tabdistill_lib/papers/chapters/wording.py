"""Measurements as plain sentences."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from tabdistill_lib.papers.analysis.beyond import sides
from tabdistill_lib.papers.analysis.samples import Interval, typeset

RANDOM = "a random sample"
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def listed(names: Iterable[str]) -> str:
    *others, last = [*names] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def as_code(labels: Iterable[str]) -> str:
    """Listed, with each name set as code and any variant after it."""
    parted = (label.partition(" (") for label in labels)
    return listed(f"`{name}`{opening}{variant}" for name, opening, variant in parted)


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def amount(found: Interval, unit: str = " points", layout: str = ".1f") -> str:
    """As in "5.0 points (95% interval: 3.1 to 6.9)"."""
    if np.isnan(found.value):
        return "an unknown amount"
    value, low, high = (typeset(each, layout) for each in (found.value, found.low, found.high))
    return value + unit + f" (95% interval: {low} to {high})" * bool(found.low < found.high)


def standing(subject: str, lead: Interval, rival: str = RANDOM, unit: str = " points") -> str:
    """A sentence, without its full stop, on how `subject` scored beside `rival`."""
    if np.isnan(lead.value):
        return f"{subject} has not been measured beside {rival}"
    if lead.low > 0:
        return f"{subject} beat {rival} by {amount(lead, unit)}"
    if lead.high < 0:
        behind = Interval(-lead.value, -lead.high, -lead.low, lead.datasets)
        return f"{subject} trailed {rival} by {amount(behind, unit)}"
    return f"{subject} could not be told apart from {rival}, with a lead of {amount(lead, unit)}"


def tally(leads: pd.DataFrame, what: str = "methods", rival: str = RANDOM) -> str:
    """Which columns beat the rival, by the very intervals that `plot_bars` draws."""
    if len(leads.dropna()) < 2 or leads.empty:
        return f"Too few datasets have results to set the {what} beside {rival}."
    found, total = sides(leads), in_words(leads.shape[1])
    ahead = found["ahead"]
    opening = f"{in_words(len(ahead)).capitalize() if ahead else 'None'} of the {total} {what}"
    if len(ahead) == leads.shape[1]:
        opening = f"Both {what}" if len(ahead) == 2 else f"All {total} {what}"
    sentences = [f"{opening} beat {rival}{f': {as_code(ahead)}' if ahead else ''}."]
    for side, verb in (("level", "came too close to tell"), ("behind", "did worse")):
        if names := found[side]:
            is_all = len(names) == leads.shape[1]
            told = f"{in_words(len(names)).capitalize()} {verb}: {as_code(names)}."
            sentences.append(f"They all {verb}." if is_all else told)
    return " ".join(sentences)
