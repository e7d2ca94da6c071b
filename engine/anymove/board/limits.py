"""The limits on input, and the one way to read and bound a whole number."""

from operator import index
from typing import NamedTuple

from anymove.board.errors import AnymoveError, OptionError, quote

MAX_RECORD_BYTES = 1 << 20
MAX_COUNTER = 1_000_000
MAX_SIDE = 16
MAX_DEPTH = 64
MAX_LEGS = 128
MAX_NESTING = 1_000
MAX_SEED = (1 << 64) - 1
MAX_COUNT = (1 << 63) - 1
# How high a counter or a pocket's number of one piece goes, and how many of them there may be.
MAX_TALLY = 255
MAX_TALLIES = 32

_MAX_DIGITS = 200


class Limit(NamedTuple):
    """The bounds of an argument, for the library and its flag alike."""

    what: str
    low: int
    high: int

    def read(self, value: object, what: str = "") -> int:
        return whole_number(value, what or self.what, self.low, self.high)


COUNT = Limit("the count", 0, MAX_COUNT)
DEPTH = Limit("the depth", 0, MAX_DEPTH)
HASH_MB = Limit("hash_mb", 0, 65_536)
JOBS = Limit("the number of jobs", 1, 256)
SEED = Limit("the seed", 0, MAX_SEED)


def as_int(value: object) -> int | None:
    """A plain int for any kind of integer, such as numpy's; None for a bool or anything else."""
    try:
        return None if isinstance(value, bool) else index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def whole_number(
    value: object, what: str, low: int, high: int, error: type[AnymoveError] = OptionError
) -> int:
    """Check an int, or read one from ASCII digits: `int` alone takes "1_0" and other scripts."""
    number = as_int(value)
    if isinstance(value, str) and len(value) <= _MAX_DIGITS:
        digits = value.removeprefix("-")
        if digits.isascii() and digits.isdigit():
            number = int(value)
    if number is not None and low <= number <= high:
        return number
    huge = isinstance(value, int) and value.bit_length() > _MAX_DIGITS
    shown = "a huge number" if huge else quote(value)
    raise error(f"{what} must be a whole number from {low} to {high}, not {shown}")
