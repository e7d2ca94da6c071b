"""Why the kernel cannot run some rules. Asking needs neither numba nor numpy."""

from anymove.board.shape.bitboard import bitboard_of
from anymove.conditions.calls import Caller
from anymove.conditions.condition import Material
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.input.layers import sort_into_layers
from anymove.kernel.mailbox.input.rows import BeyondKernelError, Rows, refuse
from anymove.pieces.army import Army

# Python alone uses these stages, and they change no move.
_COSMETIC = "flaw possible decor read_setup write_setup write_san"
# What the tables hold, or what only clauses can change once there is no function.
_KNOWN_ROLES = (
    "board royal royal_count last_royals pawns promoting stands misplaced drops connects homes "
    "double_step_squares double_steps en_passant en_passant_changed castling castling_files "
    "castling_men move_rule repetition pockets marks_promoted counters clocks quiet_clocks marks"
)


def check_limits(army: Army) -> None:
    """Raises `BeyondKernelError`."""
    _check_functions(army)
    rows = Rows(army)
    for name in army.roles._fields:
        refuse(army, name not in _KNOWN_ROLES.split() and getattr(army.roles, name), name)
    refuse(army, any(man.is_king and man.promotes for man in army.everyone), "king that promotes")
    _check_sizes(rows)
    _check_pairs(rows)
    refuse(army, _is_passing_unclear(rows), "pawn that both walks and takes in passing to a square")


def _check_functions(army: Army) -> None:
    calls = army.referee.calls
    for stage in (name for name in calls._fields if name not in _COSMETIC.split()):
        for caller in (getattr(each, "__self__", None) for each in getattr(calls, stage) or ()):
            if isinstance(caller, Caller) and not isinstance(caller.function, Material):
                problem = f'the condition "{caller.name}" has the function {stage}'
                raise BeyondKernelError(f"runs only rules that are values, and {problem}")
    for piece, peers in army.men.items():
        if any(man.ask for man in peers):
            problem = f'the move generator "{army.movements.selected[piece].name}" is a function'
            raise BeyondKernelError(f"runs only rays, and {problem}")


def _check_sizes(rows: Rows) -> None:
    army, kinds, clauses = rows.army, codes.MOST_KINDS, codes.MOST_CLAUSES
    refuse(army, len(army.variant.pieces) > kinds, f"more than {kinds} kinds of men")
    refuse(army, len(rows.rows) > clauses, f"more than {clauses} clauses")
    is_long = any(len(row.numbers) > codes.MOST_NUMBERS for row in rows.rows)
    refuse(army, is_long, "clause with so long a table")
    # Each square of a ray needs up to three sets, and facing kings have rays too.
    rays = {man.tracks for man in army.everyone}
    sets = 3 * sum(len(track.squares) + track.gate.bit_count() for each in rays for track in each)
    layers = sum(len(sort_into_layers(each)) for each in rays)
    is_full = sets > codes.MOST_SETS // 2 or layers > codes.MOST_LAYERS // 2
    refuse(army, is_full, "men with so many rays")


def _check_pairs(rows: Rows) -> None:
    army, roles, sets = rows.army, rows.army.roles, rows.sets
    kinds = [row.kind for row in rows.rows]
    has_last, has_blast = bool(roles.last_royals.kinds), codes.BLAST in kinds
    has_several = has_last or (any(roles.royal) and roles.royal_count[1] > 1)
    if codes.FLIP in kinds:
        refuse(army, any(roles.royal) or has_last or has_blast, "Flip beside royal men or Blast")
    refuse(army, has_blast and (has_last or sets["facing"]), "Blast beside LastRoyal or Facing")
    about_one_king = {codes.NO_FLIGHT, codes.STRONG_MATE, codes.BIKJANG, codes.IMPASSE}
    if sets["no_mate"] or about_one_king.intersection(kinds):
        refuse(army, has_several or has_blast, "rule about one king beside several, or Blast")
    if codes.BIKJANG in kinds:
        refuse(army, roles.castling or roles.pockets, "bikjang beside castling or drops")
    for row in (each for each in rows.rows if each.kind == codes.REACH and sets["shy"]):
        refuse(army, any(row.numbers[2:4]), 'Reach that looks at attacks, beside "kin-hurdle"')
    for kind in codes.BLAST, codes.FLIP, codes.LIMIT:
        refuse(army, kinds.count(kind) > 1, "second Blast, Flip or PromotionLimit")
    if {*kinds} & {codes.ROW, codes.FLIP, codes.DROP_PLACE}:
        refuse(army, roles.board.joins_edges, "lines of men across joined edges")


def _is_passing_unclear(rows: Rows) -> bool:
    pawns = [man for man in rows.army.everyone if man.is_pawn]
    skipped = [0, 0]
    for pawn in pawns:
        skipped[pawn.piece.color.other] |= bitboard_of(pawn.skips.values())
    return any(
        bitboard_of(track.squares) & track.stops & pawn.scope & skipped[pawn.piece.color]
        for pawn in pawns
        if not rows.sets["non_captors"] >> rows.pieces[pawn.piece] & 1
        for track in pawn.tracks
        if track.quiet
    )
