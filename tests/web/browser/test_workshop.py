"""Pieces, variants and plugins on the page."""

import chess.variant
import pytest
from selenium.webdriver import Keys

from anymove import load_rules
from tests.web.browser.page import Page
from tests.web.serving import leaper_plugin, serving


def test_a_swapped_piece_is_marked_and_shows_its_moves(page):
    page.find("#rules summary").click()
    page.choose("slot-knight", "camel")
    page.click("n-1-w")
    assert page.ids(".target") == {"a4", "c4"}
    assert page.ids(".fairy") == {"n-1-w", "n-2-w", "n-1-b", "n-2-b"}
    assert "camel" in page["b1"].accessible_name
    page.click("by-color")
    page.choose("slot-white-knight", "knight")
    assert page.ids("#board .fairy") == {"n-1-b", "n-2-b"}
    page.choose("variant", "amazon")
    assert page.ids("#board .fairy") == {"a-1-w", "a-1-b"}
    assert page.text("a-1-w") != page.text("a-1-b")


def test_the_legend_says_how_each_fairy_moves_and_which_man_is_royal(opened):
    page = opened(variant="knightmate")
    assert page.ids("#board .royal") == {"k-1-w", "k-1-b"}
    assert set(page.each("#legend strong")) == {"King", "Commoner"}
    assert "KingLeaps two squares" in page.text("legend")


def test_a_betza_string_shows_its_piece_as_it_is_typed(page):
    page["betza"].send_keys("D")
    page.wait(lambda: "moving as D" in page.text("legend"))
    assert page.run("return getPieceMoves('n-1-w')") == [[2, 1]]
    assert "moves: d2 b4 f4;" in page.find(".diagram").accessible_name  # d6 holds an enemy.
    page["betza"].send_keys("X")
    page.wait(lambda: '"X"' in page.text("notice"))
    assert page.value("slot-knight") == "betza:D"
    page["betza"].send_keys(Keys.BACKSPACE * 2)
    page.wait(lambda: not page.ids("#board .fairy") and not page.text("notice"))


def test_a_loaded_position_and_the_selection_outlast_changes_of_the_pieces(page):
    fen = "4k3/8/8/8/8/8/8/4N1K1 w - - 0 1"
    page.load(fen)
    page.click("e1")
    page["betza"].send_keys("W")
    page.wait(lambda: page.ids(".target") == {"d1", "e2", "f1"})
    assert page.text("fen") == fen
    page["betza"].send_keys("W")  # As a rook it attacks the king, whose side is not to move.
    page.wait(lambda: "set aside" in page.text("notice"))
    page["betza"].send_keys(Keys.BACKSPACE)
    page.wait(lambda: page.text("fen") == fen)


def test_the_betza_field_undoes_no_swap(page):
    page.find("#rules summary").click()
    page.choose("slot-knight", "camel")
    page["betza"].send_keys("D")
    page.wait(lambda: "betza:D" in page.text("game-label"))
    assert page.value("slot-knight") == "camel"
    page.choose("betza-slot", "knight")
    page["betza"].send_keys("A")
    page.wait(lambda: page.value("slot-knight") == "betza:A")
    page["betza"].send_keys(Keys.BACKSPACE)
    page.wait(lambda: page.value("slot-knight") == "camel")
    assert "betza:D" in page.text("game-label")


# The last is ticked when the first has been answered, and the second has not.
TICK_QUICKLY = """
const tick = (name) => document.getElementById(`condition-${name}`).click();
const label = document.getElementById("game-label");
tick("atomic");
tick("3check");
await new Promise((resolve) => new MutationObserver(resolve).observe(label, { childList: true }));
tick("kingofthehill");
"""


def test_conditions_that_are_ticked_quickly_all_hold(page):
    page.run(TICK_QUICKLY)
    page.settle()
    assert page.text("game-label").startswith("chess + atomic + 3check + kingofthehill")
    assert len(page.ids("#conditions :checked")) == 3


def test_men_are_dropped_from_a_pocket_by_dragging_or_clicking(both):
    page = both(variant="crazyhouse", moves="e4 d5 exd5 Qxd5")
    assert page.ids(".pocket :enabled") == {"p-pocket-w", "p-pocket-b"}
    page.drag("p-pocket-w", "e4")
    page.click("p-pocket-b", "e5")
    kind = chess.variant.CrazyhouseBoard
    assert page.check(kind.starting_fen, kind=kind)["p-5-w"] == "e4"
    assert (len(page.moves()), page.ids(".pocket :enabled")) == (6, set())


def test_a_promoted_man_is_marked_where_the_rules_remember_it(opened):
    page = opened(variant="crazyhouse", fen="8/P6k/8/8/8/8/8/3QK3[] w - -", moves="a8=Q Kg6 Qa2")
    assert page.ids(".promoted") == {"q-2-w"}
    assert page["a2"].accessible_name == "a2, White queen, promoted"
    page.click("first")
    assert not page.ids(".promoted")


def test_a_ticked_condition_counts_checks(both):
    page = both()
    page.find("#more-rules summary").click()
    page.click("condition-3check")
    for move in "e2e4", "f7f5", "d1h5":
        page.drag(move[:2], move[2:])
    assert page.each("#counters-w b, #counters-b b") == ["3", "2"]
    assert "check 3 times" in page.text("rule")


