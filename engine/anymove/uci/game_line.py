"""The `position` command. Clients send the whole game every time; only what is new is played."""

from collections import deque
from collections.abc import Callable

from anymove.board.errors import MoveError, NotationError, quote
from anymove.board.move import NULL_MOVE, parse_uci
from anymove.notation.dialects import UCCI, UCI, dialect_named
from anymove.notation.san import parse_san
from anymove.rules.position import Position
from anymove.rules.readings import as_written
from anymove.rules.rules import Rules

# Enough to find the way back after a missed ponder or a take-back.
_REMEMBERED = 8


class GameLine:
    def __init__(self, rules: Rules, warn: Callable[[str], None]) -> None:
        self.rules = rules
        self._warn, self._dialect = warn, dialect_named(rules.dialect)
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
        for keyword in "fen", "sfen":
            if keyword in words:
                fen = " ".join(words[words.index(keyword) + 1 :])
                return self.rules.position(fen, warn=self._warn)
        if "startpos" not in words:
            raise NotationError(f'position needs "startpos" or "{self._dialect.fen_word}"')
        # Unknown words are skipped, but skipping a move would leave the wrong position.
        board = self.rules.board
        for word in words:
            text = self._dialect.read_move(board, word)
            if text != word or parse_san(text, board) or parse_uci(text):
                raise NotationError(f'the word "moves" is missing before {quote(word)}')
        return self.rules.position(warn=self._warn)

    def _play(self, position: Position, word: str) -> Position:
        board, dialect = position.board, self._dialect
        text = dialect.read_move(board, word)
        try:
            if move := parse_uci(text):
                return position.play(move)
            if text == NULL_MOVE or self.rules.variant.dialects:
                return position.play(text)
            raise MoveError(f"{quote(word)} is not a move in {dialect.name.upper()} notation")
        except MoveError as error:
            problem = str(as_written(error, position, word, dialect))
            # It is not played all the same, since the client would misread our answer.
            from_zero = parse_uci(UCCI.read_move(board, word))
            if dialect is UCI and from_zero and from_zero in position.legal_moves():
                problem += "; for ranks from 0, start the engine with --dialect ucci"
            raise MoveError(problem) from None
