"""A variant can be found, understood and played from what the page shows."""

from selenium.webdriver import Keys


def test_a_variant_is_found_by_its_name_or_its_rule(page):
    page["variant-search"].send_keys("blows up")
    assert "atomic" in page.each("#variants-found button", "e.value")
    page["variant-search"].send_keys("zzz")
    assert not page.ids("#variants-found button")
    page["variant-search"].clear()
    page["variant-search"].send_keys("King of the", Keys.DOWN, Keys.ENTER)
    page.settle()
    assert page.value("variant") == page.text("title") == "kingofthehill"


def test_the_legend_lists_only_men_that_are_in_the_game_and_names_no_betza(opened):
    assert not [name for name in opened(variant="horde").each("#legend strong") if "king" in name]
    page = opened(variant="shatranj")
    assert "betza" not in " ".join(page.each("#legend strong"))
    assert "Promotes to queen." in page.text("legend")


def test_on_a_phone_the_variant_s_name_is_in_view_and_leads_to_its_rules(phone, opened):
    page = opened(variant="crazyhouse")
    assert (page.text("title"), page.is_in_view("title")) == ("crazyhouse", True)
    page.click("title")
    assert page.is_in_view("rule")
    assert "drop" in page.text("rule") + page.text("marks")
