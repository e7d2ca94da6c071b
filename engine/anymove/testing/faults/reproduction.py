"""The command that shows a fault again. It is run before it is printed."""

import json
import os
import sys
import time
from contextlib import closing, suppress

from anymove.rules.rules import Rules
from anymove.testing.case import Finding, Kind
from anymove.testing.faults.symptoms import Fault
from anymove.testing.options import DEFAULT_DEPTH, DEFAULT_TIMEOUT, SUBJECTS, Options
from anymove.testing.subjects.failures import CrashError
from anymove.testing.subjects.function import name_of
from anymove.testing.subjects.process import Process, join_command
from anymove.testing.subjects.spelling import Spelling
from anymove.testing.swaps import selection_flags

# Set for the trial run of a command, which neither shrinks nor tries commands of its own.
_TRIAL = "ANYMOVE_CHECK_TRIAL"


def is_trial() -> bool:
    return _TRIAL in os.environ


def reproduce(
    rules: Rules, options: Options, fault: Fault, spelling: Spelling, deadline: float
) -> tuple[Finding, str]:
    """The smallest finding that a command was seen to show, and that command; or else none."""
    function = options.function
    if is_trial() or (callable(function) and not name_of(function)):
        return fault.finding, ""
    is_shrunk = fault.unshrunk.case != fault.finding.case
    for finding in [fault.finding, fault.unshrunk] if is_shrunk else [fault.finding]:
        words = _words(rules, options, finding, fault.swaps, spelling)
        wrong = {*spelling.write_each(finding.missing + finding.extra)}
        if _shows(words, finding.kind, wrong, deadline):
            return finding, join_command(["anymove", *words])
    return fault.finding, ""


def _words(
    rules: Rules, options: Options, finding: Finding, swaps: tuple[str, ...], spelling: Spelling
) -> list[str]:
    case = finding.case
    flags = [] if case.is_game and case.moves else [("--fen", spelling.write(case.fen()))]
    flags += [("--dialect", spelling.dialect.name)] if spelling.dialect.form else []
    flags += selection_flags(rules, swaps or rules.swaps)
    for name in SUBJECTS:
        if (subject := getattr(options, name)) is not None:
            flags.append((f"--{name}", str(name_of(subject) if callable(subject) else subject)))
    if options.perft_command:
        flags.append(("--perft-command", options.perft_command))
    if finding.depth not in (None, DEFAULT_DEPTH):
        flags.append(("--depth", str(finding.depth)))
    if options.timeout != DEFAULT_TIMEOUT:
        flags.append(("--timeout", f"{options.timeout:g}"))
    words = ["check"]
    for flag, value in flags:
        value = _short_path(value) if flag in ("--plugin", "--function") else value
        # A value that starts with a dash would be taken for an option.
        words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    if case.setup.chess960:
        words.append("--chess960")
    return [*words, *spelling.write_each(case.moves)]


def _short_path(path: str) -> str:
    with suppress(OSError):  # The working directory may be gone.
        if ".py" in path:
            return path.removeprefix(os.getcwd() + os.sep)
    return path


def _shows(words: list[str], kind: Kind, wrong: set[str], deadline: float) -> bool:
    """Whether a command reports that kind of difference, and one of the `wrong` moves if any."""
    if time.monotonic() >= deadline:
        return False
    command = [sys.executable, "-P", "-m", "anymove", *words, "--json"]
    with closing(Process(command, env={**os.environ, _TRIAL: "1"})) as process:
        process.end_input()
        try:
            differences = json.loads(process.read(deadline) or "")["differences"]
        except (CrashError, ValueError):
            return False
    alike = (each for each in differences if each["kind"] == kind)
    return any(kind != "moves" or wrong & {*each["missing"], *each["extra"]} for each in alike)
