"""Looking back through a game, and losing none."""

from contextlib import suppress

import chess
import chess.pgn
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys

from tests.web.browser.page import Page
from tests.web.serving import serving

OPENING = "e4 d5 exd5 Qxd5 Nc3"


def test_clicks_keys_and_buttons_step_through_the_game(opened):
    page = opened(moves=OPENING)
    page.click("e2")
    for step, current in [
        (lambda: page.press(Keys.LEFT, Keys.LEFT), ["exd5"]),
        (lambda: page.find("#moves span").click(), ["e4"]),
        (lambda: page.click("forward"), ["d5"]),
        (lambda: page.click("first"), []),
        (lambda: page.press(Keys.RIGHT), ["e4"]),
    ]:
        step()
        page.run("await makeMove()")
        assert (page.each(".current"), page.moves()) == (current, OPENING.split())
        page.check()
    page.press(Keys.END)
    assert page.check()["q-1-b"] == "d5"


def test_a_reload_and_back_keep_the_game_the_seed_and_the_settings(driver, site):
    page = Page(driver, site.url)
    page.press("pf")
    page.choose("variant", "almost")
    page.choose("picker", "uniform")
    page["speed"].send_keys(Keys.RIGHT, Keys.ESCAPE)
    page.press("sss", Keys.LEFT)

    def seen():
        words = page.each("#fen, #game-label, #moves, .current, #pause, #speed-label")
        return words, page.each("select", "e.value"), page.each(".cell", "e.id")

    before = seen()
    page.reload()
    assert seen() == before
    driver.get(f"{site.url}icon.svg")
    driver.back()
    page.wait_until_open()
    assert seen() == before
    driver.get("about:blank")
    driver.get(site.url)  # A new visit, as a script makes it, starts afresh.
    page.wait_until_open()
    assert (page.value("variant"), page.text("pause")) == ("chess", "Pause")


def test_a_link_reopens_the_position_with_its_rules(opened, driver, server):
    page = opened(moves="Nc4 e5 e4", pieces="knight=camel")
    page.click("back")
    fen, link = page.copy("copy-fen"), page.copy("copy-link")
    assert fen.startswith("rnbqkbnr/pppp1ppp/8/4p3/2N5/8/PPPPPPPP/R1BQKBNR w")
    page.choose("variant", "amazon")
    driver.get(link)
    page.wait(lambda: page.text("fen") == fen)
    assert (page.value("slot-knight"), len(page.moves())) == ("camel", 3)
    assert driver.current_url == server.url


def test_a_damaged_link_is_explained(opened):
    page = opened(moves="e4 e4", reuse=False)
    assert 'illegal move "e4"' in page.text("notice")
    assert page.text("fen") == chess.STARTING_FEN


def test_a_link_that_had_to_be_mended_says_so(opened):
    page = opened(fen="4k3/8/8/8/8/8/8/R3K3 w K - 0 1")
    assert "dropped the castling right K" in page.text("notice")


def test_a_finished_game_outlives_the_next_to_be_reopened_or_downloaded(both):
    page = both(moves="f3 e5 g4", seed=5)
    page.drag("d8", "h4")
    page.run("await makeMove()")
    assert page.text("status") == "Black wins by checkmate"
    page.press("s")
    page.reload()
    game = page.download("#recent .pgn")
    wanted = {"Result": "0-1", "Black": "Human", "Seed": "5", "Picker": "piece-first"}
    assert dict(game.headers).items() >= wanted.items()
    assert game.end().board().is_checkmate()
    page.find("#recent .open").click()
    page.settle()
    assert page.moves() == ["f3", "e5", "g4", "Qh4#"]
    page.check()


# Makes the one stored game into many, each with the given fields.
FILL_UP = """
const [key] = Object.keys(localStorage);
const stored = JSON.parse(localStorage[key]);
localStorage.removeItem(key);
arguments[0].forEach((fields, id) => {
  const entry = { ...stored, id, begun: id, saved: id, ...fields };
  localStorage.setItem(`anymove-game-${id}`, JSON.stringify(entry));
});
"""
STORED = "return Object.values(localStorage).map((text) => JSON.parse(text).id)"


