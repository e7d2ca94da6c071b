"""The page in Chromium. `page.check` holds the DOM and the server's FEN to python-chess."""

import chess
import chess.pgn
import pytest
from selenium.webdriver import Keys

from tests.web.page import Page, open_chromium
from tests.web.serving import watching

PROMOTING = "1n2k3/P7/8/8/8/8/8/3QK3 w - - 0 1"


@pytest.fixture(scope="session")
def chromium():
    with open_chromium() as driver:
        yield driver


@pytest.fixture
def driver(chromium):
    yield chromium
    chromium.get("about:blank")
    # A refusal is logged as a failed load; anything else is a fault of the page.
    assert [line for line in chromium.get_log("browser") if line["source"] != "network"] == []


@pytest.fixture
def running(driver, server):
    return Page(driver, server.url)


@pytest.fixture
def page(running):
    """Paused at the start of a game."""
    running.press("pn")
    return running


def test_it_plays_by_itself_from_the_moment_it_loads(running):
    running.wait(lambda: len(running.moves()) >= 3)
    running.check()
    assert running["picker"].get_property("value") == "piece-first"


def test_the_dom_follows_a_long_game(page):
    page.choose("picker", "uniform")
    for _ in range(6):
        page.run("for (let ply = 0; ply < 10; ply += 1) await makeMove();")
        page.check()
    assert len(page.moves()) == 60


def test_the_ids_and_functions(page):
    cells = page.check()
    assert page.ids(".cell") == set(chess.SQUARE_NAMES)
    assert [cells[man] for man in ("r-1-w", "n-2-b", "p-5-w", "k-1-b")] == ["a1", "g8", "e2", "e8"]
    assert page.run("return [getCellId(0, 0), getCellId(3, 4), getCellId(8, 0)]") == [
        "a1",
        "e4",
        None,
    ]
    assert page.run("return ['k-1-w', 'p-3-b'].map(getPieceUnicode)") == ["♔", "♟"]
    moves = page.run("return ['n-1-w', 'p-1-b', 'r-1-w', 'q-9-w'].map(getPieceMoves)")
    assert moves == [[[2, 0], [2, 2]], [[4, 0], [5, 0]], [], []]
    exported = page.run(
        "return Object.entries(await import('/main.js')).map(([k, v]) => v === window[k])"
    )
    assert exported == [True] * 5


def test_a_slow_reply_is_never_overlapped(page):
    page.run("""
        const [realFetch, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
        window.requests = 0;
        window.fetch = (...details) => (requests += 1, held.then(() => realFetch(...details)));
        for (let tick = 0; tick < 5; tick += 1) {
          makeMove();
          await new Promise(setTimeout);
        }
        release();
    """)
    page.settle()
    assert (page.run("return requests"), len(page.moves())) == (1, 1)


