"""Where our run differs from the papers' own, and which verdicts each difference could move."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd

from tabdistill_lib.datasets.entries import entries
from tabdistill_lib.methods.registry import make_method
from tabdistill_lib.papers.analysis.lineups import (
    COMPARISON,
    CONDENSATION,
    DIFFUSION,
    GENERATORS,
    MATCHING,
    NEURAL,
    PAPER_A,
)
from tabdistill_lib.papers.analysis.paper_b import PARTS
from tabdistill_lib.papers.chapters.notes import as_html
from tabdistill_lib.papers.chapters.wording import as_code
from tabdistill_lib.papers.claims.scorecard import CLAIMS
from tabdistill_lib.papers.claims.verdicts import Claim
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import Parts, pick


@dataclass(frozen=True)
class Departure:
    paper: str
    topic: str
    theirs: str
    ours: str | Callable[[Record], str]
    claims: Sequence[str]  # by name


def topics_of(claim: Claim) -> list[str]:
    return [each.topic for each in DEPARTURES if claim.name in each.claims]


@dataclass(frozen=True)
class DepartureTable:
    record: Record
    paper: str

    def _repr_html_(self) -> str:
        claims = {claim.name: claim for claim in CLAIMS[self.paper]}
        lines = []
        for each in (each for each in DEPARTURES if each.paper == self.paper):
            ours = each.ours if isinstance(each.ours, str) else each.ours(self.record)
            links = "".join(
                f'<li><a href="{claims[name].chapter}.html#evidence-{escape(name)}">'
                f"{as_html(claims[name].text)}</a></li>"
                for name in each.claims
            )
            moved = f"<details><summary>Show {len(each.claims)}</summary><ul>{links}</ul></details>"
            cells = [
                *map(as_html, (each.topic[0].upper() + each.topic[1:], each.theirs, ours)),
                moved,
            ]
            lines.append("".join(f"<td>{cell}</td>" for cell in cells))
        headings = ("Topic", "What the paper did", "What we did", "Verdicts that it could move")
        head = "".join(f"<th>{heading}</th>" for heading in headings)
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f'<div class="departures"><table><tr>{head}</tr>{body}</table></div>'


def updates_of(record: Record, method: str, task: str) -> pd.Series:
    """About how many batches one of SDV's networks trained on, for each dataset of the task."""
    cells = pick(record.cells, part="a", method=method, kind="table").drop_duplicates("dataset")
    cells = cells.merge(pick(record.datasets, part="a", task=task)[["dataset", "train_rows"]])
    made = [make_method(method, **json.loads(each)).get_params() for each in cells["options"]]
    return pd.Series(
        [
            each["steps"] or each["epochs"] * max(1, n_rows // each["batch_size"])
            for each, n_rows in zip(made, cells["train_rows"], strict=True)
        ],
        dtype=int,
    )


def _span(values: pd.Series) -> str:
    if values.empty:
        return "no"
    low, high = int(values.min()), int(values.max())
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


def _datasets(parts: Parts) -> Callable[[Record], str]:
    def told(record: Record) -> str:
        facts = pick(record.datasets, part=parts).drop_duplicates("dataset")
        wanted = {n for p in load_profile("paper").parts if p.name in parts for n in p.datasets}
        listed = entries().keys() & set(facts["dataset"])  # without the user's own files
        absent = wanted - {entries()[name].part_of or name for name in listed}
        copies = facts["dataset"][facts["title"].str.contains("partial")]
        cut = facts[(facts["train_cap"] > 0) & (facts["train_rows"] >= facts["train_cap"])]
        sentences = [f"Our study covers {len(facts)} datasets."]
        sentences += [f"We lack {as_code(sorted(absent))}."] * bool(absent)
        sentences += [f"We have only a part of {as_code(copies)}."] * (not copies.empty)
        sentences += [
            f"We cut {len(own)} to {cap:,} training rows." for cap, own in cut.groupby("train_cap")
        ]
        return " ".join(sentences)

    return told


def _updates(record: Record) -> str:
    classes, numbers = (
        _span(updates_of(record, NEURAL[0], t)) for t in ("classification", "regression")
    )
    return (
        f"Both networks got {classes} updates in classification, and {numbers} in regression. "
        "In the five repeats they got fewer."
    )


def _setting(record: Record, methods: list[str], name: str) -> str:
    """The range of one number in these methods' plans."""
    cells = pick(record.cells, part=PARTS, method=methods, kind="table")
    pairs = cells[["method", "options"]].drop_duplicates().to_numpy()
    made = [make_method(method, **json.loads(options)) for method, options in pairs]
    # Out of the latent space's wrapper.
    bare: list[Any] = [getattr(each, "method", each) for each in made]
    return _span(pd.Series([getattr(each._plan(each.presets), name) for each in bare]))


def _matching(record: Record) -> str:
    plain = _setting(record, ["distribution-matching", "attention-matching"], "iterations")
    gradient = _setting(record, ["gradient-matching"], "iterations")
    return f"We ran {plain} iterations, and {gradient} for `gradient-matching`, from two starts."


def _generators(record: Record) -> str:
    return (
        f"Ours are {_setting(record, DIFFUSION, 'width')} units wide. They are conditioned on the "
        "class, and narrow ones also train for fewer steps."
    )


def _seeds(record: Record, parts: Parts, methods: list[str]) -> str:
    made = pick(record.cells, part=parts, kind="table", status="done", method=methods)
    return _span(made.groupby(["dataset", "method"])["seed"].nunique())


def _repeats_a(record: Record) -> str:
    return f"Seeds for each dataset: {_seeds(record, 'a-repeats', PAPER_A)}."


def _repeats_b(record: Record) -> str:
    return (
        f"Seeds for each dataset: {_seeds(record, PARTS, MATCHING)} for matching, and "
        f"{_seeds(record, PARTS, GENERATORS)} for the generators."
    )


_A_GENERATORS = ("coresets-neural", "k-means-worst", "half-generators", "tvae-ctgan", "halving")
_A_REGRESSION = ("regression-coresets", "regression-gaussian", "regression-tvae")
_A_CODE = ("code-coresets-k-means", "code-k-means-worst", "code-coresets-generators")
_A_GEOMETRY = ("geometry-best", "geometry-alike", "collapse")
_A_TIMES = ("trade-others", "k-center-linear", "fraud-seconds")
_B_LEADS = ("random", "random-size", "k-center", "tiny-random", "tiny-random-size")
_B_TIMES = ("synthesis", "synthesis-diffusion", "deployment")

DEPARTURES = [
    Departure(COMPARISON, "datasets and their sizes",
              "It used 26 whole datasets. Our copy lacks its list, so we go by its code.",
              _datasets(("a",)),
              ("loss-at-half", "loss-at-twentieth", "halving", "tails-loss", "variance")),
    Departure(COMPARISON, "leaks and faults in the data",
              "Its code keeps columns that give the target away.",
              "We dropped those. We kept the 418 rows of `titanic` whose labels are not real "
              "outcomes.", ("loss-at-half", "loss-at-twentieth", "tails-spread")),
    Departure(COMPARISON, "choosing a learner's settings",
              "Its code reports the best score on the test rows.",
              "We choose on validation rows, which are a fifth of the training rows. A card says "
              "so where the paper's way gives another verdict.",
              ("loss-at-half", "loss-at-twentieth", "svm-trails")),
    Departure(COMPARISON, "labels and scaling",
              "Its code labels `k-means` and `gmm` rows by rules that its text does not give, and "
              "does not scale columns.",
              "We follow the text, and also run the code's rules.",
              ("coresets-k-means", "k-means-worst", "coresets-gaussian", "leverage-overall")),
    Departure(COMPARISON, "encoding categories", "Its code numbers the levels of a category.",
              "We do so for tailness. Everywhere else, each level gets a column.",
              (*_A_CODE, *_A_GEOMETRY)),
    Departure(COMPARISON, "training the networks",
              "It trained for 200 or 300 epochs, which is over 11,000 updates on 30,000 rows.",
              _updates, (*_A_GENERATORS, *_A_REGRESSION, "repeats")),
    Departure(COMPARISON, "the limit for a collapse", "Our copy of the paper lacks it.",
              "We take twice the distance of a random half.", ("collapse",)),
    Departure(COMPARISON, "timing", "It timed its own code, with a plain loop for `k-center`.",
              "We time ours, which skips most of that loop's work. For the two claims about the "
              "loop itself, we time a loop like the paper's. In place of Credit Card Fraud, we use "
              "random numbers of the same shape.", _A_TIMES),
    Departure(COMPARISON, "repeats", "It repeated its main runs five times.", _repeats_a,
              ("repeats",)),
    Departure(CONDENSATION, "datasets and their sizes",
              "It used seven whole datasets, and gives no recipe for Fourier.", _datasets(PARTS),
              ("loses-little", "random-size", "tiny-random", "tiny-random-size", "tiny-selectors")),
    Departure(CONDENSATION, "scaling the MLP's columns", "It does not say whether it scaled them.",
              "We scale them. A card says so where unscaled columns give another verdict.",
              (*_B_LEADS, "latent-size", "diffusion-size")),
    Departure(CONDENSATION, "the length of matching",
              "It gives no settings. The image papers that it follows start from real rows, and "
              "run 20,000 iterations, or 1,000 for gradients.", _matching,
              ("latent", "latent-size", *_B_LEADS, "dcr", *_B_TIMES[:2], "search-time")),
    Departure(CONDENSATION, "the size of the generators",
              "Its generators are 1,024 units wide, with about ten million weights.", _generators,
              ("diffusion", "diffusion-size", "generators-random", "dcr", *_B_TIMES)),
    Departure(CONDENSATION, "the language model", "It ran GReaT on Adult, Default and Wine.",
              "We fine-tune it briefly, on datasets with short rows.",
              ("great", "synthesis", "deployment")),
    Departure(CONDENSATION, "hardware", "It timed a GPU.", "We time one thread of a CPU.",
              (*_B_TIMES, "search-time")),
    Departure(CONDENSATION, "the search", "It does not say which settings it tried.",
              "We try 1,000.", ("search-time", "search-score")),
    Departure(CONDENSATION, "repeats", "It reports one score for each method.", _repeats_b,
              (*_B_LEADS, "diffusion", "great", "generators-random")),
]  # fmt: skip
