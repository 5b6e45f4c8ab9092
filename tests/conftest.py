import pytest
from hypothesis import settings

from tabdistill_lib.methods.contract import tables

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def mixed():
    """A small table with a learnable class `y`, and a quantity `z` to use in its place."""
    return tables.mixed()
