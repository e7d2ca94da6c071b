"""What each UCI command does."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import ModuleType
from zlib import crc32

import anymove
from anymove.board.errors import AnymoveError, MoveError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.move import Move, parse_uci
from anymove.board.outcome import LOSS_FOR
from anymove.board.piece import Color
from anymove.board.rng import Rng, derive_seed
from anymove.board.shape.square import SQUARE_NAMES
from anymove.host.pickers import Pick
from anymove.play.turns import has_long_turns
from anymove.rules.position import Position
from anymove.uci.channel import Answer, Channel
from anymove.uci.game_line import GameLine
from anymove.uci.go import Go, parse_go, pause_ms
from anymove.uci.options import Value, parse_setoption
from anymove.uci.seeds import Seeds
from anymove.uci.settings import Player, Settings
from anymove.uci.tasks import Task, genfens_task, perft_task

NO_MOVE = "0000"
START = "startpos"


class Engine:
    """Each handler in `commands` takes the rest of the line. A slow one returns a `Task`."""

    def __init__(
        self,
        channel: Channel,
        presets: Mapping[str, Value],
        plugins: tuple[str | ModuleType, ...],
    ) -> None:
        self._channel = channel
        self._settings = Settings(channel.report, presets, plugins)
        self._seeds = Seeds(channel.report)
        self._line: GameLine | None = None
        # The last `position` command, and where it leads: None if it was refused.
        self._described: str | None = START
        self._position: Position | None = None
        self._pondering: tuple[Go, Color] | None = None
        self.commands: dict[str, Callable[[str], Task | None]] = {
            "uci": self._uci,
            "isready": self._isready,
            "setoption": self._setoption,
            "ucinewgame": self._ucinewgame,
            "position": self._set_position,
            "go": self._go,
            "stop": self._stop,
            "ponderhit": self._ponderhit,
            "d": self._display,
            "genfens": self._genfens,
            "debug": lambda arguments: None,
            "register": lambda arguments: None,
        }

    def refuse_long_line(self, command: str) -> None:
        self._channel.report("error the line is longer than the limit of 1 MiB")
        if command == "position":
            self._described = self._position = None
        elif command == "go":
            self._go("")

    def _uci(self, arguments: str) -> None:
        identity = [f"id name anymove {anymove.__version__}", "id author the anymove developers"]
        self._channel.send("\n".join([*identity, *self._settings.declarations(), "uciok"]))

    def _isready(self, arguments: str) -> None:
        self._settings.prepare()  # Loaded now, it costs no time on the clock.
        self._channel.send("readyok")

    def _setoption(self, arguments: str) -> None:
        option, text = parse_setoption(arguments)
        self._settings.set(option, text)
        if option.name == "Seed":
            self._seeds.restart(int(self._settings.values["Seed"]))

    def _ucinewgame(self, arguments: str) -> None:
        self._seeds.new_game()
        if self._position is not None:  # A refused position stays refused until a good one comes.
            self._described, self._line = START, None

    def _set_position(self, arguments: str) -> None:
        self._described, self._position = arguments, None
        if player := self._settings.prepare():
            if self._line is None or self._line.rules is not player.rules:
                self._line = GameLine(player.rules, self._warn)
            self._position = self._line.follow(arguments)

    def _current(self) -> tuple[Player, Position]:
        """The position under the present options, which may have changed since it was set."""
        player = self._settings.player()
        stale = self._line is None or self._line.rules is not player.rules
        if stale and self._described is not None:
            self._set_position(self._described)
        if self._position is None:
            raise _NoPositionError
        return player, self._position

    def _go(self, arguments: str) -> Task | None:
        self._stop("")
        asked_at = time.monotonic()
        go = parse_go(arguments)
        if "perft" in go.values:
            depth = whole_number(go.values["perft"], "the perft depth", 0, MAX_DEPTH)
            return perft_task(self._current()[1], depth)
        answer, turn = Answer(NO_MOVE, None, 0, asked_at), Color.WHITE
        try:
            player, position = self._current()
            answer, turn = self._choose(player.pick, position, go, asked_at), position.turn
        except _NoPositionError:
            pass  # Its cause has been reported.
        except AnymoveError as error:
            self._channel.report(f"error {error}")
        self._channel.hold(answer)
        if "ponder" in go.values:
            self._pondering = go, turn
        else:
            self._move_in_time(go, turn, time.monotonic() - asked_at)
        return None

    def _choose(self, pick: Pick, position: Position, go: Go, asked_at: float) -> Answer:
        legal = position.legal_moves()
        if not legal:
            outcome = position.outcome()
            has_lost = outcome and outcome.result == LOSS_FOR[position.turn]
            return Answer(NO_MOVE, None, 0, asked_at, "mate 0" if has_lost else "cp 0")
        move = self._pick(pick, position, self._candidates(position, go.searchmoves))
        ponder = None
        if self._settings.values["Ponder"]:
            after = position.play(move)
            if after.turn != position.turn and not after.outcome():  # It is the opponent's move.
                ponder = after.uci(self._pick(pick, after, after.legal_moves()))
        return Answer(position.uci(move), ponder, len(legal), asked_at)

    def _pick(self, pick: Pick, position: Position, moves: Sequence[Move]) -> Move:
        # A stream for each ply: pondering and take-backs then leave later choices as they were.
        seed = derive_seed(self._seeds.current(), position.ply)
        if has_long_turns(position.rules):  # The moves of a turn share their `ply`.
            seed = derive_seed(seed, crc32(position.fen().encode()))
        return pick(position, moves, Rng(seed))

    def _candidates(self, position: Position, searchmoves: list[str]) -> Sequence[Move]:
        legal = position.legal_moves()
        if not searchmoves:
            return legal
        named = set()
        for text in filter(parse_uci, searchmoves):
            with suppress(MoveError):
                named.add(position.parse_move(text))
        if not named:
            self._warn(f"no legal move among searchmoves {quote(' '.join(searchmoves))}")
        return [move for move in legal if move in named] or legal

    def _move_in_time(self, go: Go, turn: Color, spent: float) -> None:
        values = self._settings.values
        # Cute Chess sends `go infinite` in a game without a clock, and never sends `stop`.
        if "infinite" in go.values and (values["UCI_AnalyseMode"] or not values["UCI_Opponent"]):
            self._channel.preview()
            return
        pause = 0.0
        if delay := int(values["Delay"]):
            pause = pause_ms(go, turn is Color.WHITE, delay, int(values["Move Overhead"])) / 1000
        self._channel.release(max(pause - spent, 0))

    def _stop(self, arguments: str) -> None:
        self._pondering = None
        self._channel.release()

    def _ponderhit(self, arguments: str) -> None:
        if self._pondering:
            (go, turn), self._pondering = self._pondering, None
            self._move_in_time(go, turn, 0)

    def _display(self, arguments: str) -> None:
        position = self._current()[1]
        checkers = " ".join(SQUARE_NAMES[square] for square in position.checkers())
        self._channel.send(f"{position}\n\nFen: {position.fen()}\nCheckers: {checkers}".rstrip())

    def _genfens(self, arguments: str) -> Task:
        return genfens_task(self._settings.player().rules, arguments)

    def _warn(self, message: str) -> None:
        self._channel.report(f"warning {message}")


class _NoPositionError(AnymoveError):
    def __init__(self) -> None:
        super().__init__("there is no position: the last one was refused")
