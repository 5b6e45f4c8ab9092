"""Checks that a method gives nobody away, and makes up no impossible rows."""

from itertools import product

import cloudpickle
import numpy as np
import pandas as pd

from tabdistill_lib.methods.contract.behaviour import Make, require
from tabdistill_lib.methods.contract.tables import PERSONAL, base, orders, visits
from tabdistill_lib.tables.labelled import LabelledTable


def identifiers_and_free_text_play_no_part(make: Make) -> None:
    table = base()
    rows = range(len(table))
    extended = table.assign(
        serial=[row + 1 for row in rows],
        key=pd.Categorical([f"K-{row}" for row in rows]),
        remark=[f"called about order {row} and was unhappy" for row in rows],
    )
    small, plain = (make().fit(each, "y").sample(12) for each in (extended, table))
    require(small[table.columns].equals(plain), "They change the other columns.")
    if not make().real_rows:
        require(small.serial.is_unique and small.key.is_unique, "New identifiers repeat.")
        made = {*small.serial, *small.key.cat.categories, *small.remark.dropna()}
        require(not made & {*extended.serial, *extended.key, *extended.remark}, "Some are copied.")


def made_up_rows_name_nobody(make: Make) -> None:
    for n_people in () if make().real_rows else (14, 100):
        table = visits(n_people, 280)
        fitted = make().fit(table, "y")
        small, stored = fitted.sample(30), cloudpickle.dumps(fitted)
        for name in PERSONAL:
            require(not small[name].isin(table[name]).any(), f"It copies values of {name!r}.")
        for text in (*table["name"], *table["ssn"], *table["reference"]):
            require(
                text.encode() not in stored, "Once fitted, it holds columns that it never uses."
            )


def made_up_rows_keep_the_rules(make: Make) -> None:
    if make().real_rows:
        return
    small = make().fit(orders(), "y").sample(40)
    rules = {
        "valid dates": pd.to_datetime(
            small.due.astype(str), format="%Y%m%d", errors="coerce"
        ).notna(),
        "one-hot groups": small.filter(like="is_").sum(axis="columns") == 1,
        "an end after its start": small.end > small.start,
        "a date's weekday": small.weekday == small.start.dt.day_name(),
        "decimals": small.price == small.price.round(2),
    }
    for rule, holds in rules.items():
        require(holds.all(), f"{(~holds).sum()} rows break the rule of {rule}.")


def a_pipeline_step_keeps_no_rows(make: Make) -> None:
    table, step = base(), make(n_rows=12)
    unfitted = len(cloudpickle.dumps(step))
    step.fit(table, "y").fit_resample(table.drop(columns="y"), table.y)
    require(len(cloudpickle.dumps(step)) <= unfitted + 100, "It holds more than its options.")


def it_keeps_rows_only_if_it_says_so(make: Make) -> None:
    if make().traits.keeps == "model":
        table = base(200)
        stored = cloudpickle.dumps(make().fit(table, "y"))
        raw, scores = table[["x", "w"]].to_numpy(), LabelledTable(table, "y").encode(table).numbers
        for values, dtype in product((raw, scores), (np.float64, np.float32)):
            # The first of a column's numbers in their order, or many rows' side by side.
            columns, rows = (
                [run.astype(dtype).tobytes() in stored for run in runs]
                for runs in (values[:8].T, values)
            )
            is_kept = any(columns) or np.mean(rows) > 0.1
            require(not is_kept, 'It holds training rows, so its traits should say keeps="rows".')


CHECKS = (
    identifiers_and_free_text_play_no_part,
    made_up_rows_name_nobody,
    made_up_rows_keep_the_rules,
    a_pipeline_step_keeps_no_rows,
    it_keeps_rows_only_if_it_says_so,
)
