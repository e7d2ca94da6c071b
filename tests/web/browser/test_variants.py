"""A variant can be found, understood and played from what the page shows."""

from selenium.webdriver import ActionChains, Keys

from anymove import load_rules
from tests.web.browser.page import Page
from tests.web.serving import serving

VAST = """
from anymove import Condition, Move, Variant, hookimpl

def passes(position):
    return [Move(at, at) for at in position.royal_squares(position.turn)]

@hookimpl
def anymove_variants():
    start = "k15/" + "16/" * 14 + "K14R w - - 0 1"
    passing = Condition("passing", adds=passes)
    return [Variant("vast", start, {"k": "king", "r": "rook"}, "", conditions=[passing])]
"""


def test_a_variant_is_found_by_its_name_or_its_rule(page):
    page["variant-search"].send_keys("blows up")
    assert "atomic" in page.each("#variants-found button", "e.value")
    page["variant-search"].send_keys("zzz")
    assert not page.ids("#variants-found button")
    page["variant-search"].clear()
    page["variant-search"].send_keys("King of the", Keys.DOWN, Keys.ENTER)
    page.settle()
    assert (page.value("variant"), page.text("title")) == ("kingofthehill", "King of the Hill")
    page["variant-search"].send_keys("chinese")
    page.find("#variants-found button").click()
    page.settle()
    assert page.find("#variant :checked").text == "Xiangqi (Chinese chess)"
    page.press("s")
    assert (page.value("variant"), len(page.moves())) == ("xiangqi", 1)
    page["variant-search"].send_keys("Fischer random", Keys.ENTER)
    page.wait(lambda: page.text("title") == "Fischer random")
    assert "RNBQKBNR" not in page.text("fen")


def test_xiangqi_is_played_on_points_with_discs_that_bear_characters_or_letters(both):
    page = both(variant="xiangqi")
    lines = set(page.find("#grid path").get_dom_attribute("d").split("M")[1:])
    assert {"0.5 5.5v-1", "1.5 6.5v-1", "4.5 8.5m-1 -1l2 2m0 -2l-2 2"} <= lines
    assert "1.5 5.5v-1" not in lines  # The river.
    assert page.each("#e1 .disc, #e10 .disc", "getComputedStyle(e).color") == [
        "rgb(25, 27, 24)",
        "rgb(192, 35, 26)",
    ]
    has_font = not page.find("#script [value=characters]").get_property("disabled")
    assert page.text("e1") == ("帥" if has_font else "K")
    page.click("d1")
    assert page["d1"].accessible_name.startswith("d1, Red adviser")
    assert page.find("#legend .current strong").text == "Adviser"
    assert (len(page.each("#legend strong")), page.text("play-white")) == (7, "Play as Red")


def test_on_a_phone_the_variant_s_name_is_in_view_and_leads_to_its_rules(phone, opened):
    page = opened(variant="crazyhouse")
    assert (page.text("title"), page.is_in_view("title")) == ("Crazyhouse", True)
    page.click("title")
    assert page.is_in_view("rule")
    assert "drop" in page.text("rule")


def test_a_board_with_missing_squares_is_walked_and_flipped(both):
    page = both(variant="gustav3")
    corners = {"a1", "j1", "a8", "j8"}
    assert page.ids(".cell") == corners | {f + r for f in "bcdefghi" for r in "12345678"}
    assert page.run("return [getCellId(0, 9), getCellId(1, 9)]") == ["j1", None]
    page["j1"].send_keys(Keys.UP)
    assert page.ids(".cell:focus") == {"j8"}
    page.press("f")
    assert page.box("j1")["left"] < page.box("a1")["left"]
    page.drag("j1", "i3")
    assert page.run("return piecePositions['a-2-w']") == [2, 8]


def test_shogi_men_may_promote_and_go_to_the_pocket_unpromoted(both):
    page = both(variant="shogi", fen="4k4/9/9/p8/P8/2P6/9/1B7/4K4[-] w - 1", moves="c4c5 a6a5")
    page.drag("b2", "g7")
    assert page.each("#promotions button", "e.value") == ["b2g7+", "b2g7"]
    assert page.each("#promotions button", "e.ariaLabel") == ["horse", "bishop"]
    assert page.each("#promotions button > *", "e.matches('.wedge')") == [True, True]
    page.press(Keys.ENTER)
    page.wait(lambda: page.ids("#board .plus") == {"+b-1-w"})
    assert page["g7"].accessible_name.startswith("g7, Sente horse")
    turns = page.each("#e9 .man, #e1 .man", "getComputedStyle(e).getPropertyValue('--turn')")
    assert turns == ["180deg", "0deg"]
    page.click("e9", "d9", "g7", "g8", "p-pocket-b", "i5")
    assert page.text("fen").startswith("3k5/6+B2/9/9/p1P5p/9/9/9/4K4")


def test_castling_offers_a_gate_on_either_square_and_a_double_click_takes_none(both):
    page = both(variant="seirawan", moves="e2e3 e7e6 f1e2 f8e7 g1f3 g8f6")
    page.click("e1")
    ActionChains(page.driver, duration=0).double_click(page["g1"]).perform()
    page.settle()
    assert len(page.moves()) == 6
    offered = {"e1g1", "e1g1h", "e1g1e", "h1e1h", "h1e1e"}
    assert set(page.each("#promotions button", "e.value")) == offered
    page.find("#promotions [value=h1e1h]").click()
    page.wait(lambda: "RNBQ1RKH" in page.text("fen"))
    assert page.each("#h1 .man", "e.dataset.badge") == ["hawk"]


