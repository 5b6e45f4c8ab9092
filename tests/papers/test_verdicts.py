"""The rules for verdicts, on samples whose intervals are known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tabdistill_lib.papers.analysis.lineups import CONDENSATION, MATCHING
from tabdistill_lib.papers.analysis.samples import Mean
from tabdistill_lib.papers.chapters.departures import DepartureTable
from tabdistill_lib.papers.claims import paper_a, paper_a_checks, paper_b, paper_b_checks
from tabdistill_lib.papers.claims.checks import Verdict, about, at_least, between, lead
from tabdistill_lib.papers.claims.verdicts import Judgement, leads
from tabdistill_lib.study.cells import Outcome
from tests.papers.made_up import scored, study


def spanning(low, high, n=10):
    """Values whose 95% interval is this."""
    z = stats.zscore(np.arange(n), ddof=1)
    return pd.Series((low + high) / 2 + z * (high - low) / 2 * n**0.5 / stats.t.ppf(0.975, n - 1))


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.1, 1, "holds"),
        (-1.9, 1.9, "tied"),
        (-5, 1, "does not hold"),
        (-9, -3, "does not hold"),
        (-1, 3, "cannot tell"),
    ],
)
def test_a_lead(low, high, verdict):
    assert lead("", spanning(low, high)).verdict() == verdict


@pytest.mark.parametrize(
    ("low", "high", "as_figure", "as_advantage"),
    [
        (6, 9, "holds", "holds"),
        (3, 9, "does not hold", "does not hold"),
        (3, 12, "cannot tell", "cannot tell"),
        (25, 40, "does not hold", "holds"),
    ],
)
def test_a_published_size_of_ten(low, high, as_figure, as_advantage):
    sample = Mean(spanning(low, high))
    assert about("", sample, 10).verdict() == as_figure
    assert at_least("", sample, 10).verdict() == as_advantage


def test_one_dataset_tests_nothing_unless_the_claim_is_about_it():
    check = between("", Mean(pd.Series([3.0])), most=5)
    assert (check.verdict(), check.exact().verdict()) == ("not tested", "holds")
    assert between("", check.sample, most=2).exact().verdict() == "does not hold"
    assert between("", Mean(pd.Series([np.nan]))).exact().verdict() == "not tested"


def test_many_checks_do_not_make_a_true_claim_fail_more_often():
    samples = np.random.default_rng(0).normal(size=(150, 12, 8))
    verdicts = [
        Judgement([between("", Mean(pd.Series(each)), least=0) for each in claim]).verdict
        for claim in samples
    ]
    assert verdicts.count(Verdict.FAILS) / len(verdicts) < 0.07  # unadjusted, about 0.26


def test_leads_are_paired_and_a_claim_is_as_good_as_its_worst_part():
    hard, noise = np.array([0, 30, 5, 60.0]), np.array([0, 0.1, -0.1, 0])
    losses = pd.DataFrame({"ours": hard, "worse": hard + 1 + noise, "better": hard - 5 + noise})
    assert Judgement(leads(losses, ["ours"], ["worse"])).verdict == "holds"
    assert Judgement(leads(losses, ["ours"], ["worse", "absent"])).verdict == "not tested"
    worst = Judgement(leads(losses, ["ours"], ["worse", "absent", "better"]))
    assert worst.verdict == "does not hold" and "`better`" in worst.deciding.what


def test_a_verdict_that_turns_on_one_dataset_is_marked():
    values = pd.Series([1.0, 1.1, 0.9, 1.0, 1.1, 9.0], index=list("abcdef"))
    assert Judgement([between("", Mean(values), most=2)]).turns_on == ["f"]
    assert Judgement([between("", Mean(values), most=50)]).turns_on == []


def test_cannot_tell_says_how_many_datasets_would_decide():
    open_claim = Judgement([between("", Mean(spanning(-1, 3)), least=0)])
    # Halving the interval takes four times the datasets, less a little for Student's smaller t.
    assert 30 <= open_claim.datasets_needed <= 40
    assert Judgement([between("", Mean(spanning(-1, 1)), least=0)]).datasets_needed is None


def test_the_published_lead_is_worked_out_from_the_papers_table():
    by_hand = np.mean(
        [190.4 / 3 - 51.0, 213.8 / 3 - 67.3, 254.9 / 3 - 81.4, 236.8 / 3 - 66.2, 283.7 / 3 - 84.5]
    )
    assert paper_b_checks.published_lead(["random"], [0.0005]) == pytest.approx(by_hand)


def test_each_claim_has_its_own_name():
    names = [claim.name for claim in paper_a.CLAIMS + paper_b.CLAIMS]
    assert len(set(names)) == len(names)


def test_the_claims_about_the_plain_loop_time_that_loop(monkeypatch):
    def outcome_of(cell):
        took = 6000 * cell.ratio * int(cell.source.dataset[1]) if "plain" in cell.options else 1
        return Outcome("done", measures={"fit_seconds": 0, "sample_seconds": took})

    loop = {"method": "k-center", "variant": "plain loop", "options": {"plain_loop": True}}
    record = study(outcome_of, "a-loop", methods=["k-center"], variants=[loop], learners=[])
    monkeypatch.setattr(paper_a_checks, "FRAUD_SHAPED", "t1")
    (growth,) = paper_a_checks.k_center_is_linear(record, "ours")
    (on_fraud,) = paper_a_checks.fraud_seconds(record, "ours")
    assert (growth.interval().value, on_fraud.interval().value) == pytest.approx((10, 3000))


@pytest.fixture(scope="module")
def uneven_seeds():
    """Matching has two seeds and `tabsyn` one. The second random sample is unlucky."""

    def outcome_of(cell):
        if cell.method == "tabsyn" and cell.seed:
            return Outcome("pending")
        aurocs = {"full": 0.9, "random": 0.8 - 0.2 * cell.seed, "tabsyn": 0.82}
        return scored(cell, aurocs.get(cell.method, 0.85), "auroc")

    return study(outcome_of, "b", methods=[*MATCHING, "tabsyn"], seeds=[0, 1], learners=["mlp"])


def test_a_random_samples_luck_does_not_enter_the_lead_over_a_generator(uneven_seeds):
    (check,) = paper_b_checks.beats(["tabsyn"], [0.05])(uneven_seeds, "shuffled")
    assert check.interval().value == pytest.approx(3)


def test_the_scorecard_admits_that_the_generators_have_fewer_seeds(uneven_seeds):
    page = DepartureTable(uneven_seeds, CONDENSATION)._repr_html_()
    assert "2 for matching, and 1 for the generators" in page
