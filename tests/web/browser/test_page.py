"""The page. `page.check` holds the DOM and the server's FEN to python-chess."""

import os
import signal

import chess
import pytest
from selenium.webdriver import Keys

from tests.web.browser.page import Page
from tests.web.serving import serving


def test_it_plays_by_itself_from_the_moment_it_loads(running):
    running.wait(lambda: len(running.moves()) >= 2)
    running.check()
    assert running["picker"].get_property("value") == "piece-first"


def test_the_dom_follows_a_long_game(page):
    page.choose("picker", "uniform")
    for _ in range(3):
        page.run("for (let ply = 0; ply < 10; ply += 1) await makeMove();")
        page.check()
    assert len(page.moves()) == 30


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
    if page.driver.name != "firefox":  # There a test's `import` would run the page a second time.
        names = "Object.entries(await import('/main.js'))"
        assert page.run(f"return {names}.map(([k, v]) => v === window[k])") == [True] * 5


def test_a_slow_reply_is_never_overlapped(page):
    page.run("""
        const [realFetch, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
        window.requests = 0;
        window.fetch = (url, options) => {
          window.requests += url === "api/move";
          return held.then(() => realFetch(url, options));
        };
        for (let tick = 0; tick < 5; tick += 1) {
          makeMove();
          await new Promise(setTimeout);
        }
        release();
        window.fetch = realFetch;
    """)
    page.settle()
    assert (page.run("return window.requests"), len(page.moves())) == (1, 1)


def test_the_end_of_a_game_is_shown_and_the_next_begins(page):
    page.load("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")
    assert page.text("result") == page.text("status") == "Draw by stalemate"
    page.click("pause")
    page.run("await makeMove()")
    assert page["result"].is_displayed()
    page.run("const now = performance.now.bind(performance); performance.now = () => now() + 3000")
    page.wait(lambda: "Draw by stalemate" in page.text("previous"))
    assert not page["result"].is_displayed()
    page.check()


def test_a_random_position_comes_from_the_chosen_generator_and_is_paused_on(page, server):
    page.click("pause")
    offered = page.run("return [...document.getElementById('generator')].map((o) => o.value)")
    assert offered == sorted(server.ask("catalog")["generators"])
    page.choose("generator", "chess960")
    page.click("random-position")
    fen = page.text("fen")
    assert chess.Board(fen, chess960=True).chess960_pos() not in (None, 518)
    page.check(fen, chess960=True)
    assert page.text("pause") == "Play"
    page.load(fen)  # A Chess960 FEN of the page's own, pasted back.
    assert page.text("fen") == fen
    assert "read as Chess960" in page.text("notice")


def test_a_bad_fen_is_explained_while_the_game_goes_on(page):
    page.load("8/8/8/8/8/8/8/8 w - - 0 1")
    page.run("await makeMove()")
    assert "no kings" in page["notice"].text
    page.check()
    page.load("4k3/8/8/8/8/8/8/R3K3 w K - 0 1")
    assert "dropped the castling right K" in page["notice"].text


def test_a_lost_server_shows_and_the_game_goes_on_when_it_is_back(driver, rules):
    with serving(rules) as first:
        page = Page(driver, first.url)
        page["speed"].send_keys(Keys.RIGHT)
        page.wait(page.moves)
    page.wait(lambda: "server is lost" in page["notice"].text)
    page.press("p", Keys.ESCAPE)
    assert page.text("notice") == ""
    page.click("pause")
    assert "server is lost" in page.text("notice")
    before = page.moves()
    with serving(rules, port=first.port):
        page.wait(lambda: len(page.moves()) > len(before))
        assert page.text("notice") == ""
        assert page.moves()[: len(before)] == before
        page.check()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_a_server_that_does_not_answer_shows_even_in_a_pause(page, server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        page.wait(lambda: "not answering" in page.text("notice"))
    finally:
        server.process.send_signal(signal.SIGCONT)
    page.wait(lambda: not page.text("notice"))


def test_a_menu_or_a_field_takes_the_keys_until_escape(page):
    page.press("ss")
    page["generator"].send_keys("sc", Keys.ESCAPE)
    assert (page.value("generator"), len(page.moves())) == ("scatter", 2)
    page["fen-input"].send_keys("s", Keys.ESCAPE)
    page.press("s")
    assert (page.value("fen-input"), len(page.moves())) == ("s", 3)


def test_the_arrows_scroll_a_page_that_can_scroll(phone, opened):
    page = opened(moves="e4 e5", ply=1)
    page.press(Keys.DOWN)
    page.wait(lambda: page.run("return scrollY"))
    assert page.each(".current") == ["e4"]
