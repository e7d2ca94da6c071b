"""Checking subjects in games with legs, walls and long turns."""

import re

import pytest

from anymove import file_of, load_rules, rank_of
from anymove.testing import cross_validate
from anymove.testing.subjects.pipe import read_answer
from tests.support.outside import module

DUCK = "4k3/8/8/8/*7/8/8/R3K3 w - - 0 1"


def fairy_moves(variant, fen):
    return module("pyffish").legal_moves(variant, fen, [])


def faults(variant, function, **options):
    return cross_validate(load_rules(variant), function=function, **options).differences


def test_an_answer_may_have_legs_and_promoted_drops():
    moves = ["e2e4,e4f6", "a7a8q,a8b1", "f4h6,h6f8k", "d1d10,d10j4", "+P@e4"]
    assert read_answer("", " ".join(moves)).moves == moves


@pytest.mark.parametrize("variant", ["duck", "joust"])
def test_pyffish_agrees(variant):
    assert not faults(variant, lambda fen: fairy_moves(variant, fen), count=6)


def test_a_duck_that_shuns_the_square_just_left_is_no_fault_of_a_piece():
    def moves(fen):
        return [move for move in fairy_moves("duck", fen) if move[:2] != move[-2:]]

    (fault,) = faults("duck", moves, fen=DUCK)
    assert (fault.detail, fault.pieces) == ("a further leg of a move is missing", ())


def test_a_rook_that_passes_the_duck_is_shown_with_the_duck():
    def moves(fen):
        return fairy_moves("duck", fen) + (["a1a5,a5b5"] if "/*7/8/8/R" in fen else [])

    (fault,) = faults("duck", moves, fen=DUCK)
    assert (fault.detail, fault.fen) == ("a move ignores a wall", DUCK)


def test_checkers_is_checked_on_the_dark_squares_and_a_jump_must_go_on():
    rules, squares = load_rules("checkers"), set()

    def first_legs(fen):
        position = rules.position(fen)
        squares.update(position.men())
        return {str(move).partition(",")[0] for move in position.legal_moves()}

    (fault,) = faults("checkers", first_legs, count=300, seed=1)
    assert "It must then jump on" in fault.explanation
    assert {(file_of(at) + rank_of(at)) % 2 for at in squares} == {0}


def test_a_subject_is_told_how_many_moves_are_left():
    rules, seen = load_rules("monster"), set()

    def moves(fen):
        seen.add(re.search(r" ([wb]) .*moves-left=(\d+)", fen).groups())
        return rules.position(fen).legal_moves()

    assert not faults("monster", moves, count=40)
    assert seen == {("w", "2"), ("w", "1"), ("b", "1")}
