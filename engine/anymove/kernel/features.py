"""What the kernel can run. It takes only what is listed here, so it never ignores a rule."""

from anymove.pieces.army import Army
from anymove.pieces.movement import Track
from anymove.pieces.roles import roles_of

# A hop must fit into one look-up, since no gate can say that exactly one square is occupied.
LONGEST_HOP = 12
_TRACK_FIELDS = "squares", "quiet", "capture", "gate", "hop", "stops"


def obstacle(army: Army) -> str | None:
    """Why the kernel cannot run an army, to follow "the compiled backend". Needs no numba."""
    if army.rules.conditions or army.roles != roles_of(army.variant):
        return f'runs no conditions, and these rules have "{army.rules.conditions[0]}"'
    assert Track._fields == _TRACK_FIELDS
    for piece, peers in army.men.items():
        name = army.selected[piece].name
        if peers[0].ask:
            return f'runs only rays, and the move generator "{name}" is a function'
        if any(t.hop and len(t.squares) > LONGEST_HOP for man in peers for t in man.tracks):
            return f'runs hops of at most {LONGEST_HOP} squares, and "{name}" has a longer one'
    return None
