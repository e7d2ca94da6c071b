"""The page in Chromium, worked as a person would work it."""

import os
import re

import chess
from selenium import webdriver
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.support.outside import program
from tests.web.serving import PATIENCE

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1200,1000"
)

# One script, so that no move can fall between two of its readings.
_SNAPSHOT = """
const men = [...document.querySelectorAll("#board span")];
return {
  men: men.map((man) => [man.id, man.parentElement.id, man.textContent]),
  places: piecePositions,
  fen: document.getElementById("fen").textContent,
  moves: [...document.querySelectorAll("#moves span")].map((move) => move.textContent),
};
"""


def open_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in _FLAGS.split():
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


class Page:
    def __init__(self, driver, url):
        self.driver = driver
        self.run = driver.execute_script
        driver.get(url)
        self.wait(lambda: self.text("fen"))

    def __getitem__(self, element_id):
        return self.driver.find_element("id", element_id)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, element_id):
        return self.run("return document.getElementById(arguments[0]).textContent", element_id)

    def ids(self, selector):
        return set(self.run(f"return [...document.querySelectorAll('{selector}')].map(e => e.id)"))

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.02).until(lambda _: condition())

    def settle(self):
        """Wait until all that has been asked of the server is done."""
        self.run("const { enqueue } = await import('/queue.js'); await enqueue(() => {});")

    def click(self, *element_ids):
        for element_id in element_ids:
            self[element_id].click()
        self.settle()

    def choose(self, element_id, value):
        Select(self[element_id]).select_by_value(value)
        self.settle()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)
        self.settle()

    def load(self, fen):
        self.run("document.getElementById('fen-input').value = arguments[0]", fen)
        self.click("load-fen")

    def moves(self):
        return self.run(_SNAPSHOT)["moves"]

    def check(self, start=chess.STARTING_FEN, chess960=False):
        """Hold the men, `piecePositions` and the server's FEN to the listed moves.

        Gives the cell of each man.
        """
        seen = self.run(_SNAPSHOT)
        board = chess.Board(start, chess960=chess960)
        for san in seen["moves"]:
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
