import chess
import pytest

from anymove import NotationError, parse_square, square_name, walk


def test_squares_are_numbered_from_a1_to_h8():
    assert [square_name(square) for square in range(64)] == list(chess.SQUARE_NAMES)
    assert [parse_square(name) for name in chess.SQUARE_NAMES] == list(range(64))


@pytest.mark.parametrize(
    ("read", "value"), [(square_name, -1), (square_name, 256), (parse_square, "q1")]
)
def test_there_is_nothing_off_the_largest_board(read, value):
    with pytest.raises(NotationError):
        read(value)


def test_a_walk_ends_at_the_edge_and_never_wraps():
    assert walk(chess.F1, (1, 0)) == (chess.G1, chess.H1)
    assert walk(chess.A4, (-1, 1)) == ()
    assert walk(chess.A1, (1, 1), limit=2) == (chess.B2, chess.C3)


def test_a_step_that_goes_nowhere_is_refused():
    with pytest.raises(ValueError, match="goes nowhere"):
        walk(0, (0, 0))
