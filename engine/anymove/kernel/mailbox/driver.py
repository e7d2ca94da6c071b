"""Running the kernel, and answering what it asks. Python takes over whatever is beyond it."""

from typing import Any

from anymove.board.limits import MAX_DEPTH
from anymove.board.move import Move, drop_of
from anymove.board.outcome import DRAW, LOSS_FOR, Outcome
from anymove.board.rng import Rng, seek, tell
from anymove.host.random_playout import random_playout
from anymove.kernel.jit import signed
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import BEYOND, CASTLES, DOUBT, DROP, MATERIAL, OPEN
from anymove.kernel.mailbox.games import AMBIGUOUS, play_on, prepare
from anymove.kernel.mailbox.input.tables import Tables
from anymove.kernel.mailbox.perft import FINISHED, count_on
from anymove.kernel.mailbox.records import GAME, NODE, RATINGS
from anymove.pieces.army import Army
from anymove.rules import perft as python
from anymove.rules.game import LONGEST_GAME, GameOptions, Played, limit_of, play_out
from anymove.rules.internals import state_of
from anymove.rules.position import Position
from anymove.rules.referee.endings import is_dead
from anymove.rules.san import san_of
from anymove.rules.state.packed import past_states
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, index_at

_RESULTS = LOSS_FOR[1], LOSS_FOR[0], DRAW


class Mailbox:
    def __init__(self, army: Army) -> None:
        self._army, self._tables = army, Tables(army)
        # Each node tries moves in the next, and a drop that may mate needs two more.
        self._nodes, games = NODE.zeros(MAX_DEPTH + 4), GAME.zeros()
        self._game, self._log = games[0], games["log"][0]
        self._addresses = self._tables.array.ctypes.data, self._nodes.ctypes.data, games.ctypes.data
        self._outcomes = [Outcome(r, e) for e in self._tables.endings for r in (*_RESULTS, "")]
        self._start: State | None = None
        self._settings: object = None
        self._spelt: dict[tuple[int, bool], Move] = {}
        self._grants_rights = any(
            row.kind == codes.RIGHTS and any(row.numbers[1:]) for row in self._tables.rows
        )

    def _load(self, state: State) -> bool:
        """Whether the kernel can start there. It grants rights only on the usual squares."""
        if state is not self._start:
            keys = []
            for each in [*past_states(state), state]:
                self._tables.load(self._nodes[0], each)
                keys.append(prepare(*self._addresses[:2]))
            self._game["past"][: len(keys)], self._game["past_size"] = keys, len(keys) - 1
            self._start = state
        return not (state.chess960 and self._grants_rights)

    def perft(self, state: State, depth: int) -> int:
        ply = total = 0
        while depth and ply >= 0 and self._load(state):
            ply, leaves = count_on(*self._addresses[:2], depth, ply)
            total += leaves
        return total if ply == FINISHED else python.perft(state, depth)

    def play(
        self, start: State, seed: int, options: GameOptions, counts: bool = False
    ) -> Played | None:
        limit, cut = limit_of(start, options)
        outcome, plies = self._run(
            start, seed, 0, (min(limit, LONGEST_GAME), options.claim_draws, counts)
        )
        if outcome is None and plies != limit:
            return None
        moves: list[Any] = []
        if options.notation == "san":
            moves = self._in_san(start, plies)
        elif options.notation:
            moves = [self._move(code, start.chess960) for code in self._log[:plies].tolist()]
        return Played(
            outcome or cut, plies, [*map(str, moves)] if options.notation == "uci" else moves
        )

    def play_out(self, start: State, seed: int, options: GameOptions) -> Played:
        return self.play(start, seed, options) or play_out(start, seed, options, None)

    def census(self) -> tuple[int, int, list[list[int]]]:
        """Of the last game: the choices, the checks, and each piece's `PieceCounts`."""
        game = self._game
        by_piece = game["census"][2 : 2 + len(self._army.men)].tolist()
        return int(game["choices"]), int(game["checks"]), by_piece

    def playout(self, position: Position, plies: int, rng: Rng) -> Position | None:
        start = state_of(position)
        if start.army is self._army and type(rng) is Rng and 0 < plies <= LONGEST_GAME:
            seed, drawn = tell(rng)
            outcome, played = self._run(start, seed, drawn, (plies, False, False))
            if outcome or played == plies:
                seek(rng, seed, int(self._game["drawn"]))
                return (
                    Position(position.rules, self._replay(start, 0, plies))
                    if played == plies
                    else None
                )
        return random_playout(position, plies, rng)

    def _run(
        self, start: State, seed: int, drawn: int, settings: tuple[int, bool, bool]
    ) -> tuple[Outcome | None, int]:
        """The outcome and the plies, which are -1 if the kernel gave up."""
        game, referee = self._game, self._army.referee
        if settings != self._settings:
            game["last"], game["claims"], game["counts"] = self._settings = settings
        state, known, code = start, 0, OPEN if self._load(start) else BEYOND
        while code != BEYOND:
            code, ply = play_on(*self._addresses, signed(seed), drawn, code)
            if code >= OPEN:
                return None if code == OPEN else self._outcomes[code], ply
            if code == MATERIAL:
                key, rating = int(game["material"]), is_dead(self._tables.state_of(self._nodes[1]))
                game["ratings"][key >> 1 & RATINGS - 1] = key | rating
            elif code == DOUBT:
                state, known = self._replay(state, known, ply), ply
                if outcome := referee.judge(state, referee.targets(state)):
                    return outcome, ply
        return None, -1

    def _step(self, state: State, code: int) -> Step:
        origin, square, choice = code >> 16 & 511, code >> 8 & 255, code >> 2 & 63
        if origin >= DROP:
            return len(state.ours) + origin - DROP, square, None
        index = index_at(state, origin)
        return index, square, state.ours[index].promotions[choice - 1] if choice else None

    def _replay(self, state: State, first: int, last: int) -> State:
        advance = self._army.referee.advance
        for code in self._log[first:last].tolist():
            state = advance(state, *self._step(state, code))
        return state

    def _in_san(self, state: State, plies: int) -> list[str]:
        referee, sans = self._army.referee, []
        targets = referee.targets(state)
        for code in self._log[:plies].tolist():
            after = referee.advance(state, *(step := self._step(state, code)))
            sans.append(san_of(state, targets, step, after, replies := referee.targets(after)))
            state, targets = after, replies
        return sans

    def _move(self, code: int, chess960: bool) -> Move:
        if (move := self._spelt.get((code, chess960))) is None:
            army, labels = self._army, self._army.board.labels
            piece, square = [*army.men][(code >> 32) - 2], code >> 8 & 255
            if code >> 16 & DROP:
                move = drop_of(piece.letter, labels[square])
            else:
                origin, letters = code >> 16 & 255, (None, *army.men[piece][0].promotions)
                if code & CASTLES and not chess960 and not code & AMBIGUOUS:
                    square = army.castlings.destination(origin, square, 0)
                move = Move(labels[origin], labels[square], letters[code >> 2 & 63])
            self._spelt[code, chess960] = move
        return move
