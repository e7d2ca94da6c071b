"""Function-form generators are remembered by what they read, and the result stays exact."""

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anymove
from anymove import Color, MoveGenerator, PluginError, Rng, load_rules
from anymove.rules.legal.trial import targets_by_trial
from anymove.rules.move_list import Moves
from anymove.rules.moves import memory
from anymove_plugins.pieces import plain
from tests.support.plugins import SLOTS, TWINS, starts, swapped

# Whatever a function might look at, as a number.
SIGHTS = {
    "nothing": lambda position, square: 0,
    "occupied": lambda position, square: position.piece_at(square) is None,
    "letter": lambda position, square: ord(str(position.piece_at(square))[0]),
    "name": lambda position, square: position.piece_at(anymove.square_name(square)) is None,
    "en passant": lambda position, square: (position.en_passant or 0) % 7,
    "clock": lambda position, square: position.halfmove_clock,
    "fen": lambda position, square: len(position.fen()),
}


def capricious(slot, salt, sights):
    """The usual piece, and now and then a far square. Each look decides where it looks next."""

    def targets(position, square):
        yield from getattr(plain, slot)(position, square)
        at = square
        for sight in sights:
            at = (at * 5 + salt + 11 * SIGHTS[sight](position, at * 3 % 64)) % 64
            piece = position.piece_at(at)
            if at % 3 == 0 and (piece is None or piece.color != position.turn):
                yield at

    return MoveGenerator(f"capricious-{slot}", targets=targets)


_sights = st.lists(st.sampled_from([*SIGHTS, "occupied", "letter", "en passant"]), max_size=5)
functions = st.dictionaries(
    st.sampled_from(SLOTS), st.tuples(st.integers(0, 63), _sights), min_size=1, max_size=3
)


@pytest.mark.slow
@settings(max_examples=25)
@given(functions, st.integers(0, 999), st.sampled_from(["queen", "cannon"]))
def test_the_remembered_moves_are_those_found_by_trial(made, seed, queen):
    pieces = {"queen": queen} | {slot: capricious(slot, *how) for slot, how in made.items()}
    rng = Rng(seed)
    for position in starts(load_rules(pieces=pieces), seed):
        for _ in range(5):
            state, moves = position._state, position.legal_moves()
            assert moves == Moves(state, targets_by_trial(state))
            if moves:
                position = position.play(rng.choice(moves))


def test_a_function_is_not_asked_again_while_its_squares_stay_the_same():
    asked = []

    def rook(position, square):
        asked.append(square)
        return plain.rook(position, square)

    assert swapped(rook=MoveGenerator("counted", targets=rook)).position().perft(3) == 8902
    assert len(asked) < 400  # Which is the number of positions at depth 2.


def test_the_memory_stays_within_its_budget_and_right(monkeypatch):
    monkeypatch.setattr(memory, "ANSWERS_A_MAN", 0.1)
    rules = load_rules(pieces=TWINS)
    assert rules.position().perft(3) == 8902

    def answers(branches):
        return sum(answers(n[1]) if type(n) is tuple else 1 for n in branches.values())

    assert 0 < sum(answers(man.memory) for men in rules._army.men.values() for man in men) <= 77


def test_a_position_that_a_function_keeps_stays_what_it_was():
    kept = []

    def rook(position, square):
        kept.append((position, [position.piece_at(at) for at in range(64)]))
        return plain.rook(position, square)

    swapped(rook=MoveGenerator("keeper", targets=rook)).position().perft(2)
    assert len(kept) > 20
    for position, seen in kept:
        assert [position.piece_at(at) for at in range(64)] == seen
        assert position.men() == {at: piece for at, piece in enumerate(seen) if piece}


def test_a_remembered_answer_may_not_capture_its_own_man_either():
    rules = swapped(knight=MoveGenerator("blind", targets=lambda position, square: [chess.A4]))
    assert "b1a4" in rules.position("k7/8/8/8/8/8/8/KN6 w - -").legal_moves()
    with pytest.raises(PluginError, match="captures its own man on a4"):
        rules.position("k7/8/8/8/P7/8/8/KN6 w - -").legal_moves()


def test_a_function_that_reads_the_clock_earns_no_material_draw():
    def late_amazon(position, square):
        yield from plain.knight(position, square)
        if position.halfmove_clock > 10:
            yield from plain.queen(position, square)

    position = swapped(knight=MoveGenerator("late", targets=late_amazon)).position(
        "k7/8/1K6/8/8/8/8/6N1 w - - 20 19"
    )
    assert position.outcome() is None
    assert position.play("g1g8").outcome() == ("1-0", "checkmate")


def test_each_colour_may_have_its_own_piece():
    rules = load_rules(pieces={"white.knight": "camel", "knight": "zebra", "BLACK.r": "plain-rook"})
    position = rules.position()
    assert {"b1a4", "b1c4"} == {str(m) for m in position.legal_moves() if m.origin == chess.B1}
    assert {"b8d5", "b8e6"} == {str(m) for m in position.waiting_moves() if m.origin == chess.B8}
    assert rules.generator(anymove.Piece(Color.BLACK, "n")) == "zebra"
    swaps = {"white.knight": "camel", "black.knight": "zebra", "black.rook": "plain-rook"}
    assert rules.swaps == swaps
    assert load_rules(pieces=rules.pieces).position() == position
    with pytest.raises(anymove.OptionError, match=r"must be white\.knight or black\.knight"):
        load_rules(pieces={"red.knight": "camel"})
