import re
from base64 import b64decode

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from tabdistill_lib import TabdistillError, compare, distill, make_method
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split

HOSTILE = "<script>alert(1)</script> $x_{$"


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(1500, 3))
    labels = np.where(points[:, 0] + 0.3 * rng.normal(size=1500) > 0.5, HOSTILE, "plain")
    return pd.DataFrame(points).assign(**{"y": labels, "<img src=x>": 1})


@pytest.fixture(scope="module")
def comparison(table):
    methods = {"leverage": "leverage", HOSTILE: make_method("gmm", as_published=True)}
    learners = ["linear", KNeighborsClassifier(3), LinearSVC()]
    return compare(table, "y", methods=methods, ratios=[0.2, 0.05], learners=learners, repeats=2)


def line(comparison, method, metric="auroc", ratio=0.2):
    rows = comparison[(comparison.method == method) & (comparison.metric == metric)]
    return rows[rows.ratio.isin([ratio, 1]) & (rows.learner == "linear")].iloc[0]


def test_every_cell_stands_beside_the_full_table_and_random(comparison):
    scores = comparison[comparison.metric == "accuracy"]
    assert len(scores) == 3 * (1 + 3 * 2)
    assert set(scores.learner) == {"linear", "KNeighborsClassifier", "LinearSVC"}
    assert ((scores.low <= scores.value) & (scores.value <= scores.high)).all()
    assert (scores.train_seconds > 0).all()
    ours, full, random = (line(comparison, method) for method in ("leverage", "full", "random"))
    assert (ours.full, ours.random, ours.rows) == (full.value, random.value, 192)
    assert ours.loss == pytest.approx(1 - ours.value / full.value)
    assert type(scores) is pd.DataFrame


def test_a_score_is_the_mean_of_what_distill_gives(table, comparison):
    split, scores, chosen = make_split(table, "y"), [], None
    for seed in (0, 1):
        small = distill(split.train.rows, "y", ratio=0.2, method="leverage", seed=seed)
        scored = evaluate(small, split, "linear", only=chosen)
        scores, chosen = [*scores, scored.scores["auroc"]], scored.settings
    assert line(comparison, "leverage").value == pytest.approx(np.mean(scores))


def test_recalls_average_to_the_balanced_accuracy(comparison):
    full = comparison[(comparison.method == "full") & (comparison.learner == "linear")]
    recalls = full[full.metric == "recall"]
    assert set(recalls.label) == {HOSTILE, "plain"}
    assert recalls.value.mean() == pytest.approx(
        line(comparison, "full", "balanced_accuracy").value
    )


def test_a_method_with_useless_labels_is_clearly_worse(comparison):
    assert line(comparison, HOSTILE, "accuracy").lead_high < 0
    assert line(comparison, HOSTILE, "brier").loss_low > 0


def test_real_rows_are_marked_and_measured_as_copies(comparison):
    real, made_up = line(comparison, "leverage"), line(comparison, HOSTILE)
    assert (real.real_rows, real.dcr, real.exact_copies) == (True, 1, 1)
    assert (made_up.real_rows, made_up.exact_copies) == (False, 0)
    assert made_up.dcr == pytest.approx(0.5, abs=0.15)


def test_the_report_is_one_file_and_keeps_text_as_text(comparison, tmp_path):
    comparison.save_html(tmp_path / "report.html", title=HOSTILE)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    escaped = "&lt;script&gt;alert(1)&lt;/script&gt; $x_{$"
    for html in (page, comparison._repr_html_()):
        assert "<script" not in html
        assert "<img src=x" not in html
        assert escaped in html
        assert html.index(comparison.recommendation.headline) < html.index("<table")
        sources = re.findall(r'(?:src|href)="([^"]*)"', html)
        assert len(sources) == 2 * 3
        for source in sources:
            assert escaped in b64decode(source.removeprefix("data:image/svg+xml;base64,")).decode()
    assert comparison.plot("brier")._repr_png_().startswith(b"\x89PNG")


def test_regression_with_a_test_table(mixed, tmp_path):
    found = compare(
        mixed[:90],
        "z",
        test=mixed[90:],
        methods="k-center",
        ratios=0.5,
        learners="linear",
        repeats=1,
    )
    assert set(found.metric) == {"r2", "mse", "pearson"}
    assert found.setting.split.startswith("72 training, 18 validation and 30 test rows")
    assert "Recall" not in found._repr_html_()


def test_a_table_that_is_made_once_borrows_a_smaller_ones_spread():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(4000, 20)))
    table["y"] = table[0] + rng.normal(size=4000)
    usual, once = (
        compare(table, "y", methods=[], ratios=[0.01, 0.25], learners="linear", **how)
        for how in ({}, {"repeats": 1})
    )
    assert usual.setting.repeats == {0.01: 3, 0.25: 1}
    wide, narrow = (line(each, "random", "r2", 0.25) for each in (usual, once))
    assert wide.value == narrow.value
    assert wide.low < narrow.low < narrow.high < wide.high


def test_the_advised_call_gives_a_table_of_the_advised_size(mixed):
    how = {"methods": make_method("k-center", per_class=True), "drop": ["z"], "seed": 3}
    found = compare(mixed, "y", ratios=0.5, learners="linear", repeats=1, **how)
    for before, after in found.setting.calls.values():
        small = eval(f"{before}38{after}", {"distill": distill, "table": mixed})
        assert len(small) == 38 and "z" not in small
    assert "per_class=True" in before
    assert found.recommendation.command.endswith("seed=3, n_rows=38)")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learners": ["xgbost"]}, "Did you mean 'xgboost'"),
        ({"learners": [len]}, "scikit-learn classifier or regressor"),
        ({"learners": [LinearSVC(), LinearSVC()]}, "Two learners are named"),
        ({"methods": ["gmm", make_method("gmm")]}, "Two methods are named"),
        ({"ratios": [0.1, 0]}, "ratio must be"),
        ({"ratios": []}, "at least one ratio"),
        ({"repeats": 0}, "repeats must be"),
        ({"grid": "big"}, "no grid 'big'"),
        ({"group": "count", "time": "x"}, "not both"),
    ],
)
def test_bad_requests(mixed, options, message):
    with pytest.raises(TabdistillError, match=message):
        compare(mixed, "y", **options)
