import gc
import shutil

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from napalm_ledger.web.access import guess_limits
from tests.support.caddy import Caddy
from tests.support.pages import paired_client
from tests.support.processes import Ledger

# Looking for doctests would import `preloaded.py`, which is for forks.
collect_ignore = ["support"]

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
    parser.addoption("--money-runs", type=int, default=9, help="of the model of money")
    parser.addoption("--fault-games", type=int, default=1, help="how many, on bad wifi")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests in a browser spend some of their time waiting."""
    return (yield) + 1


def pytest_collection_finish():
    """Collect garbage as seldom as the server does."""
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix():
    """Each worker has a data folder of its own, so its database needs no other name."""


@pytest.fixture(autouse=True)
def forget_wrong_codes():
    guess_limits.forget_all_guesses()


@pytest.fixture
def host(db):
    """A paired browser."""
    return paired_client()


@pytest.fixture
def new_ledger(tmp_path, request):
    """The real command, with a data folder of its own that is not there yet.

    Forks would hide a command that cannot load by itself, so each has a `cold_start` test.
    """
    ledger = Ledger(tmp_path / "data", forks=not request.node.get_closest_marker("cold_start"))
    yield ledger
    ledger.stop(kill=True)  # Nobody needs its last backup.


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("prepared") / "data", forks=True)
    ledger.cookies = ledger.serve().paired().cookies
    ledger.stop()
    return ledger


@pytest.fixture
def ledger(new_ledger, prepared):
    """The same, with an empty database and a paired device, since making those is slow."""
    shutil.copytree(prepared.folder, new_ledger.folder)
    new_ledger.cookies = prepared.cookies
    return new_ledger


@pytest.fixture
def caddy(ledger, tmp_path):
    """HTTPS in front of `ledger`, which is serving. Its plain http address works too."""
    proxy = Caddy(ledger, tmp_path / "proxy")
    try:
        proxy.start()
        yield proxy
    finally:
        proxy.stop()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark as slow whatever starts the command or a browser, walks every route, or draws inputs.

    Those run first, so that the workers finish together.
    """
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        is_property_test = is_hypothesis_test(getattr(item, "obj", None))
        if is_property_test or fixtures & {"new_ledger", "browser", "routes"}:
            item.add_marker(pytest.mark.slow)
    yield  # Other plugins choose tests by their marks, and put them in an order of their own.
    items.sort(key=lambda item: not item.get_closest_marker("slow"))
