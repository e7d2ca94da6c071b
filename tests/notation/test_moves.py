import pytest

from anymove import Color, Move, MoveError, load_rules
from anymove.notation.pgn_writer import write_game

FEN = "r3k3/1P6/8/3pP3/8/5N2/8/RN2K2R w KQq d6 0 1"


@pytest.mark.parametrize(
    ("spellings", "uci"),
    [
        ("O-O 0-0 o-o O-O! Kg1 Ke1-g1 e1g1 e1h1", "e1g1"),
        ("b8=Q b8Q b8q b8(Q) b8=Q+ b7-b8=Q b7b8Q", "b7b8q"),
        ("bxa8=N ba8N b7xa8=N", "b7a8n"),
        ("exd6 exd6e.p. ed6 e5xd6 e5:d6", "e5d6"),
        ("Nbd2 N1d2 Nb1d2 Nb1-d2 b1-d2 nbd2 ♘bd2 Nbd2!?", "b1d2"),
        ("e6 Pe6 e5-e6", "e5e6"),
    ],
)
def test_a_move_may_be_spelt_as_people_do(rules, spellings, uci):
    position = rules.position(FEN)
    assert {str(position.parse_move(text)) for text in spellings.split()} == {uci}


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("Nd2", "ambiguous .* write Nbd2 or Nfd2"),
        ("b8", r"ambiguous .* b8=B or b8=N or b8=Q\+ or b8=R\+"),
        ("b7b8", "ambiguous"),
        ("b8=K", "illegal"),
        ("d6", "illegal"),
        ("e5e6q", "illegal"),
        ("O-O-O", "illegal"),
        ("Kh1", "illegal"),
        ("Kc1", "illegal"),
        ("Qg1", "illegal"),
        ("0000", "not a move"),
        ("", "not a move"),
        (Move(4, 20), 'illegal move "e1e3"'),
        (Move(-1, 99), "illegal"),
        (None, "a Move or text"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(rules, move, cause):
    with pytest.raises(MoveError, match=cause):
        rules.position(FEN).play(move)


def test_chess960_reads_the_kings_destination_where_it_has_one_meaning(rules):
    assert str(rules.position("4k3/8/8/8/8/8/8/3K3R w H -").parse_move("d1g1")) == "d1h1"
    assert rules.position("4k3/8/8/8/8/8/8/5K1R w H -").san("f1g1") == "Kg1"


def test_a_pawn_that_moves_aslant_may_go_without_its_file_unless_another_can_too():
    position = load_rules("berolina").position("4k3/8/8/8/8/8/3P1P2/4K3 w - -")
    assert str(position.parse_move("c3")) == "d2c3"
    with pytest.raises(MoveError, match=r"ambiguous .* write d2?e3 or f2?e3"):
        position.parse_move("e3")


@pytest.mark.parametrize("field", ["f6e5", "e5f6"])
def test_the_two_squares_of_en_passant_may_come_in_either_order(field):
    position = load_rules("berolina").position(f"4k3/8/8/4pP2/8/8/8/4K3 w - {field}")
    assert position.captured("f5f6") == (Color.BLACK, "p")


def test_pgn_keeps_the_whole_of_a_move_that_is_longer_than_a_line():
    tags = dict.fromkeys(["Event", "Site", "Date", "Round", "White", "Black", "Result"], "*")
    long_move = "Kxc3" + ",xe5,xg7" * 10
    text = write_game(tags, ["e4", long_move, "d4"], range(3))
    assert text.partition("\n\n")[2] == f"1. e4\n{long_move}\n2. d4 *\n\n"


def test_captured_is_the_piece_that_a_move_takes(rules):
    position = rules.position(FEN)
    taken = [position.captured(move) for move in ("exd6", "Rxa8", "e6", "O-O")]
    assert taken == [(Color.BLACK, "p"), (Color.BLACK, "r"), None, None]
    assert load_rules("crazyhouse").position(FEN.replace(" ", "[P] ", 1)).captured("P@d6") is None
