"""Options that are a number or a range of numbers."""

import re

from anymove import OptionError


def parse_span(text: str, option: str, low: int, high: int) -> range:
    """The numbers meant by "N" or "MIN-MAX"."""
    match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text.strip())
    span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not span or span[0] < low or span[-1] > high:
        raise OptionError(
            f"--{option} must be N or MIN-MAX, from {low} to {high}, not {text[:40]!r}"
        )
    return span
