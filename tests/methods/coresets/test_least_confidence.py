import numpy as np
import pandas as pd

from tabdistill_lib.methods.coresets.least_confidence import LeastConfidence


def test_each_class_gives_its_rows_nearest_to_the_boundary():
    x = np.r_[np.linspace(-1, -0.01, 300), np.linspace(0.01, 1, 100)]
    small = LeastConfidence().fit(pd.DataFrame({"x": x, "y": x > 0}), "y").sample(20)
    assert small.index.tolist() == list(range(285, 305))
