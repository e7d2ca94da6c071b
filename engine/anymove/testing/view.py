"""Everything that anymove and the oracle must agree on in one position."""

from typing import NamedTuple

from anymove.rules.internals import moves_of
from anymove.rules.make_move import advance
from anymove.rules.position import Position
from anymove.rules.san import check_mark, san_of
from anymove.rules.steps import steps

# A position in numbers, since a FEN for every move would take most of the time: the placement,
# the castling rooks, the en passant square, the halfmove clock and the ply.
Snapshot = tuple[int, int, int | None, int, int]


class View(NamedTuple):
    """`moves` are UCI text. `san` and `after` have an entry for each move from some `origins`."""

    moves: set[str]
    san: dict[str, str]
    after: dict[str, Snapshot]
    fen: str
    check: bool
    outcome: str | None
    claim: str | None


def view_of(position: Position, origins: int) -> View:
    moves = moves_of(position)
    san, snapshots = {}, {}
    men = zip(moves.state.ours, moves.targets, strict=True)
    for step in steps(moves.state, [targets if man.bit & origins else 0 for man, targets in men]):
        text, after = str(moves.spell(step)), advance(moves.state, *step)
        san[text] = san_of(moves.state, moves.targets, step) + check_mark(after)
        snapshots[text] = (
            after.placement,
            after.castling,
            after.en_passant.square if after.en_passant else None,
            after.halfmove_clock,
            after.ply,
        )
    outcome = position.outcome()
    ending = " ".join(outcome) if outcome else None
    facts = position.fen(), bool(position.checkers()), ending, position.claim()
    return View(set(map(str, moves)), san, snapshots, *facts)
