"""Each seam of a condition, used as an outsider would use it, and held to its contract."""

import pytest

from anymove import (
    Color,
    Condition,
    Decor,
    Move,
    NotationError,
    OptionError,
    Outcome,
    PluginError,
    PositionError,
    Promotion,
    load_rules,
    parse_square,
)

BARE = "4k3/8/8/8/8/8/8/R3K3 w - -"


def under(fen=None, variant="chess", **fields):
    return load_rules(variant, conditions=[Condition("mine", **fields)]).position(fen)


def texts(moves):
    return " ".join(map(str, moves))


def test_data_alone_adds_no_stage():
    for variant in "grid", "chigorin", "losalamos", "embassy", "berolina":
        assert load_rules(variant)._referee.is_plain


def test_a_new_kind_of_man_promotes_and_is_pocketed_as_it_was():
    rules = load_rules(
        "loop",
        conditions=[
            Condition(
                "mine",
                pieces={"g": "grasshopper", "+n": "amazon"},
                promoting={"n": Promotion("+", range(16, 24), optional=True, leaving=True)},
            )
        ],
    )
    position = rules.position("4k3/8/8/8/r7/8/8/GN2K3[] w - -")
    assert texts(position.legal_moves().only(origins=[1])) == "b1d2 b1a3 b1a3+ b1c3 b1c3+"
    assert position.san("b1a3+") == "Na3=+N"
    assert position.play("Na3=+N").fen() == "4k3/8/8/8/r7/+N7/8/G3K3[] b - - 1 1"
    assert position.play("b1a3+").play("Rxa3").pocket(Color.BLACK) == "n"


def test_a_man_neither_goes_nor_checks_where_it_may_not_stand():
    half = {"stands": {"rook": range(32)}}
    assert len(under(BARE, **half).legal_moves().only(origins=[0])) == 6
    assert not under("k7/8/8/8/8/8/8/R3K3 b - -", **half).checkers()
    with pytest.raises(PositionError, match='"r" cannot stand on a4'):
        under("4k3/8/8/8/r7/8/8/4K3 w - -", **half)


def test_a_second_kind_of_pawn_steps_twice_by_zone_and_is_taken_in_passing():
    fields = {
        "pieces": {"s": "betza:fsmWfceFifmnD"},
        "pawns": "+s",
        "double_step_squares": range(24),
    }
    position = under("4k3/8/8/1p6/8/S7/8/4K3 w - -", **fields).play("a3a5")
    assert position.captured("b5a4") == (Color.WHITE, "s")
    assert position.rules.position(position.fen()) == position


def test_an_added_pass_is_legal_only_out_of_check():
    def passing(position):
        return [Move(king, king) for king in position.royal_squares(position.turn)]

    position = under(BARE, adds=passing)
    assert position.play("e1e1").fen() == "4k3/8/8/8/8/8/8/R3K3 b - - 1 1"
    assert not position.is_castling(position.san("e1e1"))
    assert "e8e8" not in position.play("Ra8").legal_moves()


def test_a_clock_is_in_the_fen_but_not_in_a_repetition():
    position = under(BARE, clocks={"plies": 0}, tally=lambda *_: {"plies": 1}, insufficient=True)
    for move in ["Ra2", "Kd8", "Ra1", "Ke8"] * 2:
        position = position.play(move)
    assert (position.fen(), position.repetitions()) == (f"{BARE} plies=8 8 5", 3)
    assert position.rules.position(position.fen()) == position


def test_marks_are_in_the_fen_and_in_a_repetition():
    def visited(before, move, after):
        return {"seen": {*before.marked("seen"), move.destination}}

    position = under(BARE, marks=["seen"], mark=visited)
    for move in "Ra2", "Kd8", "Ra1", "Ke8":
        position = position.play(move)
    assert (position.fen(), position.repetitions()) == (f"{BARE} seen=a1,a2,d8,e8 4 3", 1)
    assert position.rules.position(position.fen()) == position