def test_a_second_tap_offers_to_promote_a_man_where_it_stands(both):
    page = both(variant="sittuyin", fen="7k/8/8/3P4/8/8/8/K7[] w - - 0 1")
    page.click("d5")
    page.pointer = "touch"
    page.click("d5")
    page.wait(lambda: page.each("#promotions button") or page.moves())
    assert (page.each("#promotions button", "e.value"), page.moves()) == (["d5d5f"], [])
    page.press(Keys.ENTER)
    page.wait(lambda: "/3F4/" in page.text("fen"))


def test_on_a_phone_a_stone_takes_one_tap_even_after_a_miss(phone, both):
    page = both(variant="gomoku")
    assert page.is_in_view("board")
    page.click("o15", "o15", "a10")
    assert dict(page.each("#board .stone", "[e.parentElement.id, e.dataset.color]")) == {
        "o15": "w",
        "a10": "b",
    }
    assert page.box("a1")["width"] >= 24
    assert not page.ids(".target")


def test_connect_four_stays_upright_takes_a_tap_on_a_column_and_marks_the_row(opened):
    page = opened(variant="cfour", side="b", moves="P@a1 P@b1 P@a2 P@b2 P@a3 P@b3 P@c1")
    page.press("f")
    assert page.box("a1")["top"] > page.box("a6")["top"]
    page.click("b1")
    assert page.ids(".decisive") == {"b1", "b2", "b3", "b4"}
    assert page.text("status") == "Yellow wins by making 4 in a row"


def test_games_of_stones_mark_their_drops_and_keep_the_score(both):
    page = both(variant="flipello")
    assert page.ids(".target") == {"d6", "c5", "f4", "e3"}
    page = both(variant="ataxx")
    page.click("b7", "a1", "b2", "b7", "d7")
    assert page.text("fen").startswith("P2P2p/7/7/7/7/1p5/p5P")
    assert page.each("#counters-w b, #counters-b b") == ["3", "3"]


def test_editing_a_file_never_loses_the_game(driver, tmp_path):
    def save(header, fen, *more):
        file.write_text("\n".join([header, f"startFen = {fen} w - - 0 1", *more, "[<b>odd:chess]"]))
        page.poll()

    (file := tmp_path / "a&amp;b.ini").write_text("[mine:gardner]\n[<b>odd:chess]")
    with serving(load_rules(plugins=[file])) as client:
        page = Page(driver, client.url, variant="mine", side="wb")
        page.choose("variant", "<b>odd")
        assert "a&amp;b.ini, line 2: the name '<b>odd'" in page.text("notice")
        save("[mine:gardner]", "k4/5/5/5/5/3RK", "maxRank = 6")
        page.wait(lambda: "a6" in page.ids(".cell"))
        assert page.text("notice") == ""
        save("[mine:gardner]", "k4/5/5/5/5/1R2K", "maxRank = 6")
        page.wait(lambda: "/1R2K " in page.text("fen"))
        page.drag("b1", "b2")
        save("[mine:gardner]", "k4/5/5/5/5/2R1K", "maxRank = 6")
        page.wait(lambda: "New game will show it" in page.text("notice"))
        for more in "", "# Again":
            page.press(Keys.ESCAPE, Keys.ESCAPE)
            save("[mine gardner]", "k4/5/5/5/5/2R1K", "maxRank = 6", more)
            page.wait(lambda: "a&amp;b.ini, line 1: the name 'mine gardner'" in page.text("notice"))
        page.reload()
        assert (page.value("variant"), page.moves()) == ("mine", ["Rb2"])
        save("[mine:gardner]", "k4/5/5/5/5/2R1K", "maxRank = 6")
        page.wait(lambda: not page.text("notice"))
        page.click("new-game")
        assert "/2R1K " in page.text("fen")


def test_the_hill_the_grid_and_the_royal_king_are_marked(opened):
    page = opened(variant="grid", conditions="kingofthehill")
    assert page.ids("#board .zone") == {"d4", "e4", "d5", "e5"}
    assert "Hill" in page.text("marks")
    edges = set(page.find("#lines path").get_dom_attribute("d").split("M")[1:])
    down = {f"{x} {y}v-1" for x in (2, 4, 6) for y in range(1, 9)}
    assert edges == down | {f"{x} {y}h1" for x in range(8) for y in (2, 4, 6)}
    page = opened(variant="twokings", fen="k7/8/8/8/8/8/4n3/2K3K1 w - -")
    assert (page.ids(".check"), page.ids("#board .royal")) == ({"c1"}, {"k-1-w"})
    assert not page.ids("#board .zone")


def test_a_plugin_s_largest_board_fits_a_phone_and_its_sides_may_pass(phone, driver, tmp_path):
    (plugin := tmp_path / "vast.py").write_text(VAST)
    with serving(load_rules(plugins=[plugin])) as client:
        page = Page(driver, client.url, variant="vast", side="wb")
        assert (len(page.ids(".cell")), page.is_in_view("board")) == (256, True)
        page.click("pass", "a16", "b15", "p1", "p16")
        assert page.text("fen").startswith("15R/1k14/")
        assert len(page.moves()) == 3
