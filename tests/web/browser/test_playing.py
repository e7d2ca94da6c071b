"""A person at the board, with a real pointer, a finger and keys."""

from selenium.webdriver import Keys

PROMOTING = "1n2k3/P7/8/8/8/8/8/3QK3 w - - 0 1"


def test_men_are_dragged_beside_click_click(both):
    page = both()
    page.drag("e2", "e3", "e4")
    page.drag("e7", "e4")
    page.drag("d7", "status")
    assert (page.moves(), page.ids(".selected"), page.ids(".held")) == (["e4"], set(), set())
    assert page.box("p-5-b") == page.box("e7")
    page.drag("d7")
    assert page.ids(".target") == {"d6", "d5"}
    page.drag("d7")
    assert not page.ids(".target")
    page.click("d7", "d5", "e4", "d5")
    page.drag("d8", "d5")
    assert page.moves() == ["e4", "d5", "exd5", "Qxd5"]
    page.check()


def test_a_finger_drags_and_taps_without_scrolling(phone, both):
    page = both()
    page.pointer = "touch"
    # A finger meets the page as it was last painted.
    page.run("await new Promise((resolve) => setTimeout(resolve, 300))")
    page.drag("e2", "e3", "e4")
    page.drag("g8")
    page.drag("f6")
    page.wait(lambda: page.moves() == ["e4", "Nf6"])
    assert page.run("return scrollY") == 0


def test_a_watcher_who_drags_or_clicks_is_told_to_choose_a_side_and_keeps_the_position(opened):
    page = opened(fen=PROMOTING)
    page.drag("d1", "d4")
    assert ("Choose a side" in page.text("notice"), page.moves()) == (True, [])
    for target in "a8", "b8":
        page.press(Keys.ESCAPE)
        page.click("a7", target)
        assert "Choose a side" in page.text("notice")
    page.click("play-white")
    assert page.text("notice") == ""
    assert (page.text("fen"), page.text("status")) == (PROMOTING, "Your move as White")


def test_castling_by_the_king_s_square_or_onto_the_rook(both):
    orthodox, shuffled = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "r3k3/8/8/8/8/8/8/1K4R1 w Ga - 0 1"
    page = both(fen=orthodox)
    page.drag("e1", "h1")
    page.click("e8", "c8")
    wanted = {"k-1-w": "g1", "r-2-w": "f1", "k-1-b": "c8", "r-1-b": "d8"}
    assert page.check(orthodox).items() >= wanted.items()
    page.load(shuffled)
    page.click("b1", "g1")
    page.drag("e8", "c8")
    assert page.moves() == ["O-O", "O-O-O"]
    page.load("4k3/8/8/8/8/8/8/5KR1 w G - 0 1")
    page.drag("f1", "g1")
    assert page.each("#g1 span, #f1 span", "e.id") == ["r-1-w", "k-1-w"]


def test_en_passant_takes_the_right_pawn(both):
    fen = "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1"
    page = both(fen=fen, moves="d5")
    page.drag("e5", "d6")
    assert page.check(fen) == {"k-1-w": "e1", "p-1-w": "d6", "k-1-b": "e8"}


def test_a_promoted_pawn_takes_the_next_free_id(both):
    page = both(fen=PROMOTING)
    page.drag("a7", "b8")
    page.press(Keys.DOWN)
    assert page.driver.switch_to.active_element.accessible_name == "knight"
    page.press(Keys.UP, Keys.ENTER)
    page.wait(page.moves)
    assert page.check(PROMOTING)["q-2-w"] == "b8"
    assert page.ids(".check") == {"e8"}
    assert page.ids(".last") == {"a7", "b8"}


def test_a_promotion_is_called_off_by_escape_or_a_click_outside(both):
    page = both(fen=PROMOTING)
    for call_off in lambda: page.press(Keys.ESCAPE), lambda: page.drag("h1"):
        page.drag("a7", "a8")
        assert page["promotion"].is_displayed()
        call_off()
        page.wait(lambda: not page.ids(".selected, .held"))
        assert page.check(PROMOTING)["p-1-w"] == "a7"
    page.click("a7", "a8")
    page.drag("a6")  # The third choice lies over this cell.
    assert page.wait(page.moves) == ["a8=R"]


def test_play_as_black_starts_a_game_whose_opponent_answers_after_a_pause(page):
    page.press("ssss")
    page.click("play-black")
    page.wait(lambda: len(page.moves()) == 1)
    assert page["h8"].rect["y"] > page["h1"].rect["y"]
    page.run("await makeMove()")
    page.click("pause", "g8", "g5")
    assert len(page.moves()) == 1
    page.click("g8", "f6")
    page.wait(lambda: len(page.moves()) == 3)
    assert page.moves()[1] == "Nf6"
    page.check()


def test_take_back_undoes_my_move_and_the_reply(opened):
    page = opened(moves="e4 e5 Nf3 Nc6")
    page.choose("side", "w")
    page.click("take-back")
    assert page.moves() == ["e4", "e5"]
    page.drag("d2", "d4")
    page.press("t")
    assert page.moves() == ["e4", "e5"]
    assert page.check()["n-2-w"] == "g1"


def test_the_keyboard_is_enough(both):
    page = both()
    page.run("document.querySelector('#board [tabindex=\"0\"]').focus()")
    page.press(Keys.ENTER, Keys.UP, Keys.UP)
    assert page["e2"].accessible_name == "e2, White pawn"
    assert page["e4"].accessible_name == "e4, empty, possible move"
    page.press(Keys.SPACE)
    assert page.text("announcer").startswith("White played e4")
    page.press("sf", Keys.UP, Keys.LEFT)
    assert page.driver.switch_to.active_element == page["f3"]
    assert (page.check()["p-5-w"], len(page.moves())) == ("e4", 2)
