"""Looking back through a game in Chromium, and losing none."""

import chess
import chess.pgn
import pytest
from selenium.webdriver import Keys

from tests.web.page import Page
from tests.web.serving import serving

OPENING = "e4 d5 exd5 Qxd5 Nc3"


@pytest.fixture
def download(driver, tmp_path):
    """Clicks an element, and gives the game in the file that arrives."""
    behavior = {"behavior": "allow", "downloadPath": str(tmp_path)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", behavior)

    def click(page, selector):
        page.find(selector).click()
        [file] = page.wait(lambda: [f for f in tmp_path.glob("*.pgn") if f.stat().st_size])
        with file.open() as text:
            return chess.pgn.read_game(text)

    return click


def copied(page, button):
    permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
    page.driver.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})
    page.click(button)
    page.wait(lambda: button in page.ids(".copied"))
    return page.run("return navigator.clipboard.readText()")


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
    fen, link = copied(page, "copy-fen"), copied(page, "copy-link")
    assert fen.startswith("rnbqkbnr/pppp1ppp/8/4p3/2N5/8/PPPPPPPP/R1BQKBNR w")
    page.choose("variant", "amazon")
    driver.get(link)
    page.wait(lambda: page.text("fen") == fen)
    assert (page.value("slot-knight"), len(page.moves())) == ("camel", 3)
    assert driver.current_url == server.url


def test_a_damaged_link_is_explained_clear_of_the_header_and_the_board(phone, opened):
    page = opened(moves="e4 e4", reuse=False)
    assert 'illegal move "e4"' in page.text("notice")
    assert page.text("fen") == chess.STARTING_FEN
    assert page.is_in_view("notice")
    assert page.box("notice")["top"] > page.box("board")["bottom"]


def test_a_link_that_had_to_be_mended_says_so(opened):
    page = opened(fen="4k3/8/8/8/8/8/8/R3K3 w K - 0 1")
    assert "dropped the castling right K" in page.text("notice")


def test_a_finished_game_outlives_the_next_to_be_reopened_or_downloaded(both, download):
    page = both(moves="f3 e5 g4", seed=5)
    page.drag("d8", "h4")
    page.run("await makeMove()")
    assert page.text("status") == "Black wins by checkmate"
    page.press("s")
    page.reload()
    game = download(page, "#recent .pgn")
    wanted = {"Result": "0-1", "Black": "Human", "Seed": "5", "Picker": "piece-first"}
    assert dict(game.headers).items() >= wanted.items()
    assert game.end().board().is_checkmate()
    page.find("#recent .open").click()
    page.settle()
    assert page.moves() == ["f3", "e5", "g4", "Qh4#"]
    page.check()


# Makes the one watched game into twenty.
FILL_UP = """
const games = Object.values(localStorage).map((text) => JSON.parse(text));
const watched = games.find(({ people }) => !people.length);
for (let id = 1; id < 20; id += 1) {
  localStorage.setItem(`anymove-game-${id}`, JSON.stringify({ ...watched, id }));
}
"""


def test_watched_games_never_push_out_a_person_s(both):
    page = both()
    page.drag("e2", "e4")
    page.press("ns")
    page.run(FILL_UP)
    page.press("nsn")
    assert page.each("#recent li", "e.className") == [""] * 20 + ["own"]


def test_the_game_so_far_can_be_downloaded(page, download):
    page.choose("picker", "uniform")
    page.press("sss")
    game = download(page, "#download-pgn")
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
