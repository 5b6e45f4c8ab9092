"""How near a table's rows lie to the rows it was made from. Measures, never guarantees.

Rows are pairs of arrays, `(numbers, codes)`, without gaps and in one encoding. The distance is L1
over range-scaled numbers and one-hot categories, so two different levels are 2 apart.
"""

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError

Rows = tuple[np.ndarray, np.ndarray]

# A share of this many random rows has a standard error under 0.005.
MOST_QUERIES = 10_000
_MOST_GUESSES = 1_000
# A reference for a small output is the mean of several draws, which make about this many guesses.
_REFERENCE_GUESSES, _MOST_DRAWS = 500, 20

_BLOCK_PAIRS, _BLOCK_QUERIES = 65_536, 4096  # a block of distances stays in the CPU's cache
_DECIMALS = 9  # distances that agree this far are ties


def privacy_scores(
    output: Rows,
    train: Rows,
    holdout: Rows,
    seed: int = 0,
    people: tuple[np.ndarray, np.ndarray] | None = None,
) -> dict[str, float]:
    """Shares from 0 to 1, for `output` made from `train`, with `holdout` never seen.

    - `membership`: how often an attacker is right who takes the real rows that lie nearest to the
      output for training rows, making a guess for each output row. Chance is 0.5, at any size.
    - `membership_of_copies`, `membership_of_fresh`: the same for as many training rows, and for
      as many rows that the method never saw. Copies give 1, unless the table repeats its rows.
    - `dcr`: output rows nearer to a training row than to a holdout row, a tie counting as half.
      The larger of the two is cut at random to the size of the other. Fresh rows give 0.5. With a
      holdout s times as large as the training rows, s <= 1, copies give about 0.5 + s/2.
    - `exact_copies`: output rows equal to some training row.

    With `people`, whose each training row and each holdout row is, the attacker guesses people.
    """
    output, train, holdout = _checked(output, train, holdout)
    copies = float(np.isin(_fingerprints(output), _fingerprints(train)).mean())
    rng = np.random.default_rng([seed, 3])
    output, train, holdout = _range_scaled(output, train, holdout)
    size = min(len(train[0]), len(holdout[0]))
    seen, unseen = _cut(train, size, rng), _cut(holdout, size, rng)
    queries = _cut(output, MOST_QUERIES, rng)
    lead = nearest_distances(queries, unseen) - nearest_distances(queries, seen)
    owners = people or (np.arange(len(train[0])), np.arange(len(holdout[0])))
    members, others = _Owned(train, owners[0]), _Owned(holdout, owners[1])
    return {
        "dcr": float((np.sign(lead).mean() + 1) / 2),
        "exact_copies": copies,
        **_memberships(_cut(output, _MOST_GUESSES, rng), members, others, rng),
    }


class _Owned:
    """Rows, and whose they are."""

    def __init__(self, rows: Rows, owners: np.ndarray) -> None:
        self.rows, self.owners = rows, pd.factorize(owners)[0]

    def take(self, kept: np.ndarray) -> "_Owned":
        return _Owned((self.rows[0][kept], self.rows[1][kept]), self.owners[kept])

    def sample(self, size: int, rng: np.random.Generator) -> "_Owned":
        return self.take(rng.permutation(len(self.owners))[:size])

    def distances_to(self, output: Rows) -> np.ndarray:
        """Of each owner's nearest row."""
        return pd.Series(nearest_distances(self.rows, output)).groupby(self.owners).min().to_numpy()


