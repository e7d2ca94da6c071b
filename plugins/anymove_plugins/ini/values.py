"""Reading a key's value. Each reader raises ValueError with what the value should have been."""

import re
from collections.abc import Callable, Mapping
from typing import Any

MOST_FILES = 16
FILE_NAMES = "abcdefghijklmnop"
EVERY = "*"

# A kind of man goes by the key that defines it, such as "knight" or "customPiece1".
Kinds = Mapping[str, str]
Reader = Callable[[str, Kinds], Any]
Cells = frozenset[tuple[int, int]]


def text(value: str, kinds: Kinds) -> str:
    return value


def phrases(value: str, kinds: Kinds) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, value.split(","))))


def two_names(value: str, kinds: Kinds) -> tuple[str, ...]:
    if len(names := phrases(value, kinds)) != 2:
        raise ValueError("two names, such as Red, Black")
    return names


def by_letter(value: str, kinds: Kinds) -> dict[str, str]:
    """Commas between the pairs may be left out."""
    first, *parts = re.split(r"(?:^|[\s,]+)(\+?[A-Za-z])\s*:\s*", value.rstrip(","))
    pairs = dict(zip(parts[::2], parts[1::2], strict=True))
    if first not in ("", "-") or not all(re.fullmatch("[^:,]+", each) for each in pairs.values()):
        raise ValueError("pairs such as h:hawk, +p:tokin")
    return pairs


def one_of(*words: str) -> Reader:
    def read(value: str, kinds: Kinds) -> str | None:
        if (word := value.lower()) not in words:
            raise ValueError(f"{', '.join(words[:-1])} or {words[-1]}")
        return None if word == "none" else word

    return read


def switch(value: str, kinds: Kinds) -> bool:
    return bool(one_of("true", "false")(value, kinds) == "true")


def _whole(value: str, low: int, high: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", value) or not low <= int(value) <= high:
        raise ValueError(f"a whole number from {low} to {high}")
    return int(value)


def number(value: str, kinds: Kinds) -> int:
    return _whole(value, 0, 100_000)


def rank(value: str, kinds: Kinds) -> int:
    """Counted from 0, as is a file."""
    return _whole(value, 1, MOST_FILES) - 1


def file(value: str, kinds: Kinds) -> int:
    names = {name: n for n, letter in enumerate(FILE_NAMES) for name in (letter, str(n + 1))}
    if value not in names:
        raise ValueError(f"a file from a to {FILE_NAMES[-1]}, or from 1 to {MOST_FILES}")
    return names[value]


def region(value: str, kinds: Kinds) -> Cells:
    cells: set[tuple[int, int]] = set()
    for word in dict.fromkeys(value.lower().split() if value != "-" else ()):
        if not re.fullmatch(r"[a-p*](\*|1[0-6]|[1-9])", word):
            raise ValueError("squares such as d4, ranks such as *8, files such as a*, or -")
        files = range(MOST_FILES) if word[0] == EVERY else [FILE_NAMES.index(word[0])]
        ranks = range(MOST_FILES) if word[1] == EVERY else [int(word[1:]) - 1]
        cells.update((x, y) for x in files for y in ranks)
    return frozenset(cells)


def men(value: str, kinds: Kinds) -> tuple[str, ...]:
    by_letter = {letter: kind for kind, letter in kinds.items()} | {EVERY: EVERY}
    letters = "".join(value.lower().split()) if value != "-" else ""
    if not set(letters) <= set(by_letter):
        raise ValueError(f"letters of its pieces ({''.join(kinds.values()) or 'it has none'})")
    return tuple(dict.fromkeys(by_letter[letter] for letter in letters))


def man(value: str, kinds: Kinds) -> tuple[str, ...]:
    if len(named := men(value, kinds)) > 1:
        raise ValueError("one letter")
    return named


def by_man(read: Reader, example: str) -> Reader:
    def read_pairs(value: str, kinds: Kinds) -> dict[str, Any]:
        pairs = re.sub(r"\s*:\s*", ":", " ".join(value.split())).split() if value != "-" else []
        if not all(re.match("[A-Za-z]:[^*]", pair) for pair in pairs):
            raise ValueError(f"pairs such as {example}")
        return {man(pair[0], kinds)[0]: read(pair[2:], kinds) for pair in pairs}

    return read_pairs


def rights(value: str, kinds: Kinds) -> str:
    if not re.fullmatch("[KQkq ]*|-", value):
        raise ValueError("some of KQkq, or -")
    return value.replace(" ", "").strip("-")
