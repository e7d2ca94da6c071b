"""Moves of several legs, as the routes offer them."""

import pytest

from anymove import Position

JUMPS = "7p/8/8/4p3/8/2p5/1P6/8 w - - 0 1"


def test_an_amazon_is_offered_its_moves_and_then_its_arrows(site, monkeypatch):
    monkeypatch.delattr(Position, "san")
    firsts = site.ask("start", variant="amazons")["position"]["moves"]
    arrows = [site.ask("legs", variant="amazons", move=leg)["position"]["moves"] for leg in firsts]
    assert (len(firsts), sum(map(len, arrows))) == (80, 2176)
    assert "d2d1" in arrows[firsts.index("d1d2")]


def test_castling_is_on_the_board_before_the_duck_moves(site):
    game = {"variant": "duck", "fen": "4k3/8/8/3*4/8/8/8/4K2R w K - 0 1"}
    assert site.ask("start", **game)["position"]["castlings"] == {"e1h1": "e1g1"}
    begun = site.ask("legs", **game, move="e1g1")
    assert begun["position"]["men"] == {"f1": "R", "g1": "K", "e8": "k"}
    assert begun["next"] == {"wall": True, "optional": False}
    assert len(begun["position"]["moves"]) == 64 - 3 - 1
    assert site.ask("legs", **game, move="e1g1,g1e1")["position"]["walls"] == ["e1"]


def test_a_wall_with_one_place_is_not_asked_for(site):
    assert site.ask("legs", variant="joust", move="d4b5")["position"]["walls"] == ["d4"]


def test_each_jump_takes_its_own_man(site):
    begun = site.ask("legs", variant="checkers", fen=JUMPS, move="b2d4")["position"]
    assert (begun["men"], begun["moves"]) == ({"d4": "P", "e5": "p", "h8": "p"}, ["d4f6"])
    whole = site.ask("legs", variant="checkers", fen=JUMPS, move="b2d4,d4f6")["move"]
    assert (whole["victims"], whole["shifts"]) == (["c3", "e5"], {"b2": "f6"})


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("e2e4,e4e7", 'leg 2, "e4e7", is not legal there'),
        ("e2e5", "illegal move"),
        ("p16p15", "not a move"),
        ("+P@e4", "illegal move"),
        ("", "not a move"),
        (None, "give the legs"),
    ],
)
def test_a_bad_leg_is_refused(site, move, error):
    reply = site.post("legs", variant="duck", move=move)
    assert (reply.status, error in reply.json["error"]) == (400, True), reply.json
