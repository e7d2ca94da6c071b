"""`rules.legal`, compiled: the one other statement of what is legal. Tests hold them equal."""

from anymove.kernel.bitboard.arrays import Tables
from anymove.kernel.bitboard.layout import NONE
from anymove.kernel.jit import (
    Array,
    Record,
    inner,
    lowest,
    popcount,
    shift_down,
    times,
    unsigned,
)


@inner
def man_on(tables: Tables, board: Record, square: int) -> Record:
    return tables.men[unsigned(64 * board.men[unsigned(square)] + square)]


@inner
def _look_up(tables: Tables, lane: Record, occupied: int) -> int:
    index = shift_down(times(occupied & lane.mask, lane.magic), lane.shift)
    found: int = tables.reaches[unsigned(lane.offset + index)]
    return found


@inner
def reach(tables: Tables, lane: Record, occupied: int) -> int:
    found = _look_up(tables, lane, occupied)
    while lane.next:
        lane = tables.lanes[lane.next]
        if not occupied & lane.gate:
            found |= _look_up(tables, lane, occupied)
    return found


@inner
def attacked(tables: Tables, board: Record, attackers: int, occupied: int, squares: int) -> bool:
    """Whether any of `attackers` attacks any of `squares`."""
    while attackers:
        man = man_on(tables, board, lowest(attackers))
        attackers &= attackers - 1
        if man.scope & squares and reach(tables, man.attacks, occupied) & squares:
            return True
    return False


@inner
def in_check(tables: Tables, board: Record) -> bool:
    if board.king == NONE:
        return False
    return attacked(tables, board, board.them, board.us | board.them, 1 << board.king)


@inner
def castling_of(tables: Tables, king: int, rook: int) -> Record:
    return tables.castlings[unsigned(8 * king + (rook & 7))]


@inner
def moves_to(tables: Tables, man: Record, squares: int) -> int:
    """How many moves take a man to these squares, with one for each promotion."""
    choices: int = tables.promotions.shape[1]
    return popcount(squares) + popcount(squares & man.promotes) * (choices - 1)


@inner
def legal_targets(tables: Tables, board: Record, targets: Array) -> int:
    """Fill in `targets[square]` for each of the mover's men, and count the moves."""
    us, king = board.us, board.king
    occupied = us | board.them
    count = promoting = 0
    men = us
    while men:
        square = lowest(men)
        men &= men - 1
        man = man_on(tables, board, square)
        bitboard = reach(tables, man.moves, occupied) & ~us
        targets[unsigned(square)] = bitboard
        count += popcount(bitboard)
        promoting |= bitboard & man.promotes
    if king != NONE:
        count += _guard_king(tables, board, targets)
    men = us if promoting else 0
    while men:
        square = lowest(men)
        men &= men - 1
        promotions = popcount(targets[square] & man_on(tables, board, square).promotes)
        count += promotions * (tables.promotions.shape[1] - 1)
    return count


@inner
def _guard_king(tables: Tables, board: Record, targets: Array) -> int:
    """Apply checks and pins, add castling and en passant, and give the change in the count."""
    us, king = board.us, board.king
    occupied = us | board.them
    king_bit = 1 << king
    steps = targets[unsigned(king)]
    change = -popcount(steps)
    near = aiming = 0
    enemies = board.them
    while enemies:  # Sorting them out first spares the processor a guess for each.
        square = lowest(enemies)
        enemies &= enemies - 1
        scope = man_on(tables, board, square).scope
        near |= (scope & steps != 0) << square
        aiming |= (scope >> king & 1) << square
    while near:
        steps &= ~reach(tables, man_on(tables, board, lowest(near)).attacks, occupied ^ king_bit)
        near &= near - 1
    checked = False
    while aiming:
        square = lowest(aiming)
        aiming &= aiming - 1
        enemy = man_on(tables, board, square)
        for line in range(enemy.first_line[king], enemy.first_line[king + 1]):
            between = tables.lines[line]
            blockers = between & occupied
            if not blockers:
                checked = True
                change += _confine(targets, us ^ king_bit, between | 1 << square)
            elif popcount(blockers) == 1:
                change += _confine(targets, blockers & us, between | 1 << square)
        if tables.has_hoppers and enemy.hops & king_bit:
            checked |= reach(tables, enemy.attacks, occupied) & king_bit != 0
            change += _guard_against_hop(tables, board, targets, square)

    rooks = 0 if checked else board.castling & us
    while rooks:
        rook = lowest(rooks)
        rooks &= rooks - 1
        if _may_castle(tables, board, rook):
            steps |= 1 << rook
    targets[unsigned(king)] = steps
    captors = board.captors
    while captors:
        origin = lowest(captors)
        captors &= captors - 1
        change += 1 - (targets[origin] >> board.en_passant & 1)
        targets[origin] |= 1 << board.en_passant
    return change + popcount(steps)


@inner
def _guard_against_hop(tables: Tables, board: Record, targets: Array, hopper: int) -> int:
    """A move can also supply a hurdle, so each is tried on the hopper's table."""
    attacks, king_bit = man_on(tables, board, hopper).attacks, 1 << board.king
    men, change = board.us ^ king_bit, 0
    while men:
        origin = unsigned(lowest(men))
        left = (board.us | board.them) ^ men & -men
        men &= men - 1
        destinations = targets[origin] & ~(1 << hopper)
        while destinations:
            bit = destinations & -destinations
            destinations ^= bit
            if reach(tables, attacks, left | bit) & king_bit:
                targets[origin] ^= bit
                change -= 1
    return change


@inner
def _confine(targets: Array, men: int, allowed: int) -> int:
    change = 0
    while men:
        square = unsigned(lowest(men))
        men &= men - 1
        change -= popcount(targets[square] & ~allowed)
        targets[square] &= allowed
    return change


@inner
def _may_castle(tables: Tables, board: Record, rook: int) -> bool:
    castling = castling_of(tables, board.king, rook)
    passing = (board.us | board.them) ^ 1 << board.king
    if castling.clear & passing:
        return False
    castled = passing ^ 1 << rook | 1 << castling.rook_to
    return not (
        attacked(tables, board, board.them, passing, castling.crossed)
        or attacked(tables, board, board.them, castled, 1 << castling.king_to)
    )
