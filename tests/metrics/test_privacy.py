import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.metrics.privacy import nearest_distances, privacy_scores


def draw(n_rows, seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n_rows, 3)) * [1, 100, 0.01], rng.integers(4, size=(n_rows, 2))


def numbers_only(*rows):
    return np.array(rows, dtype=float).reshape(len(rows), -1), np.empty((len(rows), 0), dtype=int)


def test_copies_give_one_hundred_percent():
    train = draw(500, 0)
    scores = privacy_scores(train, train, draw(500, 1))
    assert [scores[name] for name in ("dcr", "exact_copies", "membership")] == [1, 1, 1]


@pytest.mark.parametrize("n_rows", [20, 100, 2000])
@pytest.mark.parametrize("n_holdout", [1000, 4000])
def test_membership_parts_copies_from_fresh_rows_at_any_ratio(n_rows, n_holdout):
    train, holdout = draw(4000, 0), draw(n_holdout, 1)
    blur = np.random.default_rng(2).normal(size=(n_rows, 3)) * [1, 100, 0.01] / 500
    near_copies = train[0][:n_rows] + blur, train[1][:n_rows]
    leaky, fresh = (privacy_scores(each, train, holdout) for each in (near_copies, draw(n_rows, 3)))
    assert leaky["membership"] > 0.95
    assert fresh["membership"] == pytest.approx(0.5, abs=2 / n_rows**0.5)
    assert leaky["membership_of_copies"] == 1
    assert leaky["membership_of_fresh"] == pytest.approx(0.5, abs=0.1)


def test_membership_by_hand():
    # The three nearest to the output are two of the three members and one of the three others.
    output, train, holdout = (
        numbers_only(0, 10, 20),
        numbers_only(1, 12, 50),
        numbers_only(23, 40, 60),
    )
    assert privacy_scores(output, train, holdout)["membership"] == pytest.approx(2 / 3)


def test_with_people_each_counts_once():
    # By rows, the first person's three would be all of the guesses, and all right.
    output, people = numbers_only(0, 0, 0, 0), (np.array([0, 0, 0, 1]), np.array([0, 0, 0, 1]))
    train, holdout = numbers_only(1, 2, 3, 90), numbers_only(70, 80, 85, 99)
    assert privacy_scores(output, train, holdout)["membership"] == 0.75
    assert privacy_scores(output, train, holdout, people=people)["membership"] == 0.5


@pytest.mark.parametrize("n_holdout", [2000, 500, 6000])
def test_fresh_rows_give_about_half_whatever_the_holdouts_size(n_holdout):
    scores = privacy_scores(draw(2000, 2), draw(2000, 0), draw(n_holdout, 1))
    assert scores["dcr"] == pytest.approx(0.5, abs=0.04)
    assert scores["membership"] == pytest.approx(0.5, abs=0.06)
    assert scores["exact_copies"] == 0


def test_a_small_holdout_lowers_the_dcr_of_copies_as_documented_but_finds_them_all():
    train = draw(2000, 0)
    scores = privacy_scores(train, train, draw(500, 1))
    assert scores["dcr"] == pytest.approx(0.5 + 0.25 / 2, abs=0.04)
    assert scores["exact_copies"] == 1


def test_a_tie_counts_as_half():
    # 0.1 is a copy, 0.2 lies midway, and 0.6 and 0.7 are nearer to the holdout.
    output = numbers_only(0.1, 0.2, 0.6, 0.7)
    scores = privacy_scores(output, numbers_only(0.1), numbers_only(0.3))
    assert (scores["dcr"], scores["exact_copies"]) == (1.5 / 4, 0.25)


def test_numbers_count_by_their_range():
    # The training row is 100 / 1000 away; the holdout row is 900 / 1000 + 0.2 away.
    train, holdout = numbers_only([0, 0], [0, 1]), numbers_only([1000, 0.2], [110, 0.5])
    assert privacy_scores(numbers_only([100, 0]), train, holdout)["dcr"] == 1


@pytest.mark.parametrize(("n_numbers", "n_codes"), [(3, 2), (0, 2), (3, 0)])
def test_distances_are_l1_over_one_hot_rows(n_numbers, n_codes):
    queries, references = (
        (numbers[:, :n_numbers], codes[:, :n_codes])
        for numbers, codes in (draw(50, 0), draw(9000, 1))
    )
    dense = [
        np.column_stack([numbers, *np.eye(4)[codes.T]]) for numbers, codes in (queries, references)
    ]
    expected = cdist(*dense, "cityblock").min(axis=1)
    np.testing.assert_allclose(nearest_distances(queries, references), expected, atol=1e-4)


@pytest.mark.parametrize(("n_queries", "n_references"), [(9000, 40), (1, 70_000), (5000, 1)])
def test_distances_do_not_depend_on_which_side_is_longer(n_queries, n_references):
    queries, references = draw(n_queries, 0), draw(n_references, 1)
    expected = cdist(queries[0], references[0], "cityblock")
    expected += 2 * 2 * cdist(queries[1], references[1], "hamming")
    np.testing.assert_allclose(nearest_distances(queries, references), expected.min(1), atol=1e-4)


@pytest.mark.parametrize(("own", "other"), [(0, 256), (-1, 255), (127, -129), (0, 65_536)])
def test_levels_with_high_codes_stay_apart(own, other):
    query = np.zeros((1, 1)), np.array([[own]])
    references = np.array([[0.0], [0.5]]), np.array([[other], [own]])
    assert nearest_distances(query, references) == [0.5]


def test_a_row_can_differ_in_hundreds_of_categories():
    codes = np.zeros((3, 256), dtype=int)
    codes[1], codes[2, 0] = 1, 1
    numbers = np.zeros((3, 0))
    assert nearest_distances((numbers[:1], codes[:1]), (numbers[1:], codes[1:])) == [2]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (draw(0, 0), "output rows must"),
        (numbers_only(1.0), "same columns"),
        (numbers_only(np.nan), "gaps"),
    ],
)
def test_bad_rows_are_refused(output, cause):
    with pytest.raises(TabdistillError, match=cause):
        privacy_scores(output, draw(5, 0), draw(5, 1))
