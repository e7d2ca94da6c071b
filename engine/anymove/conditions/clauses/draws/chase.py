"""Which men a move chases, by the Asian rules of xiangqi as Fairy-Stockfish applies them."""

from anymove.board.shape.bitboard import FILES, RANKS, squares_of
from anymove.board.shape.square import FILE_OF, RANK_OF
from anymove.conditions.clauses.moves.facing import screens_between
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import attackers, reach
from anymove.rules.state.state import State, after_passing, edit, man_at


def chased(before: State, after: State, tiers: list[str]) -> int:
    """The squares of the men that the move between two states has newly threatened.

    `tiers` has the letters of the men that can chase, strongest first. The rest are soldiers.
    """
    if not (after.king and after.their_king):
        return 0
    mover, king = before.turn, after.king
    army, passed = after.army, after_passing(after)
    ranked = [army.squares_with(after.placement, tier, after.turn) for tier in tiers]
    # A soldier may be chased only once it can step aside.
    crossed = (man.bit for man in after.ours if man.scope & RANKS[RANK_OF[man.square]])
    prey = (sum(ranked) | sum(crossed)) & ~king.bit
    screens = _screens(after, king)
    pinned = (screens | _holds_the_file(after, king, after.their_king)) & after.us

    found = 0
    for rank, tier in enumerate(tiers):
        for man in (man for man in after.theirs if man.piece in army.pieces(tier, mover)):
            attacks = reach(passed, man) & prey & ~_old_attacks(before, passed, man)
            found |= attacks & sum(ranked[:rank])
            found |= sum(1 << at for at in squares_of(attacks) if _hangs(after, man, at, pinned))

    own_screens = _screens(after, after.their_king)
    new = screens & ~_screens(before, before.their_king or king)
    for man in (man for man in after.ours if man.bit & new):  # What it guarded has lost its guard.
        for at in squares_of(prey):
            is_attacked = any(not each.bit & own_screens for each in attackers(after, at, mover))
            if is_attacked and man in attackers(after, at, after.turn):
                found |= 1 << at
    for man in (man for man in after.theirs if man.bit & new):  # It would capture with check.
        bare = edit(after, man.bit | king.bit)
        for at in squares_of(reach(passed, man) & after.us):
            if king not in attackers(after, at, after.turn) or attackers(bare, at, mover):
                found |= 1 << at
    return found


def _old_attacks(before: State, passed: State, man: Man) -> int:
    """A man that backs away along a line renews its attack through the square that it left."""
    if man.bit & before.us:
        return reach(before, man)
    earlier = next(each for each in before.ours if not each.bit & passed.us)
    return reach(before, earlier) & reach(edit(passed, 0, [earlier]), man)


def _screens(state: State, king: Man) -> int:
    """The men of either side without which a king would meet another attack."""
    enemy = king.piece.color.other
    checking = {*attackers(state, king.square, enemy)}
    men = (man.bit for man in state.ours + state.theirs if man is not king)
    return sum(bit for bit in men if {*attackers(edit(state, bit), king.square, enemy)} - checking)


def _holds_the_file(state: State, king: Man, other: Man) -> int:
    """A king's only man on the file of both kings counts as pinned."""
    file = FILES[FILE_OF[other.square]]
    men = file & state.us & ~king.bit
    return men if king.bit & file and men.bit_count() == 1 else 0


def _hangs(state: State, hunter: Man, square: int, pinned: int) -> bool:
    """An attack between men of one kind is an offer to trade, unless the other cannot accept."""
    victim = man_at(state, square)
    assert victim
    assert state.their_king
    is_alike = victim.piece.letter == hunter.piece.letter
    if (
        is_alike
        and not victim.bit & pinned
        and victim in attackers(state, hunter.square, state.turn)
    ):
        return False
    left = edit(state, hunter.bit)
    guards = [man for man in attackers(left, square, state.turn) if not man.bit & pinned]
    is_facing = screens_between(left, state.their_king.square, square) == 0
    return not guards or (guards == [state.king] and is_facing)
