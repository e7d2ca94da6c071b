"""Counting the replies to a move without making it, for the last two plies of a perft.

The opponent's moves are counted once, as if the mover had passed. Most moves leave that count as it
is, and most others change it only for a man or two. Which squares matter is read from the tables.
In `passed`, "us" is the side that replies.
"""

from anymove.kernel.bitboard.arrays import Tables
from anymove.kernel.bitboard.layout import NONE
from anymove.kernel.bitboard.legality import castling_of, legal_targets, man_on, moves_to, reach
from anymove.kernel.jit import Array, Record, inner, lowest, popcount, unsigned


@inner
def count_replies(
    tables: Tables, board: Record, targets: Array, passed: Record, replies: Array, watchers: Array
) -> int:
    """Count the replies to the moves that leave the other king's safety alone, and take those
    moves out of `targets`. `passed` is a copy of `board`, and the last two arrays are scratch."""
    _pass_turn(passed)
    known = legal_targets(tables, passed, replies)
    zone, walls, critical = _king_safety(tables, passed)
    touched = 0
    men = board.us & ~critical
    while men:
        origin = lowest(men)
        men &= men - 1
        moves = targets[unsigned(origin)]
        touched |= moves | (moves != 0) << origin  # A branch here would often be guessed wrong.
    watched = _find_watchers(tables, passed, replies, watchers, touched & ~critical)

    nodes = 0
    men = board.us & touched & ~critical
    while men:
        origin = lowest(men)
        men &= men - 1
        plain = targets[unsigned(origin)] & ~critical & ~_special(tables, board, origin)
        plain &= ~_threatening(tables, passed, origin, plain, zone, walls)
        targets[unsigned(origin)] ^= plain
        nodes += known * popcount(plain)
        changing = plain if watched >> origin & 1 else plain & (watched | board.them)
        while changing:
            nodes += _change(tables, passed, replies, watchers, origin, lowest(changing))
            changing &= changing - 1
    return nodes


@inner
def _pass_turn(board: Record) -> None:
    board.us, board.them = board.them, board.us
    board.king, board.their_king = board.their_king, board.king
    board.en_passant, board.captors = NONE, 0
    board.turn ^= 1


@inner
def _king_safety(tables: Tables, passed: Record) -> tuple[int, int, int]:
    """Three sets of squares. The zone is where an attack matters. The walls stay occupied whatever
    the mover or the king does. A move from or to a critical square may change a check, a pin, the
    moves of a pinned man or those of the king."""
    us, king = passed.us, passed.king
    if king == NONE:
        return 0, us, 0
    critical = 1 << king
    zone = critical | reach(tables, man_on(tables, passed, king).moves, us | passed.them) & ~us
    walls = us ^ critical
    clear = 0
    rooks = passed.castling & us
    while rooks:
        rook = lowest(rooks)
        rooks &= rooks - 1
        castling = castling_of(tables, king, rook)
        if not castling.clear & (us ^ 1 << king):
            zone |= castling.crossed | 1 << castling.king_to
            walls ^= 1 << rook
            clear |= castling.clear | 1 << rook
    enemies = passed.them
    while enemies:
        square = lowest(enemies)
        enemies &= enemies - 1
        enemy = man_on(tables, passed, square)
        if enemy.scope & zone:
            critical |= _lines_into(tables, enemy, square, zone, king, walls, passed.them, 1)
            if enemy.hops & zone:
                critical |= enemy.attack_mask | 1 << square
            if enemy.hops >> king & 1:  # Any man could become the hurdle, so all are as if pinned.
                critical |= us
    bound = critical & us
    while bound:
        man = man_on(tables, passed, lowest(bound))
        bound &= bound - 1
        critical |= man.move_mask | man.scope & us
    return zone, walls, critical | clear


@inner
def _lines_into(
    tables: Tables,
    man: Record,
    square: int,
    zone: int,
    king: int,
    walls: int,
    friends: int,
    spare: int,
) -> int:
    """The squares of a man's lines that attack the zone or pin, once `spare` friends have left."""
    squares = 0
    aims = man.scope & zone
    while aims:
        aim = unsigned(lowest(aims))
        aims &= aims - 1
        for line in range(man.first_line[aim], man.first_line[aim + unsigned(1)]):
            between = tables.lines[unsigned(line)]
            is_open = (popcount(between & friends) <= spare) & (
                popcount(between & walls) <= (aim == unsigned(king))
            )
            squares |= between | 1 << square if is_open else 0
    return squares


@inner
def _find_watchers(
    tables: Tables, passed: Record, replies: Array, watchers: Array, squares: int
) -> int:
    """Note for each of `squares` the men whose moves depend on it. Gives those that have any."""
    for square in range(64):
        watchers[square] = 0
    watched = 0
    men = passed.us
    while men:
        square = lowest(men)
        men &= men - 1
        man = man_on(tables, passed, square)
        seen = replies[unsigned(square)] & man.move_mask | man.unseen | man.scope & passed.us
        seen &= squares
        watched |= seen
        while seen:
            watchers[unsigned(lowest(seen))] |= 1 << square
            seen &= seen - 1
    return watched


@inner
def _special(tables: Tables, board: Record, origin: int) -> int:
    """The destinations that castle, promote, take en passant or may allow that."""
    special: int = board.us
    promotes = man_on(tables, board, origin).promotes
    if promotes:
        special |= promotes | (board.captors >> origin & 1) << (board.en_passant & 63)
        forward = -8 if board.turn else 8
        if tables.captors[unsigned(64 * (board.turn ^ 1) + (origin + forward & 63))] & board.them:
            special |= 1 << (origin + 2 * forward & 63)
    return special


@inner
def _threatening(
    tables: Tables, passed: Record, origin: int, destinations: int, zone: int, walls: int
) -> int:
    """The destinations from which a man would attack the zone or pin."""
    piece, friends = passed.men[unsigned(origin)], passed.them ^ 1 << origin
    aiming, aims = 0, zone
    while aims:
        aiming |= tables.aims[unsigned(64 * piece + lowest(aims))]
        aims &= aims - 1
    aiming &= destinations
    found = 0
    while aiming:
        square = lowest(aiming)
        aiming &= aiming - 1
        man = tables.men[unsigned(64 * piece + square)]
        lines = _lines_into(tables, man, square, zone, passed.king, walls, friends, 0)
        found |= (lines | man.hops & zone != 0) << square  # A branch would often be guessed wrong.
    return found


@inner
def _change(
    tables: Tables, passed: Record, replies: Array, watchers: Array, origin: int, destination: int
) -> int:
    """How many replies a move adds."""
    bit = 1 << destination
    us = passed.us & ~bit
    occupied = us | passed.them ^ 1 << origin | bit
    change = 0
    if passed.us & bit:
        change -= moves_to(tables, man_on(tables, passed, destination), replies[destination])
    men = (watchers[unsigned(origin)] | watchers[unsigned(destination)]) & us
    while men:
        square = lowest(men)
        men &= men - 1
        man = man_on(tables, passed, square)
        change += moves_to(tables, man, reach(tables, man.moves, occupied) & ~us)
        change -= moves_to(tables, man, replies[unsigned(square)])
    return change
