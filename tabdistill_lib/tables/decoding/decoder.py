"""Turn made-up arrays into rows that could stand in the table."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.columns import CategoryColumn
from tabdistill_lib.tables.decoding.numbers import ValidNumbers
from tabdistill_lib.tables.decoding.placeholders import Placeholder
from tabdistill_lib.tables.labelled import LabelledTable
from tabdistill_lib.tables.rules import Evidence, RuleBook, Values


class Decoder:
    """Gives known categories, valid numbers, new identifiers and the table's dtypes and rules.

    It keeps no row of the table, and nothing of an identifier or free text.
    """

    def __init__(self, table: LabelledTable) -> None:
        self.encoder, self.target = encoder, target = table.encoder, table.target
        self._columns, self._attrs = table.rows.columns, table.rows.attrs
        self._target_position = table.target_position
        features, surveys = table.features, table.surveys
        self._numbers = {
            at: ValidNumbers(features[at], codec, surveys[at].is_personal)
            for at, codec in encoder.numbers.items()
        }
        self._placeholders = {
            at: Placeholder(column, surveys[at].kind)
            for at, column in enumerate(features)
            if at not in encoder.numbers and at not in encoder.categories
        }
        self._labels = (
            target.codec
            if isinstance(target.codec, CategoryColumn)
            else ValidNumbers(table.target_of(table.rows), target.codec)
        )
        self.rules = RuleBook(Evidence(table, self._numbers))

    @property
    def copied_labels(self) -> list[Hashable]:
        """The columns in which a made-up row holds one of the table's own labels."""
        names = self.encoder.names
        copied = [names[at] for at in self.encoder.categories]
        copied += [names[at] for at, each in self._placeholders.items() if each.is_real_label]
        return copied + [self.target.name] * bool(self.target.classes)

    def decode(self, rows: Coded, labels: np.ndarray) -> pd.DataFrame:
        """Rows from `settle`, in the table's columns."""
        values = self._nearest_values(rows)
        columns = {at: each.values(len(rows)) for at, each in self._placeholders.items()}
        columns |= {at: codec.decode(values[at]) for at, codec in self.encoder.categories.items()}
        columns |= {at: valid.restore(values[at]) for at, valid in self._numbers.items()}
        ordered = [column for _, column in sorted(columns.items())]
        if isinstance(self._labels, CategoryColumn):
            ordered.insert(self._target_position, self._labels.decode(labels))
        else:
            ordered.insert(self._target_position, self._labels.restore(self._quantities(labels)))
        made = pd.DataFrame(dict(enumerate(ordered))).set_axis(self._columns, axis="columns")
        made.attrs = self._attrs
        return made

    def settle(self, rows: Coded) -> Coded:
        """The nearest rows that are valid and keep the rules, still as arrays."""
        encoder = self.encoder
        wishes = self._wishes(rows)
        values = self.rules.keep(self._nearest_values(rows), wishes)
        numbers = np.empty((len(rows), len(encoder.numbers)))
        for column, (at, codec) in enumerate(encoder.numbers.items()):
            numbers[:, column] = codec.scores(values[at])
        codes = [values[at] for at in encoder.categories]
        codes += [np.isnan(values[at]) for at in encoder.gapped]
        stacked = np.array(codes, dtype=np.int32).reshape(len(codes), len(rows))
        return Coded(numbers, stacked.T, encoder.level_counts)

    def settle_labels(self, labels: np.ndarray) -> np.ndarray:
        if isinstance(self._labels, CategoryColumn):
            return labels
        return self._labels.codec.scores(self._quantities(labels))

    def _quantities(self, labels: np.ndarray) -> np.ndarray:
        assert isinstance(self._labels, ValidNumbers)
        return self._labels.settle(self._labels.codec.numbers(labels))

    def _wishes(self, rows: Coded) -> Values:
        """Each number before it is rounded."""
        codecs = enumerate(self.encoder.numbers.items())
        return {at: codec.numbers(rows.numbers[:, column]) for column, (at, codec) in codecs}

    def _nearest_values(self, rows: Coded) -> Values:
        values = {at: self._numbers[at].settle(own) for at, own in self._wishes(rows).items()}
        categories, gapped = self.encoder.categories, self.encoder.gapped
        for at, codes in zip([*categories, *gapped], rows.codes.T, strict=True):
            values[at] = (
                codes.clip(0) if at in categories else np.where(codes == 1, np.nan, values[at])
            )
        return values
