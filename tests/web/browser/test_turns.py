"""Walls, moves of several legs, and turns of several moves."""

import pytest
from selenium.webdriver import Keys

from anymove import load_rules
from tests.web.browser.page import Page
from tests.web.serving import serving
from tests.web.test_legs import JUMPS

PLUGIN = """
from anymove import Condition, Wall, hookimpl

def stop_or_step_up(before, move, after):
    return None if move.legs else [None, *after.reach(move.destination)[-1:]]

@hookimpl
def anymove_conditions():
    return [
        Condition("onward", legs=stop_or_step_up),
        Condition("sinking", clauses=[Wall("edge", instead=True)]),
    ]
"""


def men(page):
    return set(page.each("#board span", "e.parentElement.id"))


def test_the_duck_is_placed_after_a_leg_that_can_be_undone(both):
    page = both(variant="duck")
    for undo in Keys.ESCAPE, Keys.BACKSPACE, "t":
        page.drag("e2", "e4")
        assert (page.ids("#e4 span"), len(page.ids(".target"))) == ({"p-5-w"}, 32)
        assert (page.text("take-back"), page.moves()) == ("Undo leg", [])
        page.press(undo)
        assert (page.ids("#e2 span"), page.ids(".target")) == ({"p-5-w"}, {"e3", "e4"})
    page.click("e4", "d2")
    assert "marked cell" in page.text("notice")
    page.click("e6")
    assert (page.ids(".selected"), page["e6"].accessible_name) == (set(), "e6, duck")
    page.click("d7", "d5", "d7")
    assert (page.moves(), page.ids(".wall")) == (["e4,e6", "d5,d7"], {"d7"})
    page.reload()
    for walls in {"e6"}, set():
        page.click("back")
        assert page.ids(".wall") == walls


def test_a_finger_and_the_keys_shoot_arrows(phone, both):
    page = both(variant="amazons")
    page.pointer = "touch"
    page.run("await new Promise((resolve) => setTimeout(resolve, 300))")
    page.drag("d1")
    page.drag("d3")
    page.wait(lambda: page.text("status") == "Place the wall")
    page.drag("d1")
    page.wait(page.moves)
    page["d10"].send_keys(Keys.ENTER)
    for _ in range(2):
        page.press(Keys.ARROW_DOWN, Keys.ENTER)
    assert page.ids(".wall") == {"d1", "d8"}


def test_men_vanish_jump_by_jump_and_come_back(both):
    page = both(variant="checkers", fen=JUMPS)
    page.click("b2", "d4")
    assert (men(page), page.ids(".target")) == ({"d4", "e5", "h8"}, {"f6"})
    page.click("take-back")
    assert men(page) == {"b2", "c3", "e5", "h8"}
    page.click("d4")
    page.drag("d4", "f6")
    assert (men(page), len(page.moves())) == ({"f6", "h8"}, 1)


def test_promotion_is_asked_before_a_wall_and_on_a_last_leg(both):
    page = both(variant="duck", fen="4k3/P7/8/8/8/8/8/4K3 w - - 0 1")
    page.click("a7", "a8")
    page.find("#promotions [value=a7a8n]").click()
    page.wait(lambda: page.ids("#a8 span") == {"n-1-w"})
    page.click("a7")
    assert page.moves() == ["a8=N,a7"]
    page = both(conditions="takeandmake", fen="8/8/7k/1r6/P7/8/8/4K3 w - - 0 1")
    page.click("a4", "b5", "b8")
    page.find("#promotions [value=b5b8r]").click()
    assert page.wait(page.moves) == ["axb5,b8=R"]


def test_a_move_may_end_or_go_on_and_a_wall_may_stand_alone(driver, tmp_path):
    (plugin := tmp_path / "legs.py").write_text(PLUGIN)
    with serving(load_rules(plugins=[plugin])) as client:
        page = Page(driver, client.url, variant="chess", conditions="onward", side="wb")
        page.click("e2", "e4", "end-move", "a7", "a6", "a6", "d2", "d4", "d5")
        assert page.moves() == ["e4", "a6", "d4,d5"]
        page = Page(driver, client.url, variant="chess", conditions="sinking", side="wb")
        assert page.text("pass") == "Wall"
        page.click("pass")
        assert page.ids(".target") == {file + rank for file in "ah" for rank in "3456"}
        page.click("h6")
        assert page.ids(".wall") == {"h6"}


def test_a_man_is_dropped_either_way_up(both):
    page = both(variant="kyotoshogi", fen="2k2/5/5/5/2K2[P] w - - 0 1")
    page.click("p-pocket-w", "a3")
    assert set(page.each("#promotions button", "e.value")) == {"P@a3", "+P@a3"}
    page.find("#promotions [value='+P@a3']").click()
    page.wait(lambda: page.ids("#a3 span") == {"+p-1-w"})


def test_a_typed_move_is_played_or_its_bad_leg_named(both):
    page = both(variant="duck")
    page["move-input"].send_keys("e4,f7", Keys.ENTER)
    page.wait(lambda: 'leg 2, "f7", is not legal there' in page.text("notice"))
    page.press(Keys.BACKSPACE, "6", Keys.ENTER)
    assert (page.moves(), page.ids(".wall"), page.value("move-input")) == (["e4,f6"], {"f6"}, "")


def test_a_turn_of_two_moves_has_one_number(opened):
    page = opened(conditions="marseillais", side="w")
    page.click("a2", "a3")
    page.wait(lambda: len(page.moves()) == 3)
    assert page.text("status") == "Your move as White, 2 moves left"
    page.click("h2", "h3")
    assert page.text("status") == "Your move as White"
    assert page.each("#moves li", "[e.value, e.children.length]") == [[1, 3], [2, 1]]
    page.click("take-back", "take-back")
    assert page.moves() == []
    page = opened(variant="monster", moves="e4 d4 a6 c4 f4 h6")
    page.reload()
    assert page.each("#moves li", "[e.value, e.children.length]") == [[1, 3], [2, 3]]
    assert "2 moves" in page.text("recent")


@pytest.mark.parametrize(
    "variant",
    [
        "duck",
        "amazons",
        "isolation",
        "joust",
        "snailtrail",
        "checkers",
        "monster",
        "kyotoshogi",
        "micro",
        "petrified",
    ],
)
def test_a_watched_game_opens_again_from_its_link(page, variant):
    page.choose("variant", variant)
    for _ in range(4):
        page.click("step")
    moves, link = page.moves(), page.copy("copy-link")
    page.click("new-game")
    page.load(link)
    assert (page.moves(), page.text("notice")) == (moves, "")
    assert moves
