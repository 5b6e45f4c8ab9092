"""A table of features on its way to a matrix and back, as a method would take it."""

import numpy as np

from tabdistill_lib.tables.decoding.decoder import Decoder
from tabdistill_lib.tables.labelled import LabelledTable


class Codec:
    def __init__(self, features, kinds=None):
        self.columns = features.columns
        self.table = LabelledTable(features, np.zeros(len(features), int), kinds=kinds)
        self.width = self.table.encoder.width

    def transform(self, features, scaled=True):
        rows = self.table.encode(features.assign(target=0))
        return self.table.encoder.matrix(rows, scaled=scaled)

    def inverse_transform(self, matrix):
        decoder = Decoder(self.table)
        rows = decoder.settle(self.table.encode(self.table.rows).from_matrix(matrix))
        made = decoder.decode(rows, np.zeros(len(rows), int)).iloc[:, :-1]
        return made.set_axis(self.columns, axis="columns")

    def scattered(self, n_rows=300):
        """Rows from points that know nothing of the table's rules."""
        return self.inverse_transform(np.random.default_rng(0).normal(size=(n_rows, self.width)))
