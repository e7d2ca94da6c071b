"""What the kernel can run. It takes only what is listed here, so it never ignores a rule."""

from anymove.board.bitboard import FULL
from anymove.pieces.army import Army
from anymove.pieces.movement import Track

# A hop must fit into one look-up, since no gate can say that exactly one square is occupied.
LONGEST_HOP = 12
_TRACK_FIELDS = "squares", "quiet", "capture", "gate", "hop", "stops"


def obstacle(army: Army) -> str | None:
    """Why the kernel cannot run an army, to follow "the compiled backend". Needs no numba."""
    if army.full > FULL:
        return f"runs boards of up to 8 by 8, whose squares fit one word, and this has {army.board}"
    if army.rules.conditions:
        return f'runs no conditions, and these rules have "{army.rules.conditions[0]}"'
    assert Track._fields == _TRACK_FIELDS
    for piece, peers in army.men.items():
        name = army.movements.selected[piece].name
        if peers[0].ask:
            return f'runs only rays, and the move generator "{name}" is a function'
        if any(t.hop and len(t.squares) > LONGEST_HOP for man in peers for t in man.tracks):
            return f'runs hops of at most {LONGEST_HOP} squares, and "{name}" has a longer one'
    return None
