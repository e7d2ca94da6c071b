"""What a check covered and found, for people and for programs."""

from collections.abc import Mapping
from dataclasses import dataclass

from anymove.notation.diagram import diagram
from anymove.notation.fen import parse_fen


@dataclass(frozen=True)
class Difference:
    """One fault, in the smallest position that was found to show it, after `moves` from `fen`.

    `missing` and `extra` are said of the side under test. `pieces` names the generators to blame.
    `kind` is "moves", or else what differs: "position", "fen", "check", "san", "outcome" or
    "claim", and for an engine "count", "crash" or "hang". `command` shows it again.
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

    def __str__(self) -> str:
        facts = {
            "FEN": self.fen + (" (Chess960)" if self.chess960 else ""),
            "after": " ".join(self.moves),
            "missing": " ".join(self.missing),
            "extra": " ".join(self.extra),
            "fault": self.detail,
            "generator": ", ".join(self.pieces),
            "reproduce": self.command,
        }
        lines = [f"{name:<10} {value}" for name, value in facts.items() if value]
        return "\n".join([diagram(parse_fen(self.fen).men), "", *lines])


@dataclass(frozen=True)
class Report:
    """The result of `cross_validate`. As text it is what `anymove check` prints.

    `covered` counts the castlings, en passants and promotions among the moves compared, and the
    positions with a check.
    """

    subject: str
    reference: str
    seed: int
    positions: int
    covered: Mapping[str, int]
    differences: tuple[Difference, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        count = len(self.differences)
        parts = [
            f"Difference {number} of {count}\n\n{difference}"
            for number, difference in enumerate(self.differences, 1)
        ]
        parts += [f"Note: {note}" for note in self.notes]
        covered = ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in self.covered.items())
        verdict = f"{count or 'No'} difference{'' if count == 1 else 's'}."
        parts.append(
            f"Checked {self.subject} against {self.reference} with seed {self.seed}:\n"
            f"{self.positions} position{'' if self.positions == 1 else 's'}, {covered}.\n{verdict}"
        )
        return "\n\n".join(parts)
