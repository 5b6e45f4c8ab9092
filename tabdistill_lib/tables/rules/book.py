"""All of a table's rules, and how they are kept together."""

import numpy as np

from tabdistill_lib.tables.rules.calendar import find_calendars
from tabdistill_lib.tables.rules.evidence import Evidence, Rule, Values, rows_of
from tabdistill_lib.tables.rules.lookups import find_lookups
from tabdistill_lib.tables.rules.one_hot import find_one_hots
from tabdistill_lib.tables.rules.orders import find_orders
from tabdistill_lib.tables.rules.sums import find_sums

_PLAIN_ROUNDS, _ROUNDS = 3, 24
_PULL = 0.25


class RuleBook:
    """The rules keep what they need of the evidence, and the book keeps none of it."""

    def __init__(self, evidence: Evidence) -> None:
        self._numbers = evidence.numbers
        self.rules: list[Rule] = []
        if evidence.n_rows:
            one_hots, calendars = find_one_hots(evidence), find_calendars(evidence)
            # A column is worked out by one rule at most, or two would undo each other.
            worked_out = {at for rule in one_hots for at in rule.columns}
            worked_out |= {at for rule in calendars for at in rule.columns[1:]}
            lookups = find_lookups(evidence, worked_out)
            worked_out |= {at for rule in lookups for at in rule.columns}
            sums = find_sums(evidence, worked_out)
            orders = find_orders(evidence, worked_out)
            self.rules = [*one_hots, *lookups, *orders, *sums, *calendars]

    def keep(self, values: Values, wishes: Values) -> Values:
        """`values`, changed as little as it takes. Rows that break no rule stay as they are."""
        rng = np.random.default_rng(0)
        for attempt in range(_ROUNDS):
            mended = [self._mend(rule, values, wishes, rng, attempt) for rule in self.rules]
            if not any(mended):
                return values
        self._borrow(values, rng)
        return values

    def _mend(
        self, rule: Rule, values: Values, wishes: Values, rng: np.random.Generator, attempt: int
    ) -> bool:
        rows = np.flatnonzero(rule.broken(values))
        if len(rows):
            own = rows_of(values, rows, rule.columns)
            # Where rules or a column's range undo a mend, there is more room nearer to the mean.
            for at in own.keys() & self._numbers.keys() if attempt >= _PLAIN_ROUNDS else ():
                valid = self._numbers[at]
                pulled = own[at] + 2 * _PULL * rng.random() * (valid.codec.centre - own[at])
                own[at] = np.where(np.isnan(pulled), np.nan, valid.settle(pulled))
            rule.mend(own, rows_of(wishes, rows, rule.columns), rng)
            for at, column in own.items():
                values[at][rows] = column
        return bool(len(rows))

    def _borrow(self, values: Values, rng: np.random.Generator) -> None:
        """A row that cannot be mended takes the ruled columns of another made-up row."""
        broken = np.any([rule.broken(values) for rule in self.rules], axis=0)
        if not broken.all():
            lenders = rng.choice(np.flatnonzero(~broken), broken.sum())
            for at in {at for rule in self.rules for at in rule.columns}:
                values[at][broken] = values[at][lenders]
