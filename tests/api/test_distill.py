import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from tabdistill_lib import TabdistillError, column_kinds, distill, make_method


def test_the_summary(capsys):
    table = pd.DataFrame(
        {"id": range(100), "x": np.arange(100) / 7, "one": 1, "y": ["a"] * 70 + ["b\x1b[2J"] * 30}
    )
    distill(table, "y", ratio=0.1, method="random")
    assert capsys.readouterr().err.splitlines() == [
        "Rows: 100 in, 10 out (10.0%), real rows by random",
        "Task: classification of 'y'",
        r"Class shares: 'a' 70.0% -> 70.0%, 'b\x1b[2J' 30.0% -> 30.0%",
        "Columns not used: 'id' (identifier), 'one' (constant)",
    ]
    distill(table, "y", n_rows=1, method="random")
    assert r"Classes without a row: 'b\x1b[2J'" in capsys.readouterr().err
    distill(table, "y", ratio=0.1, method="random", verbose=False)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("labels", "task"),
    [
        (["a", "b", "none"], "classification"),
        (["NA", "none", "none"], "classification"),
        ([0.5, 1.5, 1.5], "classification"),
        ([True, False, True], "classification"),
        ([3, 5, 8], "classification"),
        ([3.5, 5, 8], "regression"),
        (["3.5", "5", "8"], "regression"),
    ],
)
def test_the_inferred_task(mixed, labels, task):
    table = make_method("random").fit(mixed, labels * 40).table_
    assert (table.target.task, len(table)) == (task, 120)


def test_a_ratio_of_one_gives_a_copy_of_the_table(mixed):
    small = distill(mixed, "y", ratio=1)
    assert small is not mixed
    assert small.equals(mixed)


def test_an_array_with_its_target_among_the_columns(mixed):
    array = mixed[["x", "z"]].to_numpy()
    small = distill(array, 1, ratio=0.1)
    np.testing.assert_array_equal(small, array[small.index])


def test_a_sparse_matrix_stays_sparse(mixed):
    matrix = sparse.csr_array(mixed[["x", "z"]].to_numpy())
    small, labels = make_method("leverage", n_rows=5).fit_resample(matrix, mixed.y)
    np.testing.assert_array_equal(small.toarray(), mixed[["x", "z"]].iloc[labels.index])


def test_edited_column_kinds_can_be_passed_back(mixed, capsys):
    kinds = column_kinds(mixed)
    kinds["z"] = "identifier"
    distill(mixed, "y", ratio=0.1, method="random", kinds=kinds)
    assert "Columns not used: 'z' (identifier)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (None, {"target": "color"}, "no target column 'color'. Did you mean 'colour'"),
        (None, {"target": [0, 1]}, "one label for each of 120 rows"),
        (None, {"method": "kmeans"}, "Did you mean 'k-means'"),
        (None, {"ratio": 5}, r"must be in \(0, 1\]"),
        (None, {"task": "regresion"}, "Did you mean 'regression'"),
        (None, {"task": "regression"}, "Regression needs numbers, and the target 'y'"),
        (None, {"seed": -1}, "seed must be"),
        (None, {"method": "gmm", "components": 3}, "Did you mean 'n_components'"),
        (None, {"method": "gmm", "n_components": 0}, "n_components should be greater than 0"),
        (None, {"method": "gmm", "as_published": "no"}, "should be a valid boolean"),
        (lambda t: t.astype({"x": ">f8"}), {}, "'x' has another machine's byte order"),
        (lambda t: t.head(0), {}, "no rows"),
        (lambda t: "my.csv", {}, "Cannot read my.csv. No such file"),
        (lambda t: t.assign(y=None), {}, "'y' is missing in every row"),
        (lambda t: t.rename(columns={"z": "y"}), {}, "2 columns are named 'y'"),
        (lambda t: np.zeros((2, 5001)), {}, "5,001 columns; the limit is 5,000"),
        (
            lambda t: pd.DataFrame({"x": 1, "y": [*map(str, range(1001)), "tbd"]}),
            {},
            "1,002 classes; the limit is 1,000.*'tbd'",
        ),
    ],
)
def test_bad_requests_name_their_cause(mixed, change, options, message):
    with pytest.raises(TabdistillError, match=message):
        distill(change(mixed) if change else mixed, **{"target": "y", "ratio": 0.1} | options)


def test_a_missing_extra_says_what_to_install(mixed, monkeypatch):
    monkeypatch.setitem(sys.modules, "sdv", None)
    with pytest.raises(TabdistillError, match=r"ctgan needs the 'sdv' extra.*pip install"):
        distill(mixed, "y", ratio=0.1, method="ctgan")


def test_the_core_loads_no_extra():
    program = """
import sys, tabdistill_lib.cli
assert "pandas" not in sys.modules
from tabdistill_lib import compare, distill, load_dataset, smallest
from tabdistill_lib.methods.registry import method_table
method_table()
distill(load_dataset("airfoil").train.head(200), "frequency", ratio=0.1, rounds=1)
print(sorted({"torch", "sdv", "umap", "dask", "transformers", "IPython"} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.strip() == "[]", run.stderr
