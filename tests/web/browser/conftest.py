from functools import partial

import pytest

from tests.web.browser.chromium import Chromium
from tests.web.browser.firefox import Firefox
from tests.web.browser.page import PAUSE, Page

BROWSERS = [pytest.param(each, marks=pytest.mark.slow) for each in (Chromium, Firefox)]


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("downloads")) as driver:
        yield driver


@pytest.fixture
def driver(browser):
    """The tests share a page, which must not play on after them."""
    yield browser
    browser.execute_script(PAUSE)
    assert browser.faults() == []


@pytest.fixture
def phone(driver):
    with driver.as_phone(375, 553):
        yield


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
    return partial(opened, side="wb")
