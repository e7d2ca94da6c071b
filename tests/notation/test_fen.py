import chess
import pytest

import anymove
from anymove import AnymoveWarning, Color, NotationError, Piece, PositionError, Setup

FIELDS = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6"
FEN = f"{FIELDS} 0 1"


@pytest.mark.parametrize(
    "text",
    [
        FIELDS,
        f"{FIELDS} 0",
        f"{FIELDS} 0 0",
        f"{FEN};",
        f"{FIELDS} ;",
        f'"{FEN}"',
        f"'{FEN}'",
        f"“{FEN}”",
        f'"{FEN}" ;D1 20',
        f'"{FIELDS} id "a";"',
        f"\ufeff {FEN}\r\n\0\x1a",
        FEN.replace(" ", "\t"),
        FEN.replace(" ", "\u00a0  "),
        f'{FIELDS} bm Qd1 + ; id "a; hmvc 9; #"',
        f"{FIELDS} bm Qd1",
        f"{FEN} # a comment",
    ],
)
def test_a_fen_may_come_as_people_write_it(rules, text):
    assert rules.position(text).fen() == FEN


def test_epd_operations_set_the_counters(rules):
    assert rules.position(f"{FIELDS} hmvc 7; fmvn 31;").fen() == f"{FIELDS} 7 31"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no placement field"),
        ("4k3/8/8/8/8/8/4K3 w - -", "8 files and 7 ranks, but chess has 8 files and 8 ranks"),
        ("4k3/8/9/8/8/8/8/4K3 w - -", "rank 6 has 9 squares"),
        ("4k3/8/44/8/8/8/8/4K3 w - -", "rank 6 has 44 squares, not 8"),
        ("4k3/8/\u0668/8/8/8/8/4K3 w - -", "rank 6 of the placement has a stray"),
        ("4k3/8/8/8/8/8/8/4K3 w -", "no en passant field"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w KX -", "castling field"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant field"),
        (f"{FIELDS} -1 1", "halfmove clock"),
        (f"{FIELDS} x 1", "halfmove clock"),
        (f"{FIELDS} \u0663 1", "halfmove clock"),
        (f"{FIELDS} 0 1000001", "move number"),
        (f"{FIELDS} 0 {'9' * 5000}", "move number"),
        (f"{FIELDS} hmvc x;", "halfmove clock"),
        (f"{FEN} moves e1e2", '"moves e1e2" after the FEN'),
        (f"{FEN}; {FEN};", "second position"),
    ],
    ids=lambda value: value[:50],
)
def test_a_malformed_field_is_named_briefly(rules, text, cause):
    with pytest.raises(NotationError, match=cause) as raised:
        rules.position(text)
    assert len(str(raised.value)) < 200


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no kings"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("4k3/8/8/8/8/8/8/P3K3 w - -", "pawn on a1"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check on e8"),
        ("4k3/8/8/8/8/8/8/KA6 w - -", '"A" on b1 is not a piece of chess'),
        (Setup({-1: Piece(Color.WHITE, "k")}), "-1 is off the board"),
        (Setup({0: "K"}), "not a Piece"),
        (Setup({}, turn="w"), "must be a Color"),
    ],
)
def test_an_impossible_position_is_refused(rules, source, cause):
    with pytest.raises(PositionError, match=cause):
        rules.position(source)


@pytest.mark.parametrize(
    ("text", "kept", "warning"),
    [
        ("4k3/8/8/8/8/8/8/4K2R w KQ -", "K -", "castling right Q: .* at home$"),
        ("4k3/8/8/8/8/8/8/4K1R1 w K -", "- -", "use --chess960"),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", "- -", "en passant square d6"),
        ("4k3/8/8/8/3pP3/8/8/4K3 w - d5", "- -", "en passant square d5"),
    ],
)
def test_a_right_without_its_men_is_dropped_with_a_warning(rules, text, kept, warning):
    with pytest.warns(AnymoveWarning, match=warning):
        assert rules.position(text).fen().endswith(f" w {kept} 0 1")


def test_file_letters_make_it_chess960(rules):
    fen = "rr2k1r1/8/8/8/8/8/8/RR2K1RR w GAgb - 0 1"
    position, board = rules.position(fen), chess.Board(fen, chess960=True)
    assert position.chess960
    assert (position.fen(), position.fen(shredder=True)) == (board.fen(), board.shredder_fen())
    assert anymove.load_rules(chess960=True).position(board.fen()) == position


def test_material_that_no_game_reaches_is_accepted(rules):
    fen = "k7/pppppppp/pppppppp/8/8/8/QQQQQQQQ/KQQQQQQQ w - - 0 1"
    assert rules.position(fen).perft(1) == chess.Board(fen).legal_moves.count()
