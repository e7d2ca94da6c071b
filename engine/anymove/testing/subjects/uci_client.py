"""A conversation with an engine in UCI, USI or UCCI. It is started again after any failure."""

import re
import time
from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress

from anymove.board.errors import OptionError, quote
from anymove.conditions.clauses.effects.wall import Wall
from anymove.host.selection import DEFAULT_VARIANT
from anymove.notation.dialects import DIALECTS, UCCI, UCI, Dialect, dialect_named
from anymove.rules.rules import Rules
from anymove.testing.case import Case
from anymove.testing.subjects.failures import (
    FLUSH_HINT,
    CrashError,
    HangError,
    NoGreetingError,
    SubjectError,
    heed_refusal,
)
from anymove.testing.subjects.perft_table import MOST_LINES
from anymove.testing.subjects.process import Process, split_command
from anymove.testing.subjects.spelling import MOVE, spelling_of
from anymove.testing.swaps import variant_file

_REMEMBERED_LINES = 1000
_FIRST_PAUSE, _LONGEST_PAUSE = 0.001, 0.1
# Where a side either moves or builds, Fairy-Stockfish spells e2e4 as e2e4,e4a1.
_IDLE_LEG = re.compile(r"\b([a-p][0-9]++)(?!\1,)([a-p][0-9]++)[a-z]?(,\2a1)\b")


def position_command(case: Case) -> str:
    if not case.is_game or case.setup.chess960:
        return f"position fen {case}"
    return f"position startpos moves {' '.join(case.moves)}" if case.moves else "position startpos"


def _with_idle_leg(text: str) -> str:
    match = MOVE.fullmatch(text)
    return f"{text},{match['destination']}a1" if match and not match["legs"] else text


