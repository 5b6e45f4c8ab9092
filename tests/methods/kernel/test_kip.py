import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from tabdistill_lib import distill, load_dataset, make_method
from tabdistill_lib.evaluation.exposure import exposure
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.methods.kernel import kip
from tabdistill_lib.methods.kernel.descent import Kernel, gradients


def test_the_gradients_are_those_of_kernel_ridge_regression():
    rng = np.random.default_rng(0)
    points, targets, rows, wanted = (rng.normal(size=s) for s in ((4, 3), (4, 2), (9, 3), (9, 2)))

    def loss():
        model = KernelRidge(alpha=0.3, kernel="rbf", gamma=0.4).fit(points, targets)
        return np.square(model.predict(rows) - wanted).sum() / 2

    found = gradients(points, targets, rows, wanted, Kernel(0.4, 0.3), hinge=False)
    for values, slopes in zip((points, targets), found, strict=True):
        for at in np.ndindex(values.shape):
            before = loss()
            values[at] += 1e-6
            assert (loss() - before) / 1e-6 == pytest.approx(slopes[at], abs=1e-4)


@pytest.mark.parametrize("largest_block", [700, 30])
def test_an_svm_learns_more_than_from_real_rows(largest_block, monkeypatch):
    monkeypatch.setattr(kip, "_LARGEST_BLOCK", largest_block)
    data = load_dataset("airfoil")
    split = make_split(data.train, data.target, test=data.test)
    tables = (
        distill(split.train.rows, data.target, n_rows=60, method=m) for m in ("kip", "guided")
    )
    ours, real = (evaluate(rows, split, "svm").scores["r2"] for rows in tables)
    assert ours > real + 0.03


def test_it_says_that_its_rows_can_be_real_ones(mixed):
    split = make_split(mixed[["y", "colour", "flag"]], "y")
    made = make_method("kip").fit_labelled(split.train).result(10)
    assert "10 of them have the very features of a real row" in made.notes[0]
    assert exposure(made.rows, split)["exact_copies"] == 1
