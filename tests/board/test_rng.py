from collections import Counter

import pytest

from anymove import Rng
from tests.support.oracle import assert_share, assert_uniform

# SplitMix64's published outputs for the seed 1234567.
PUBLISHED = 6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431


def test_the_stream_is_splitmix64_in_16_bit_words():
    rng = Rng(1234567)
    for output in PUBLISHED:
        assert sum(rng.below(1 << 16) << shift for shift in (0, 16, 32, 48)) == output


@pytest.mark.parametrize("bound", [3 << 14, 3 << 30, 3 << 158])
def test_below_is_unbiased_where_a_remainder_would_not_be(bound):
    rng = Rng(1)
    assert_share(sum(rng.below(bound) < bound // 3 for _ in range(6000)), 6000, 1 / 3)


def test_every_order_of_a_shuffle_is_equally_likely():
    rng, orders = Rng(2), Counter()
    for _ in range(12_000):
        rng.shuffle(items := [1, 2, 3, 4])
        orders[tuple(items)] += 1
    assert_uniform(orders, 24)


def test_there_is_no_choice_among_nothing():
    with pytest.raises(ValueError, match="nothing to choose"):
        Rng(1).choice([])
