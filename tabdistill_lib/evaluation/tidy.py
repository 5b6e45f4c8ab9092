"""Gather repeated evaluations into tidy rows with intervals."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.evaluation.losses import relative_loss
from tabdistill_lib.evaluation.scoring import Evaluation
from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.metrics.intervals import Estimate, estimates, share_interval
from tabdistill_lib.metrics.prediction import (
    calibration_curve,
    calibration_error,
    class_recalls,
    prediction_scores,
)

_COLUMNS = [
    *("method", "ratio", "rows", "learner", "metric", "label", "value", "low", "high"),
    *("full", "random", "loss", "loss_low", "loss_high", "lead_low", "lead_high"),
    *("validation", "validation_loss", "distil_seconds", "train_seconds", "real_rows"),
    *("dcr", "exact_copies", "membership", "membership_of_copies", "membership_of_fresh"),
    "note",
]
_Key = tuple[str, float, str]  # method, ratio, learner


@dataclass(frozen=True)
class Entry:
    """One training table, as the log names it."""

    method: str
    ratio: float
    rows: int
    real_rows: bool
    distil_seconds: float = 0.0
    note: str = ""


@dataclass(frozen=True)
class _Run:
    """What is kept of one evaluation."""

    entry: Entry
    train_seconds: float
    test: dict[str, Estimate]
    validation: dict[str, float]
    extras: dict[tuple[str, int | None], float]  # by metric and class code
    curve: pd.DataFrame | None


class ScoreLog:
    """Evaluations on one split. It needs the methods "full", at ratio 1, and "random"."""

    def __init__(self, split: Split) -> None:
        self._split = split
        self._runs: dict[_Key, list[_Run]] = defaultdict(list)
        self._privacy: dict[tuple[str, float], dict[str, float]] = {}

    def add(self, entry: Entry, learner: str, scored: Evaluation) -> None:
        truth, predicted, split = scored.truth, scored.predicted, self._split
        weights = split.test_weights
        extras: dict[tuple[str, int | None], float] = {}
        curve = None
        if predicted.ndim == 2:
            self._class_sizes = np.bincount(truth)
            recalls = class_recalls(truth, predicted, weights)
            extras = {("recall", int(c)): recalls[c] for c in np.flatnonzero(self._class_sizes)}
            extras["calibration_error", None] = calibration_error(truth, predicted, weights)
            rate = prediction_scores(truth, predicted, weights, ["predicted_rate"])[
                "predicted_rate"
            ]
            extras["predicted_rate", None] = rate
            points = np.column_stack(calibration_curve(truth, predicted, weights))
            curve = pd.DataFrame(points, columns=["confidence", "share_right", "test_rows"])
        test = estimates(truth, predicted, split.groups and split.groups[2], weights)
        validation = prediction_scores(
            scored.validation_truth, scored.validation_predicted, split.validation_weights, test
        )
        run = _Run(entry, scored.train_seconds, test, validation, extras, curve)
        self._runs[entry.method, entry.ratio, learner].append(run)

    def add_privacy(self, method: str, ratio: float, measures: dict[str, float]) -> None:
        self._privacy[method, ratio] = measures

    def scores(self) -> pd.DataFrame:
        """A row for each method, ratio, learner and metric, and for each class's recall."""
        lines = []
        for (method, ratio, learner), runs in self._runs.items():
            full = self._runs["full", 1.0, learner]
            random = full if method == "full" else self._runs["random", ratio, learner]
            shared = {
                "method": method,
                "ratio": ratio,
                "rows": runs[0].entry.rows,
                "learner": learner,
                "distil_seconds": np.mean([run.entry.distil_seconds for run in runs]),
                "train_seconds": np.mean([run.train_seconds for run in runs]),
                "real_rows": runs[0].entry.real_rows,
                "note": " ".join(dict.fromkeys(run.entry.note for run in runs if run.entry.note)),
                **self._privacy.get((method, ratio), {}),
            }
            keys = [
                (method, ratio),
                ("full", 1.0),
                ("full" if method == "full" else "random", ratio),
            ]
            for name in runs[0].test:
                found = [self._estimate((*key, learner), name) for key in keys]
                lines.append(shared | _score_line(name, found, runs, full, random))
            lines += [shared | line for line in self._extra_lines(runs, full, random)]
        return pd.DataFrame(lines, columns=_COLUMNS)

    def calibration(self) -> pd.DataFrame:
        """The first repeat's calibration curves. Empty for regression."""
        curves = [
            runs[0].curve.assign(method=method, ratio=ratio, learner=learner)
            for (method, ratio, learner), runs in self._runs.items()
            if runs[0].curve is not None
        ]
        return pd.concat(curves, ignore_index=True) if curves else pd.DataFrame()

    def _estimate(self, key: _Key, metric: str) -> Estimate:
        """A table that was made once borrows the variance of the largest that was repeated.

        The variance from seed to seed is taken to fall in proportion to the rows.
        """
        runs = self._runs[key]
        own = Estimate.of_repeats([run.test[metric] for run in runs])
        repeated = [r for k, r in self._runs.items() if k[::2] == key[::2] and len(r) > 1]
        if len(runs) > 1 or not repeated:
            return own
        lender = max(repeated, key=lambda each: each[0].entry.rows)
        variance = np.var([run.test[metric].value for run in lender], ddof=1)
        variance *= lender[0].entry.rows / runs[0].entry.rows
        return replace(own, repeat_variance=float(variance), repeat_freedom=len(lender) - 1)

    def _extra_lines(self, *each_runs: list[_Run]) -> Iterator[dict[str, Any]]:
        labels = [*map(str, self._split.train.target.classes), "(not among the training rows)"]
        for metric, code in each_runs[0][0].extras:
            value, full, random = (
                float(np.mean([run.extras[metric, code] for run in runs])) for runs in each_runs
            )
            line: dict[str, Any] = {"metric": metric, "value": value, "full": full}
            if code is not None:
                line["low"], line["high"] = share_interval(value, self._class_sizes[code])
                line["label"] = labels[code]
            yield line | {"random": random}


def _score_line(metric: str, found: list[Estimate], *each_runs: list[_Run]) -> dict[str, Any]:
    ours, full, random = found
    validation, full_validation = (
        float(np.mean([run.validation[metric] for run in runs])) for runs in each_runs[:2]
    )
    floor = {"r2": -np.inf, "pearson": -1}.get(metric, 0)
    low, high = np.clip(ours.interval(), floor, np.inf if metric in ("mse", "log_loss") else 1)
    gaps = (ours - full).interval()
    loss_low, loss_high = sorted(relative_loss(metric, full.value + g, full.value) for g in gaps)
    is_baseline = each_runs[0] is each_runs[2]
    lead_low, lead_high = (np.nan, np.nan) if is_baseline else (ours - random).interval()
    return {
        "metric": metric,
        "value": ours.value,
        "low": low,
        "high": high,
        "full": full.value,
        "random": random.value,
        "loss": relative_loss(metric, ours.value, full.value),
        "loss_low": loss_low,
        "loss_high": loss_high,
        "lead_low": lead_low,
        "lead_high": lead_high,
        "validation": validation,
        "validation_loss": relative_loss(metric, validation, full_validation),
    }
