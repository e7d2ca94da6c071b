"""The figures of several sets of rules side by side, each held against the first."""

from collections.abc import Iterator, Sequence

from anymove.board.variant import Variant, name_in, slots_of
from anymove.play.statistics.figures import OF_GAMES, OF_MEN, WINNERS, Facts, estimates
from anymove.play.statistics.intervals import Estimate, differ, share

_Key = tuple[str, str]

_LABELS = {
    "score": "White's score",
    "draws": "Draws",
    "length": "Plies a game",
    "branching": "Legal moves a ply",
    "checks": "Checks a game",
    "captures": "Captures a game",
}
_HEADINGS = {
    "mobility": "Squares that one man can go to",
    "captures": "Captures a game, by the man that makes them",
    "survival": "Men of the start that are left at the end",
}
_SHARES = "score", "draws", "share", "survival", *WINNERS.values()
_NOTES = (
    "In brackets is the 95% interval.",
    "* differs from the first column by more than chance, as one figure in twenty will by chance.",
    "These are random games, and no measure of balance between good players.",
)


def differences(first: Facts, other: Facts) -> list[_Key]:
    ours, theirs = _columns([first, other])
    return [key for key, each in theirs.items() if key in ours and differ(ours[key], each)]


def table(sets: Sequence[Facts], variants: Sequence[Variant]) -> str:
    columns = _columns(sets)
    marked = [differences(sets[0], facts) for facts in sets]
    rows = [["", *(facts["rules"] for facts in sets)]]
    rows.append(["Games", *(f"{facts['games']:,}" for facts in sets)])
    for label, key in _rows(sets, variants):
        if not key:
            rows += [], [label]
        elif any(cells := [_cell(key, column.get(key)) for column in columns]):
            marks = (" *" if key in keys else "" for keys in marked)
            rows.append([label, *map("".join, zip(cells, marks, strict=True))])
    full_rows = (row for row in rows if len(row) > 1)
    widths = [max(map(len, cells)) + 3 for cells in zip(*full_rows, strict=True)]
    lines = ["".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", *_NOTES[:: 1 if len(sets) > 1 else 2]])


def _columns(sets: Sequence[Facts]) -> list[dict[_Key, Estimate]]:
    """An ending that never came under some rules has a share there too."""
    endings = [("share", ending) for facts in sets for ending in facts["endings"]]
    return [dict.fromkeys(endings, share(0, f["games"])) | dict(estimates(f)) for f in sets]


def _rows(sets: Sequence[Facts], variants: Sequence[Variant]) -> Iterator[tuple[str, _Key | None]]:
    """The label and the figure of each row. A heading has no figure."""
    yield from ((_LABELS[figure], (figure, "")) for figure in OF_GAMES)
    yield "Endings, and who won them", None
    endings = [(-each["share"]["mean"], name) for f in sets for name, each in f["endings"].items()]
    for ending in dict.fromkeys(name for _, name in sorted(endings)):
        yield f"  {ending}", ("share", ending)
        seen = [facts["endings"][ending] for facts in sets if ending in facts["endings"]]
        for side in WINNERS.values():
            if any(each[side]["mean"] for each in seen):
                yield f"    by {side.title()}", (side, ending)
    kinds = {kind: _label(kind, variants) for facts in sets for kind in facts["men"]}
    for figure in OF_MEN:
        yield _HEADINGS[figure], None
        yield from ((f"  {label}", (figure, kind)) for kind, label in kinds.items())


def _label(kind: str, variants: Sequence[Variant]) -> str:
    """What the variants call the man in a slot."""
    side, dot, slot = kind.rpartition(".")
    names = (name_in(each, letter) for each in variants if (letter := slots_of(each).get(slot)))
    return side + dot + "/".join(dict.fromkeys(names))


def _cell(key: _Key, estimate: Estimate | None) -> str:
    if not estimate or estimate["mean"] is None:
        return ""
    scale, unit = (100, "%") if key[0] in _SHARES else (1, "")
    digits = 1 if unit or key[0] == "length" else 2
    numbers = estimate["mean"], estimate["low"], estimate["high"]
    mean, *ends = (f"{number * scale:.{digits}f}" for number in numbers if number is not None)
    return f"{mean}{unit} ({ends[0]} to {ends[1]})" if ends else mean + unit
