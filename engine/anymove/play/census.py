"""Counting what happens in one game, while it is played."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from anymove.board.piece import Piece
from anymove.board.rng import Rng
from anymove.board.shape.bitboard import BIT
from anymove.rules.game import Choose, GameOptions, Played, play_out
from anymove.rules.internals import army_of
from anymove.rules.move_list import Moves
from anymove.rules.moves.captures import legs_of, victims_of
from anymove.rules.referee.referee import referee_of
from anymove.rules.rules import Rules
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, random_step

if TYPE_CHECKING:
    from anymove.kernel.mailbox.driver import Mailbox

# One sum holds both a piece's squares and its turns, which halves the work at every ply.
_TURN = 1 << 40


class PieceCounts(NamedTuple):
    """`squares` is the sum of where one of its men could go, over `turns` that those men had."""

    squares: int
    turns: int
    captures: int
    starters: int
    survivors: int


class Counts(NamedTuple):
    """`choices` is the sum of the legal moves before each ply."""

    choices: int
    checks: int
    pieces: dict[Piece, PieceCounts]


class Census:
    """Plays as `play_out` does, and gives one `Counts` in place of a game's moves."""

    def __init__(self, rules: Rules, options: GameOptions, choose: Choose | None) -> None:
        self._options, self._choose = options._replace(notation=None), choose
        men = army_of(rules).men
        self._pieces = list(men)
        self._number = {man: number for number, piece in enumerate(men) for man in men[piece]}

    def compiled(self, kernel: "Mailbox") -> Callable[[State, int], Played]:
        def play(start: State, seed: int) -> Played:
            if not (played := kernel.play(start, seed, self._options, counts=True)):
                return self.play(start, seed)
            choices, checks, by_piece = kernel.census()
            pieces = dict(zip(self._pieces, map(PieceCounts._make, by_piece), strict=True))
            return Played(played.outcome, played.plies, [Counts(choices, checks, pieces)])

        return play

    def play(self, start: State, seed: int) -> Played:
        number, choose, referee = self._number, self._choose, referee_of(start)
        checkers, has_walls = referee.checkers, start.army.roles.walls
        mobility, captures = [0] * len(self._pieces), [0] * len(self._pieces)
        # The men of the start that are still on the board: where each is, and what it was.
        survivors = {man.square: number[man] for man in start.ours + start.theirs}
        starters = list(survivors.values())
        choices = checks = 0
        before, step = start, None

        def count_and_draw(rng: Rng, count: int) -> int:
            nonlocal choices
            choices += count
            return rng.below(count)

        def count_and_choose(moves: Moves, rng: Rng) -> Step:
            nonlocal choices, checks, before, step
            state, targets = moves.state, moves.targets
            if step:
                _follow(survivors, before, step, state)
                if checkers(state):
                    checks += 1
            reaches = targets
            if has_walls:  # A wall alone is spelt as a move to a man's own square.
                reaches = [each & ~man.bit for man, each in zip(state.ours, targets, strict=False)]
            for man, bitboard in zip(state.ours, reaches):  # noqa: B905
                mobility[number[man]] += bitboard.bit_count() + _TURN
            before = state
            if choose:
                choices += len(moves)
                step = choose(moves, rng)
            else:
                step = random_step(state, targets, partial(count_and_draw, rng))
            if victims := victims_of(state, step):
                captures[number[state.ours[step[0]]]] += len(victims)
            return step

        outcome, plies, _ = play_out(start, seed, self._options, count_and_choose)
        if step:
            end = referee.advance(before, *step)
            _follow(survivors, before, step, end)
            checks += bool(checkers(end))
        left = list(survivors.values())
        pieces = {
            piece: PieceCounts(
                mobility[n] % _TURN,
                mobility[n] // _TURN,
                captures[n],
                starters.count(n),
                left.count(n),
            )
            for n, piece in enumerate(self._pieces)
        }
        return Played(outcome, plies, [Counts(choices, checks, pieces)])


def _follow(survivors: dict[int, int], before: State, step: Step, after: State) -> None:
    """Move the survivors as one move did."""
    index, destination, choice = step
    if choice:
        destination = [*legs_of(before, step)][-1][1][1]
    mover = before.ours[index] if index < len(before.ours) else None
    landed = BIT[destination]
    if mover and after.them == before.us ^ mover.bit ^ landed and after.us == before.them & ~landed:
        if landed & before.them:
            survivors.pop(destination, None)
        if mover.square in survivors:
            survivors[destination] = survivors.pop(mover.square)
        return
    # En passant, castling or an effect: a man that left its square lives on if its like appeared.
    old, new = {*before.ours, *before.theirs}, {*after.ours, *after.theirs}
    came = sorted(new - old, key=lambda man: man.square)
    gone = sorted(old - new, key=lambda man: (man is not mover, man.square))
    for man, kind in [(man, survivors.pop(man.square, None)) for man in gone]:
        heirs = [each for each in came if each.piece == man.piece]
        if man is mover and not landed & before.us:  # It may have promoted or changed sides.
            heirs += [each for each in came if each.square == destination]
        if heir := next(iter(heirs), None):
            came.remove(heir)
            if kind is not None:
                survivors[heir.square] = kind
