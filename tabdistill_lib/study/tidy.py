"""From cells and their outcomes to tidy tables, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import pandas as pd

from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.plan import Planned
from tabdistill_lib.study.record import Record

_NAMES = ["part", "dataset", "method", "variant", "ratio", "seed"]
_LINE = ["settings", "chosen", "metric", "validation", "test"]
_OF_SOURCE = [field.name for field in fields(Source)]
_OF_CELL = [field.name for field in fields(Cell) if field.name != "source"]
_OF_OUTCOME = ["status", "reason", "seconds", "notes", "commit", "versions", "hardware"]


def to_record(
    profile: dict[str, Any],
    planned: Sequence[Planned],
    keys: Mapping[Cell, str],
    outcomes: Mapping[Cell, Outcome],
    facts: Mapping[Source, dict[str, Any]],
) -> Record:
    """Every planned cell has a line in `cells`, whatever became of it."""
    cells, scores, measures = [], [], []
    for each in planned:
        cell, key = each.cell, keys.get(each.cell, "")
        outcome = outcomes.get(cell) or Outcome("pending")
        names = (each.part, cell.source.dataset, cell.method, each.variant, cell.ratio, cell.seed)
        cells.append(
            dict(zip(_NAMES, names, strict=True))
            | {name: getattr(cell, name) for name in _OF_CELL}
            | asdict(cell.source)
            | {name: getattr(outcome, name) for name in _OF_OUTCOME}
            | {"key": key}
        )
        scores += [(*names, cell.learner, cell.scaled, *line, key) for line in outcome.scores]
        measures += [(*names, *pair, key) for pair in outcome.measures.items()]
    used = dict.fromkeys((each.part, each.cell.source) for each in planned)
    datasets = [{"part": part} | asdict(s) | facts[s] for part, s in used if s in facts]
    return Record(
        profile,
        pd.DataFrame(cells),
        pd.DataFrame(scores, columns=[*_NAMES, "learner", "scaled", *_LINE, "key"]),
        pd.DataFrame(measures, columns=[*_NAMES, "measure", "value", "key"]),
        pd.DataFrame(datasets, columns=None if datasets else ["part", *_OF_SOURCE]),
    )


def keys_in(record: Record) -> dict[Cell, str]:
    lines = record.cells.to_dict("records")
    return {
        Cell(_source(line), **{name: line[name] for name in _OF_CELL}): line["key"]
        for line in lines
        if line["key"]
    }


def outcomes_in(record: Record) -> dict[str, Outcome]:
    """By key, for the cells that were tried."""
    tried = record.cells[~record.cells["status"].isin(["pending", "skipped"])]
    outcomes = {
        line["key"]: Outcome(**{name: line[name] for name in _OF_OUTCOME})
        for line in tried.to_dict("records")
    }
    scores = record.scores.drop_duplicates(["key", "settings", "metric"])
    for key, *line in scores[["key", *_LINE]].to_dict("split")["data"]:
        outcomes[key].scores.append(tuple(line))
    for key, name, value in record.measures[["key", "measure", "value"]].to_dict("split")["data"]:
        outcomes[key].measures[name] = value
    return outcomes


def facts_in(record: Record) -> dict[Source, dict[str, Any]]:
    lines = record.datasets.drop(columns="part").to_dict("records")
    return {_source(line): line for line in lines}


def _source(line: Mapping[Any, Any]) -> Source:
    return Source(*(line[name] for name in _OF_SOURCE))
