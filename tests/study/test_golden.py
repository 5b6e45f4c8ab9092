"""An output may change only with its version, since stored results are reused by version."""

import json

import numpy as np
import pytest

from tabdistill_lib.methods.coresets.leverage import Leverage
from tests.study.golden import STORED, cases, output_of


def is_as_stored(name):
    """Another processor's rounding moves the last digits, and now and then a value over an edge."""
    stored, now = json.loads(STORED.read_text()).get(name, {}), output_of(name)
    assert stored.get("version") == now["version"], "The version is new. Run: make golden"
    before, after = stored["values"], now["values"]
    return len(before) == len(after) and np.isclose(before, after, 1e-3, 2e-3).mean() >= 0.95


@pytest.mark.parametrize("name", cases())
def test_the_output_changes_only_with_the_version(name):
    assert is_as_stored(name), f"{name} gives something else now. Raise its version."


def test_one_other_row_is_noticed(monkeypatch):
    select = Leverage._select

    def but_for_one(self, n_rows, rng):
        rows = select(self, n_rows, rng).rows
        return np.r_[rows[1:], np.setdiff1d(range(n_rows + 1), rows)[0]]

    monkeypatch.setattr(Leverage, "_select", but_for_one)
    assert not is_as_stored("leverage")
