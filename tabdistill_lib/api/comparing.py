"""Answer "what do I lose?" for methods by ratios by learners."""

from collections.abc import Hashable, Iterable, Mapping
from time import perf_counter
from typing import Any

import pandas as pd
from sklearn.base import clone

from tabdistill_lib.api.comparison import Comparison
from tabdistill_lib.api.summary import task_line
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.evaluation.exposure import exposure
from tabdistill_lib.evaluation.learners import GridSize, as_learners
from tabdistill_lib.evaluation.losses import deciding_metrics
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.evaluation.tidy import Trial, TrialLog
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.registry import DEFAULT_METHOD, make_method
from tabdistill_lib.progress import progress
from tabdistill_lib.report.page import Setting
from tabdistill_lib.tables.budget import check_size, row_budget
from tabdistill_lib.tables.kinds import KindOverrides
from tabdistill_lib.tables.labelled import LabelledTable

Methods = str | Iterable[str | Distiller] | Mapping[str, Distiller]


def compare(
    table: Any,
    target: Any,
    *,
    methods: Methods = (DEFAULT_METHOD,),
    ratios: float | Iterable[float] = (0.01, 0.05, 0.25),
    learners: Any = ("xgboost", "random-forest", "linear"),
    test: pd.DataFrame | None = None,
    group: Hashable | None = None,
    time: Hashable | None = None,
    task: str | None = None,
    seed: int = 0,
    kinds: KindOverrides | None = None,
    repeats: int = 3,
    grid: GridSize = "compact",
    privacy: bool = True,
) -> Comparison:
    """Score methods by ratios by learners, always beside the full table and a random sample.

    - `methods`: names, or estimators from `make_method`. A mapping gives them your own names.
    - `ratios`: shares of the training rows.
    - `learners`: names, or your own scikit-learn estimators, which get the encoded columns.
    - `test`: your own test rows. Otherwise a fifth is held out: at random, by whole values of the
      `group` column, or the latest by the `time` column. Validation rows are held out likewise.
    - `repeats`: how often each table is distilled, with seeds from `seed` up.
    - `grid`: "compact", "paper" for paper A's whole grids, or "none" for one plain fit.
    - `privacy`: whether to measure how near each output lies to its source, at one more fit.
    """
    distillers, models, shares = _distillers(methods), as_learners(learners), _ratios(ratios)
    if not isinstance(repeats, int) or repeats < 1:
        raise TabdistillError(f"The repeats must be a whole number from 1; got {repeats!r}.")
    clone(distillers["random"]).set_params(seed=seed).check()
    split = make_split(
        table, target, test=test, group=group, time=time, task=task, kinds=kinds, seed=seed
    )
    train, log = split.train, TrialLog(split)
    for model in models:
        model.build(train.target.task, model.settings(grid)[0], seed)
    with progress(None, "compare", total=1 + len(distillers) * repeats * len(shares)) as bar:

        def score(trial: Trial, rows: pd.DataFrame, run_seed: int) -> None:
            for model in models:
                log.add(trial, model.name, evaluate(rows, split, model, grid=grid, seed=run_seed))
            bar.update()

        score(Trial("full", 1.0, len(train), real_rows=True), train.rows, seed)
        for name, distiller in distillers.items():
            for run_seed in range(seed, seed + repeats):
                for trial, rows in _distil(name, distiller, train, shares, run_seed):
                    score(trial, rows, run_seed)
            if privacy:

                def from_half(
                    half: LabelledTable, one: Distiller = distiller
                ) -> list[pd.DataFrame]:
                    return [rows for _, rows in _distil("", one, half, shares, seed)]

                for ratio, measures in zip(shares, exposure(train, from_half, seed), strict=True):
                    log.add_privacy(name, ratio, measures)
    setting = Setting(
        task=task_line(split.whole),
        split=split.description,
        repeats=repeats,
        deciding_metrics=deciding_metrics(train.target.task),
        unused=[f"{name} ({reason})" for name, reason in train.encoder.unused],
    )
    return Comparison.build(log.scores(), log.calibration(), setting)


def _distil(
    name: str, distiller: Distiller, train: LabelledTable, ratios: list[float], seed: int
) -> Iterable[tuple[Trial, pd.DataFrame]]:
    """One fit serves every ratio, and its time counts in each."""
    started = perf_counter()
    fitted = clone(distiller).set_params(seed=seed).fit_labelled(train)
    fit_seconds = perf_counter() - started
    for ratio in ratios:
        started = perf_counter()
        rows = fitted.sample(row_budget(len(train), len(train), ratio, None))
        seconds = fit_seconds + perf_counter() - started
        yield (
            Trial(name, ratio, len(rows), fitted.real_rows, seconds, " ".join(fitted.notes_)),
            rows,
        )


def _distillers(methods: Methods) -> dict[str, Distiller]:
    if isinstance(methods, str | Distiller):
        methods = [methods]
    labelled = methods.items() if isinstance(methods, Mapping) else [(None, m) for m in methods]
    named = {"random": make_method("random")}
    for label, method in labelled:
        if label is None and method in ("random", "full"):
            continue
        distiller = method if isinstance(method, Distiller) else make_method(method)
        distiller.check()
        name = distiller.traits.name if label is None else str(label)
        if name in (*named, "full"):
            raise TabdistillError(f"Two methods are named {name!r}. Name them in a mapping.")
        named[name] = distiller
    return named


def _ratios(ratios: float | Iterable[float]) -> list[float]:
    shares = list(ratios) if isinstance(ratios, Iterable) else [ratios]
    if not shares:
        raise TabdistillError("Give at least one ratio.")
    for ratio in shares:
        check_size(ratio, None)
    return sorted(set(map(float, shares)))
