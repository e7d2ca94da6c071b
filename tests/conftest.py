import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

import anymove

pytest.register_assert_rewrite("tests.support")

# A background job or `nohup` ignores these signals, and so would every process that a test starts.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGQUIT"):
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Loading rules makes many objects, and the collector would look through all of pytest's."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_outside_plugins(monkeypatch):
    monkeypatch.delenv("ANYMOVE_PLUGINS", raising=False)


@pytest.fixture(scope="session")
def rules():
    return anymove.load_rules()
