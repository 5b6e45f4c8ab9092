import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.latent.network import kl_divergence, reconstruction_loss
from tabdistill_lib.methods.latent.settings import read_settings
from tabdistill_lib.methods.latent.space import forget_autoencoders, latent_space
from tabdistill_lib.methods.latent.training import StallSchedule
from tabdistill_lib.methods.neural.scaling import NormalScores
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.labelled import LabelledTable


@pytest.fixture(scope="module")
def problem(two_modes):
    return Problem.of(LabelledTable(two_modes, "y"))


def test_the_reconstruction_loss_by_hand():
    numbers, guessed = torch.tensor([[1.0, 2.0]]), torch.tensor([[0.0, 5.0]])
    logits = [torch.zeros(1, 2), torch.tensor([[1.0, 1.0, 6.0]]).log()]
    loss = reconstruction_loss(numbers, torch.tensor([[0, 1]]), guessed, logits)
    assert loss.item() == pytest.approx((1 + 9) / 2 + (math.log(2) + math.log(8)) / 2)


def test_the_kl_divergence_by_hand():
    # N(2, 1) is 2 from the standard normal, and N(0, e) is (e - 2) / 2.
    divergence = kl_divergence(torch.tensor([2.0, 0.0]), torch.tensor([0.0, 1.0]))
    assert divergence.item() == pytest.approx((2 + (math.e - 2) / 2) / 2)


def test_beta_shrinks_after_ten_stalled_epochs_down_to_its_floor():
    schedule, betas = StallSchedule(0.01, 0.006), []
    for loss in [2, 1] + [1] * 30:
        schedule.record(loss)
        betas.append(schedule.beta)
    assert betas == pytest.approx([0.01] * 11 + [0.007] * 10 + [0.006] * 11)


def test_unseen_rows_are_reconstructed(problem):
    space = latent_space(problem.take(np.arange(800)), settings={"steps": 300})
    unseen = problem.rows.take(np.arange(800, 1000))
    back = space.decode(space.encode(unseen))
    assert space.problem.rows.numbers.shape == (800, 3 * 4)
    np.testing.assert_array_equal(back.codes, unseen.codes)
    assert np.median(np.abs(back.numbers - unseen.numbers)) < 0.02


def test_one_training_serves_a_table_seed_and_settings(problem):
    def codec(of=problem, seed=0, steps=2):
        return latent_space(of, seed=seed, settings={"steps": steps}).codec

    first = codec()
    assert codec(replace(problem.take(np.arange(1000)), labels=1 - problem.labels)) is first
    for other in (codec(seed=1), codec(steps=3), codec(problem.take(np.arange(999)))):
        assert other is not first
    forget_autoencoders()
    assert codec() is not first
    np.testing.assert_array_equal(codec().encode(problem.rows), first.encode(problem.rows))


def test_the_published_preset_trains(problem):
    def error(epochs):
        settings = {"preset": "published", "epochs": epochs, "learning_rate": 0.01}
        space = latent_space(problem.take(np.arange(100)), settings=settings)
        return np.abs(space.decode(space.problem.rows).numbers - problem.rows.numbers[:100]).mean()

    assert error(60) < error(1) / 3
    assert read_settings({"preset": "published"}).total_steps(32_561, 14) == 4000 * 8


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("published", "must be a mapping"),
        ({"preset": "publishd"}, "Did you mean 'published'"),
        ({"epoch": 2}, "Did you mean 'epochs'"),
        ({"epochs": 0}, "whole number above 0"),
        ({"steps": 2.5}, "whole number above 0"),
        ({"learning_rate": "fast"}, "a number above 0"),
        ({"steps": 1, "epochs": 1}, "not both"),
        ({"last_beta": 1.0}, "at most its first_beta"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(TabdistillError, match=cause):
        read_settings(settings)


def test_a_device_that_is_not_there_is_refused(problem):
    with pytest.raises(TabdistillError, match=r"no device 'cuda:99'.*'cpu'"):
        latent_space(problem, device="cuda:99")


def test_normal_scores_keep_repeated_values_exact():
    numbers = np.r_[np.zeros(900), np.arange(1.0, 101)][:, None]
    scores = NormalScores(numbers)
    forward = scores.transform(numbers)
    np.testing.assert_allclose(scores.inverse_transform(forward), numbers)
    assert not scores.inverse_transform(forward[:1] + np.array([[-1.0], [1.0]])).any()
    assert forward[-1, 0] == pytest.approx(3.2905, abs=1e-3)  # the normal's 99.95% quantile
