"""Whole games from the start, and the plies at which an engine is asked about them."""

from collections.abc import Iterator

from anymove.board.rng import Rng
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Stop
from anymove.testing.causes import MoveKind, kind_of
from anymove.testing.random_games import play_game

# The first game is long enough to overrun a line of 2,048 bytes, or a history of 512 moves.
_LONGEST, _USUAL = 600, 160
_STOPS_IN_A_GAME = 16
_SPECIAL = MoveKind.CASTLING, MoveKind.EN_PASSANT, MoveKind.PROMOTION, MoveKind.DROP


def game_stops(rules: Rules, rng: Rng) -> Iterator[Stop]:
    """Endless, unless the rules have no game. Each game's last ply is among its stops."""
    plies = _LONGEST
    while len(line := (game := play_game(rules, plies, rng))[1]) > 1:
        case, by_trait = game[0], dict[object, list[int]]()
        for ply, text in enumerate(case.moves, 1):
            for trait in _traits(line[ply - 1], text, line[ply]):
                by_trait.setdefault(trait, []).append(ply)
        chosen = {rng.choice(each) for each in by_trait.values() for _ in range(2)}
        for ply in [len(case.moves), *sorted(chosen)][:_STOPS_IN_A_GAME]:
            yield Stop(case.first(ply), line[ply])
        plies = _USUAL


def _traits(before: Position, text: str, position: Position) -> Iterator[object]:
    """What was just played, and what the engine now has to find."""
    if (kind := kind_of(before, move := before.parse_move(text))) in _SPECIAL:
        yield kind
    moves = sample_moves(position)
    facts = position.checkers(), len(moves) == 1, any(move.promotion for move in moves)
    yield from (index for index, holds in enumerate(facts) if holds)
    if before.setup().castling and move.destination not in before.men():
        yield "rights"
