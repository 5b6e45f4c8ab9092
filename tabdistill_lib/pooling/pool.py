"""A sample that can be built from batches in any order, and merged.

Each row has a key, which is random but follows from its number in the table and the seed. A pool is
the rows with the least keys, so it is the same however the table is cut into parts.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tabdistill_lib.tables.limits import MAX_CLASSES
from tabdistill_lib.tables.profile import ColumnProfile
from tabdistill_lib.tables.weights import weights_in

Rows: TypeAlias = pa.Table | pd.DataFrame

# Each class's share of the pool is set at the end, so there must be rows to spare.
_SPARE = 1.1
_MOST_RARE_SHARE = 0.4


@dataclass(frozen=True)
class Request:
    target: Hashable
    weights: Hashable
    size: int
    seed: int


@dataclass
class Pool:
    """The least keys of all rows, and of each class. Past 1,000 labels, there are no classes."""

    request: Request
    n_rows: int = 0
    n_usable: int = 0
    total_weight: float = 0.0
    classes: pd.DataFrame | None = field(
        default_factory=lambda: pd.DataFrame({"rows": [], "weight": []})
    )
    _rows: list[Rows] = field(default_factory=list)
    _facts: list[pd.DataFrame] = field(default_factory=list)  # number, key, label and weight
    _limit: float = np.inf
    _class_limits: dict[Hashable, float] = field(default_factory=dict)

    def add(self, batch: Rows, first: int) -> None:
        """`first` is the number of the batch's first row."""
        codes, labels = _labels(_column(batch, self.request.target), self.classes is not None)
        weights = _weights(batch, self.request.weights)
        usable = (codes >= 0) & (weights > 0)
        self.n_rows, self.n_usable = self.n_rows + len(batch), self.n_usable + int(usable.sum())
        self.total_weight += weights[usable].sum()
        sums = (np.bincount(codes[usable], each, len(labels)) for each in (None, weights[usable]))
        self._count(
            pd.DataFrame(dict(zip(("rows", "weight"), sums, strict=True)), pd.Index(labels, object))
        )
        keys = _uniform(np.arange(first, first + len(batch)), self.request.seed) / np.maximum(
            weights, 1e-300
        )
        limits = np.full(len(labels) + 1, self._limit)
        if self.classes is not None:
            limits[:-1] = np.maximum(
                self._limit, [self._class_limits.get(each, np.inf) for each in labels]
            )
        kept = np.flatnonzero(usable & (keys <= limits[codes]))
        facts = {
            "number": first + kept,
            "key": keys[kept],
            "label": labels[codes[kept]],
            "weight": weights[kept],
        }
        self._rows.append(batch.take(kept))
        self._facts.append(pd.DataFrame(facts))
        if sum(map(len, self._facts)) > 3 * self.request.size:
            self.trim()

    def merge(self, other: "Pool") -> "Pool":
        """A new pool, so that Dask can run this again after losing a worker."""
        merged = Pool(self.request, self.n_rows + other.n_rows, self.n_usable + other.n_usable)
        merged.total_weight, merged.classes = self.total_weight + other.total_weight, self.classes
        merged._rows, merged._facts = self._rows + other._rows, self._facts + other._facts
        merged._count(other.classes)
        return merged.trim()

    def trim(self) -> "Pool":
        if not self._facts:
            return self
        facts = pd.concat(self._facts, ignore_index=True)
        keys, n_least = facts["key"].to_numpy(), round(_SPARE * self.request.size) + 100
        if len(keys) > n_least:
            self._limit = np.partition(keys, n_least - 1)[n_least - 1]
        is_kept = keys <= self._limit
        if self.classes is not None and len(keys):
            level = _water_level(self.classes["rows"].to_numpy(), self.request.size)
            for label, own in facts.groupby("label", sort=False).indices.items():
                if len(own) > level:
                    self._class_limits[label] = np.partition(keys[own], level - 1)[level - 1]
                is_kept[own] |= keys[own] <= self._class_limits.get(label, np.inf)
        kept = np.flatnonzero(is_kept)
        kept = kept[np.argsort(facts["number"].to_numpy()[kept])]
        self._rows, self._facts = [_joined(self._rows).take(kept)], [facts.iloc[kept]]
        return self

    def drawn(
        self, size: int, whole: Iterable[Hashable] = ()
    ) -> tuple[Rows, np.ndarray, np.ndarray]:
        """About `size` rows in the table's order, their numbers, and what each stands for.

        Each class has its share and at least a row, but those in `whole` have all that fit.
        """
        self.trim()
        (rows,), (facts,) = self._rows, self._facts
        totals = pd.DataFrame({"rows": [self.n_usable], "weight": [self.total_weight]}, index=[0])
        if self.classes is not None:
            totals = self.classes[self.classes["rows"] > 0]
        shares = np.ceil(size * totals["weight"] / self.total_weight)
        if len(rare := totals.index[totals.index.isin(list(whole))]):
            level = _water_level(totals["rows"][rare].to_numpy(), round(_MOST_RARE_SHARE * size))
            shares[rare] = np.maximum(shares[rare], level)
        strata = (
            np.zeros(len(facts), dtype=int)
            if self.classes is None
            else totals.index.get_indexer(facts["label"])
        )
        is_kept = (
            facts["key"].groupby(strata).rank(method="first") <= shares.to_numpy()[strata]
        ).to_numpy()
        facts, strata = facts[is_kept], strata[is_kept]
        # Priority sampling (Duffield, Lund and Thorup, 2007), scaled to each class's true total.
        is_cut = (np.bincount(strata, minlength=len(totals)) < totals["rows"].to_numpy())[strata]
        weights = np.maximum(
            facts["weight"], is_cut / facts["key"].groupby(strata).transform("max")
        ).to_numpy()
        weights = (
            weights
            * (totals["weight"].to_numpy() / np.bincount(strata, weights, len(totals)))[strata]
        )
        return rows.take(np.flatnonzero(is_kept)), facts["number"].to_numpy(), weights

    def _count(self, classes: pd.DataFrame | None) -> None:
        if self.classes is not None and classes is not None:
            classes = pd.concat([self.classes, classes]).groupby(level=0, sort=False).sum()
        is_over = self.classes is None or classes is None or len(classes) > MAX_CLASSES
        self.classes = None if is_over else classes


