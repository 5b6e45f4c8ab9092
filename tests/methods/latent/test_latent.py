import math

import numpy as np
import pytest
import torch

from tabdistill_lib import make_method
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.latent.codec import Codec
from tabdistill_lib.methods.latent.network import kl_divergence, reconstruction_loss
from tabdistill_lib.methods.latent.settings import read_settings
from tabdistill_lib.methods.latent.training import StallSchedule
from tabdistill_lib.methods.neural.scaling import NormalScores
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.labelled import LabelledTable


@pytest.fixture(scope="module")
def problem(two_modes):
    return Problem.of(LabelledTable(two_modes, "y"))


def codec_of(rows, **settings):
    return Codec(rows, read_settings(settings), 0, torch.device("cpu"))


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
    codec = codec_of(problem.rows.take(np.arange(800)), steps=300)
    unseen = problem.rows.take(np.arange(800, 1000))
    back = codec.decode(points := codec.encode(unseen))
    assert points.shape == (200, 3 * 4)
    np.testing.assert_array_equal(back.codes, unseen.codes)
    assert np.median(np.abs(back.numbers - unseen.numbers)) < 0.02


def test_one_training_serves_a_table_seed_and_settings(two_modes, problem):
    table = LabelledTable(two_modes, "y")

    def codec(name="k-center", of=table, seed=0, steps=2):
        method = make_method(name, space="latent", seed=seed, autoencoder={"steps": steps})
        return method.fit_labelled(of).codec_

    first, again = codec(), codec(of=LabelledTable(two_modes, "y"))
    assert codec("gmm") is first
    assert all(other is not first for other in (codec(seed=1), codec(steps=3), again))
    np.testing.assert_array_equal(again.encode(problem.rows), first.encode(problem.rows))


def test_the_wrapper_takes_its_methods_options_and_comes_off_again():
    wrapped = make_method("k-center", space="latent", seed=3).set_params(per_class=True)
    plain = make_method(wrapped, space="real")
    assert (type(plain).__name__, plain.per_class, plain.seed) == ("KCenter", True, 3)


@pytest.mark.parametrize("option", [{"device": "banana"}, {"autoencoder": {"steps": 1}}])
def test_its_options_are_refused_in_the_real_space(option):
    with pytest.raises(TabdistillError, match="goes with space='latent'"):
        make_method("leverage", **option)


def test_the_published_preset_trains(problem):
    def error(epochs):
        rows = problem.rows.take(np.arange(100))
        codec = codec_of(rows, preset="published", epochs=epochs, learning_rate=0.01)
        return np.abs(codec.decode(codec.encode(rows)).numbers - rows.numbers).mean()

    assert error(60) < error(1) / 3
    assert read_settings({"preset": "published"}).total_steps(32_561, 14) == 4000 * 8


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("published", "should be a valid dictionary"),
        ({"preset": "publishd"}, "Did you mean 'published'"),
        ({"epoch": 2}, "Did you mean 'epochs'"),
        ({"epochs": 0}, "should be greater than 0"),
        ({"steps": 2.5}, "should be a valid integer"),
        ({"learning_rate": "fast"}, "should be a valid number"),
        ({"steps": 1, "epochs": 1}, "not both"),
        ({"last_beta": 1.0}, "at most its first_beta"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(TabdistillError, match=cause):
        make_method("tabsyn", autoencoder=settings)


def test_a_device_that_is_not_there_is_refused(two_modes):
    with pytest.raises(TabdistillError, match=r"no device 'cuda:99'.*'cpu'"):
        make_method("leverage", space="latent", device="cuda:99").fit(two_modes, "y")


def test_normal_scores_keep_repeated_values_exact():
    numbers = np.r_[np.zeros(900), np.arange(1.0, 101)][:, None]
    scores = NormalScores(numbers)
    forward = scores.transform(numbers)
    np.testing.assert_allclose(scores.inverse_transform(forward), numbers)
    assert not scores.inverse_transform(forward[:1] + np.array([[-1.0], [1.0]])).any()
    assert forward[-1, 0] == pytest.approx(3.2905, abs=1e-3)  # the normal's 99.95% quantile
