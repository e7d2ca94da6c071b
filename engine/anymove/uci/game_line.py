"""The `position` command. Clients send the whole game every time; only what is new is played."""

from collections import deque
from collections.abc import Callable

from anymove.board.errors import MoveError, NotationError, quote
from anymove.board.move import parse_uci
from anymove.notation.san import parse_san
from anymove.rules.position import Position
from anymove.rules.rules import Rules

# Enough to find the way back after a missed ponder or a take-back.
_REMEMBERED = 8


class GameLine:
    def __init__(self, rules: Rules, warn: Callable[[str], None]) -> None:
        self.rules = rules
        self._warn = warn
        # The text of each command that had moves, and the position that it led to.
        self._recent: deque[tuple[str, Position]] = deque(maxlen=_REMEMBERED)

    def follow(self, text: str) -> Position:
        """The position that a command's arguments describe. Raises an `AnymoveError`."""
        for known, reached in self._recent:
            if text.startswith(known) and not text[len(known) : len(known) + 1].strip():
                position, moves = reached, text[len(known) :].split()
                break
        else:
            words = text.split()
            end = words.index("moves") if "moves" in words else len(words)
            position = self._start(words[:end])
            if end == len(words):
                return position
            moves = words[end + 1 :]
        for word in moves:
            position = self._play(position, word)
        self._recent.appendleft((text, position))
        return position

    def _start(self, words: list[str]) -> Position:
        if "fen" in words:
            return self.rules.position(" ".join(words[words.index("fen") + 1 :]), warn=self._warn)
        if "startpos" not in words:
            raise NotationError('position needs "startpos" or "fen"')
        # Unknown words are skipped, but skipping a move would leave the wrong position.
        board = self.rules.board
        if stray := next((w for w in words if parse_san(w, board) or parse_uci(w)), None):
            raise NotationError(f'the word "moves" is missing before {quote(stray)}')
        return self.rules.position(warn=self._warn)

    def _play(self, position: Position, word: str) -> Position:
        if not (move := parse_uci(word)):
            raise MoveError(f"{quote(word)} is not a move in UCI notation")
        return position.play(move)
