"""Games with legs, walls and long turns, as they are written, read, counted and drawn."""

import pytest

from anymove import Book, file_of, game_statistics, load_rules, random_positions, rank_of
from anymove.board.outcome import Outcome
from anymove.play.scoresheet import Scoresheet
from tests.support.client import Client
from tests.support.command import run


@pytest.mark.parametrize(
    ("condition", "movetext"),
    [
        ("progressive", "1. e4 e5 Nc6 2. Nf3 d4 Bc4 d6 *"),
        # A check ends the turn.
        ("marseillais", "1. e4 f6 a6 2. Qh5+ g6 gxh5 3. d4 *"),
    ],
)
def test_one_number_stands_for_both_whole_turns(tmp_path, condition, movetext):
    rules = load_rules(conditions=[condition])
    moves = [word for word in movetext.split() if word[0].isalpha()]
    pgn = Scoresheet({}).replay(0, end := rules.position(), moves, Outcome("*", ""))
    assert pgn.split("\n\n")[1] == movetext
    for move in moves:
        end = end.play(move)
    (path := tmp_path / "game.pgn").write_text(pgn)
    assert list(Book(rules, path)) == [end]


def test_a_line_of_moves_with_legs_is_no_table(tmp_path):
    (path := tmp_path / "book.txt").write_text("e2e4,e4e5 d7d5,d5d4\n")
    (end,) = Book(load_rules("duck"), path)
    assert end.fen() == "rnbqkbnr/ppp1pppp/8/3p4/3*P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"


def test_the_terminal_shows_the_duck_and_each_first_leg_once():
    shown = run("moves", "--variant", "duck", "e4,e5").stdout
    assert "5 . . . . * . . ." in shown
    assert shown.count(" or ") == 19  # The duck stops e7e5.


def test_a_double_jump_captures_two_men_and_the_crowned_jumper_lives_on():
    rows = game_statistics(load_rules("checkers"), count=1, fen="8/6p1/8/6p1/5P2/8/8/8 w - - 0 1")
    means = {(row["figure"], row["of"]): row["mean"] for row in rows}
    assert means["captures", ""] == 2
    assert means["survival", "pawn"] == pytest.approx(1 / 3)


def test_scatter_places_one_duck():
    positions = random_positions(load_rules("duck"), "scatter", count=5, seed=1)
    assert {len(position.walls()) for position in positions} == {1}


def test_scattered_checkers_are_on_dark_squares_and_short_of_the_last_rank():
    for position in random_positions(load_rules("checkers"), "scatter", count=10, seed=1):
        for at, man in position.men().items():
            assert (file_of(at) + rank_of(at)) % 2 == 0
            assert at not in position.board.rank(-1, man.color)


def test_an_engine_does_not_ponder_on_its_own_next_move():
    with Client("uci", "--variant", "monster") as client:
        client.send("setoption name Ponder value true", "position startpos", "go searchmoves e2e4")
        assert client.until("bestmove")[-1] == "bestmove e2e4"
        client.send("position startpos moves e2e4", "go searchmoves e4e5")
        assert client.until("bestmove")[-1].startswith("bestmove e4e5 ponder ")
