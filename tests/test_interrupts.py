"""Ctrl-C ends in a plain KeyboardInterrupt, wherever it lands."""

import signal

import pytest
import xgboost
from sklearn.neural_network import MLPClassifier

from tabdistill_lib.cli import main


@pytest.fixture
def interrupt(monkeypatch, tmp_path, mixed):
    """Send a signal from inside a library's method, and give the command's status."""
    mixed.to_csv(tmp_path / "in.csv", index=False)
    monkeypatch.chdir(tmp_path)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupt(owner, name, command, number=signal.SIGINT):
        own, sent = getattr(owner, name), []

        def interrupted(*given, **options):
            if not sent:
                sent.append(number)
                signal.raise_signal(number)
            return own(*given, **options)

        monkeypatch.setattr(owner, name, interrupted)
        status = main([*command.split(), "in.csv", "--target", "y", "-o", "out.csv"])
        assert sent and not (tmp_path / "out.csv").exists()
        return status

    yield interrupt
    signal.signal(signal.SIGINT, before)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("command", ["distill --rows 20", "compare --methods random"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_inside_xgboosts_callback(interrupt, capfd, command, number):
    assert interrupt(xgboost.DataIter, "_handle_exception", command, number) == 130
    assert capfd.readouterr().err.strip() == "Error: Stopped."


@pytest.mark.parametrize(
    "command", ["distill --rows 20 --method least-confidence", "compare --learner mlp"]
)
def test_inside_an_mlp_which_would_carry_on(interrupt, command):
    assert interrupt(MLPClassifier, "_backprop", command) == 130
