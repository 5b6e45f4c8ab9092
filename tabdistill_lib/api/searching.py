"""Find the smallest table that loses no more than the user allows."""

import sys
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.api.loading import as_test, for_scoring
from tabdistill_lib.api.summary import summarise
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.evaluation.losses import deciding_metrics, relative_loss, worst_loss
from tabdistill_lib.evaluation.scoring import Evaluation, evaluate
from tabdistill_lib.evaluation.splits import Split, make_split
from tabdistill_lib.evaluation.trial import Trial, trial_size
from tabdistill_lib.learners.catalog import Learner, as_learner
from tabdistill_lib.learners.predicting import LearnerError
from tabdistill_lib.methods.registry import DEFAULT_METHOD, Method, make_method
from tabdistill_lib.methods.result import Result
from tabdistill_lib.metrics.intervals import estimates
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.kinds import KindOverrides
from tabdistill_lib.tables.labelled import Columns

RATIOS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75)
_FEWEST_ROWS = 10


def smallest(
    table: Any,
    target: Any,
    *,
    max_loss: float = 0.01,
    method: Method = DEFAULT_METHOD,
    learner: Any = None,
    metric: str | None = None,
    test: Any = None,
    group: Hashable | None = None,
    time: Hashable | None = None,
    task: str | None = None,
    seed: int = 0,
    kinds: KindOverrides | None = None,
    drop: Columns = None,
    weights: Hashable = None,
    read: Mapping[str, Any] | None = None,
    scheduler: str | None = None,
    verbose: bool = True,
    **options: Any,
) -> Any:
    """The smallest table on which `learner` loses at most `max_loss` of its full-table score.

    The rows are split as in `compare`. Sizes are tried from small to large on the validation
    rows. One that passes must be confirmed on the test rows, or the search goes on. The result is
    the very table that was confirmed or, with `time`, as many rows from the whole period.

    The loss is relative: 0.01 allows an accuracy of 0.891 where the full table gives 0.9. It is
    the worse of accuracy and AUROC (with a rare class, of AUROC and average precision), or R²,
    unless `metric` names another. The learner is XGBoost unless one is given, for which the rows
    are then chosen too.
    """
    check_max_loss(max_loss)
    distiller = make_method(
        method, seed=seed, **options, **({} if weights is None else {"weights": weights})
    )
    if learner is not None and distiller.own_options().get("learner", "none") is None:
        distiller.set_params(learner=learner)
    learner = as_learner("xgboost" if learner is None else learner)
    how: dict[str, Any] = {
        "test": as_test(test, read),
        "group": group,
        "time": time,
        "task": task,
        "drop": drop,
    }
    loaded = for_scoring(table, target, distiller.weights, seed, read, scheduler)
    split = make_split(
        loaded.table, loaded.target, kinds=kinds, weights=distiller.weights, seed=seed, **how
    )
    search = _Search(split, learner, deciding_metrics(split.train, metric), seed)
    trial = Trial.of(distiller, split.train, seed)
    found, refused = search.run(trial, max_loss)
    small = found.small
    if time is not None:
        # The confirmed rows end where the validation rows begin, and the newest matter most.
        trial = Trial.of(distiller, split.whole, seed)
        small = trial.at_size(len(small.rows))
    if not verbose:
        loaded.warn()
        return trial.method.as_table(small, warn=True)
    lines = [
        *loaded.notes,
        summarise(split.whole, small, trial.method),
        f"Split: {split.description}",
        *search.report(found, refused, max_loss),
    ]
    if time is not None:
        which = "latest" if test is None else "test"
        lines.append(
            f"That size was confirmed on the {which} rows. These rows are from the whole period."
        )
    print("\n".join(lines), file=sys.stderr)
    return trial.method.as_table(small)


@dataclass(frozen=True)
class _Attempt:
    small: Result[pd.DataFrame]
    scores: dict[str, float]
    loss: float  # on validation rows
    cautious_loss: float  # with one standard error added
    test_loss: float