def test_neither_watched_games_nor_brief_ones_push_out_a_person_s(both):
    page = both()
    page.drag("e2", "e4")
    long = {"moves": ["g1f3", "g8f6", "f3g1", "f6g8"] * 3}
    page.run(FILL_UP, [long] * 100 + [long | {"people": []}] * 20 + [{}] * 20)
    page.press("n")
    page.drag("d2", "d4")
    page.press("ns")
    assert set(range(140)) - set(page.run(STORED)) == {120}


def test_recent_games_differ_and_stand_still_under_the_pointer_and_the_focus(page):
    page.press("snssns")
    rows = page.each("#recent .open")
    assert len(set(rows)) == 3
    second = page.find("#recent li + li .open")
    page.run("arguments[0].scrollIntoView({ block: 'nearest' })", second)
    ActionChains(page.driver, duration=0).double_click(second).perform()
    page.settle()
    assert (len(page.moves()), page.each("#recent .open")) == (2, rows)
    assert page.each("#recent :focus") == page.each("#recent [aria-current=true]") == [rows[1]]


# Another tab stores a move more, and the browser tells this one.
PLAY_ON_ELSEWHERE = """
const [key] = Object.keys(localStorage);
const oldValue = localStorage[key];
const stored = JSON.parse(oldValue);
localStorage[key] = JSON.stringify({ ...stored, moves: [...stored.moves, "g1f3"] });
dispatchEvent(new StorageEvent("storage", { key, oldValue, newValue: localStorage[key] }));
"""


def test_a_recent_game_follows_another_tab(opened):
    page = opened(moves="e4 e5")
    page.press("n")
    page.run(PLAY_ON_ELSEWHERE)
    assert "2 moves" in page.text("recent")
    page.find("#recent .open").click()
    page.settle()
    assert page.moves() == ["e4", "e5", "Nf3"]


def test_a_link_pasted_in_the_fen_box_is_the_same_game_with_its_players(both):
    page = both()
    page.choose("picker", "uniform")
    page.drag("e2", "e4")
    page.press("s")
    link, moves = page.copy("copy-link"), page.moves()
    page = both(variant="amazon")
    for _ in range(2):
        page.load(f" <{link}> ")
    assert (page.moves(), page.value("picker"), page.value("variant")) == (
        moves,
        "uniform",
        "chess",
    )
    assert len(page.each("#recent .own")) == 1
    tags = page.download("#recent .pgn").headers
    assert (tags["White"], tags["Picker"]) == ("Human", "uniform")


def test_the_button_says_play_while_looking_back_holds_the_game_up(opened):
    page = opened(moves=OPENING)
    page.press("p", Keys.HOME)
    assert page.text("pause") == "Play"
    page.press("p")
    assert page.text("pause") == "Pause"
    assert page.each(".current")


def test_a_reload_that_finds_no_server_loses_no_game(driver, rules):
    with serving(rules) as first:
        page = Page(driver, first.url, moves=OPENING)
    with suppress(WebDriverException):
        driver.refresh()
    with serving(rules, first.port):
        page.reload()
        assert page.moves() == OPENING.split()


def test_the_game_so_far_can_be_downloaded(page):
    page.choose("picker", "uniform")
    page.press("sss")
    game = page.download("#download-pgn")
    assert game.end().board().fen() == page.text("fen")
    assert (game.headers["Seed"], game.headers["Picker"]) == ("7", "uniform")


def test_a_server_s_fen_is_paused_on_and_wins_over_an_older_server_s_game(driver, rules):
    fen = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"
    with serving(rules) as first:
        page = Page(driver, first.url)
        page.press("s")
    with serving(rules, first.port, fen=fen):
        page.reload()
        assert (page.text("fen"), page.text("pause")) == (fen, "Play")
        assert len(page.each("#recent li")) == 1
