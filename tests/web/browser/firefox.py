"""Firefox. Debian has no geckodriver, so Selenium's commands go straight to its Marionette port."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import WebDriverException

from tests.support.outside import program
from tests.web.serving import PATIENCE

_COMMANDS = {
    "actions": "PerformActions",
    "clearElement": "ElementClear",
    "clickElement": "ElementClick",
    "findChildElements": "FindElements",
    "get": "Navigate",
    "getCurrentUrl": "GetCurrentURL",
    "getElementAriaLabel": "GetComputedLabel",
    "getElementValueOfCssProperty": "GetElementCSSValue",
    "goBack": "Back",
    "screenshot": "TakeScreenshot",
    "sendKeysToElement": "ElementSendKeys",
}
_PREFERENCES = {
    "marionette.port": 0,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "dom.events.testing.asyncClipboard": True,
    "ui.prefersReducedMotion": 1,
    "general.smoothScroll": False,
    # Starting a process for each page is slow.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.keepProcessesAlive.web": 1,
}
# The preference behind each media feature, and what it holds for each value.
_MEDIA = {
    "prefers-reduced-motion": ("ui.prefersReducedMotion", ["no-preference", "reduce"]),
    "prefers-color-scheme": ("layout.css.prefers-color-scheme.content-override", ["dark", "light"]),
}
_FAULTS = """
const isOurs = ({ sourceName }) => sourceName?.startsWith("http://127.0.0.1");
const errors = Services.console.getMessageArray().filter((m) => m instanceof Ci.nsIScriptError);
Services.console.reset();
return errors.filter((error) => isOurs(error) && !error.flags).map(String);
"""
# A window cannot be as narrow as a phone, but the page's frame within it can.
_RESIZE = """
const { style } = gBrowser.selectedBrowser;
[style.maxWidth, style.maxHeight] = arguments;
await window.promiseDocumentFlushed(() => {});
"""


class Marionette:
    """Each message is its length, a colon and JSON."""

    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self._stream = self._socket.makefile("rb")
        self._read()

    def _read(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._read()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def execute(self, command, parameters):
        name = command.removeprefix("w3c")
        name = _COMMANDS.get(command, name[0].upper() + name[1:])
        if command == "findChildElements":
            parameters["element"] = parameters.pop("id")
        if command == "newSession":
            parameters = {}
        return self.send(f"WebDriver:{name}", **parameters)

    def close(self):
        self._stream.close()
        self._socket.close()


class Firefox(webdriver.Remote):
    def __init__(self, folder):
        self.downloads, profile = folder, folder / "profile"
        profile.mkdir()
        preferences = _PREFERENCES | {"browser.download.dir": str(folder)}
        lines = [f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items()]
        (profile / "user.js").write_text("".join(lines))
        flags = "--headless --marionette --remote-allow-system-access --no-remote --profile"
        self._process = subprocess.Popen(
            [program("firefox-esr"), *flags.split(), profile],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            port, end = profile / "MarionetteActivePort", time.monotonic() + PATIENCE
            while not (port.exists() and port.read_text()) and time.monotonic() < end:
                time.sleep(0.1)
            super().__init__(Marionette(int(port.read_text())), options=webdriver.FirefoxOptions())
            self._is_remote = False
            self.set_window_size(1220, 860)
        except BaseException:
            self._process.kill()
            raise

    def quit(self):
        self.command_executor.close()
        self._process.terminate()
        self._process.wait()

    def execute_script(self, script, *arguments):
        """Only Chromium lets a script `await` by itself."""
        return super().execute_script(f"return (async () => {{ {script} }})()", *arguments)

    def _in_browser(self, script, *arguments):
        self.command_executor.send("Marionette:SetContext", value="chrome")
        try:
            return self.execute_script(script, *arguments)
        finally:
            self.command_executor.send("Marionette:SetContext", value="content")

    def faults(self):
        return self._in_browser(_FAULTS)

    @contextmanager
    def as_phone(self, width, height):
        self._in_browser(_RESIZE, f"{width}px", f"{height}px")
        try:
            yield
        finally:
            self._in_browser(_RESIZE, "", "")

    @contextmanager
    def media(self, name, value):
        preference, values = _MEDIA[name]
        change = "Services.prefs.setIntPref(...arguments)"
        self._in_browser(change, preference, values.index(value))
        self.execute_script("await new Promise(requestAnimationFrame)")
        try:
            yield
        finally:
            self._in_browser(change, preference, 1)
