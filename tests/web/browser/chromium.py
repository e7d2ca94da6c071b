"""Chromium, and what WebDriver has no words for."""

import os
from contextlib import contextmanager

from selenium import webdriver

from tests.support.outside import program

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1220,860 "
    # Starting a process for each page, and drawing animations without a GPU, are slow.
    "--disable-site-isolation-trials --process-per-site --force-prefers-reduced-motion "
    "--disable-features=SpareRendererForSitePerProcess,BackForwardCache"
)


class Chromium(webdriver.Chrome):
    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in _FLAGS.split():
            options.add_argument(flag)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        super().__init__(options, webdriver.ChromeService(program("chromedriver")))
        self.downloads = folder
        behavior = {"behavior": "allow", "downloadPath": str(folder)}
        self.execute_cdp_cmd("Browser.setDownloadBehavior", behavior)
        permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        self.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})

    def faults(self):
        """A refusal is logged as a failed load; anything else is a fault of the page."""
        return [line for line in self.get_log("browser") if line["source"] != "network"]

    @contextmanager
    def as_phone(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        try:
            yield
        finally:
            self.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})

    @contextmanager
    def media(self, name, value):
        features = [{"name": name, "value": value}]
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        try:
            yield
        finally:
            self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
