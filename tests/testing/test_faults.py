"""One bug is one report: shrunk, named, and with the right piece to blame."""

import chess
import pytest

from anymove.testing.case import Finding, case_of
from anymove.testing.faults.diagnosis import diagnose
from tests.support.faulty_engine import fens_with, moves_with
from tests.support.subjects import assert_shows, faulty


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "side", "pieces", "rule"),
    [
        ("short-knight", "missing", ["knight"], ""),
        ("no-underpromotion", "missing", ["pawn"], "promotion"),
        ("no-en-passant", "missing", ["pawn"], "en passant is missing"),
        ("no-long-castling", "missing", ["king"], "castling is missing"),
        ("early-draw", "missing", [], "it has no move at all"),
        ("frozen-pins", "missing", None, "a move along a pin is missing"),
        ("pinned-en-passant", "extra", ["pawn"], "en passant that leaves the king in check"),
        ("no-pins", "extra", None, "a pinned man leaves its line"),
        ("reckless-king", "extra", ["king"], "the king moves into check"),
        ("harmless-pawns", "extra", ["king", "pawn"], "the king moves into check"),
        ("castles-through-check", "extra", None, "castling through check"),
        ("leaping-sliders", "extra", None, 'it breaks the rule "blocked path"'),
        ("pseudo-legal", "extra", [], "its moves are pseudo-legal"),
    ],
)
def test_a_wrong_move_is_found_once(check_here, fault, side, pieces, rule):
    (found,) = check_here(function=moves_with(fault), count=250).differences
    assert_shows(found, side)
    assert found.detail == rule
    mover = chess.Board(found.fen).piece_type_at(chess.parse_square(getattr(found, side)[0][:2]))
    assert (
        list(found.pieces) == pieces
        if pieces is not None
        else found.pieces[0] == chess.piece_name(mover)
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("switches", "side", "rule"),
    [
        ("makes-only-queens", "missing", "a promotion is made wrongly"),
        ("captured-rook-keeps-right", "extra", "castling without the right"),
        ("stale-en-passant", "extra", "en passant without the right"),
        ("en-passant-uncovers totals", "extra", "en passant that leaves the king in check"),
    ],
)
def test_a_wrong_count_is_followed_down_to_its_move(check_mutant, switches, side, rule):
    (found,) = check_mutant(switches, count=300 if "rook" in switches else 120).differences
    assert_shows(found, side)
    assert found.detail == rule


@pytest.mark.parametrize(
    ("fault", "dialect", "cause"),
    [
        ("ignores-position", "stockfish", "it ignores the position"),
        ("ignores-turn", "stockfish", "it ignores the side to move"),
        ("pseudo-legal", "bare-total", "its moves are pseudo-legal"),
    ],
)
def test_a_fault_that_spoils_everything_is_named(check_here, fault, dialect, cause):
    report = check_here(engine=faulty(fault, dialect), count=29)
    (found,) = report.differences
    assert found.detail.startswith(cause)
    assert "hides any other" in report.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("ghost-right", "wrong castling rights"),
        ("no-en-passant-square", "wrong en passant square"),
        ("stale-en-passant", "wrong en passant square"),
        ("clock", "wrong halfmove clock"),
        ("victim-stays", "en passant is made wrongly"),
    ],
)
def test_a_wrong_fen_after_a_move_is_found_once(check_here, fault, cause):
    (found,) = check_here(function=fens_with(fault, "fen"), count=300).differences
    assert (found.kind, found.detail.partition(":")[0]) == ("fen", cause)
    assert len(chess.Board(found.fen).piece_map()) <= 4


@pytest.mark.parametrize("convention", ["legal", "fen", "xfen"])
def test_either_convention_for_the_en_passant_field_is_right(check_here, convention):
    fens = (
        "4k3/8/8/8/8/8/4P3/4K3 w - -",
        "4k3/8/8/8/3p4/8/4P3/4K3 w - -",
        "8/8/8/8/k2p3R/8/4P3/4K3 w - -",
    )
    for fen in fens:  # No pawn can take, one can, and one is pinned.
        assert not check_here(function=fens_with("none", convention), fen=fen).differences


def test_a_short_run_tries_castling_past_each_kind_of_attacker(check_here):
    (found,) = check_here(function=moves_with("castles-beside-the-king"), count=300).differences
    assert found.explanation.partition("attacked by ")[2].startswith("the king")


def test_an_engine_that_lacks_moves_is_not_said_to_ignore_them(check_here):
    # The first two moves that it is tried with are those of its two frozen pawns.
    report = check_here(engine=faulty("frozen-pawns"), fen="k7/8/3p4/8/8/8/8/K7 b - -")
    assert [found.missing for found in report.differences] == [("d6d5",)]


def test_a_wrong_total_is_a_difference(check_here):
    (found,) = check_here(engine=faulty("total"), count=5).differences
    assert "its rows add up to" in found.detail


def test_the_last_words_say_which_rule_was_broken(check_here):
    fen = "4k2r/8/8/5R2/8/8/4K3/8 b k - 0 1"
    (found,) = check_here(function=moves_with("castles-through-check"), fen=fen).differences
    reason = "the king may not cross f8, which is attacked by the rook on f5"
    assert str(found).endswith(f"\n\ne8g8 is illegal: {reason}.")


def test_a_capture_on_a_stale_square_of_its_own_side_is_en_passant(rules):
    case = case_of(position := rules.position("3k4/8/8/8/3P4/8/4P3/4K3 w - -"))
    cause = diagnose(position, Finding(case, "moves", extra=("e2d3",)))["e2d3"]
    assert cause.title == "en passant without the right"
