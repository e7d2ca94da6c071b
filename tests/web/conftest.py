import pytest

from tests.web.serving import FAULTY_PLUGIN, serving, watching


@pytest.fixture(scope="session")
def site(rules):
    with serving(rules) as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    plugin = tmp_path_factory.mktemp("plugins") / "faulty.py"
    plugin.write_text(FAULTY_PLUGIN)
    with watching("--seed", 7, "--plugin", plugin) as client:
        yield client