class UciClient:
    """`is_fresh` says that the engine has had no position since `ucinewgame`.

    Its callers write and read UCI, whichever protocol the engine speaks.
    """

    def __init__(self, command: str, rules: Rules, timeout: float) -> None:
        self.name = command
        self.timeout = self._first_timeout = timeout
        self.plays_chess960 = False
        self.is_fresh = True
        self._command, self._variant, self._file = command, rules.variant, variant_file(rules)
        self._protocol = _protocol_for(command, rules, timeout)
        self.spelling = spelling_of(rules, self._protocol)
        self._process: Process | None = None
        self._chess960 = False
        self._is_either = any(isinstance(each, Wall) and each.instead for each in rules.clauses)
        self._late: deque[str] = deque()
        self._heard: deque[str] = deque(maxlen=_REMEMBERED_LINES)

    def start(self) -> None:
        """Raises `OptionError` if the engine does not get as far as `readyok`."""
        if self._process:
            return
        self._process = Process(split_command(self._command), merged=True)
        self._chess960 = False
        awaited, timeout, self.timeout = self._protocol.name, self.timeout, self._first_timeout
        try:
            self._greet()
            awaited = "isready"
            self.new_game()
        except SubjectError as error:
            problem = f"the engine {quote(self._command)} did not answer {awaited}: it {error}"
            problem += FLUSH_HINT if isinstance(error, HangError) else ""
            raise (OptionError if awaited == "isready" else NoGreetingError)(problem) from None
        self.timeout = timeout

    def new_game(self) -> None:
        self.send(self._protocol.new_game, "isready")
        self.until("readyok")
        self.is_fresh = True

    def set_up(self, case: Case) -> None:
        """What the engine prints about a position is over before any question is put."""
        self.start()
        self._heard.clear()
        self._late.clear()
        if self._is_either and self.name.startswith("Fairy-Stockfish"):
            case = case._replace(moves=tuple(map(_with_idle_leg, case.moves)))
        if case.setup.chess960 != self._chess960:
            self._chess960 = case.setup.chess960
            self.send(f"setoption name UCI_Chess960 value {str(self._chess960).lower()}")
        if case.is_game:  # A GUI has sent the game before, when it was last this side's turn.
            self.new_game()
            if len(case.moves) > 2:
                self.send(position_command(case.first(-2)))
        self.is_fresh = False
        self.send(position_command(case), "isready")
        heed_refusal(self.until("readyok"))

    def send(self, *lines: str) -> None:
        assert self._process
        start = f"position {self._protocol.fen_word}"
        self._process.send(*(self.spelling.write(x).replace("position fen", start) for x in lines))

    def read(self, deadline: float) -> str | None:
        """The next line, or None if there is none by `deadline`. Raises `CrashError`."""
        assert self._process
        try:
            line = self._process.read(deadline)
        except CrashError as error:
            self.close()
            # Rows that were still in its buffer would push out the message that matters.
            raise CrashError(error.how, [x for x in self._heard if not MOVE.match(x)]) from None
        if line and self._is_either:
            line = _IDLE_LEG.sub(lambda match: match[0].removesuffix(match[3]), line)
        if line and not line.endswith(("readyok", f"{self._protocol.name}ok")):
            self._heard.append(line)
        return UCI.no_move if line == UCCI.no_move else line and self.spelling.read(line)

    def read_late(self, seconds: float) -> str | None:
        """A line from an engine that has said `readyok` while another thread is still counting.

        That thread may not flush its output, which a further `readyok` then does.
        """
        deadline, pause = time.monotonic() + seconds, _FIRST_PAUSE
        while not self._late:
            line = self.read(min(deadline, time.monotonic() + pause))
            if line is not None or time.monotonic() >= deadline:
                return line
            self.send("isready")
            self._late += self.until("readyok")
            pause = min(2 * pause, _LONGEST_PAUSE)
        return self._late.popleft()

    def until(self, word: str) -> list[str]:
        """The lines before one that ends in `word`, which may follow a prompt."""
        lines: deque[str] = deque(maxlen=MOST_LINES)
        deadline = time.monotonic() + self.timeout
        while (line := self.read(deadline)) is not None:
            if line.endswith(word):
                return list(lines)
            lines.append(line)
        raise self.give_up()

    def give_up(self) -> HangError:
        self.close()
        return HangError(self.timeout)

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _greet(self, has_file: bool = False) -> None:
        self.send(self._protocol.name)
        own_game = self.spelling.dialect.game if self.spelling.dialect.form else DEFAULT_VARIANT
        variants, takes_file = list[str](), False  # Its option's name comes first.
        for words in map(str.split, self.until(f"{self._protocol.name}ok")):
            if words[:1] == ["option"] and words[1:2] != ["name"]:  # As in UCCI.
                words.insert(1, "name")
            head = " ".join(words[:3]).lower()
            if head.startswith("id name"):
                self.name = " ".join(words[2:]) or self.name
            elif head == "option name uci_chess960":
                self.plays_chess960 = True
            elif head in ("option name uci_variant", "option name usi_variant"):
                variants = words[2:]
            takes_file |= head == "option name variantpath"
        if self._file and takes_file and not has_file:
            self._set("VariantPath", self._file)
            self._greet(has_file=True)  # It now lists the file's variants too.
            return
        names = self._variant.name, *self._variant.aliases
        if not (name := next((name for name in names if name in [own_game, *variants]), None)):
            problem = f"{self.name} does not offer {names[0]} in its UCI_Variant"
            if names[0] == UCCI.game:
                problem += "; if it plays only that, as Pikafish does, add --dialect ucci"
            raise OptionError(problem)
        if name != DEFAULT_VARIANT and name in variants:
            self._set(variants[0], name)
        self._heard.clear()

    def _set(self, name: str, value: str) -> None:
        assert self._process
        words = f"name {name} value" if self._protocol.has_option_words else name
        self._process.send(f"setoption {words} {value}")


def _protocol_for(command: str, rules: Rules, timeout: float) -> Dialect:
    """An engine may speak several. The dialect that was asked for comes first, or else UCI."""
    asked = dialect_named(rules.dialect)
    usual = [UCI, *(DIALECTS[name] for name in rules.variant.dialects)]
    protocols = [asked, UCI] if asked.form else usual
    return (protocols[1:] and first_spoken(command, protocols, timeout)) or protocols[0]


def first_spoken(command: str, protocols: Iterable[Dialect], timeout: float) -> Dialect | None:
    """All of them have `isready`, so an answer to that alone saves waiting for the timeout."""
    for protocol in protocols:
        with closing(Process(split_command(command), merged=True)) as process, suppress(CrashError):
            process.send(protocol.name, "isready")
            deadline = time.monotonic() + timeout
            while (line := process.read(deadline)) is not None and not line.endswith("readyok"):
                if line.endswith(f"{protocol.name}ok"):
                    return protocol
    return None
