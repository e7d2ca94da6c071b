import pytest
from hypothesis import HealthCheck, settings

import anymove

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_outside_plugins(monkeypatch):
    monkeypatch.delenv("ANYMOVE_PLUGINS", raising=False)


@pytest.fixture(scope="session")
def rules():
    return anymove.load_rules()
