"""What each command does, in UCI and in the protocols that were made after it."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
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
from anymove.notation.dialects import PROTOCOLS, UCCI, USI, Dialect
from anymove.notation.pictures.diagram import diagram
from anymove.play.turns import has_long_turns
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.uci.channel import Answer, Channel
from anymove.uci.game_line import GameLine
from anymove.uci.go import Go, parse_go, pause_ms
from anymove.uci.options import Value, parse_setoption
from anymove.uci.seeds import Seeds
from anymove.uci.settings import Player, Settings
from anymove.uci.tasks import Task, genfens_task, perft_task

START = "startpos"


class Engine:
    """Each handler in `commands` takes the rest of the line. A slow one returns a `Task`."""

    def __init__(
        self,
        channel: Channel,
        presets: Mapping[str, Value],
        plugins: tuple[str | ModuleType, ...],
        dialect: Dialect,
    ) -> None:
        """The greeting chooses the protocol. Under `uci`, moves are spelt in `dialect`."""
        self._channel = channel
        self._settings = Settings(channel.report, presets, plugins, dialect)
        self._seeds = Seeds(channel.report)
        self._line: GameLine | None = None
        # The last `position` command, and where it leads: None if it was refused.
        self._described: str | None = START
        self._position: Position | None = None
        self._pondering: tuple[Go, Color] | None = None
        # Whether a `stop` or `ponderhit` has come between a `position` and its `go`.
        self._is_overtaken = False
        self._banned: list[str] = []
        self.commands: dict[str, Callable[[str], Task | None]] = {
            **{protocol.name: partial(self._greet, protocol) for protocol in PROTOCOLS},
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
        self._add_commands()

    def _add_commands(self) -> None:
        if self._settings.dialect is USI:
            self.commands.update(usinewgame=self._ucinewgame, gameover=self._stop)
        if self._settings.dialect is UCCI:
            self.commands.update(uccinewgame=self._ucinewgame, banmoves=self._banmoves)
            # Some clients of xiangqi leave out the word "position".
            self.commands["fen"] = lambda arguments: self._set_position(f"fen {arguments}")

    def refuse_long_line(self, command: str) -> None:
        self._channel.report("error the line is longer than the limit of 1 MiB")
        if command == "position":
            self._described = self._position = None
        elif command == "go":
            self._go("")

    def _greet(self, protocol: Dialect, arguments: str) -> None:
        for other in PROTOCOLS:  # A client may try several, and go by the first answer.
            if other is not protocol:
                self.commands[other.name] = lambda arguments: None
        if protocol is not self._channel.protocol:
            self._channel.protocol = protocol
            self._settings.adopt(protocol)
            self._add_commands()
        identity = [f"id name anymove {anymove.__version__}", "id author the anymove developers"]
        options = self._settings.declarations(protocol)
        self._channel.send("\n".join([*identity, *options, f"{protocol.name}ok"]))

    def _isready(self, arguments: str) -> None:
        self._settings.prepare()  # Loaded now, it costs no time on the clock.
        self._channel.send("readyok")

    def _setoption(self, arguments: str) -> None:
        if arguments == "newgame" and self._channel.protocol is UCCI:
            return self._ucinewgame("")
        option, text = parse_setoption(arguments, self._channel.protocol)
        self._settings.set(option, text)
        if option.name == "Seed":
            self._seeds.restart(int(self._settings.values["Seed"]))
        return None

    def _ucinewgame(self, arguments: str) -> None:
        self._seeds.new_game()
        if self._position is not None:  # A refused position stays refused until a good one comes.
            self._described, self._line = START, None

    def _set_position(self, arguments: str) -> None:
        self._described, self._banned, self._is_overtaken = arguments, [], False
        self._position = None
        if player := self._settings.prepare():
            self._follow(arguments, player.rules)

    def _follow(self, described: str, rules: Rules) -> None:
        if self._line is None or self._line.rules is not rules:
            self._line, self._position = GameLine(rules, self._warn), None
        self._position = self._line.follow(described)

    def _banmoves(self, arguments: str) -> None:
        self._banned = arguments.split()

    def _current(self) -> tuple[Player, Position]:
        """The position under the present options, which may have changed since it was set."""
        player = self._settings.player()
        stale = self._line is None or self._line.rules is not player.rules
        if stale and self._described is not None:
            self._follow(self._described, player.rules)
        if self._position is None:
            raise _NoPositionError("there is no position: the last one was refused")
        return player, self._position

    def _go(self, arguments: str) -> Task | None:
        # cshogi sends `go ponder` from a thread, so after a quick reply its end may come first.
        is_over = self._is_overtaken and self._channel.protocol is USI
        self._stop("")
        self._is_overtaken = False
        asked_at = time.monotonic()
        go = parse_go(arguments)
        if "perft" in go.values:
            depth = whole_number(go.values["perft"], "the perft depth", 0, MAX_DEPTH)
            return perft_task(self._current()[1], depth)
        if "mate" in go.values and self._channel.protocol is USI:
            self._channel.send("checkmate notimplemented")
            return None
        answer, turn = Answer(None, None, 0, asked_at, "cp 0"), Color.WHITE
        try:
            player, position = self._current()
            answer, turn = self._choose(player.pick, position, go, asked_at), position.turn
        except _NoPositionError:
            pass
        except AnymoveError as error:
            self._channel.report(f"error {error}")
        self._channel.hold(answer)
        if "ponder" in go.values and not is_over:
            self._pondering = go, turn
        else:
            self._move_in_time(go, turn, time.monotonic() - asked_at)
        return None

    def _choose(self, pick: Pick, position: Position, go: Go, asked_at: float) -> Answer:
        legal = position.legal_moves()
        if not (candidates := legal and self._candidates(position, go.searchmoves)):
            outcome = position.outcome()
            has_lost = outcome and outcome.result == LOSS_FOR[position.turn]
            return Answer(None, None, 0, asked_at, "mate 0" if has_lost else "cp 0")
        move = pick(position, candidates, self._rng(position))
        ponder = None
        if self._settings.values["Ponder"]:
            after = position.play(move)
            if after.turn != position.turn and not after.outcome():  # It is the opponent's move.
                ponder = self._spelt(after, pick(after, after.legal_moves(), self._rng(after)))
        self._seeds.answers += 1
        score = self._channel.protocol.score
        return Answer(self._spelt(position, move), ponder, len(legal), asked_at, score)

    def _spelt(self, position: Position, move: Move) -> str:
        return self._settings.dialect.write_move(position.board, position.uci(move))

    def _rng(self, position: Position) -> Rng:
        # A stream for each ply: pondering and take-backs then leave later choices as they were.
        seed = derive_seed(self._seeds.current(), position.ply)
        if has_long_turns(position.rules):  # The moves of a turn share their `ply`.
            seed = derive_seed(seed, crc32(position.fen().encode()))
        if self._settings.dialect is UCCI:  # Its clients tell neither the ply nor of a new game.
            seed = derive_seed(seed, self._seeds.answers)
        return Rng(seed)

    def _candidates(self, position: Position, searchmoves: list[str]) -> Sequence[Move]:
        legal = position.legal_moves()
        if self._banned:
            legal = legal.without(self._named(position, self._banned))
        if not searchmoves:
            return legal
        if not (named := self._named(position, searchmoves)):
            self._warn(f"no legal move among searchmoves {quote(' '.join(searchmoves))}")
        return [move for move in legal if move in named] or legal

    def _named(self, position: Position, words: list[str]) -> set[Move]:
        texts = (self._settings.dialect.read_move(position.board, word) for word in words)
        named = set()
        for text in filter(parse_uci, texts):
            with suppress(MoveError):
                named.add(position.parse_move(text))
        return named

    def _move_in_time(self, go: Go, turn: Color, spent: float) -> None:
        values = self._settings.values
        # Cute Chess sends `go infinite` in a game without a clock, and never sends `stop`.
        if "infinite" in go.values and (values["UCI_AnalyseMode"] or not values["UCI_Opponent"]):
            self._channel.preview()
            return
        pause = 0.0
        if delay := int(values["Delay"]):
            protocol, overhead = self._channel.protocol, int(values["Move Overhead"])
            unit = 1000 if protocol is UCCI and not values["usemillisec"] else 1
            pause = pause_ms(go, protocol.clocks[turn], unit, delay, overhead) / 1000
        self._channel.release(max(pause - spent, 0))

    def _stop(self, arguments: str) -> None:
        self._is_overtaken = not self._pondering
        self._pondering = None
        self._channel.release()

    def _ponderhit(self, arguments: str) -> None:
        self._is_overtaken = not self._pondering
        if self._pondering:
            (go, turn), self._pondering = self._pondering, None
            self._move_in_time(go, turn, 0)

    def _display(self, arguments: str) -> None:
        position, dialect = self._current()[1], self._settings.dialect
        board = diagram(position.men(), position.board, position.walls(), dialect=dialect)
        fen = f"{dialect.fen_word.title()}: {dialect.write_fen(position.setup())}"
        names = [SQUARE_NAMES[square] for square in position.checkers()]
        checkers = " ".join(dialect.write_moves(position.board, names))
        self._channel.send(f"{board}\n\n{fen}\nCheckers: {checkers}".rstrip())

    def _genfens(self, arguments: str) -> Task:
        return genfens_task(self._settings.player().rules, arguments)

    def _warn(self, message: str) -> None:
        self._channel.report(f"warning {message}")


class _NoPositionError(AnymoveError):
    """Its cause was reported when the position came."""
