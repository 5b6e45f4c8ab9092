"""`python -m benchmarks.study_cost`: what the profile `paper` would cost, from recorded timings.

Each of its cells takes the time of the most similar recorded one, scaled by the work that it does.
"""

import json
from collections import Counter, defaultdict
from functools import cache

import numpy as np

from benchmarks.reporting import FOLDER
from tabdistill_lib import make_method, read_results
from tabdistill_lib.datasets.entries import find_entry
from tabdistill_lib.methods.language.plan import GREAT
from tabdistill_lib.methods.latent.settings import read_settings
from tabdistill_lib.papers.analysis.lineups import DIFFUSION, MATCHING, NEURAL
from tabdistill_lib.study import tidy
from tabdistill_lib.study.cells import Cell
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, pick

_QUADRATIC = ("k-center", "k-means", "k-medoids")  # rows times picks
_TOKENS = 24  # of a typical table; it only sets the batch of the autoencoder's cpu preset


def learner_powers(record: Record) -> dict[str, float]:
    """How a grid's time grows with the rows, from half of a table to all of it. At least linear."""
    cells = pick(record.cells, part="a", kind="score", method=["random", "full"], status="done")
    cells = cells[cells["train_cap"] > 0]
    times = {name: by_dataset(own, "seconds", "ratio") for name, own in cells.groupby("learner")}
    return {name: max(1, np.log2(t[1.0] / t[0.5]).median()) for name, t in times.items()}


@cache
def work(method: str, options: str, n_rows: int, step: str) -> float:
    """In any unit that is proportional to the time of this step."""
    if method in _QUADRATIC and step == "sample":
        return n_rows**2
    made = make_method(method, **json.loads(options))
    if step == "autoencoder":
        settings = read_settings(made.autoencoder)
        return settings.total_steps(n_rows, _TOKENS) * settings.rows_per_batch(n_rows, _TOKENS)
    made = getattr(made, "method", made)  # out of the latent space's wrapper
    if method in MATCHING and step == "sample":
        return n_rows * made._plan(made.presets).iterations
    if method in DIFFUSION:
        sizes = made._plan(made.presets)
        steps, batch = sizes.schedule(n_rows)
        rows = steps * min(batch, n_rows) if step == "fit" else n_rows * sizes.sampling_steps
        return rows * sizes.width**2
    if method == "great" and step == "fit":
        return made._plan(GREAT).total_steps(n_rows) * made._plan(GREAT).batch_size
    if method in NEURAL and step == "fit":
        return made.steps * made.batch_size if made.steps else n_rows * made.epochs
    return n_rows


def estimate() -> Counter[str]:
    """The CPU-hours of the two papers' main parts, by kind of work."""
    record, on_adult = (
        read_results(f) for f in (FOLDER.parent / "results", FOLDER / "results" / "paper-b")
    )
    outcomes = tidy.outcomes_in(on_adult) | tidy.outcomes_in(record)
    facts, powers = tidy.facts_in(on_adult) | tidy.facts_in(record), learner_powers(record)
    known = defaultdict(list)
    for cell, outcome in outcomes.items():
        settings = json.loads(cell.options)
        # A run of one step says nothing of the time that each step takes.
        if outcome.status == "done" and 1 not in (
            settings.get("steps"),
            settings.get("iterations"),
        ):
            known[cell.kind, cell.method if cell.kind == "table" else cell.learner].append(cell)

    @cache
    def nearest(kind: str, what: str, dataset: str, ratio: float, grid: str) -> Cell:
        return min(
            known[kind, what],
            key=lambda c: (
                c.grid != grid,
                not c.source.dataset.startswith(dataset),
                abs(np.log(c.ratio / ratio)),
                abs(np.log(facts[c.source]["all_rows"] / find_entry(dataset).rows)),
            ),
        )

    hours, paid = Counter(), set()
    for cell in dict.fromkeys(p.cell for p in plan(load_profile("paper")) if p.part in ("a", "b")):
        entry, is_table = find_entry(cell.source.dataset), cell.kind == "table"
        n_rows = round(0.8 * (entry.rows - (entry.test_rows or 0.2 * entry.rows)))
        what = cell.method if is_table else cell.learner
        like = nearest(cell.kind, what, entry.name, cell.ratio, cell.grid)
        outcome, like_rows = outcomes[like], facts[like.source]["train_rows"]
        if not is_table:
            growth = max(1, n_rows * cell.ratio / (like_rows * like.ratio)) ** powers.get(what, 1)
            hours["Training the SVM" if what == "svm" else "All other scores"] += (
                outcome.seconds * growth / 3600
            )
            continue
        shared_by = {"autoencoder": (), "fit": (what, cell.options), "sample": (cell,)}
        for step, sharers in shared_by.items():
            seconds = outcome.measures.get(f"{step}_seconds", 0)
            if seconds and (job := (cell.source, cell.seed, step, sharers)) not in paid:
                paid.add(job)
                growth = work(what, cell.options, n_rows, step)
                growth /= work(what, like.options, like_rows, step)
                hours[_family(what, step)] += seconds * growth / 3600
    return hours


def _family(method: str, step: str) -> str:
    families = dict.fromkeys(MATCHING, "Matching") | dict.fromkeys(NEURAL, "`ctgan` and `tvae`")
    families |= dict.fromkeys(DIFFUSION, "The diffusion generators") | {"great": "`great`"}
    return "Autoencoders" if step == "autoencoder" else families.get(method, "All other methods")


if __name__ == "__main__":
    for family, total in estimate().most_common():
        print(f"{total:>12,.0f} CPU-hours  {family}")
