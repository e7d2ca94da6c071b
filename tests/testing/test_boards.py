"""Boards of other sizes, and variants from Fairy-Stockfish's files."""

import pytest

from anymove import (
    Condition,
    MoveGenerator,
    Promotion,
    Ray,
    Variant,
    file_of,
    load_rules,
    rank_of,
    walk,
)
from anymove.testing import assert_agrees
from anymove.testing.cases import sweep
from anymove.testing.subjects.spelling import MOVE, uci_of
from tests.support.outside import module, program

LEAPS = [(a * f, b * r) for a, b in [(1, 2), (2, 1)] for f in (1, -1) for r in (1, -1)]
HOLED = Variant(
    "holed", "4k3/8/8/3*4/8/8/P7/4K3 w - -", {"k": "king", "p": "pawn", "q": "queen"}, "q"
)


def pyffish_moves(variant, keep=lambda move: True):
    pyffish = module("pyffish")
    return lambda fen: filter(keep, pyffish.legal_moves(variant, fen, []))


@pytest.mark.parametrize(
    "variant",
    [
        "capablanca",
        "minixiangqi",
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("losalamos", "caparandom", "grand")
        ),
    ],
)
def test_another_board_agrees_with_an_engine(variant):
    assert_agrees(variant, engine=program("fairy-stockfish"), count=40)


@pytest.mark.slow
def test_in_shogi_fairy_stockfish_differs_only_in_listing_a_pawn_drop_that_mates(check_here):
    report = check_here(load_rules("shogi"), engine=program("fairy-stockfish"), count=100)
    assert [each.detail for each in report.differences] == ['it breaks the rule "DropLimit.mates"']


def test_a_fault_on_the_j_file_is_found_in_a_plugin(check_here):
    def rays(square, color):
        leaps = (walk(square, leap, 1) for leap in LEAPS)
        return [Ray(leap) for leap in leaps if leap and file_of(leap[0]) != 9]

    rules = load_rules("capablanca", pieces={"knight": MoveGenerator("short", rays)})
    (found,) = check_here(rules, engine=program("fairy-stockfish"), count=25).differences
    assert found.pieces == ("short",)
    assert {move[2] for move in found.extra} == {"j"}
    assert "a b c d e f g h i j" in str(found)


def test_a_fault_on_the_j_file_is_shrunk_and_explained(check_here):
    moves = pyffish_moves("capablanca", lambda move: move not in ("f1i1", "f8i8"))
    fen = "r4k3r/pppppppppp/10/10/10/10/PPPPPPPPPP/R4K3R w KQkq -"
    (found,) = check_here(load_rules("capablanca"), function=moves, fen=fen).differences
    assert (found.fen, found.missing) == ("5k4/10/10/10/10/10/10/5K3R w K - 0 1", ("f1i1",))
    assert found.detail == "castling is missing"


def test_the_sweep_has_every_square_of_the_board():
    squares = {layout.square for layout in sweep.layouts(load_rules("grand"))}
    assert len(squares) == 10 * 10


@pytest.mark.parametrize(
    "start", ["k2r/4/4/1R1K w - -", "k15/" + "16/" * 14 + "1Q13K w - -", "k1*2/1**2/5/1R2K w - -"]
)
def test_a_check_ends_on_any_board(check_here, start):
    rules = load_rules(Variant("odd", start, {"k": "king", "q": "queen", "r": "rook"}, ""))

    def lazy_king(fen):
        position = rules.position(fen)
        return [move for move in position.legal_moves() if file_of(move.destination) != 1]

    report = check_here(rules, function=lazy_king, count=12)
    assert report.positions == 12
    assert "b" in {
        move.lstrip("abcdefghijklmnop").lstrip("0123456789")[0]
        for move in report.differences[0].missing
    }


@pytest.mark.parametrize(
    ("variant", "fen", "move", "reason"),
    [
        ("chess", "8/R7/7k/8/8/8/8/K7 w - - 0 1", "a7a8q", "that move can only be a7a8"),
        # A second pawn on a file: on the first rank, and between the king and a check.
        ("minishogi", "4k/5/P4/5/4K[P] w - 1", "P@a1", "because of the pawn on a3"),
        ("minishogi", "k4/5/2P2/5/r3K[P] w - 1", "P@c1", "because of the pawn on c3"),
        (HOLED, "4k3/8/8/3*P3/8/8/8/4K3 w - - 0 1", "e5d6", "no pawn has passed over d6"),
    ],
    ids=range(4),
)
def test_an_illegal_move_is_explained_by_the_rules_in_force(check_here, variant, fen, move, reason):
    rules = load_rules(variant)

    def moves(given):
        return [*rules.position(given).legal_moves(), *[move] * (given == fen)]

    (found,) = check_here(rules, function=moves, fen=fen).differences
    assert found.extra == (move,)
    assert reason in found.explanation


def test_a_pawn_is_swept_over_the_end_ranks_where_it_may_stand():
    def ranks(variant):
        layouts = sweep.layouts(load_rules(variant))
        return {rank_of(each.square) for each in layouts if str(each.piece) == "P"}

    assert ranks("minishogi") == {0, 1, 2, 3}
    assert ranks("minixiangqi") >= {6}


def test_a_demotion_is_read(check_here):
    demoting = Condition("demoting", pieces={"+n": "rook"}, promoting={"+n": Promotion("-")})
    rules, fen = load_rules(conditions=[demoting]), "8/+N7/7k/8/8/8/8/K7 w - -"
    report = check_here(rules, function=lambda each: rules.position(each).legal_moves(), fen=fen)
    assert (report.covered["promotions"], report.differences) == (1, ())


def test_another_form_of_a_variants_fen_is_no_difference(check_here):
    pyffish = module("pyffish")

    def fens(fen):
        return {m: pyffish.get_fen("minishogi", fen, [m]) for m in pyffish_moves("minishogi")(fen)}

    assert not check_here(load_rules("minishogi"), function=fens, moves=["a2a3"]).differences


@pytest.mark.parametrize(
    ("text", "move"),
    [("J10-A1", "j10a1"), ("Nk2m3", "k2m3"), ("c7c8+", "c7c8+"), ("p@p16", "P@p16")],
)
def test_moves_beyond_the_board_of_chess_are_read(text, move):
    assert uci_of(MOVE.fullmatch(text)) == move


def test_an_engine_is_handed_the_file_that_defines_the_variant(check_here, tmp_path):
    paths = [tmp_path / "other.ini", tmp_path / "my variants.ini"]
    paths[0].write_text("[other:chess]\n")
    paths[1].write_text("[duel:chess]\nstartFen = 4k3/8/8/8/8/8/8/RN2K3 w - - 0 1\n")
    rules = load_rules("duel", plugins=paths)
    report = check_here(rules, engine=program("fairy-stockfish"), moves=["Nc3"])
    assert (report.positions, report.differences) == (1, ())
