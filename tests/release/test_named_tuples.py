"""A program that treats the public named tuples as tuples."""

import inspect
import pickle
from unittest.mock import ANY

import pytest

from anymove import (
    Color,
    Move,
    MoveGenerator,
    MovePicker,
    Outcome,
    Piece,
    PositionGenerator,
    Ray,
    Setup,
    Variant,
)

# A value made with its defaults, and all that it unpacks to.
VALUES = [
    (Move(12, 28), (12, 28, None)),
    (Ray((1, 2)), ((1, 2), True, True)),
    (Piece(Color.BLACK, "n"), (1, "n")),
    (Outcome("1-0", "checkmate"), ("1-0", "checkmate")),
    (Setup({}), ({}, 0, "", None, 0, 1, False)),
    (Variant("v", "fen", {}), ("v", "fen", {}, "nbrq", "k", "", "")),
    (MoveGenerator("g", print), ("g", print, None)),
    (PositionGenerator("g", print), ("g", print)),
    (MovePicker("p", print), ("p", print)),
]


@pytest.mark.parametrize(("value", "items"), VALUES, ids=[type(v).__name__ for v, _ in VALUES])
def test_each_is_a_tuple_of_its_released_fields(value, items):
    kind = type(value)
    assert (*value,) == items
    assert value == items == kind(*items) == kind._make(items) == kind(**value._asdict())
    assert pickle.loads(pickle.dumps(value)) == value
    assert value._replace(**{kind._fields[0]: 7}) == (7, *items[1:])
    assert value == ANY
    assert list(inspect.signature(kind).parameters)[: len(items)] == list(kind._fields)
    with pytest.raises(AttributeError):
        setattr(value, kind._fields[0], 7)


def test_what_the_rules_give_out_unpacks(rules):
    position = rules.position("k7/8/1K6/8/8/8/8/7R w - - 3 9")
    name, _, pieces, promotions, royal, alone, colorbound = rules.variant
    assert (name, promotions, royal, alone, colorbound) == ("chess", "nbrq", "k", "nb", "b")
    assert rules.variant == tuple(rules.variant) == Variant(*rules.variant)
    assert (pieces | {"n": "camel"})["k"] == "king"
    men, turn, castling, en_passant, clock, number, chess960 = position.setup()
    assert (turn, castling, en_passant, clock, number, chess960) == (0, "", None, 3, 9, False)
    color, letter = men[7]
    assert (color, letter) == (Color.WHITE, "r")
    assert {(7, 63, None): "mate"}[position.parse_move("Rh8")] == "mate"
    match position.legal_moves()[0]:
        case Move(origin, destination, promotion):
            assert (origin, destination, promotion) == (7, 0, None)
        case other:
            pytest.fail(repr(other))
    result, termination = position.play("Rh8").outcome()
    assert (result, termination) == ("1-0", "checkmate")


def test_a_subclass_may_keep_attributes_of_its_own():
    class Counted(MoveGenerator):
        calls = 0

    generator = Counted("g", print)
    generator.calls, generator.note = 1, "mine"
    assert (generator.calls, generator.note) == (1, "mine")
    assert generator == ("g", print, None) == generator._replace()


def test_what_a_tuple_has_gained_stays_outside_it_and_counts_in_equality():
    ray, drop = Ray((1, 2), hop=True), Move(9, 9, drop="n")
    assert (len(ray), ray._replace(quiet=False).hop) == (3, True)
    assert ray != Ray((1, 2)) and ray == pickle.loads(pickle.dumps(ray))  # noqa: PT018
    assert drop == Move(9, 9)._replace(drop="n") == pickle.loads(pickle.dumps(drop))
    assert (str(drop._replace(drop="q")), str(drop._replace(origin=1, drop=None))) == (
        "Q@b2",
        "b1b2",
    )
