import pytest

from tests.release.pins import digest, recorded


@pytest.mark.parametrize(("name", "pinned"), recorded().items(), ids=recorded())
def test_a_seed_gives_what_it_gave_in_the_release(name, pinned):
    assert digest(name) == pinned
