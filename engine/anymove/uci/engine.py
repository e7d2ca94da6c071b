"""What each UCI command does."""

import time
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType

import anymove
from anymove.board.errors import AnymoveError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.move import Move, parse_uci
from anymove.board.piece import Color
from anymove.board.rng import Rng, derive_seed
from anymove.board.square import SQUARE_NAMES
from anymove.host.picking import Pick
from anymove.rules.making import advance
from anymove.rules.moves import Step, move_of
from anymove.rules.position import Position, moves_of, state_of
from anymove.uci.channel import Answer, Channel
from anymove.uci.game_line import GameLine
from anymove.uci.go import Go, parse_go, pause_ms
from anymove.uci.options import Value, parse_setoption
from anymove.uci.seeds import Seeds
from anymove.uci.settings import Selection, Settings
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
        self._settings.selection()  # Loaded now, it costs no time on the clock.
        self._channel.send("readyok")

    def _setoption(self, arguments: str) -> None:
        option, value = parse_setoption(arguments)
        self._settings.set(option, value)
        if option.name == "Seed":
            self._seeds.restart(int(value))

    def _ucinewgame(self, arguments: str) -> None:
        self._seeds.new_game()
        if self._position is not None:  # A refused position stays refused until a good one comes.
            self._described, self._line = START, None

    def _set_position(self, arguments: str) -> None:
        self._described, self._position = arguments, None
        if selection := self._settings.selection():
            if self._line is None or self._line.rules is not selection.rules:
                self._line = GameLine(selection.rules, self._warn)
            self._position = self._line.follow(arguments)

    def _selection(self) -> Selection:
        if selection := self._settings.selection():
            return selection
        raise AnymoveError("there are no rules to play by: mend the Plugins or Pieces option")

    def _current(self) -> tuple[Selection, Position]:
        """The position under the present options, which may have changed since it was set."""
        selection = self._selection()
        stale = self._line is None or self._line.rules is not selection.rules
        if stale and self._described is not None:
            self._set_position(self._described)
        if self._position is None:
            raise _NoPositionError
        return selection, self._position

    def _go(self, arguments: str) -> Task | None:
        self._stop("")
        asked_at = time.monotonic()
        go = parse_go(arguments)
        if "perft" in go.values:
            depth = whole_number(go.values["perft"], "the perft depth", 0, MAX_DEPTH)
            return perft_task(self._current()[1], depth, self._spell)
        answer, turn = Answer(NO_MOVE, None, 0, asked_at), Color.WHITE
        try:
            selection, position = self._current()
            answer, turn = self._choose(selection.pick, position, go, asked_at), position.turn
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
        legal = moves_of(position)
        if not legal:
            return Answer(NO_MOVE, None, 0, asked_at)
        step = self._pick(pick, position, self._candidates(position, go.searchmoves))
        ponder = None
        if self._settings.values["Ponder"]:
            after = Position(position.rules, advance(legal.state, *step))
            if not after.outcome():
                ponder = self._spell(after, self._pick(pick, after, moves_of(after)))
        return Answer(self._spell(position, step), ponder, len(legal), asked_at)

    def _pick(self, pick: Pick, position: Position, moves: Sequence[Move]) -> Step:
        # A stream for each ply: pondering and take-backs then leave later choices as they were.
        return pick(
            position, moves, Rng(derive_seed(self._seeds.current(), state_of(position).ply))
        )

    def _candidates(self, position: Position, searchmoves: list[str]) -> Sequence[Move]:
        legal = moves_of(position)
        if not searchmoves:
            return legal
        steps = {
            step for move in map(parse_uci, searchmoves) if move and (step := legal.find(move))
        }
        if not steps:
            self._warn(f"no legal move among searchmoves {quote(' '.join(searchmoves))}")
            return legal
        return [legal.spell(step) for step in sorted(steps)]

    def _spell(self, position: Position, step: Step) -> str:
        """Orthodox castling is spelt as UCI_Chess960 says, however the FEN gave its rights."""
        moves = moves_of(position)
        return str(move_of(moves.state, moves.targets, step, position.rules.chess960))

    def _move_in_time(self, go: Go, turn: Color, spent: float) -> None:
        values = self._settings.values
        # Cute Chess sends `go infinite` in a game without a clock, and never sends `stop`.
        if "infinite" in go.values and (values["UCI_AnalyseMode"] or not values["UCI_Opponent"]):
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
        return genfens_task(self._selection().rules, arguments)

    def _warn(self, message: str) -> None:
        self._channel.report(f"warning {message}")


class _NoPositionError(AnymoveError):
    def __init__(self) -> None:
        super().__init__("there is no position: the last one was refused")
