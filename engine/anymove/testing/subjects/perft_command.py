"""Finding an engine's perft command, by trying the usual ones on a position with known counts."""

import re
import time
from typing import NamedTuple

from anymove.board.errors import OptionError, quote
from anymove.testing.case import Case
from anymove.testing.subjects.failures import HangError, SubjectError, UnreadableError
from anymove.testing.subjects.perft_engine import Engine, fill_in
from anymove.testing.subjects.perft_table import Counts, Table, has_count, learn_layout, words_of
from anymove.testing.subjects.spelling import MOVE
from anymove.testing.subjects.uci_client import UciClient

COMMANDS = (
    "go perft {depth}",
    "perft {depth}",
    "divide {depth}",
    "perftdiv {depth}",
    "splitperft {depth}",
    "perft depth {depth}",
    "perft divide {depth}",
    "go divide {depth}",
    "go perft depth {depth}",
    "perft {depth} {fen}",
)
TRIAL_DEPTH = 2
WANTED = 'Rows such as "e2e4: 20" can be read, and so can a total such as "Nodes: 400".'

_NO_COMMAND = "anymove {depth}"
_SEARCH = re.compile(r"bestmove|info .*\b(?:score|pv)\b")
_FEW_LINES, _MOST_LINES = 100, 1000


class Patience(NamedTuple):
    """Seconds to wait for `readyok`, and after it for an engine that counts in another thread."""

    ready: float
    late: float


_HASTY = Patience(1.5, 0.05)
_PATIENT = Patience(4, 1.5)
_BETWEEN_LINES = 0.3


class Attempt(NamedTuple):
    """What came of a command: how it is answered, or else other output, a search or a failure."""

    lines: list[str]
    found: Engine | None = None
    failure: SubjectError | None = None

    @property
    def searched(self) -> bool:
        return any(map(_SEARCH.match, self.lines))


def _given_command(client: UciClient, command: str, case: Case, known: Counts) -> Engine:
    """How a command that the user gave is answered. `known` is the counts at `TRIAL_DEPTH`."""
    if "{depth}" not in command:
        raise OptionError(f'the perft command must hold {{depth}}, as in "{COMMANDS[0]}"')
    patience = Patience(client.timeout, min(client.timeout, _PATIENT.ready))
    attempt = _attempt(client, command, case, known, patience)
    question = f"{quote(fill_in(command, case, TRIAL_DEPTH))} in the position {case}"
    if attempt.found:
        return attempt.found
    if attempt.failure:
        raise OptionError(f"{client.name} did not answer {question}: it {attempt.failure}")
    raise UnreadableError(question, attempt.lines, WANTED)


def find_command(client: UciClient, given: str | None, case: Case, known: Counts) -> Engine | None:
    """One with rows, or else one with a total, or else None if the engine has no perft."""
    if given is not None:
        return _given_command(client, given, case, known)
    attempts: dict[str, Attempt] = {}
    for patience in _HASTY, _PATIENT:
        for command in COMMANDS:
            if command in attempts and not _may_be_slow(command, attempts[command]):
                continue
            attempt = attempts[command] = _attempt(client, command, case, known, patience)
            if attempt.found and attempt.found.layout.column:
                return attempt.found
        if totals := [attempt.found for attempt in attempts.values() if attempt.found]:
            return totals[0]
    _refuse_strange_output(client, case, known, attempts)
    return None


def _may_be_slow(command: str, attempt: Attempt) -> bool:
    """Silence usually means an unknown command, so only the usual two are waited for again."""
    is_silent = command in COMMANDS[:2] and not attempt.failure
    return not attempt.searched and (is_silent or isinstance(attempt.failure, HangError))


def _refuse_strange_output(
    client: UciClient, case: Case, known: Counts, attempts: dict[str, Attempt]
) -> None:
    """Numbers that an unknown command does not get are a perft, though not a readable one."""
    usual = set(map(words_of, _attempt(client, _NO_COMMAND, case, known, _HASTY).lines))
    for command, attempt in attempts.items():
        question = fill_in(command, case, TRIAL_DEPTH)
        lines = [] if "{fen}" in command else attempt.lines  # Some echo a FEN word by word.
        is_strange = any(has_count(x, TRIAL_DEPTH) and words_of(x) not in usual for x in lines)
        if is_strange and not (attempt.searched or (attempt.failure and command.startswith("go"))):
            advice = f"{WANTED} If it has another command, name that with --perft-command."
            raise UnreadableError(f"{quote(question)} in the position {case}", lines, advice)


def _attempt(
    client: UciClient, command: str, case: Case, known: Counts, patience: Patience
) -> Attempt:
    lines: list[str] = []
    try:
        client.set_up(case)
    except SubjectError as error:
        raise OptionError(f"{client.name} did not take the position {case}: it {error}") from None
    try:
        client.send(fill_in(command, case, TRIAL_DEPTH), "isready")
        early = _listen(client, lines, known, patience)
    except SubjectError as error:
        return Attempt(lines, failure=error)
    may_search = Attempt(lines).searched or command.startswith("go")
    layout = learn_layout(lines, known, TRIAL_DEPTH)
    table = layout.read(lines) if layout else Table()
    # A search prints numbers of nodes too, so where one may have begun, near is not enough.
    is_exact = table.total == sum(known.values())
    if layout and (layout.column or is_exact or not may_search):
        sample = next(line for line in table.lines if line not in table.others)
        is_late = len(layout.read(lines[:early]).rows) < len(table.rows)
        return Attempt(lines, Engine(client, command, layout, sample, is_late))
    if may_search:
        client.close()  # It may be searching, and for ever.
    return Attempt(lines)


def _listen(client: UciClient, lines: list[str], known: Counts, patience: Patience) -> int:
    """Fill `lines` with an answer, and tell how many of them came before `readyok`."""
    early = layout = None
    deadline = time.monotonic() + min(patience.ready, client.timeout)
    while len(lines) < _MOST_LINES + len(known):
        left = deadline - time.monotonic()
        if (line := client.read(deadline) if early is None else client.read_late(left)) is None:
            break
        if line.endswith("readyok"):
            early = len(lines)
        elif line:
            lines.append(line)
            if line.startswith("info") and _SEARCH.match(line):
                return len(lines)
        if early is not None:
            # Learning it anew at each of a thousand rows would take minutes.
            if len(lines) < _FEW_LINES or not MOVE.search(line):
                layout = learn_layout(lines, known, TRIAL_DEPTH)
            if layout and layout.total is not None:
                break
            # An engine that has begun to answer after `readyok` may have more to say.
            pause = _BETWEEN_LINES if len(lines) > early else _HASTY.late
            deadline = time.monotonic() + (pause if layout else max(pause, patience.late))
    if early is None:
        raise client.give_up()
    return early
