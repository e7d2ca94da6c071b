"""Faults as a report shows them, with the command that reproduces each."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator

from anymove.host.contracts import MOVE_GENERATOR
from anymove.host.selection import DEFAULT_VARIANT, catalog_of
from anymove.notation.fen import write_fen
from anymove.rules.rules import Rules, swaps_of
from anymove.testing.case import MOVES, Peer
from anymove.testing.faults import Fault
from anymove.testing.plan import Plan
from anymove.testing.report import Difference


def difference_of(rules: Rules, plan: Plan, fault: Fault) -> Difference:
    (setup, moves), kind, missing, extra, detail = fault.finding
    fen = write_fen(setup)
    words = ["anymove", "check", "--fen", fen, *(["--chess960"] if setup.chess960 else [])]
    if rules.variant.name != DEFAULT_VARIANT:
        words += ["--variant", rules.variant.name]
    for plugin in catalog_of(rules).named:
        words += ["--plugin", _short_path(plugin if isinstance(plugin, str) else plugin.__name__)]
    for slot, name in swaps_of(rules).items():
        if slot in fault.swaps or not fault.swaps:
            words += ["--piece", f"{slot}={name}"]
    for flag, option in (
        ("--engine", "engine"),
        ("--perft-command", "perft_command"),
        ("--depth", "depth"),
    ):
        if getattr(plan, option) != getattr(Plan, option):
            words += [flag, str(getattr(plan, option))]
    words += moves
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
    if catalog.named and not swaps_of(rules):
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
