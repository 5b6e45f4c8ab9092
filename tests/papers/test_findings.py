"""Sentences that quote the study."""

import pandas as pd
import pytest

from tabdistill_lib.papers.analysis.lineups import MATCHING_FROM_REAL
from tabdistill_lib.papers.chapters.findings import longer_training, search_beside_random

RIVALS = {"k-center": 90, "leverage": 90, "k-means": 70, "gmm": 82, "gaussian-copula": 60}


@pytest.mark.parametrize(
    ("longest", "ending"),
    [
        (81, "stayed 4, where 1 is best. It still trailed `k-center`, `leverage`, `gmm` and"),
        (86, "went from 4 to 3, where 1 is best. It passed `gmm`. It still trailed `k-center` and"),
        (95, "went from 4 to 1, where 1 is best. It passed `k-center`, `leverage` and `gmm`."),
        (float("nan"), "no result yet"),
    ],
)
def test_longer_training_names_the_methods_that_it_passes(longest, ending):
    scores = RIVALS | {"tvae": 50, "random": 85, "ctgan": 80, "ctgan (18,000 updates)": longest}
    assert ending in longer_training(pd.Series(scores), "ctgan")


def test_matchings_search_stands_beside_a_random_samples():
    lines = [("t1", label, 2.0, 0.5) for label in MATCHING_FROM_REAL] + [("t1", "random", 4.0, 0.1)]
    searches = pd.DataFrame(lines, columns=["dataset", "label", "speed_up", "regret"])
    assert search_beside_random(searches) == (
        "On 1 dataset, matching gave a speed-up of 2.0 and a regret of 0.50 points. "
        "A random sample of the same size gave a speed-up of 4.0 and a regret of 0.10 points."
    )
    assert search_beside_random(searches[:0]) == ""