@pytest.mark.parametrize(
    ("fen", "clicks", "wanted"),
    [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1 g1", {"k-1-w": "g1", "r-2-w": "f1"}),
        ("r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1", "e8 c8", {"k-1-b": "c8", "r-1-b": "d8"}),
        ("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "f1 g1", {"k-1-w": "g1", "r-1-w": "f1"}),
        ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d7 d5 e5 d6", {"p-1-w": "d6", "p-1-b": None}),
    ],
    ids=["short castling", "long castling", "chess960 castling", "en passant"],
)
def test_men_keep_their_ids_through(page, fen, clicks, wanted):
    page.choose("side", "wb")
    page.load(fen)
    for cell in clicks.split():
        page.click(cell)
    cells = page.check(fen, chess960=" G " in fen)
    assert {man: cells.get(man) for man in wanted} == wanted


@pytest.mark.parametrize(("choice", "man"), [("q", "q-2-w"), ("n", "n-1-w")])
def test_a_promoted_pawn_takes_the_next_free_id(page, choice, man):
    page.choose("side", "w")
    page.load(PROMOTING)
    page.click("a7", "b8")
    page.find(f"#promotions [value={choice}]").click()
    page.wait(page.moves)
    assert page.check(PROMOTING)[man] == "b8"
    assert page.ids(".check") == ({"e8"} if choice == "q" else set())
    assert page.ids(".last") == {"a7", "b8"}


def test_a_promotion_can_be_called_off(page):
    page.choose("side", "w")
    page.load(PROMOTING)
    page.click("a7", "a8")
    page.press(Keys.ESCAPE)
    page.wait(lambda: not page.ids(".selected"))
    page.settle()
    assert page.check(PROMOTING)["p-1-w"] == "a7"


def test_a_person_plays_black_against_the_random_mover(page):
    page.choose("side", "b")
    page.click("pause")
    page.wait(page.moves)
    page.run("await makeMove()")
    page.click("g8", "g5")
    assert len(page.moves()) == 1
    page.click("g8", "f6")
    page.wait(lambda: len(page.moves()) == 3)
    assert page.moves()[1] == "Nf6"
    page.check()
    assert page["h8"].rect["y"] > page["h1"].rect["y"]


def test_the_keyboard_is_enough(page):
    page.choose("side", "w")
    page.run("document.querySelector('#board [tabindex=\"0\"]').focus()")
    page.press(Keys.ENTER, Keys.UP, Keys.UP)
    assert page["e2"].accessible_name == "e2, White pawn"
    assert page["e4"].accessible_name == "e4, empty, possible move"
    page.press(Keys.SPACE)
    assert page.text("announcer").startswith("White played e4")
    page.press("sf", Keys.UP, Keys.LEFT)
    assert page.driver.switch_to.active_element == page["f3"]
    assert (page.check()["p-5-w"], len(page.moves())) == ("e4", 2)


def test_the_end_of_a_game_is_shown_and_the_next_begins(page):
    page.load("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")
    assert page.text("result") == page.text("status") == "Draw by stalemate"
    page.click("pause")
    page.wait(lambda: "Draw by stalemate" in page.text("previous"))
    assert not page["result"].is_displayed()
    page.check()


def test_a_swapped_piece_is_marked_and_shows_its_moves(page):
    page.find("summary").click()
    page.choose("slot-knight", "camel")
    page.click("n-1-w")
    assert page.ids(".target") == {"a4", "c4"}
    assert page.ids(".fairy") == {"n-1-w", "n-2-w", "n-1-b", "n-2-b"}
    assert "camel" in page["b1"].accessible_name
    page.choose("variant", "amazon")
    assert page.ids(".fairy") == {"a-1-w", "a-1-b"}
    assert page.text("a-1-w") != page.text("a-1-b")


def test_a_random_position_comes_from_the_chosen_generator(page, server):
    offered = page.run("return [...document.getElementById('generator')].map((o) => o.value)")
    assert offered == sorted(server.ask("catalog")["generators"])
    page.choose("generator", "chess960")
    page.click("random-position")
    fen = page.text("fen")
    assert chess.Board(fen, chess960=True).chess960_pos() not in (None, 518)
    page.check(fen, chess960=True)


def test_a_bad_fen_is_explained_while_the_game_goes_on(page):
    page.load("8/8/8/8/8/8/8/8 w - - 0 1")
    page.run("await makeMove()")
    assert "no kings" in page["notice"].text
    page.check()
    page.load("4k3/8/8/8/8/8/8/R3K3 w K - 0 1")
    assert "dropped the castling right K" in page["notice"].text


def test_plugins_that_fail_or_refuse_are_quoted(page):
    page.choose("generator", "fussy")
    page.click("random-position")
    assert "not to my taste" in page["notice"].text
    page.find("summary").click()
    page.choose("slot-rook", "lame")
    assert "<b>out of order</b>" in page["notice"].text
    assert page["slot-rook"].get_property("value") == "rook"
    page.choose("picker", "clumsy")
    page.click("pause")
    page.wait(lambda: page.text("pause") == "Play")
    assert 'picker "clumsy"' in page["notice"].text


def test_the_game_can_be_copied_and_downloaded(page, tmp_path):
    allow = page.driver.execute_cdp_cmd
    allow("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    allow(
        "Browser.grantPermissions",
        {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]},
    )
    page.press("sss")
    page.click("copy-fen", "download-pgn")
    file = page.wait(lambda: next((f for f in tmp_path.glob("*.pgn") if f.stat().st_size), None))
    with file.open() as text:
        board = chess.pgn.read_game(text).end().board()
    assert board.ply() == 3
    assert page.wait(lambda: page.run("return navigator.clipboard.readText()")) == board.fen()


def test_a_lost_server_shows_and_the_game_goes_on_when_it_is_back(driver):
    with watching() as first:
        page = Page(driver, first.url)
        page["speed"].send_keys(Keys.RIGHT)
        page.wait(page.moves)
    page.wait(lambda: "server is lost" in page["notice"].text)
    before = page.moves()
    with watching(port=first.port):
        page.wait(lambda: len(page.moves()) > len(before))
        assert page.text("notice") == ""
        assert page.moves()[: len(before)] == before
        page.check()


def test_it_fits_a_phone_and_follows_the_colour_scheme(page):
    emulate = page.driver.execute_cdp_cmd
    phone = {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    grounds = set()
    emulate("Emulation.setDeviceMetricsOverride", phone)
    try:
        for scheme in "dark", "light":
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            emulate("Emulation.setEmulatedMedia", {"features": features})
            grounds.add(page.find("body").value_of_css_property("background-color"))
        assert page.run(
            "const root = document.documentElement; return root.scrollWidth <= root.clientWidth"
        )
        assert page["board"].rect["width"] == page["board"].rect["height"] > 270
    finally:
        emulate("Emulation.clearDeviceMetricsOverride", {})
    assert len(grounds) == 2
