"""What a check covered and found, for people and for programs."""

from collections.abc import Mapping
from dataclasses import dataclass

from anymove.board.shape.board import USUAL
from anymove.conditions.words import counted
from anymove.notation.dialects import DIALECTS, UCI
from anymove.notation.fen import parse_fen
from anymove.notation.pictures.diagram import diagram

_MARGIN = 11
_MOST_SHOWN = 40


@dataclass(frozen=True)
class Difference:
    """One fault, in the smallest position that was found to show it, after `moves` from `fen`.

    `missing` and `extra` are said of the side under test. `pieces` names the generators to blame.
    `kind` is "moves", or else what differs: "position", "fen", "check", "san", "outcome" or
    "claim", and for a subject "result", "count", "unmake", "game", "crash" or "hang". `command`
    was seen to show it again, or is empty. `explanation` is on the rule that was broken. `depth`
    is that of the perft, where only a count shows it. All are spelt in the subject's `dialect`.
    """

    fen: str
    chess960: bool
    moves: tuple[str, ...]
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    pieces: tuple[str, ...]
    kind: str
    detail: str
    command: str
    explanation: str = ""
    depth: int | None = None
    dialect: str = UCI.name

    def __str__(self) -> str:
        facts = {
            "FEN": self.fen + (" (Chess960)" if self.chess960 else ""),
            "after": " ".join(self.moves),
            "missing": _some(self.missing),
            "extra": _some(self.extra),
            "fault": self.detail.replace("\n  ", "\n" + " " * _MARGIN),
            "generator": ", ".join(self.pieces),
            "reproduce": self.command,
        }
        lines = "\n".join(name.ljust(_MARGIN) + value for name, value in facts.items() if value)
        dialect = DIALECTS[self.dialect]
        setup = parse_fen(dialect.read_fens(self.fen), None)
        board = setup.board or USUAL
        parts = diagram(setup.men, board, board.missing, dialect=dialect), lines, self.explanation
        return "\n\n".join(filter(None, parts))


@dataclass(frozen=True)
class TriedRule:
    """A rule, and how many of the `positions` were sought for it. Unless it is `visible`, it shows
    only in something that the subject does not tell."""

    name: str
    sentence: str
    positions: int
    visible: bool


@dataclass(frozen=True)
class Report:
    """The result of `cross_validate`. As text it is what `anymove check` prints.

    `covered` counts the castlings, en passants and promotions among the moves compared, and the
    positions with a check. `method` says how an engine was asked. `book` has the number of its
    `entries`, and of those `checked`. `finished` is false after Ctrl-C or an error.
    `declined` is how many of the `positions` the subject would not answer.
    """

    subject: str
    reference: str
    seed: int
    positions: int
    covered: Mapping[str, int]
    differences: tuple[Difference, ...]
    notes: tuple[str, ...]
    method: str = ""
    book: Mapping[str, int] | None = None
    finished: bool = True
    declined: int = 0
    rules: tuple[TriedRule, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether it finished with no difference, and the subject did not decline most of it."""
        return self.finished and not self.differences and 2 * self.declined <= self.positions

    def __str__(self) -> str:
        return "\n\n".join([*self.findings(), self._summary()])

    def findings(self) -> list[str]:
        """The paragraphs before the summary."""
        count = len(self.differences)
        parts = [
            f"Difference {number} of {count}\n\n{difference}"
            for number, difference in enumerate(self.differences, 1)
        ]
        return parts + [f"Note: {note}" for note in self.notes]

    def _summary(self) -> str:
        nouns = {name: name.replace("_", " ").removesuffix("s") for name in self.covered}
        covered = ", ".join(counted(n, nouns[name]) for name, n in self.covered.items())
        lines = [
            f"Checked {self.subject} against {self.reference} with seed {self.seed}:",
            f"{counted(self.positions, 'position')}, {covered}.",
            self.method,
        ]
        if self.book:
            checked, entries = self.book["checked"], self.book["entries"]
            share = "all" if checked == entries else f"only {checked} of"
            held = f"{share} the book's {entries} positions"
            lines.append(f"That includes {held if entries > 1 else 'the book'}.")
        if tried := [f"{rule.name} {rule.positions}" for rule in self.rules if rule.positions]:
            lines.append(f"Positions aimed at one rule: {', '.join(tried)}.")
        unreached = [rule for rule in self.rules if not rule.positions]
        for visible, why in (True, ""), (False, ", since it does not tell what they decide"):
            if names := [rule.name for rule in unreached if rule.visible == visible]:
                lines.append(f"Never reached{why}: {', '.join(names)}.")
        if self.declined:
            lines.append(f"It declined {self.declined} of them.")
        if not self.finished:
            lines.append(f"Cut short, with {counted(len(self.differences), 'difference')} so far.")
        elif self.differences:
            lines.append(f"{counted(len(self.differences), 'difference')}.")
        elif not self.passed:
            lines.append("No pass, since it declined most positions.")
        elif unreached:
            lines.append(f"No differences, but {counted(len(unreached), 'rule')} never reached.")
        else:
            lines.append("No differences.")
        return "\n".join(filter(None, lines))


def _some(moves: tuple[str, ...]) -> str:
    more = len(moves) - _MOST_SHOWN
    return " ".join(moves[:_MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")
