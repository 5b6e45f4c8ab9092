import math

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.spatial.distance import cdist

from tabdistill_lib import make_method
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.diffusion import plan
from tabdistill_lib.methods.diffusion.methods import TabDDPM
from tabdistill_lib.methods.diffusion.multinomial import Multinomial
from tabdistill_lib.methods.diffusion.stasy import self_paced_weights
from tabdistill_lib.methods.diffusion.tabddpm import cosine_schedule, gaussian_posterior
from tabdistill_lib.methods.diffusion.tabsyn import denoising_loss, heun_sample

SMALL = {"width": 32, "batch_size": 128, "learning_rate": 0.01}


def small(name, steps):
    autoencoder = {"autoencoder": {"steps": 200}} if name == "tabsyn" else {}
    return make_method(name, steps=steps, **SMALL, **autoencoder)


@pytest.mark.parametrize(
    ("method", "steps"), [("tabsyn", 2000), ("tabddpm", 1500), ("stasy", 4000)]
)
def test_two_modes_are_learnt(method, steps, two_modes):
    made = small(method, steps).fit(two_modes, "y").sample(1000)
    is_low = made.side == "low"
    offsets = made[["u", "v"]].sub(np.where(is_low, -2, 2), axis="rows")
    # With the columns drawn apart inside each class, 73% of rows would lie on a mode.
    assert (offsets.abs() < 1).all(axis="columns").mean() > 0.9
    assert offsets.u.abs().median() == pytest.approx(0.3 * 0.6745, rel=0.3)
    assert is_low.groupby(made.y).mean().tolist() == pytest.approx([0.9, 0.1], abs=0.08)
    assert made.y.value_counts().equals(two_modes.y.value_counts())


@pytest.mark.parametrize("method", ["tabsyn", "tabddpm", "stasy"])
def test_a_regressions_target_is_learnt_with_the_rows(method, two_modes):
    table = two_modes[["u"]].assign(y=100 - 5 * two_modes.u)
    made = small(method, 400).fit(table, "y").sample(300)
    assert (made.y - (100 - 5 * made.u)).abs().median() < 1  # the target's spread is 10
    assert made.y.mean() == pytest.approx(table.y.mean(), abs=3)


def test_training_stops_before_a_small_table_is_learnt_by_heart():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 6))).assign(y=0)

    def distance_to_real(**options):
        fitted = TabDDPM(width=32, learning_rate=0.01, **options).fit(table, "y")
        return np.median(cdist(fitted.sample(200), table).min(axis=1))

    fresh = np.random.default_rng(1).normal(size=(200, 6))
    expected = np.median(cdist(fresh, table.iloc[:, :6]).min(axis=1))
    assert distance_to_real() > 0.75 * expected
    assert distance_to_real(steps=3000) < 0.5 * expected


def test_the_denoising_loss_by_hand():
    # The weights are (0.25 + 0.25) / 0.25² = 8 and (1 + 0.25) / 0.5² = 5.
    sigma, denoised = torch.tensor([[0.5], [1.0]]), torch.tensor([[1.0], [2.0]])
    assert denoising_loss(torch.zeros(2, 1), denoised, sigma).item() == (8 * 1 + 5 * 4) / 2


def test_heuns_method_follows_a_gaussians_exact_path():
    # For rows from N(0, 4), x / sqrt(4 + sigma²) stays the same along the path.
    noise = torch.tensor([1.0, -2.0])
    rows = heun_sample(lambda x, sigma: x * 4 / (4 + sigma**2), noise, 50)
    torch.testing.assert_close(rows, noise * 80 * 2 / math.hypot(80, 2), rtol=0.01, atol=0)


def test_churn_changes_the_path_and_keeps_the_distribution():
    torch.manual_seed(0)
    noise = torch.randn(20_000)
    plain, churned = (heun_sample(lambda x, s: x * 4 / (4 + s**2), noise, 50, c) for c in (0, 1))
    assert churned.std().item() == pytest.approx(2, rel=0.03)
    assert torch.corrcoef(torch.stack([plain, churned]))[0, 1] < 0.9


def test_the_cosine_schedule_keeps_half_midway():
    kept = cosine_schedule(1000)
    assert kept[[0, 500, 1000]].tolist() == pytest.approx([1, 0.4938, 0], abs=1e-4)


def test_the_gaussian_posterior_by_hand():
    # The prior is N(0.8 * 5, 0.36). The noisy row is 0.5 times the earlier one, plus N(0, 0.75).
    precision = 1 / 0.36 + 0.25 / 0.75
    mean, variance = gaussian_posterior(*torch.tensor([3.0, 5.0, 0.16, 0.64]))
    assert variance.item() == pytest.approx(1 / precision)
    assert mean.item() == pytest.approx((4 / 0.36 + 0.5 * 3 / 0.75) / precision)


def test_the_multinomial_posterior_and_loss_by_hand():
    # Two levels: (0.75, 0.25) times (0.1, 0.9). Four levels: (5, 1, 1, 1) times (17, 1, 1, 1).
    levels = Multinomial((2, 4))
    noisy, clean = (levels.one_hot(torch.tensor([codes])) for codes in ([0, 0], [1, 0]))
    posterior = levels.posterior(noisy, clean, torch.tensor(0.5), torch.tensor(0.8))
    assert posterior[0].tolist() == pytest.approx([0.25, 0.75, 85 / 88, 1 / 88, 1 / 88, 1 / 88])
    expected = -(math.log(0.75) + math.log(85 / 88)) / 2
    assert levels.divergence(clean, posterior).item() == pytest.approx(expected)


def test_levels_are_drawn_and_corrupted_in_their_shares():
    levels, shares = Multinomial((2, 3)), [0.2, 0.8, 0.5, 0.0, 0.5]
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        drawn = levels.draw(torch.tensor(shares).expand(20_000, -1))
        corrupted = levels.corrupt(torch.zeros_like(drawn), torch.tensor(0.4))
    assert levels.one_hot(drawn).mean(dim=0).tolist() == pytest.approx(shares, abs=0.015)
    expected = [0.7, 0.3, 0.6, 0.2, 0.2]
    assert levels.one_hot(corrupted).mean(dim=0).tolist() == pytest.approx(expected, abs=0.015)


def test_self_paced_weights_by_hand():
    losses = torch.arange(101.0)
    at_first = self_paced_weights(losses, 0.0)[[0, 30, 43, 95, 100]]
    assert at_first.tolist() == pytest.approx([1, 1, 0.8, 0, 0], abs=1e-5)
    assert self_paced_weights(losses, 1.0).tolist() == [1] * 101


def test_the_published_preset_has_the_papers_ten_million_parameters(two_modes):
    made = (
        TabDDPM(preset="published", epochs=1, sampling_steps=2).fit(two_modes[:20], "y").result(1)
    )
    assert 9e6 < made.measures["parameters"] < 11e6
    assert len(made.losses) == 1
    assert plan.TABDDPM["published"].schedule(32_561) == (100_000, 4096)


def test_divergence_is_an_error_and_not_a_table(two_modes):
    with pytest.raises(TabdistillError, match="diverged"):
        TabDDPM(steps=20, width=8, learning_rate=1e12).fit(two_modes, "y")
