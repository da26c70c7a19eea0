import pytest

from .life_cycle import run_life_cycle


@pytest.fixture(scope="session")
def finished_life_cycles():
    return {}


@pytest.fixture
def life(given, finished_life_cycles, tmp_path):
    """The life cycle of the parameter `given`. It runs once, for the first test that asks."""
    if given not in finished_life_cycles:
        finished_life_cycles[given] = None
        finished_life_cycles[given] = run_life_cycle(given, tmp_path)
    return finished_life_cycles[given] or pytest.fail("See the first failure of this input.")
