"""From cells and their outcomes to tidy tables, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import pandas as pd

from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.keys import data_key, key_of
from tabdistill_lib.study.plan import Planned
from tabdistill_lib.study.record import Record

_NAMES = ["part", "dataset", "method", "variant", "ratio", "seed"]
_LINE = ["settings", "chosen", "metric", "validation", "test"]
_OF_SOURCE = [field.name for field in fields(Source)]
_OF_CELL = [field.name for field in fields(Cell) if field.name != "source"]
_OF_OUTCOME = ["status", "reason", "seconds", "notes", "commit", "versions", "hardware"]
_OF_OUTCOME += ["key", "version", "code", "content"]


def to_record(
    profile: dict[str, Any],
    planned: Sequence[Planned],
    outcomes: Mapping[Cell, Outcome],
    facts: Mapping[Source, dict[str, Any]],
) -> Record:
    """Every planned cell has a line in `cells`, whatever became of it."""
    cells, scores, measures = [], [], []
    for each in planned:
        cell = each.cell
        outcome = outcomes.get(cell) or Outcome("pending")
        key = outcome.key
        names = (each.part, cell.source.dataset, cell.method, each.variant, cell.ratio, cell.seed)
        cells.append(
            dict(zip(_NAMES, names, strict=True))
            | {name: getattr(cell, name) for name in _OF_CELL}
            | asdict(cell.source)
            | {name: getattr(outcome, name) for name in _OF_OUTCOME}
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


def outcomes_in(record: Record) -> dict[Cell, Outcome]:
    """Of the cells that were tried, each under the key that its recorded version has today."""
    tried = record.cells[~record.cells["status"].isin(["pending", "skipped"])].to_dict("records")
    by_key = {line["key"]: Outcome(**{name: line[name] for name in _OF_OUTCOME}) for line in tried}
    scores = record.scores.drop_duplicates(["key", "settings", "metric"])
    for key, *line in scores[["key", *_LINE]].to_dict("split")["data"]:
        by_key[key].scores.append(tuple(line))
    for key, name, value in record.measures[["key", "measure", "value"]].to_dict("split")["data"]:
        by_key[key].measures[name] = value
    data = {source: data_key(facts) for source, facts in facts_in(record).items()}
    outcomes = {}
    for line in tried:
        cell = Cell(_source(line), **{name: line[name] for name in _OF_CELL})
        outcomes[cell] = outcome = by_key[line["key"]]
        outcome.key = key_of(cell, data[cell.source], outcome.version, outcome.content)
    return outcomes


def facts_in(record: Record) -> dict[Source, dict[str, Any]]:
    lines = record.datasets.drop(columns="part").to_dict("records")
    return {_source(line): line for line in lines}


def _source(line: Mapping[Any, Any]) -> Source:
    return Source(*(line[name] for name in _OF_SOURCE))