def _water_level(sizes: np.ndarray, room: int) -> int:
    """The most rows that any class can keep, if all are to fit in `room`. It only ever falls."""
    rising = np.sort(sizes)
    levels = (room - (rising.cumsum() - rising)) / np.arange(len(rising), 0, -1)
    return max(1, int(levels[np.argmax(levels < rising)] if (levels < rising).any() else room))


def _uniform(numbers: np.ndarray, seed: int) -> np.ndarray:
    """Between 0 and 1, by pandas' hash, which for integers is SplitMix64's."""
    salt = pd.util.hash_array(np.array([seed + 1], dtype=np.uint64))
    return (
        pd.util.hash_array(numbers.astype(np.uint64) + salt) >> np.uint64(11)
    ) * 2.0**-53 + 2.0**-54


def _column(batch: Rows, name: Any) -> Any:
    if isinstance(batch, pd.DataFrame):
        return batch[name]
    return batch[name] if name in batch.column_names else pa.chunked_array([pa.nulls(len(batch))])


def _labels(column: Any, are_wanted: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each row's place among the labels, or -1 if it has none. Unwanted labels are all one."""
    if isinstance(column, pa.ChunkedArray):
        is_text = pa.types.is_string(column.type)
        column = (
            pc.utf8_trim_whitespace(column).dictionary_encode() if is_text else column
        ).to_pandas()
    if not are_wanted and pd.api.types.is_numeric_dtype(column):
        return np.where(column.isna(), -1, 0), np.zeros(1, dtype=object)
    profile = ColumnProfile(column)
    blank = np.flatnonzero(profile.values == "")
    return np.where(np.isin(profile.codes, blank), -1, profile.codes), profile.values


def _weights(batch: Rows, name: Hashable) -> np.ndarray:
    if name is None:
        return np.ones(len(batch))
    column = _column(batch, name)
    if isinstance(column, pa.ChunkedArray):
        column = (
            pc.replace_substring(column, ",", ".") if pa.types.is_string(column.type) else column
        ).to_pandas()
    return np.asarray(weights_in(pd.DataFrame({"weights": column}), "weights"))


def _joined(batches: list[Any]) -> Rows:
    if isinstance(batches[0], pd.DataFrame):
        return pd.concat(batches)
    return (
        pa.concat_tables(batches, promote_options="permissive") if len(batches) > 1 else batches[0]
    )