class _Search:
    def __init__(self, split: Split, learner: Learner, metrics: tuple[str, ...], seed: int) -> None:
        self._split, self._learner, self._metrics, self._seed = split, learner, metrics, seed
        self._full = self._score(Result(split.train.rows))
        if np.isnan(self._validation_loss(self._full)[0]):
            raise TabdistillError(
                f"With every row, {learner.name} scores zero or less in {metrics[0]}, so a loss "
                f"relative to it has no meaning. That is on {split.description}."
            )

    def run(self, trial: Trial, max_loss: float) -> tuple[_Attempt, list[_Attempt]]:
        """The first table to be confirmed, and those before it that were not."""
        tried: list[_Attempt] = []
        refused: list[_Attempt] = []
        for attempt in self._candidates(trial, max_loss, tried):
            if attempt.test_loss <= max_loss:
                return attempt, refused
            refused.append(attempt)
        allowed, most = f"{100 * max_loss:g}%", len(tried[-1].small.rows)
        if refused:
            best = min(refused, key=lambda attempt: attempt.test_loss)
            raise TabdistillError(
                f"No table is confirmed within a loss of {allowed}: at best, "
                f"{len(best.small.rows):,} rows lost {best.loss:.2%} in the search, but "
                f"{best.test_loss:.2%} on the test rows. Keep the full table, or allow more loss."
            )
        best = min(tried, key=lambda attempt: attempt.loss)
        raise TabdistillError(
            f"No table of up to {most:,} rows stays within a loss of {allowed}: the best, "
            f"{len(best.small.rows):,} rows, lost {best.loss:.2%}. Keep the full table, or allow "
            "more loss."
        )

    def report(self, found: _Attempt, refused: list[_Attempt], max_loss: float) -> list[str]:
        split, sample = self._split, Trial.of(make_method("random"), self._split.train, self._seed)
        random = self._score(sample.at_size(len(found.small.rows))).scores
        which = "rows that the search never saw"
        if refused:
            sizes = ", ".join(f"{len(attempt.small.rows):,}" for attempt in refused)
            which = f"test rows, where tables of {sizes} rows had failed, so it may be a little low"
        return [
            f"Loss: {found.test_loss:.2%} ({100 * max_loss:g}% allowed) for {self._learner.name}, "
            f"confirmed on {len(split.test):,} {which}",
            *(
                f"  {each}: {found.scores[each]:.4f}; all {len(split.train):,} training rows "
                f"{self._full.scores[each]:.4f}; as many random rows {random[each]:.4f}"
                for each in self._metrics
            ),
        ]

    def _candidates(
        self, trial: Trial, max_loss: float, tried: list[_Attempt]
    ) -> Iterator[_Attempt]:
        """The tables that pass on validation rows. Every attempt joins `tried`."""
        sizes = sorted({max(_FEWEST_ROWS, trial_size(trial.table, ratio)) for ratio in RATIOS})
        for size in progress(sizes, "sizes"):
            small = trial.at_size(size)
            try:
                scored = self._score(small)
            except LearnerError:
                if size == sizes[-1]:
                    raise
                continue
            losses = self._validation_loss(scored)
            test_loss = worst_loss(self._metrics, scored.scores, self._full.scores)
            tried.append(_Attempt(small, scored.scores, *losses, test_loss))
            # Without the margin, the first size to pass would mostly pass by luck.
            if tried[-1].cautious_loss <= max_loss:
                yield tried[-1]
        narrow = [each for each in tried if each.loss <= max_loss < each.cautious_loss]
        yield from sorted(narrow, key=lambda attempt: attempt.loss)

    def _score(self, small: Result[pd.DataFrame]) -> Evaluation:
        how: dict[str, Any] = {
            "weights": small.weights,
            "seed": self._seed,
            "more_metrics": self._metrics,
        }
        return evaluate(small.rows, self._split, self._learner, **how)

    def _validation_loss(self, small: Evaluation) -> tuple[float, float]:
        """The worst relative loss on validation rows, without and with one standard error added."""
        split = self._split
        groups = None if split.groups is None else pd.factorize(split.groups[1])[0]
        ours, theirs = (
            estimates(
                each.validation_truth, each.validation_predicted, groups, split.validation_weights
            )
            for each in (small, self._full)
        )
        losses, cautious = [], []
        for metric in self._metrics:
            baseline, gap = theirs[metric].value, ours[metric] - theirs[metric]
            losses.append(relative_loss(metric, ours[metric].value, baseline))
            cautious.append(losses[-1] + gap.standard_error / (baseline or 1))
        return float(np.fmax.reduce(losses)), float(np.fmax.reduce(cautious))


def check_max_loss(max_loss: object) -> None:
    if not (isinstance(max_loss, Real) and 0 <= float(max_loss) < 1):
        raise TabdistillError(
            f"The loss allowed must be in [0, 1), such as 0.01 for 1%; got {max_loss!r}."
        )
