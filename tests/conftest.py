import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.support.pages import paired_client
from tests.support.processes import Ledger

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=8, help="how often to kill the server")


@pytest.fixture(autouse=True)
def forget_wrong_codes():
    cache.clear()


@pytest.fixture
def host(db):
    """A paired browser."""
    return paired_client()


@pytest.fixture
def ledger(tmp_path):
    """The real command, with a data folder of its own."""
    ledger = Ledger(tmp_path / "data")
    yield ledger
    ledger.stop()