# Steps forward once a glide would not be skipped as hurried, and names what is then animated.
ANIMATED = """
await new Promise((resolve) => setTimeout(resolve, 200));
document.getAnimations().forEach((earlier) => earlier.finish());
document.getElementById("forward").click();
return document.getAnimations().map(({ effect }) => effect.target.id);
"""


@pytest.mark.parametrize(
    ("variant", "men", "animated"),
    [
        ("atomic", {}, {"d5", "c6"}),
        ("rifle", {"n-1-b": "c6", "r-2-w": "d1"}, {"r-2-w"}),
        ("andernach", {"n-1-b": "c6", "r-1-b": "d5"}, {"r-1-b"}),
    ],
)
def test_effects_are_drawn_and_leave_the_other_men_their_ids(opened, variant, men, animated):
    page = opened(variant=variant, fen="4k3/8/2n5/2pb4/8/8/8/R2RK3 w - -", moves="Rxd5", ply=0)
    with page.driver.media("prefers-reduced-motion", "no-preference"):
        assert set(page.run(ANIMATED)) == animated
    rest = {"r-1-w": "a1", "k-1-w": "e1", "p-1-b": "c5", "k-1-b": "e8"}
    assert dict(page.each("#board span", "[e.id, e.parentElement.id]")) == rest | men


def test_plugins_that_fail_or_refuse_are_quoted(page):
    page.choose("generator", "fussy")
    page.click("random-position")
    assert "not to my taste" in page["notice"].text
    page.find("#rules summary").click()
    page.choose("slot-rook", "lame")
    assert "<b>out of order</b>" in page["notice"].text
    assert page["slot-rook"].get_property("value") == "rook"
    page.choose("picker", "clumsy")
    page.click("pause")
    page.wait(lambda: page.text("pause") == "Play")
    assert 'picker "clumsy"' in page["notice"].text


def test_a_swap_that_spoils_the_start_begins_from_a_random_position(page):
    page.find("#rules summary").click()
    page.choose("slot-pawn", "nightrider")
    assert "starting from a random position" in page.text("notice")
    page.choose("slot-pawn", "pawn")
    assert page.text("fen") == chess.STARTING_FEN


def test_the_page_follows_a_plugin_as_it_is_edited(driver, tmp_path):
    plugin, fen = tmp_path / "mine.py", "4k3/p7/8/8/8/8/8/1N2K1N1 w - - 0 1"
    plugin.write_text(leaper_plugin("mine", (0, 2)))
    with serving(load_rules(plugins=[plugin])) as client:
        page = Page(driver, client.url, pieces="knight=mine", fen=fen, moves="b1b3")
        page.click("g1")

        def save(source, marks):
            plugin.write_text(source)
            page.poll()
            page.wait(lambda: page.ids(".target") == set(marks.split()))

        save(leaper_plugin("mine", (0, 2), (0, 3)), "g3 g4")
        assert page.moves() == ["Nb3"]
        save("import anymove\n\noops(\n", "g3 g4")
        page.wait(lambda: "mine.py, line 3" in page.text("notice"))
        page.press("s")
        assert len(page.moves()) == 2
        save(leaper_plugin("mine", (0, 4)), "g5")
        page.wait(lambda: "this is a new game" in page.text("notice"))
        assert (page.moves(), page.text("fen")) == ([], fen)
        save(leaper_plugin("renamed", (0, 3)), "g5")
        page.wait(lambda: 'no move generator "mine"' in page.text("notice"))
        assert "renamed" in page.each("#slot-knight option")
        save(leaper_plugin("mine", (0, 3)), "g4")
        page.wait(lambda: not page.text("notice"))


def test_undoing_a_change_of_size_brings_the_game_back(driver, tmp_path):
    small = "[tiny:gardner]\n"
    large = small + "maxRank = 6\nstartFen = rnbqk/ppppp/5/5/PPPPP/RNBQK w - - 0 1\n"
    (file := tmp_path / "tiny.ini").write_text(small)
    with serving(load_rules(plugins=[file])) as client:
        page = Page(driver, client.url, variant="tiny", moves="a3")
        for text, said in (large, "changed size"), (large + "oops = 1", "oops"):
            file.write_text(text)
            page.poll()
            page.wait(lambda said=said: said in page.text("notice"))
            page.settle()
            assert (page.moves(), page.text("fen").count("/")) == ([], 5)
        file.write_text(small)
        page.poll()
        page.wait(lambda: page.moves() == ["a3"] and not page.text("notice"))


def test_menus_and_moves_are_in_the_game_s_own_words(both):
    page = both(variant="janggi")
    assert {"Chariot", "Cannon", "Guard"} <= set(page.each("#betza-slot option"))
    page["move-input"].send_keys("pass", Keys.ENTER)
    page.wait(lambda: page.moves() == ["pass"])
    for variant, name in ("cfour", "Stone"), ("flipello", "Disc"):
        page.choose("variant", variant)
        assert page.each("#betza-slot option") == [name]
        assert page.each("#slots label", "e.firstChild.data") == [name]
    page["variant-search"].send_keys("Othello")
    assert "draws" not in page.text("variants-found")
