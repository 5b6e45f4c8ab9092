"""What each versioned method, learner and measure gives on small tables.

`make golden` stores it.
"""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from tabdistill_lib import make_method
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.evaluation.trial import Trial
from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.methods.contract.tables import base, orders
from tabdistill_lib.methods.registry import method_class, method_names
from tabdistill_lib.study.cells import Cell, Source
from tabdistill_lib.study.keys import version_of
from tabdistill_lib.study.measures import MEASURES, grid_scores
from tests.methods.quick_options import QUICK_AUTOENCODER, QUICK_OPTIONS, tiny_language_model

STORED = Path(__file__).with_name("golden.json")


def splits():
    """Two classes, three, and a quantity."""
    table = base(400).round(3)
    table.loc[::9, "w"] = np.nan
    signal = np.sin(3 * table.x) + table.w.fillna(0) * (table.c == "a")
    targets = signal > 0, np.digitize(signal, [-0.5, 0.5]), signal.round(3)
    return [make_split(table.assign(y=target), "y") for target in targets]


def rare():
    table = base(3000).round(3)
    return [make_split(table.assign(y=table.x + table.w > 3), "y")]


def tables_of(cell, tables=splits):
    options = QUICK_OPTIONS.get(cell.method, {}) | json.loads(cell.options)
    with tempfile.TemporaryDirectory() as folder:
        options |= {"model": tiny_language_model(folder)} if cell.method == "great" else {}
        for split in tables():
            rows = Trial.of(make_method(cell.method, **options), split.train, 0).at_size(20).rows
            coded = split.train.encode(rows)
            # Sums by column and by row stand for the table, in fewer numbers.
            values = np.column_stack([coded.numbers, coded.codes, split.train.labels_of(rows)])
            yield from (*values.mean(axis=0), *values.mean(axis=1))


def scores_of(cell):
    for split in splits():
        yield from (line[-1] for line in grid_scores(split.train.rows[:100], split, cell))


def measures_of(cell):
    for split in splits():
        yield from MEASURES[cell.kind].of(split.train.rows[:100], split, 0).values()


def cases():
    """By name: the cell whose version it guards, and what gives its numbers."""

    def cell(kind="table", method="random", options=None, **more):
        return Cell(Source(""), kind, method, json.dumps(options or {}), 1.0, 0, **more)

    found = {
        n: (cell(method=n), tables_of) for n in method_names() if method_class(n).traits.version
    }
    latent = {"space": "latent", "autoencoder": QUICK_AUTOENCODER}
    found["guided, for rare events"] = cell(method="guided"), partial(tables_of, tables=rare)
    weighted = cell(method="guided", options={"weights": "weight"})
    found["guided, with weights"] = weighted, partial(tables_of, tables=rare)
    found["the latent space"] = cell(method="k-center", options=latent), tables_of
    with_rules = partial(tables_of, tables=lambda: [make_split(orders(), "y")])
    found["the rules of made-up rows"] = cell(method="k-means"), with_rules
    found |= {n: (cell("score", learner=n, grid="compact"), scores_of) for n in LEARNERS}
    # Halving measures time, which no two runs share.
    return found | {n: (cell(n), measures_of) for n in MEASURES if n != "halving"}


def output_of(name):
    cell, numbers_of = cases()[name]
    return {"version": version_of(cell), "values": [round(float(v), 4) for v in numbers_of(cell)]}


if __name__ == "__main__":
    # What is stored under a version is never replaced under that version.
    stored = json.loads(STORED.read_text()) if STORED.exists() else {}
    lines = []
    for name, (cell, _) in cases().items():
        is_known = stored.get(name, {}).get("version") == version_of(cell)
        lines.append(
            f"{json.dumps(name)}: {json.dumps(stored[name] if is_known else output_of(name))}"
        )
    STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
