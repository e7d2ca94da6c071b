"""Moves of several legs, walls, captures from afar, and turns of several moves."""

import pickle
from functools import reduce

import pytest

from anymove import (
    Color,
    Condition,
    Jump,
    Move,
    MoveError,
    NotationError,
    Position,
    PositionError,
    Wall,
    load_rules,
)


def after(moves, variant="chess", *conditions, fen=None):
    start = load_rules(variant, conditions=conditions).position(fen)
    return reduce(Position.play, moves.split(), start)


def sans(position):
    return {position.san(move) for move in position.legal_moves()}


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("duck", [640, 379440]),
        ("amazons", [2176]),
        ("checkers", [7, 49, 302, 1469, 7361]),
    ],
)
def test_published_counts(variant, counts):
    start = load_rules(variant).position()
    assert [start.perft(depth + 1) for depth in range(len(counts))] == counts


def test_each_move_of_a_turn_is_a_ply():
    """Progressive chess is chess for two plies, and then Black moves again."""
    start = load_rules(conditions=["progressive"]).position()
    assert (start.perft(2), start.play("e4").play("e5").turn) == (400, Color.BLACK)


def test_a_move_with_legs_is_a_value():
    move = load_rules("duck").position().parse_move("e4,f6")
    assert (str(move), [*move], move.legs) == ("e2e4,e4f6", [12, 28, None], (Move(28, 45),))
    assert move == pickle.loads(pickle.dumps(move)) == Move(12, 28, legs=[Move(28, 45)])
    assert len({move, Move(12, 28), Move(12, 28, legs=[Move(28, 44)])}) == 3


def test_the_moves_by_their_numbers_are_the_moves_in_order():
    moves = after("e4,f6", "duck").legal_moves()
    assert [moves[number] for number in range(len(moves))] == [*moves]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("e4", "it needs another leg"),
        ("e2e4", "it needs another leg"),
        ("e4,e7", 'leg 2, "e7", is not legal'),
        ("e2e4,e3e5", 'leg 2, "e3e5", is not legal'),
        ("e4,d5,d6", 'leg 3, "d6", is not legal'),
    ],
)
def test_a_bad_leg_is_named(text, reason):
    with pytest.raises(MoveError, match=reason):
        load_rules("duck").position().play(text)


def test_the_duck_blocks_and_must_move():
    position = after("e4,e6", "duck")
    assert position.fen().startswith("rnbqkbnr/pppppppp/4*3/8/4P3/")
    assert ("e5,a3" in sans(position), "d5,e6" in sans(position)) == (False, False)
    assert position.play("d5,a3").walls() == (16,)


def test_en_passant_survives_the_duck_unless_it_lands_there():
    assert "exd6,a3" in sans(after("e4,h3 a6,h4 e5,h3 d5,h4", "duck"))
    assert "exd6,a3" not in sans(after("e4,h3 a6,h4 e5,h3 d5,d6", "duck"))


def test_a_wall_may_answer_a_check():
    walls = Condition("walls", clauses=[Wall("anywhere")])
    position = after("", "chess", walls, fen="k3r3/8/8/8/8/8/P7/4K3 w - -")
    assert {s for s in sans(position) if s.startswith("a3")} == {f"a3,e{n}" for n in range(2, 8)}


def test_rules_without_walls_refuse_them():
    with pytest.raises(NotationError, match="where d5 exists"):
        load_rules().position("k7/8/8/3*4/8/8/8/K7 w - -")


def test_a_checker_jumps_on_and_takes_all():
    position = after("", "checkers", fen="7p/8/5p2/8/3p4/2P5/8/P7 w - - 9 9")
    (move,) = position.legal_moves()
    assert (str(move), position.san(move)) == ("c3e5,e5g7", "cxe5,xg7")
    assert {*position.victims(move)} == {27, 45}
    assert position.play(move).fen() == "7p/6P1/8/8/8/8/8/P7 b - - 0 9"


def test_crowning_ends_a_checkers_move():
    position = after("", "checkers", fen="8/2p1p3/1P6/8/8/8/8/8 w - -")
    assert [*map(str, position.legal_moves())] == ["b6d8k"]


def test_a_round_trip_is_two_moves_with_the_same_ends():
    position = after("", "checkers", fen="8/8/8/2p1p3/8/2p1p3/3K4/8 w - -")
    assert {*map(str, position.legal_moves())} == {"d2b4,b4d6,d6f4,f4d2", "d2f4,f4d6,d6b4,b4d2"}


