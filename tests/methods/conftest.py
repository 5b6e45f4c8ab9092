import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

_QUICK = runpy.run_path(str(Path(__file__).with_name("quick_options.py")))


@pytest.fixture(scope="session")
def tiny_language_model():
    return _QUICK["tiny_language_model"]


@pytest.fixture(scope="session")
def two_modes():
    """Rows near (-2, -2) are "low" and rows near (2, 2) "high". Class "a" is 90% low, "b" 10%."""
    rng = np.random.default_rng(0)
    labels = rng.choice(["a", "b"], 1000, p=[0.7, 0.3])
    is_low = rng.random(1000) < np.where(labels == "a", 0.9, 0.1)
    points = np.where(is_low, -2, 2)[:, None] + 0.3 * rng.normal(size=(1000, 2))
    return pd.DataFrame(
        {"u": points[:, 0], "v": points[:, 1], "side": np.where(is_low, "low", "high"), "y": labels}
    )
