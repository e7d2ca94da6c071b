"""The page, worked as a person would work it."""

import io
import re
from urllib.parse import urlencode

import chess
import chess.pgn
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.web.serving import PATIENCE

# One script, so that no move can fall between two of its readings.
_SNAPSHOT = """
const men = [...document.querySelectorAll("#board span")];
const moves = [...document.querySelectorAll("#moves span")];
return {
  men: men.map((man) => [man.id, man.parentElement.id, man.textContent]),
  places: piecePositions,
  fen: document.getElementById("fen").textContent,
  moves: moves.map((move) => move.textContent),
  shown: moves.findIndex((move) => move.matches(".current")) + 1,
};
"""

_BOX = "return document.getElementById(arguments[0]).getBoundingClientRect().toJSON()"

_AIM = """
const element = document.getElementById(arguments[0]);
element.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = element.getBoundingClientRect();
const middle = [x + width / 2, y + height / 2];
if (!element.contains(document.elementFromPoint(...middle))) throw Error("it is covered");
return middle;
"""

PAUSE = """
const pause = document.getElementById("pause");
if (pause?.textContent === "Pause") pause.click();
"""

_SETTLE = """
while (document.body.hasAttribute("data-busy")) await new Promise((then) => setTimeout(then, 2));
"""

# Puts an open page back as it was when it loaded, and follows a link in it.
_RESET = f"""
const byId = (id) => document.getElementById(id);
{_SETTLE}
if (byId("flip").ariaPressed === "true") byId("flip").click();
for (const details of document.querySelectorAll("details")) details.open = false;
byId("picker").value = "piece-first";
byId("by-color").checked = false;
byId("fen-input").value = byId("variant-search").value = "";
byId("betza-slot").value = "knight";
document.activeElement.blur();
localStorage.clear();
dispatchEvent(new StorageEvent("storage"));
await new Promise((resolve) => {{
  addEventListener("hashchange", resolve, {{ once: true }});
  location.hash = arguments[0];
}});
{_SETTLE}
for (const scrolled of [window, document.querySelector(".setup")]) scrolled.scrollTo(0, 0);
"""

# A page that is running would save its game again, unless saving is stopped.
_FORGET = """
if (location.host) {
  Storage.prototype.setItem = () => {};
  localStorage.clear();
}
"""


def _leave(driver):
    driver.execute_script(_FORGET)
    driver.get("about:blank")


class Page:
    """With `link`, such as `fen=...`, it opens paused on that game.

    With `reuse`, the link is followed in the page that is already open, which is much cheaper.
    """

    def __init__(self, driver, url, reuse=False, **link):
        self.driver, self.pointer = driver, "mouse"
        self.run = driver.execute_script
        if reuse and driver.current_url == url:
            self.run(_RESET, urlencode(link))
        else:
            _leave(driver)
            driver.get(f"{url}#{urlencode(link)}" if link else url)
            self.wait_until_open()

    def __getitem__(self, element_id):
        return self.driver.find_element("id", element_id)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, element_id):
        return self.run("return document.getElementById(arguments[0]).textContent", element_id)

    def value(self, element_id):
        return self[element_id].get_property("value")

    def ids(self, selector):
        return set(self.each(selector, "e.id"))

    def each(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.run(script, selector)

    def box(self, element_id):
        """Where an element is in the window."""
        return self.run(_BOX, element_id)

    def is_in_view(self, element_id):
        box, (width, height) = self.box(element_id), self.run("return [innerWidth, innerHeight]")
        return (
            0 <= box["top"] < box["bottom"] <= height and 0 <= box["left"] < box["right"] <= width
        )

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.02).until(lambda _: condition())

    def wait_until_open(self):
        self.wait(lambda: self.text("fen"))
        self.settle()

    def settle(self):
        """Wait until all that has been asked of the server is done."""
        self.run(_SETTLE)

    def click(self, *element_ids):
        for element_id in element_ids:
            # Half the cost of WebDriver's own click.
            self._press_and_release([self.run(_AIM, element_id)])

    def drag(self, *element_ids):
        """Press on the first element, and let go on the last. With one, this is a tap."""
        boxes = map(self.box, element_ids)
        self._press_and_release(
            [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes]
        )

    def _press_and_release(self, points):
        actions = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=0)
        for step, (x, y) in enumerate(points):
            actions.pointer_action.move_to_location(int(x), int(y))
            if not step:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()
        self.settle()

    def choose(self, element_id, value):
        Select(self[element_id]).select_by_value(value)
        self.settle()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def poll(self):
        """Have the page look at the server now, as it does every second."""
        self.run("dispatchEvent(new Event('focus'))")

    def download(self, selector):
        """Click an element, and give the game in the file that arrives."""
        self.find(selector).click()
        folder = self.driver.downloads
        [file] = self.wait(lambda: [f for f in folder.glob("*.pgn") if f.stat().st_size])
        text = file.read_text()
        file.unlink()
        return chess.pgn.read_game(io.StringIO(text))

    def copy(self, button):
        self.click(button)
        self.wait(lambda: button in self.ids(".copied"))
        return self.run("return navigator.clipboard.readText()")

    def load(self, fen):
        self.run("document.getElementById('fen-input').value = arguments[0]", fen)
        self.click("load-fen")

    def reload(self):
        self.driver.refresh()
        self.wait_until_open()

    def moves(self):
        return self.each("#moves span")

    def check(self, start=chess.STARTING_FEN, chess960=False, kind=chess.Board):
        """Hold the men, `piecePositions` and the server's FEN to the moves up to the marked one.

        Gives the cell of each man.
        """
        seen = self.run(_SNAPSHOT)
        board = kind(start, chess960=chess960)
        for san in seen["moves"][: seen["shown"]]:
            board.push_san(san)
        assert seen["fen"] == board.fen()
        assert len(seen["men"]) == len(seen["places"]) == len(board.piece_map())
        shown = {}
        for man, cell, glyph in seen["men"]:
            letter, color = re.fullmatch(r"([a-z])-[1-9][0-9]*-([wb])", man).groups()
            square = chess.parse_square(cell)
            shown[square] = chess.Piece.from_symbol(letter.upper() if color == "w" else letter)
            assert glyph == shown[square].unicode_symbol()
            assert seen["places"][man] == [chess.square_rank(square), chess.square_file(square)]
        assert shown == board.piece_map()
        return {man: cell for man, cell, _ in seen["men"]}
