import pytest

from tests.web.page import Page, leave, open_chromium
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


@pytest.fixture(scope="session")
def chromium():
    with open_chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def tab(chromium):
    """The tests of a file share a page, which must not run on after them."""
    yield chromium
    leave(chromium)


@pytest.fixture
def driver(tab):
    yield tab
    faults = [line for line in tab.get_log("browser") if line["source"] != "network"]
    # A refusal is logged as a failed load; anything else is a fault of the page.
    assert faults == []


@pytest.fixture
def phone(driver):
    size = {"width": 375, "height": 553, "deviceScaleFactor": 1, "mobile": True}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    yield
    driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.fixture
def running(driver, server):
    return Page(driver, server.url)


@pytest.fixture
def opened(driver, server):
    """Opens the page, paused, on a game given by the fields of a link."""
    usual = {"reuse": True, "variant": "chess", "seed": 7}
    return lambda **link: Page(driver, server.url, **usual | link)


@pytest.fixture
def page(opened):
    return opened()


@pytest.fixture
def both(opened):
    """`opened`, with a person playing both sides."""

    def open_page(**link):
        page = opened(**link)
        page.choose("side", "wb")
        return page

    return open_page
