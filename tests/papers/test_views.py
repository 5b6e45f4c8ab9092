"""From stored cells to losses, sums and verdicts, on studies whose scores are set by hand."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.papers.analysis import lineups, paper_a, paper_b
from tabdistill_lib.papers.chapters.cards import Cards
from tabdistill_lib.papers.chapters.departures import DEPARTURES
from tabdistill_lib.papers.chapters.notes import Note, Sentences, as_html, verbatim
from tabdistill_lib.papers.chapters.recorded import basis
from tabdistill_lib.papers.chapters.wording import tally
from tabdistill_lib.papers.claims.scorecard import CLAIMS, rulings, scorecard
from tabdistill_lib.study import views
from tabdistill_lib.study.cells import Outcome
from tests.papers.made_up import scored, study


def test_losses_leads_and_sums():
    tests = {"full": 0.8, "random": 0.6, "leverage": 0.7}
    record = study(lambda cell: scored(cell, tests[cell.method], other=0.9))
    lines = views.pick(views.scores(record, "a"), metric="accuracy")
    line = views.pick(lines, method="leverage").iloc[0]
    figures = line[["value", "full", "random", "loss", "relative_loss", "lead", "spread"]]
    assert list(figures) == pytest.approx([70, 80, 60, 10, 12.5, 10, 10])
    assert list(paper_a.sums(lines).loc["leverage"]) == pytest.approx([0.4, 0.4, 0.5, 0.5])
    flattered = views.pick(views.scores(record, "a", True), metric="accuracy")
    assert flattered.value.to_numpy() == pytest.approx(90)


def test_a_larger_error_is_a_loss():
    errors = {"full": 4.0, "random": 7.0, "leverage": 5.0}
    record = study(lambda cell: scored(cell, errors[cell.method], "mse", 4.5), task="regression")
    lines = views.pick(views.scores(record, "a"), metric="mse")
    line = views.pick(lines, method="leverage").iloc[0]
    assert list(line[["loss", "relative_loss", "lead"]]) == [1, 25, 2]
    assert list(paper_a.sums(lines).loc["leverage"]) == [4, 4, 1, 1]
    best = views.pick(views.scores(record, "a", True), metric="mse").groupby("method").value.mean()
    assert best.to_dict() == {"full": 4, "random": 4.5, "leverage": 4.5}


def test_a_failed_cell_takes_its_table_out_of_a_mean_and_is_told():
    def outcome_of(cell):
        if (cell.source.dataset, cell.method, cell.ratio) == ("t2", "leverage", 0.05):
            return Outcome("timed out", "It ran too long.")
        return scored(cell, 0.5)

    record = study(outcome_of)
    losses = views.by_dataset(views.pick(views.scores(record, "a"), metric="accuracy"), "loss")
    assert losses.isna().stack().loc[lambda gap: gap].index.tolist() == [("t2", "leverage")]
    shown = views.complete(views.pick(views.scores(record, "a"), metric="accuracy"))
    assert "3 datasets, with 1 seed" in basis(record, shown).text
    assert "t2 (leverage): timed out. It ran too long." in basis(record, shown).text


@pytest.mark.parametrize("made_elsewhere", [None, ("random", "table")])
def test_a_seed_that_is_still_to_come_leaves_the_others_their_mean(made_elsewhere):
    def outcome_of(cell):
        waits = cell.seed and (cell.method, cell.kind) != made_elsewhere
        return Outcome("pending") if waits else scored(cell, 0.5)

    record = study(outcome_of, seeds=[0, 1])
    lines = views.pick(views.scores(record, "a"), metric="accuracy")
    assert views.by_dataset(lines, "value").to_numpy() == pytest.approx(50)
    assert "with 1 seed." in (told := basis(record, lines).text) and "More runs are planned" in told


@pytest.mark.parametrize(("best", "worst"), [("leverage", "k-means"), ("k-means", "leverage")])
def test_verdicts_follow_the_scores(best, worst):
    rng = np.random.default_rng(0)
    tests = dict.fromkeys(["random", *lineups.PAPER_A], 0.7) | {"full": 0.9, best: 0.8, worst: 0.5}
    record = study(
        lambda cell: scored(cell, tests[cell.method] + rng.normal() / 1000), methods=lineups.PAPER_A
    )
    found = rulings(record, chapter="classification")
    verdicts = scorecard(found).set_index("name").verdict
    expected = "holds" if best == "leverage" else "does not hold"
    assert verdicts["leverage-overall"] == verdicts["k-means-worst"] == expected
    assert verdicts["all-lose"] == "holds"
    assert verdicts["tvae-ctgan"] == "tied"
    assert verdicts["loss-at-half"] == "does not hold"
    assert verdicts["balanced-leverage"] == "not tested"
    assert 'id="evidence-all-lose"' in Cards(found[:1])._repr_html_()


def test_each_departure_names_claims_of_its_own_paper():
    for each in DEPARTURES:
        assert set(each.claims) <= {claim.name for claim in CLAIMS[each.paper]}, each.topic


def test_a_tally_is_a_plain_sentence():
    noise = np.array([0.1, -0.1, 0.2, -0.2])
    leads = pd.DataFrame({"a": noise, "b": noise - 5, "c (slow)": noise - 9})
    assert tally(leads) == (
        "None of the three methods beat a random sample. One came too close to tell: `a`. "
        "Two did worse: `b` and `c` (slow)."
    )
    assert tally(leads + 20).startswith("All three methods beat a random sample")


def test_a_search_is_scored_by_its_settings_on_the_full_table():
    def outcome_of(cell):
        if cell.kind == "table":
            steps = {"fit_seconds": 1, "sample_seconds": 2, "autoencoder_seconds": 5}
            return Outcome("done", measures=steps)
        is_full = cell.method == "full"
        lines = [
            ("p", is_full, "auroc", 0, 0.9),
            ("q", not is_full, "auroc", 0, 0.6 + 0.28 * is_full),
        ]
        return Outcome("done", seconds=30 if is_full else 2, scores=lines)

    line = paper_b.searches(study(outcome_of, "b-search")).iloc[0]
    assert list(line[["on_full", "regret", "speed_up"]]) == pytest.approx([88, 2, 3])


def test_a_users_text_stays_text():
    for shown in (Note("Live", "<script>x</script>"), Sentences(["`<script>x`</script>"])):
        assert "&lt;script&gt;x" in shown._repr_html_()
    assert as_html(f"`a` and {verbatim('`b`')}") == "<code>a</code> and `b`"


def test_a_verdict_waits_for_scores_even_when_its_tables_are_made():
    record = study(
        lambda cell: Outcome("done" if cell.kind == "table" else "pending"), methods=lineups.PAPER_A
    )
    ruling = rulings(record, chapter="classification")[0]
    assert ruling.is_provisional and ruling.to_settle == "Its runs are still to come."
