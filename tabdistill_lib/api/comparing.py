"""Answer "what do I lose?" for methods by ratios by learners."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import pandas as pd

from tabdistill_lib.api.comparison import Comparison
from tabdistill_lib.api.loading import as_test, for_scoring
from tabdistill_lib.api.summary import task_line
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.evaluation.exposure import exposure_by_halves
from tabdistill_lib.evaluation.losses import deciding_metrics
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import Split, make_split
from tabdistill_lib.evaluation.tidy import Entry, ScoreLog
from tabdistill_lib.evaluation.trial import Trial, seconds_of, trial_size
from tabdistill_lib.learners.catalog import GridSize, Learner, as_learners
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.registry import DEFAULT_METHOD, Method, describe, make_method
from tabdistill_lib.methods.result import Result
from tabdistill_lib.progress import progress
from tabdistill_lib.report.setting import Call, Setting
from tabdistill_lib.tables.budget import check_size
from tabdistill_lib.tables.frames import names_a_column
from tabdistill_lib.tables.kinds import KindOverrides
from tabdistill_lib.tables.labelled import Columns

_USUAL_REPEATS = 3
_SELDOM_VARIES_FROM = 500  # rows. Such tables also cost the most to repeat

Methods = Method | Iterable[Method] | Mapping[str, Method]


def compare(
    table: Any,
    target: Any,
    *,
    methods: Methods = (DEFAULT_METHOD,),
    ratios: float | Iterable[float] = (0.01, 0.05, 0.25),
    learners: Any = ("xgboost", "random-forest", "linear"),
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
    repeats: int | None = None,
    grid: GridSize = "compact",
    privacy: bool = True,
) -> Comparison:
    """Score methods by ratios by learners, always beside the full table and a random sample.

    - `methods`: names, `module:Class`, or estimators. A mapping gives them your own names.
    - `ratios`: shares of the training rows.
    - `learners`: names, or your own scikit-learn estimators, which get the encoded columns.
    - `test`: your own test rows. Otherwise a fifth is held out: by whole values of the `group`
      column, the latest by the `time` column, by person where people have several rows, or else at
      random. Validation rows are held out likewise.
    - `weights`: as for `distill`. Learners are fitted with them, at the scale that does best.
    - `read`, `scheduler`: as for `distill`. A random pool stands in for a very large file.
    - `repeats`: how often each table is distilled, with seeds from `seed` up. Left out, it is
      3 for the smallest size and any under 500 rows, and 1 for the others, whose intervals borrow
      the smaller tables' spread. The first repeat chooses each learner's settings.
    - `grid`: "compact", "paper" for the Comparison paper's whole grids, or "none" for one fit.
    - `privacy`: whether to measure how near each output lies to its source.
    """
    distillers, models, shares = _distillers(methods), as_learners(learners), _ratios(ratios)
    if repeats is not None and (not isinstance(repeats, int) or repeats < 1):
        raise TabdistillError(f"The repeats must be a whole number from 1; got {repeats!r}.")
    for distiller in distillers.values():
        make_method(distiller, seed=seed, **({} if weights is None else {"weights": weights}))
    how: dict[str, Any] = {
        "test": as_test(test, read),
        "group": group,
        "time": time,
        "task": task,
        "kinds": kinds,
        "drop": drop,
    }
    loaded = for_scoring(table, target, weights, seed, read, scheduler)
    split = make_split(loaded.table, loaded.target, weights=weights, seed=seed, **how)
    train, log = split.train, ScoreLog(split)
    for model in models:
        model.build(train.target.task, model.settings(grid)[0], seed)
    repeated = [shares[0], *(r for r in shares if trial_size(train, r) < _SELDOM_VARIES_FROM)]
    turns = {ratio: repeats or (_USUAL_REPEATS if ratio in repeated else 1) for ratio in shares}
    _run(log, split, distillers, models, turns, grid, seed)
    if privacy:
        _log_privacy(log, split, distillers, shares, seed)
    setting = Setting(
        task=task_line(split.whole),
        split=split.description,
        repeats=turns,
        deciding_metrics=deciding_metrics(train),
        unused=train.unused,
        remarks=loaded.notes,
        by_group=split.groups is not None,
        calls={
            name: _call(
                split, target, each, task=task, kinds=kinds, drop=drop, weights=weights, seed=seed
            )
            for name, each in distillers.items()
        },
    )
    comparison = Comparison.build(log.scores(), log.calibration(), setting)
    comparison.attrs = train.rows.attrs
    return comparison


def _run(
    log: ScoreLog,
    split: Split,
    distillers: dict[str, Distiller],
    models: list[Learner],
    repeats: dict[float, int],
    grid: GridSize,
    seed: int,
) -> None:
    chosen: dict[tuple[str, float, str], dict[str, Any]] = {}

    def score(entry: Entry, small: Result[pd.DataFrame], run_seed: int) -> None:
        for model in models:
            key = entry.method, entry.ratio, model.name
            how: dict[str, Any] = {"weights": small.weights, "grid": grid, "only": chosen.get(key)}
            scored = evaluate(small.rows, split, model, seed=run_seed, **how)
            chosen[key] = scored.settings
            log.add(entry, model.name, scored)
        bar.update()

    with progress(None, "compare", total=1 + len(distillers) * sum(repeats.values())) as bar:
        score(Entry("full", 1.0, len(split.train), real_rows=True), Result(split.train.rows), seed)
        for name, distiller in distillers.items():
            trial = Trial.of(distiller, split.train, seed)
            for turn in range(max(repeats.values())):
                trial = trial.again(seed + turn) if turn else trial
                for ratio in (ratio for ratio, count in repeats.items() if turn < count):
                    small = trial.at_ratio(ratio)
                    facts = distiller.real_rows, seconds_of(small), " ".join(small.notes)
                    score(Entry(name, ratio, len(small.rows), *facts), small, seed + turn)


def _log_privacy(
    log: ScoreLog, split: Split, distillers: dict[str, Distiller], ratios: list[float], seed: int
) -> None:
    """Real rows give themselves away however they were chosen, so `random`'s figures serve all."""
    of_copies = exposure_by_halves(distillers["random"], split, ratios, seed)
    for name, method in distillers.items():
        measured = (
            of_copies if method.real_rows else exposure_by_halves(method, split, ratios, seed)
        )
        for ratio, measures in zip(ratios, measured, strict=True):
            log.add_privacy(name, ratio, measures)


def _call(split: Split, target: Any, method: Distiller, **given: Any) -> Call:
    """The call of `distill` that applies this method to the user's table."""
    name, options = describe(method)
    options = {"method": name} | options | {key: value for key, value in given.items() if value}
    labels = repr(split.whole.target.name) if names_a_column(target) else "labels"
    listed = "".join(f"{key}={value!r}, " for key, value in options.items())
    return f"distill(table, {labels}, {listed}n_rows=", ")"


def _distillers(methods: Methods) -> dict[str, Distiller]:
    listed: Any = (
        methods if isinstance(methods, Iterable) and not isinstance(methods, str) else [methods]
    )
    labelled = listed.items() if isinstance(listed, Mapping) else [(None, m) for m in listed]
    named = {"random": make_method("random")}
    for label, method in labelled:
        if label is None and method in ("random", "full"):
            continue
        distiller = make_method(method)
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