def test_a_verdict_ends_the_game_but_leaves_the_moves():
    position = under(verdict=lambda position: Outcome.draw("tea-time"))
    assert (position.outcome(), len(position.legal_moves())) == (("1/2-1/2", "tea-time"), 20)


def test_only_the_royal_king_is_shown_as_royal():
    position = load_rules("twokings").position("k7/8/8/8/8/8/4n3/2K3K1 w - -")
    assert position.decor().royal == (parse_square("c1"), parse_square("a8"))
    assert len(load_rules("grid").position().decor().lines) == 2 * 3 * 8


def test_fit_may_refuse_a_variant():
    def fit(variant, start):
        raise OptionError("it needs camels")

    with pytest.raises(OptionError, match='"mine" does not fit chess: it needs camels'):
        under(fit=fit)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"fit": lambda *_: {"outcomes": 1}}, 'no field, in fit; did you mean "outcome"'),
        ({"fit": lambda *_: 3}, "dict of its fields in fit"),
        ({"takes": lambda *_: [0]}, "took a man of the mover's"),
        ({"takes": lambda *_: 5}, "in place of None or some squares"),
        ({"legs": lambda *_: [4]}, "to a square that is closed"),
        ({"legs": lambda *_: [60], "quiet_legs": True}, "despite quiet_legs"),
        (
            {"legs": lambda _, move, after: [25 if after.piece_at(24) else 24]},
            "in legs|never stops",
        ),
        ({"fit": lambda *_: {"castling": 3}}, "needs castling to be True or False"),
        ({"wrap": lambda *_: None}, "in place of a MoveGenerator in wrap"),
        ({"moves_as": print}, "both of borrows and moves_as"),
        ({"borrows": {"r": ["n"]}, "moves_as": lambda *_: ["q"]}, "does not borrow"),
        ({"choices": lambda *_: ["k"]}, "no promotion there and in no pocket"),
        ({"adds": lambda _: [Move(20, 28)]}, "moves no man of the mover's"),
        ({"adds": lambda _: [Move(0, 8, "q")]}, "does not promote to"),
        ({"adds": lambda _: [Move(0, 4)]}, "ends on a man of the mover's"),
        ({"adds": lambda _: 3}, "in place of None or some moves"),
        ({"mark": lambda *_: {"unknown": []}}, "no condition has in marks"),
        ({"marks": ["seen"], "mark": lambda *_: {"seen": 9}}, "in place of a list of squares"),
        ({"marks": ["seen"], "mark": lambda *_: {"seen": [99]}}, "off the board"),
        ({"marks": ["castling"]}, "needs marks to be"),
        ({"clocks": {"x": 0}}, "needs clocks to be"),
        ({"stands": {"r": 3}}, "needs stands to be"),
        ({"stands": {"r": lambda square: True}}, "TypeError.* in a zone"),
        ({"verdict": lambda _: "draw"}, "in place of None, or an Outcome"),
        ({"decor": lambda _: Decor({"hill": 3})}, "needs squares"),
        ({"read_setup": lambda _: None}, "in place of a Setup"),
        ({"write_setup": lambda *_: 1 / 0}, "ZeroDivisionError.* in write_setup in the position"),
        ({"write_san": lambda *_: "two words"}, "in place of one word"),
    ],
)
def test_a_faulty_seam_is_held_to_its_contract(fields, complaint):
    with pytest.raises(PluginError, match=complaint):  # noqa: PT012
        position = under("4k3/P7/8/8/8/8/8/R3K3 w - -", **fields)
        position.outcome(), position.san("Ra2"), position.decor(), position.fen()


def test_a_promotion_needs_its_piece():
    with pytest.raises(OptionError, match=r'no piece "\+n" to promote to'):
        under(promoting={"n": Promotion("+")})


def test_a_promoted_kind_in_a_pocket_is_named():
    with pytest.raises(NotationError, match=r'pockets "\[\+P\]"'):
        load_rules("minishogi").position("k4/5/5/5/4K[+P] w - 1")
