"""Batches of random games."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from anymove.board.errors import OptionError
from anymove.board.limits import COUNT, MAX_COUNT
from anymove.board.move import Move
from anymove.board.outcome import Outcome
from anymove.board.rng import Rng, derive_seed
from anymove.books.book import Book
from anymove.host.hooks import MovePicker, PositionGenerator
from anymove.host.pickers import DEFAULT_PICKER, Picker, as_picker, is_uniform, load_picker
from anymove.host.position_generators import Draw, load_generator, reads_a_pipe
from anymove.kernel.features import fits_bitboards
from anymove.notation.lines import is_pipe
from anymove.play.backend import Switch
from anymove.play.batches.batch import Batch, plan_batch
from anymove.play.batches.jobs import Work, spread
from anymove.play.census import Census
from anymove.play.scoresheet import Scoresheet, replay_tags
from anymove.rules.game import GameOptions, Notation, Played, play_out
from anymove.rules.internals import army_of, pack, state_of, unpack
from anymove.rules.move_list import Moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step

T = TypeVar("T")

PLIES_A_GAME = 340


@dataclass(frozen=True)
class Game:
    """One game of a batch.

    >>> from anymove import load_rules
    >>> game = next(random_games(load_rules(), max_plies=3))
    >>> len(game.moves), game.result, game.termination
    (3, '*', 'max-plies')
    """

    index: int
    start: Position
    moves: tuple[Move, ...]
    result: str
    termination: str
    _tags: Mapping[str, str] = field(repr=False, compare=False)

    def pgn(self) -> str:
        """The game as `anymove play` writes it."""
        outcome = Outcome(self.result, self.termination)
        return Scoresheet(self._tags).replay(self.index, self.start, self.moves, outcome)


class Request(NamedTuple):
    """How games are played. At most one of `fen`, `book` and `generator` is given.

    With `counts`, a `Census` plays them.
    """

    picker: Picker = DEFAULT_PICKER
    black_picker: Picker | None = None
    fen: str | None = None
    book: str | os.PathLike[str] | None = None
    generator: str | PositionGenerator | None = None
    options: Mapping[str, object] | None = None
    claim_draws: bool = False
    max_plies: int | None = None
    backend: str = "auto"
    skip_bad: bool = False
    notation: Notation | None = None
    counts: bool = False

    @property
    def pickers(self) -> tuple[str | MovePicker, str | MovePicker]:
        black = self.picker if self.black_picker is None else self.black_picker
        return as_picker(self.picker), as_picker(black)

    @property
    def game_options(self) -> GameOptions:
        limit = MAX_COUNT if self.max_plies is None else COUNT.read(self.max_plies, "max_plies")
        return GameOptions(self.notation, bool(self.claim_draws), limit)


def random_games(
    rules: Rules,
    *,
    count: int | None = None,
    seed: int | None = None,
    start: int = 0,
    jobs: int = 1,
    picker: Picker = DEFAULT_PICKER,
    black_picker: Picker | None = None,
    fen: str | None = None,
    book: str | os.PathLike[str] | None = None,
    generator: str | PositionGenerator | None = None,
    options: Mapping[str, object] | None = None,
    claim_draws: bool = False,
    max_plies: int | None = None,
    backend: str = "auto",
    skip_bad: bool = False,
) -> Iterator[Game]:
    """A lazy iterator over the games of `anymove play`, endless without a `count`.

    They start from `fen`, from an entry of `book`, from a draw of `generator` with its `options`,
    or else from the start position. `picker` chooses for both sides, unless Black has its own.
    Bad arguments are refused at once, and so is a book's bad
    record, unless `skip_bad` leaves it out.

    >>> from anymove import load_rules
    >>> [game.index for game in random_games(load_rules(), count=2, seed=1, start=10)]
    [10, 11]
    """
    starts = fen, book, generator, options
    request = Request(
        picker, black_picker, *starts, claim_draws, max_plies, backend, skip_bad, "move"
    )
    batch = plan_batch(count, seed, start, jobs)
    records = play_batch(rules, request, batch, _record)
    tags = replay_tags(rules, batch.seed, request.pickers, request.game_options)
    return (
        Game(index, unpack(rules, first), tuple(played.moves), *played.outcome, tags)
        for index, first, played in records
    )


def play_batch(
    rules: Rules, request: Request, batch: Batch, render: Callable[[int, Position, Played], T]
) -> Generator[T, None, None]:
    """`render(index, start, played)` for each game. It runs in the workers."""
    prepare = partial(_prepare, rules, request, batch, render)
    return spread(prepare, batch.indexes, 1 if reads_once(rules, request) else batch.jobs)


def reads_once(rules: Rules, request: Request) -> bool:
    """Whether the starts come through a pipe."""
    if request.generator is not None:
        return reads_a_pipe(rules, request.generator, request.options or {})
    return request.book is not None and is_pipe(request.book)


def _record(index: int, start: Position, played: Played) -> tuple[int, bytes, Played]:
    return index, pack(start), played


def _prepare(
    rules: Rules, request: Request, batch: Batch, render: Callable[[int, Position, Played], T]
) -> Work[int, T]:
    play = _python_player(rules, request)
    switch = Switch(rules, request.backend, *request.pickers, needs_mailbox=request.counts)
    starts = _starts(rules, request, switch)
    plies = min(request.game_options.max_plies, PLIES_A_GAME)
    if request.notation == "san" and not fits_bitboards(army_of(rules)):
        plies = 0  # Python would have to go through every position again, so nothing is gained.

    def work(indexes: Iterable[int]) -> Iterator[T]:
        nonlocal play
        for index in indexes:
            if switch.is_due(plies * batch.share((index - batch.indexes.start) // batch.jobs)):
                if request.counts:
                    play = Census(rules, request.game_options, None).compiled(switch.mailbox())
                else:
                    play = switch.player(request.game_options)
                if request.generator is not None:
                    switch.compile_playouts()
            own_seed = derive_seed(batch.seed, index)
            start = starts
            if not isinstance(start, Position):
                start = unpack(rules, pack(start(Rng(own_seed))))  # Drops the earlier moves.
            # The moves have a stream of their own, so the FEN alone replays a drawn start's game.
            yield render(index, start, play(state_of(start), derive_seed(own_seed, 0)))

    return work


def _starts(rules: Rules, request: Request, switch: Switch) -> Position | Draw:
    if sum(given is not None for given in (request.fen, request.book, request.generator)) > 1:
        raise OptionError("games start from a FEN, a book or a generator: give only one")
    if request.generator is not None:
        options = {**(request.options or {}), **({"skip_bad": True} if request.skip_bad else {})}
        return load_generator(rules, request.generator, options, switch.playout)
    if request.options:
        raise OptionError("options belong to a position generator, and none is given")
    if request.book is not None:
        book = Book(rules, request.book, skip_bad=request.skip_bad)
        return lambda rng: rng.choice(book)
    return rules.position(request.fen)


def _python_player(rules: Rules, request: Request) -> Callable[[State, int], Played]:
    picks = [load_picker(rules, picker) for picker in request.pickers]

    def choose(moves: Moves, rng: Rng) -> Step:
        step = moves.find(picks[moves.state.turn](Position(rules, moves.state, moves), moves, rng))
        assert step
        return step

    chooser = None if all(is_uniform(rules, each) for each in request.pickers) else choose
    if request.counts:
        return Census(rules, request.game_options, chooser).play
    return partial(play_out, options=request.game_options, choose=chooser)