def test_a_jump_gives_check_and_fills_a_pocket():
    jumps = Condition("jumps2", pieces={"n": "betza:mFmpF2"}, clauses=[Jump("n")])
    assert after("", "chess", jumps, fen="8/8/8/3k4/2N5/8/8/K7 b - -").checkers() == (26,)
    assert not after("", "chess", jumps, fen="8/8/4p3/3k4/2N5/8/8/K7 b - -").checkers()
    position = after("Nxe6", "crazyhouse", jumps, fen="k7/8/8/3r4/2N5/8/8/K7[] w - -")
    assert position.pocket(Color.WHITE) == "r"


def test_the_captor_makes_the_move_of_its_victim():
    position = after("", "chess", "takeandmake", fen="7k/8/8/8/8/8/8/R1n4K w - -")
    assert {s for s in sans(position) if "x" in s} == {"Rxc1,a2", "Rxc1,b3", "Rxc1,d3", "Rxc1,e2"}


def test_marseillais_opens_with_one_move_and_a_check_ends_the_turn():
    moves = ["e4", "e5", "f5", "Qh5"]
    turns = [after(" ".join(moves[: n + 1]), "chess", "marseillais").turn for n in range(4)]
    assert turns == [Color.BLACK, Color.BLACK, Color.WHITE, Color.BLACK]


def test_a_double_step_early_in_a_turn_is_taken_by_the_next_turns_first_move():
    position = after("e4 a6 a5 e5 h3 d5 h6", "chess", "marseillais")
    assert not position.play("exd6").piece_at("d5")
    assert "exd6" not in sans(position.play("a3"))
    assert position.rules.position(position.fen()).legal_moves() == position.legal_moves()


def test_the_moves_left_count_in_a_repetition():
    fen = "4k1n1/8/8/8/8/8/8/4K3 w - -"
    assert after("Kd1 Ke2 Nf6 Kd1 Ke1 Ng8", "monster", fen=fen).repetitions() == 2
    assert after("Kd1 Kd2 Nf6 Kd1 Ke2 Ng8 Ke1", "monster", fen=fen).repetitions() == 1


def test_progressive_turns_grow():
    position = after("e4 e5 d6 a3 a4 a5", "chess", "progressive")
    assert (position.turn, position.clocks()) == (Color.BLACK, {"moves-left": 4})


def test_the_monster_takes_the_king():
    position = after("Ke6 Kxe7", "monster", fen="8/4k3/8/4K3/8/8/8/8 w - -")
    assert position.outcome().result == "1-0"


def test_each_side_castles_to_its_own_files():
    files = Condition("files", castling_files={Color.WHITE: (2, 6), Color.BLACK: (1, 6)})
    position = after("O-O-O O-O-O", "chess", files, fen="r3k3/3p4/8/8/8/8/2P5/R3K3 w Qq -")
    assert position.fen().startswith("1kr5/3p4/8/8/8/8/2P5/2KR4 w")


def test_a_later_leg_is_no_double_step():
    position = after("cxd3,d5", "chess", "takeandmake", fen="4k3/8/8/4p3/8/3r4/2P5/4K3 w - -")
    assert position.en_passant is None


def test_no_wall_goes_where_a_man_is_reborn():
    position = after("", "duck", "circe", fen="7k/8/8/p7/8/8/8/R3K3 w - -")
    assert ("Rxa5,a7" in sans(position), "Rxa5,a6" in sans(position)) == (False, True)


def test_a_jumped_man_is_reborn_on_its_own_file():
    position = after("b2d4,d4f6", "checkers", "circe", fen="7k/8/8/4p3/8/2p5/1P6/8 w - -")
    assert {at % 8 for at, man in position.men(Color.BLACK).items() if man.letter == "p"} == {2, 4}


def test_a_turn_has_no_more_moves_left_than_it_is_long():
    with pytest.raises(PositionError, match="2 moves, and not 7"):
        after("", "chess", "marseillais", fen="k7/8/8/8/8/8/P7/K7 b - - moves-left=7 0 1")


@pytest.mark.parametrize("letter", ["q", None])
def test_an_added_move_promotes(letter):
    leap = Condition(
        "leap", promotions="q", adds=lambda p: [] if p.turn else [Move(40, 56, letter)]
    )
    moves = after("", "chess", leap, fen="8/8/P6k/8/8/8/8/K7 w - -").legal_moves()
    assert [*map(str, moves.only(origins=[40]))] == ["a6a7", "a6a8q"]
