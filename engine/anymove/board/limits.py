"""The limits on input, and the one way to read and bound a whole number."""

from anymove.board.errors import AnymoveError, OptionError, quote

MAX_RECORD_BYTES = 1 << 20
MAX_COUNTER = 1_000_000
MAX_DEPTH = 64
MAX_NESTING = 1_000
MAX_SEED = (1 << 64) - 1
MAX_COUNT = (1 << 63) - 1
MAX_JOBS = 256

_MAX_DIGITS = 200


def whole_number(
    value: object, what: str, low: int, high: int, error: type[AnymoveError] = OptionError
) -> int:
    """Check an int, or read one from ASCII digits: `int` alone takes "1_0" and other scripts."""
    number = value
    if isinstance(value, str) and len(value) <= _MAX_DIGITS:
        digits = value.removeprefix("-")
        if digits.isascii() and digits.isdigit():
            number = int(value)
    if type(number) is int and low <= number <= high:
        return number
    huge = isinstance(value, int) and value.bit_length() > _MAX_DIGITS
    shown = "a huge number" if huge else quote(value)
    raise error(f"{what} must be a whole number from {low} to {high}, not {shown}")
