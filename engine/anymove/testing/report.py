"""What a check covered and found, for people and for programs."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from anymove.host.contracts import MOVE_GENERATOR
from anymove.host.selection import DEFAULT_VARIANT, catalog_of
from anymove.notation.diagram import diagram
from anymove.notation.fen import parse_fen, write_fen
from anymove.rules.rules import Rules
from anymove.testing.case import MOVES, Peer
from anymove.testing.faults import Fault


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


def difference_of(rules: Rules, flags: list[str], fault: Fault) -> Difference:
    (setup, moves), kind, missing, extra, detail = fault.finding
    fen = write_fen(setup)
    words = ["anymove", "check", "--fen", fen, *(["--chess960"] if setup.chess960 else [])]
    if rules.variant.name != DEFAULT_VARIANT:
        words += ["--variant", rules.variant.name]
    for plugin in catalog_of(rules).named:
        words += ["--plugin", _short_path(plugin if isinstance(plugin, str) else plugin.__name__)]
    for slot, name in rules.swaps.items():
        if slot in fault.swaps or not fault.swaps:
            words += ["--piece", f"{slot}={name}"]
    words += [*flags, *moves]
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    detail = (fault.rule or "") if kind == MOVES else detail
    return Difference(
        fen, setup.chess960, moves, missing, extra, fault.pieces, kind, detail, command
    )


def _short_path(path: str) -> str:
    return path.removeprefix(os.getcwd() + os.sep) if path.endswith(".py") else path


def unselected_generator(rules: Rules) -> str | None:
    """A generator from a named plugin, if no slot has been swapped at all."""
    catalog = catalog_of(rules)
    if catalog.named and not rules.swaps:
        for offer in catalog.offers(MOVE_GENERATOR):
            if not offer.source.distribution and offer.item.name not in rules.pieces.values():
                return str(offer.item.name)
    return None


def notes_on(rules: Rules, peer: Peer, faults: list[Fault]) -> Iterator[str]:
    for slot in dict.fromkeys(slot for fault in faults for slot in fault.swaps):
        yield (
            f'{peer.name} knows only the standard {slot}. If "{rules.pieces[slot]}" is meant to be '
            "another piece, differences are expected."
        )
    for fault in faults:
        if fault.swaps and fault.finding.kind == "outcome":
            yield (
                f"material draws hold only for pieces that move like the standard ones, and "
                f'"{fault.pieces[0]}" does not on some boards, perhaps only with a king in its way.'
            )
    if name := unselected_generator(rules):
        yield f'"{name}" was loaded but not checked; select it with --piece SLOT={name}.'
