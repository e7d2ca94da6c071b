import pytest

from tests.web.page import Page, open_chromium
from tests.web.serving import FAULTY_PLUGIN, serving, watching

# The page saves its game as it is left, so the next test would find it unless saving is stopped.
FORGET = "Storage.prototype.setItem = () => {}; localStorage.clear(); sessionStorage.clear()"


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


@pytest.fixture
def driver(chromium):
    yield chromium
    chromium.execute_script(FORGET)
    chromium.get("about:blank")
    faults = [line for line in chromium.get_log("browser") if line["source"] != "network"]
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
    return lambda **link: Page(driver, server.url, **{"variant": "chess", "seed": 7, **link})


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
