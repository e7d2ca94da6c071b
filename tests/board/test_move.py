import pickle

import pytest

from anymove import Move


def test_a_move_unpacks_into_three():
    assert (*Move(12, 28),) == (12, 28, None)
    assert (*Move(9, 9, drop="n"),) == (9, 9, None)


def test_a_drop_is_told_apart_by_its_letter():
    drop = Move(9, 9, drop="n")
    assert drop == Move(9, 9)._replace(drop="n") == pickle.loads(pickle.dumps(drop))
    assert len({drop, Move(9, 9), Move(9, 9, drop="q")}) == 3
    assert Move(9, 9) != drop
    assert str(drop._replace(origin=1, drop=None)) == "b1b2"
    with pytest.raises(AttributeError):
        drop.drop = "q"
