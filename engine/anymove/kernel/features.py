"""Which kernel can run some rules. The bitboard kernel takes only what is listed here."""

from functools import reduce
from operator import or_

from anymove.board.piece import COLORS, PAWN
from anymove.board.shape.bitboard import BIT, FULL
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.pieces.movement import Track
from anymove.pieces.roles import FIFTY_MOVES, Roles
from anymove.rules.referee.endings import judge

# A hop must fit into one look-up, since no gate can say that exactly one square is occupied.
LONGEST_HOP = 12
# Hash keys and the log of a game have room for so many kinds of men.
_MOST_KINDS = 26
_TRACK_FIELDS = "squares", "quiet", "capture", "gate", "hop", "stops"
# The roles that reach it through its tables, or that matter only to a stage or to reading a FEN.
_IN_TABLES = (
    "board stands misplaced double_step_squares castling castling_files castling_men homes "
    "connects en_passant_changed"
)
_NEVER = (
    "walls far_checks never_checked drops pockets marks_promoted counters clocks quiet_clocks marks"
)


def obstacle(army: Army, needs_mailbox: bool = False) -> str | None:
    """Why no kernel can run an army, to follow "the compiled backend". Needs no numba."""
    if not needs_mailbox and fits_bitboards(army):
        return None
    from anymove.kernel.mailbox.input.limits import check_limits
    from anymove.kernel.mailbox.input.rows import BeyondKernelError

    try:
        check_limits(army)
    except BeyondKernelError as error:
        return str(error)
    return None


def fits_bitboards(army: Army) -> bool:
    """Whether the faster kernel can run it."""
    referee = army.referee
    if army.full > FULL or len(army.variant.pieces) > _MOST_KINDS:
        return False
    if not (referee.is_plain and referee.judge is judge) or referee.calls.write_san:
        return False
    known = _known_roles(army)
    assert Track._fields == _TRACK_FIELDS
    hops = (track for man in army.everyone for track in man.tracks if track.hop)
    return (
        all(name in _IN_TABLES.split() or known.get(name) for name in Roles._fields)
        and not army.functions
        and all(len(track.squares) <= LONGEST_HOP for track in hops)
    )


def _known_roles(army: Army) -> dict[str, bool]:
    """Whether each of the other roles is as the kernel has it."""
    roles, variant = army.roles, army.variant
    pawns = [man for man in army.everyone if man.is_pawn]
    rules = roles.promoting.values()
    zones = reduce(or_, (pawn.promotes for pawn in pawns), 0)
    return {
        "royal": roles.royal == (variant.royal or "",) * len(COLORS),
        "royal_count": roles.royal_count == (1, 1),
        "last_royals": not roles.last_royals.kinds,
        "pawns": roles.pawns == (PAWN if PAWN in variant.pieces else "",) * len(COLORS),
        "promoting": all(piece.letter == PAWN for piece in roles.promoting)
        and all(rule.zone and not (rule.optional or rule.leaving) for rule in rules)
        and all(letter.isalpha() and letter != PAWN for rule in rules for letter in rule.choices)
        and len({len(rule.choices) for rule in rules}) < 2,
        "en_passant": bool(variant.royal) or not roles.en_passant,
        "double_steps": not roles.en_passant or all(_skips_plainly(p, zones) for p in pawns),
        "move_rule": roles.move_rule == FIFTY_MOVES,
        "repetition": roles.repetition,
        **{name: not getattr(roles, name) for name in _NEVER.split()},
    }


def _skips_plainly(pawn: Man, zones: int) -> bool:
    """The kernel takes every move of two squares straight ahead for a double step, and no other.
    Its captures in passing never promote."""
    forward, span = 8 * pawn.piece.color.forward, pawn.span()
    skips = {to: skipped for to, skipped in pawn.skips.items() if span >> to & 1}
    ahead = pawn.square + 2 * forward
    if any(BIT[skipped] & zones for skipped in skips.values()):
        return False
    return skips == ({ahead: ahead - forward} if ahead >= 0 and span >> ahead & 1 else {})
