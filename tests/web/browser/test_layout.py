"""What is in view, and what stays in its place."""

CUT_OFF = """
const pen = document.createElement("canvas").getContext("2d");
const ARROW = 20;
return [...document.querySelectorAll(":not([hidden]) > select")].flatMap((menu) => {
  pen.font = getComputedStyle(menu).font;
  const fits = ({ text }) => pen.measureText(text).width + ARROW <= menu.clientWidth;
  return [...menu.options].filter((option) => !fits(option)).map(({ text }) => text);
});
"""


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


def check_layout(page):
    for element_id in "play-white", "play-black", "board", "status", "step":
        assert page.is_in_view(element_id), element_id
    step = page["step"].rect
    page.load("7k/8/6K1/8/8/8/8/R7 w - - 150 200")
    assert page.text("status") == "Draw by the seventy-five-move rule"
    assert page["step"].rect == step
    assert not overlap(page.box("result"), page.box("board"))
    page.find("#rules summary").click()
    assert page.run(CUT_OFF) == []
    assert page.run("return document.body.scrollWidth <= document.documentElement.clientWidth")


def test_on_a_desktop_nothing_jumps_hides_or_is_cut_off(page):
    check_layout(page)


def test_at_1280_by_800_the_goal_the_legend_and_the_board_are_in_view(driver, opened):
    with driver.as_phone(1280, 800):
        page = opened(variant="shogi")
        assert all(map(page.is_in_view, ["rule", "legend", "board"]))
        assert "checkmating" in page.find("#rule li").text


def test_on_a_phone_nothing_jumps_hides_or_is_cut_off(phone, page):
    check_layout(page)


def test_on_a_phone_a_message_is_by_its_control_and_goes_when_it_no_longer_holds(phone, page):
    page.load("8/8 w - -")
    assert "8 ranks" in page.text("notice")
    assert page.is_in_view("notice")
    assert 0 < page.box("notice")["top"] - page.box("load-fen")["bottom"] < 20
    page["fen-input"].send_keys("x")
    assert page.text("notice") == ""


def test_on_a_phone_with_large_text_all_is_usable(phone, page):
    page.run("document.documentElement.style.fontSize = '150%'")
    try:
        page.run("location.hash = 'moves=e5'")
        page.wait(lambda: page.text("notice"))
        assert page.is_in_view("notice")
        for element_id in "play-white", "play-black", "board", "pause", "step", "new-game", "last":
            box = page.box(element_id)
            assert not overlap(page.box("notice"), box), element_id
            assert 0 <= box["left"] < box["right"] <= 375, element_id
        assert not any(page.each("button", "e.scrollWidth > e.clientWidth && e.id"))
        page.press("s")
        assert page.box("moves")["height"] > 5 * page.find("#moves li").rect["height"]
    finally:
        page.run("document.documentElement.style.fontSize = ''")


def test_it_follows_the_colour_scheme(page):
    grounds = set()
    for scheme in "dark", "light":
        with page.driver.media("prefers-color-scheme", scheme):
            grounds.add(page.find("body").value_of_css_property("background-color"))
    assert len(grounds) == 2