def _memberships(
    output: Rows, members: _Owned, others: _Owned, rng: np.random.Generator
) -> dict[str, float]:
    size = len(output[0])
    n_guesses = members.sample(size, rng).owners.max() + 1
    of_copies, of_fresh = [], []
    for _ in range(min(_REFERENCE_GUESSES // size + 1, _MOST_DRAWS)):
        copies = members.sample(size, rng)
        of_copies.append(_precision(copies.rows, members, others, copies.owners.max() + 1))
        # Fresh rows are no part of the holdout that they are measured against.
        aside = (rng.permutation(others.owners.max() + 1) % 2 == 1)[others.owners]
        if aside.any():
            fresh = others.take(aside).sample(size, rng).rows
            of_fresh.append(_precision(fresh, members, others.take(~aside), n_guesses))
    return {
        "membership": _precision(output, members, others, n_guesses),
        "membership_of_copies": float(np.mean(of_copies)),
        "membership_of_fresh": float(np.mean(of_fresh)) if of_fresh else np.nan,
    }


def _precision(output: Rows, members: _Owned, others: _Owned, n_guesses: int) -> float:
    """Members' share of the nearest `n_guesses`, with the others weighted to be as many."""
    ours, theirs = members.distances_to(output), others.distances_to(output)
    ties = np.unique(np.r_[ours, theirs], return_inverse=True)[1]
    right = np.bincount(ties[: len(ours)], minlength=ties.max() + 1).cumsum()
    wrong = np.bincount(ties[len(ours) :], minlength=ties.max() + 1).cumsum()
    guesses = right + wrong * len(ours) / len(theirs)
    return float(np.interp(n_guesses, np.r_[0, guesses], np.r_[0, right]) / n_guesses)


def nearest_distances(queries: Rows, references: Rows) -> np.ndarray:
    """Each query's distance to its nearest reference. Numbers are taken as already scaled."""
    code_type = np.promote_types(_narrowest_type(queries[1]), _narrowest_type(references[1]))
    ours, theirs = _by_column(queries, code_type), _by_column(references, code_type)
    nearest = np.zeros(len(queries[0]), dtype=int)
    # Queries run along a block's lines, which stay long however few rows an output has.
    at_once = _BLOCK_PAIRS // min(len(nearest), _BLOCK_QUERIES)
    for start in range(0, len(nearest), _BLOCK_QUERIES):
        some = _span(ours, start, _BLOCK_QUERIES)
        best = np.full(some[0].shape[1], np.inf, dtype=np.float32)
        for first in range(0, len(references[0]), at_once):
            block = _distances(some, _span(theirs, first, at_once))
            least = block.min(axis=0)
            nearer = np.flatnonzero(least < best)
            nearest[start + nearer] = first + block[:, nearer].argmin(axis=0)
            best[nearer] = least[nearer]
    # The search runs in single precision, which would break ties by its rounding.
    gaps = np.abs(queries[0] - references[0][nearest]).sum(axis=1)
    return (gaps + 2.0 * (queries[1] != references[1][nearest]).sum(axis=1)).round(_DECIMALS)


def _narrowest_type(codes: np.ndarray) -> np.dtype:
    """Signed, since a level that was never seen is -1."""
    return np.min_scalar_type(min(int(codes.min(initial=0)), -1 - int(codes.max(initial=0))))


def _by_column(rows: Rows, code_type: np.dtype) -> Rows:
    return rows[0].T.astype(np.float32, order="C"), rows[1].T.astype(code_type, order="C")


def _span(by_column: Rows, first: int, count: int) -> Rows:
    return by_column[0][:, first : first + count], by_column[1][:, first : first + count]


def _distances(queries: Rows, references: Rows) -> np.ndarray:
    own_codes, other_codes = queries[1], references[1]
    shape = other_codes.shape[1], own_codes.shape[1]
    mismatches = np.zeros(shape, dtype=np.min_scalar_type(len(own_codes)))
    for own, others in zip(own_codes, other_codes, strict=True):
        mismatches += (others[:, None] != own).view(np.uint8)
    total = mismatches * np.float32(2)
    gap = np.empty_like(total)
    for own, others in zip(queries[0], references[0], strict=True):
        total += np.abs(np.subtract(others[:, None], own, out=gap), out=gap)
    return total


def _checked(*tables: Rows) -> list[Rows]:
    arrays = [(np.asarray(numbers, dtype=float), np.asarray(codes)) for numbers, codes in tables]
    for name, (numbers, codes) in zip(("output", "training", "holdout"), arrays, strict=True):
        if numbers.ndim != 2 or codes.ndim != 2 or len(numbers) != len(codes) or not len(codes):
            raise TabdistillError(f"The {name} rows must be two 2-D arrays of one length, from 1.")
        if not np.isfinite(numbers).all():
            raise TabdistillError(f"The {name} rows hold gaps or infinities. Encode them first.")
    widths = {(numbers.shape[1], codes.shape[1]) for numbers, codes in arrays}
    if len(widths) > 1 or widths == {(0, 0)}:
        raise TabdistillError("The output, training and holdout rows need the same columns.")
    return arrays


def _range_scaled(output: Rows, train: Rows, holdout: Rows) -> list[Rows]:
    """The range is that of training and holdout rows together, so that it favours neither."""
    low = np.minimum(train[0].min(axis=0), holdout[0].min(axis=0))
    high = np.maximum(train[0].max(axis=0), holdout[0].max(axis=0))
    spread = np.where(high > low, high - low, 1.0)
    return [((numbers - low) / spread, codes) for numbers, codes in (output, train, holdout)]


def _cut(rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    if len(rows[0]) <= size:
        return rows
    kept = rng.choice(len(rows[0]), size, replace=False)
    return rows[0][kept], rows[1][kept]


def _fingerprints(rows: Rows) -> np.ndarray:
    values = np.column_stack(rows) + 0.0  # adding zero clears -0.0
    return pd.util.hash_pandas_object(pd.DataFrame(values), index=False).to_numpy()
