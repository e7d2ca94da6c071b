"""A line of moves that may be in one of several dialects, and which of them makes sense of it."""

import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

from anymove.board.errors import AnymoveWarning, MoveError, quote
from anymove.board.move import NULL_MOVE, parse_uci
from anymove.notation.dialects import DIALECTS, PYCHESS, UCCI, UCI, USI, Dialect, dialect_named
from anymove.rules.position import Position

# What PGN has for a null move. Unlike "0000", it is allowed under any rules.
SKIP = "--"

_RANKS = "with ranks from 1 and from 0", "--dialect ucci"
_PLUS = "with + as a promotion and as a check", "--dialect pychess"


class Reading(NamedTuple):
    """How far one dialect gets. `is_odd` says that its writers would mark some move otherwise."""

    dialect: Dialect
    position: Position
    plies: int
    error: MoveError | None
    is_odd: bool

    def end(self) -> Position:
        if self.error:
            raise self.error
        return self.position


def _warn(message: str) -> None:
    warnings.warn(message, AnymoveWarning, stacklevel=3)


def read_moves(
    start: Position, words: Sequence[str], named: str | None, warn: Callable[[str], None] = _warn
) -> Reading:
    """The reading under which all the moves are legal, or else the one that gets furthest.

    Between two legal ones the dialect that is `named` decides, or else ours does, with a warning.
    """
    rules, board = start.rules, start.board
    others = [PYCHESS] if USI.suits(rules.variant, board) else []
    others += [UCCI] if UCCI.suits(rules.variant, board) else []
    at_odds = [d for d in others if any(d.read_move(board, w) != w for w in words)]
    dialects = [UCI, *(d for d in others if d in at_odds or d.name == named)]
    dialects.sort(key=lambda dialect: dialect is not DIALECTS.get(named or ""))
    readings = []
    for dialect in dialects:
        readings.append(reading := _read(start, words, dialect, PYCHESS in dialects))
        if named and not (reading.error or reading.is_odd):
            break
    best, *rest = sorted(readings, key=lambda reading: (-reading.plies, reading.is_odd))
    if best.error or not rest:
        return best
    if named == UCCI.name and UCCI in dialects and best.dialect is not UCCI:
        warn("the moves are legal only with ranks from 1, and are read so")
    elif named == UCI.name and best.dialect is UCCI and UCCI.name not in rules.variant.dialects:
        warn("the moves are legal only with ranks from 0, and are read so")
    rival = rest[0]
    if not (named or rival.error or rival.is_odd > best.is_odd) and rival.position != best.position:
        ways, flag = _RANKS if rival.dialect is UCCI else _PLUS
        advice = f"they are read in the first way; choose with --dialect uci or {flag}"
        warn(f"the moves are legal both {ways}, and {advice}")
    return best


def as_written(error: MoveError, position: Position, word: str, dialect: Dialect) -> MoveError:
    """An error about the move `word` in the user's terms, with advice that `dialect` can read."""
    problem = str(error).replace(quote(dialect.read_move(position.board, word)), quote(word))
    if dialect is UCCI:
        problem, advice, moves = problem.partition(": write ")
        problem += advice + dialect.write_move(position.board, moves)
    return MoveError(dialect_named(position.rules.dialect).write_fens(problem))


def _read(position: Position, words: Sequence[str], dialect: Dialect, weighs: bool) -> Reading:
    board, is_odd = position.board, False
    for plies, word in enumerate(words):
        text = dialect.read_move(board, word)
        try:
            if word != SKIP:
                after = position.play(text)
            elif NULL_MOVE in position.legal_moves():  # type: ignore[comparison-overlap]
                after = position.play(NULL_MOVE)
            else:
                after = position.pass_turn()
        except MoveError as error:
            refusal = as_written(error, position, word, dialect)
            return Reading(dialect, position, plies, refusal, is_odd)
        is_odd = is_odd or (weighs and _is_odd(dialect, word, position, after))
        position = after
    return Reading(dialect, position, len(words), None, is_odd)


def _is_odd(dialect: Dialect, word: str, before: Position, after: Position) -> bool:
    """Both readings of shogi's SAN forgive much, so that being legal seldom tells them apart."""
    if word == SKIP or parse_uci(USI.read_move(before.board, word)):
        return False
    word = word.rstrip("!?")
    if dialect.plus_is_check:
        return not word[0].isupper() or word.endswith(("+", "#")) != bool(after.checkers())
    ours = before.san(dialect.read_move(before.board, word))
    is_renamed = "=" in word or word.startswith("+") != ours.startswith("+")
    return is_renamed or word.rstrip("#").endswith("+") != ours.endswith("+")
