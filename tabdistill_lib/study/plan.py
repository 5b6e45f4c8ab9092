"""Spell a profile out as cells. Loads no data."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.study.cells import FULL, Cell, Source
from tabdistill_lib.study.profile import Part, Profile


@dataclass(frozen=True)
class Planned:
    """A cell under its names in the results. Parts that ask for the same cell share its work."""

    part: str
    variant: str
    cell: Cell


def plan(profile: Profile) -> list[Planned]:
    """In the order of the work: by part, then by seed, then by dataset."""
    planned = list(dict.fromkeys(each for part in profile.parts for each in _of(part, profile)))
    names = set()
    for each in planned:
        cell = each.cell
        plain = replace(cell, source=Source(cell.source.dataset), options="", grid="none")
        if (name := replace(each, cell=plain)) in names:
            raise TabdistillError(
                f"Part {each.part!r} has two different cells for {cell}. Give one another variant "
                "name, or another part."
            )
        names.add(name)
    return planned


def narrowed(planned: list[Planned], names: Sequence[str]) -> list[Planned]:
    """Of the named parts, datasets and methods.

    Names of one sort add up, and sorts narrow each other.
    """
    labels = [(each.part, each.cell.source.dataset, each.cell.method) for each in planned]
    known = [set(sort) for sort in zip(*labels, strict=True)]
    if unknown := set(names).difference(*known):
        raise unknown_name("part, dataset or method", min(unknown), sorted(set().union(*known)))
    allowed = [sort.intersection(names) or sort for sort in known]
    kept = [
        each
        for each, own in zip(planned, labels, strict=True)
        if all(name in sort for name, sort in zip(own, allowed, strict=True))
    ]
    if not kept:
        raise TabdistillError(f"No cell belongs to all of {', '.join(names)}.")
    return kept


def _of(part: Part, profile: Profile) -> Iterator[Planned]:
    for seed, dataset in product(part.seeds, part.datasets):
        source = Source(dataset, part.train_rows or 0, part.test_rows or 0)
        full = Cell(source, "table", FULL, "{}", 1.0, part.seeds[0] if part.full_once else seed)
        yield from (Planned(part.name, "", cell) for cell in _measures(full, part, {"geometry"}))
        for each, ratio in product(profile.variants_of(part), part.ratios):
            options = json.dumps(each.options, sort_keys=True)
            table = Cell(source, "table", each.method, options, ratio, seed)
            for cell in (table, *_measures(table, part, {"tailness", "halving"})):
                yield Planned(part.name, each.variant, cell)


def _measures(table: Cell, part: Part, left_out: set[str]) -> Iterator[Cell]:
    for scaled, learners in ((True, part.learners), (False, part.unscaled_learners)):
        for learner in learners:
            yield replace(
                table,
                kind="score",
                learner=learner,
                grid=part.grid,
                scaled=scaled,
                rare_metrics=part.rare_metrics,
            )
    yield from (replace(table, kind=kind) for kind in part.measures if kind not in left_out)
