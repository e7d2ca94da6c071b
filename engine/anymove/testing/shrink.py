"""Making a case smaller for as long as it stays valid and still shows its difference."""

from collections.abc import Callable, Iterator
from itertools import combinations

from anymove.rules.internals import state_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_of

_FEW_MEN = 10


def shrink(rules: Rules, finding: Finding, shows: Callable[[Case], Finding | None]) -> Finding:
    """`rules` say what is valid. `shows` gives the finding of a case, if it is the same one."""
    shrunk = True
    while shrunk and (line := finding.case.positions(rules)):
        shrunk = False
        for case, may_check in _smaller(finding.case, line):
            new_line = case.positions(rules)
            # A check that removing a man uncovers may be one that no game could give.
            if not new_line or not set(new_line[0].checkers()) <= set(may_check.checkers()):
                continue
            if smaller := shows(case_of(new_line[0], case.moves)):
                finding, shrunk = smaller, True
                break
    return finding


def _smaller(case: Case, line: list[Position]) -> Iterator[tuple[Case, Position]]:
    """Each candidate, with the position whose checks it may keep."""
    setup, moves = case
    for played in range(len(moves), 0, -1):
        yield case_of(line[played], moves[played:]), line[played]
    for first in range(len(moves) - 1):
        yield Case(setup, moves[:first] + moves[first + 2 :]), line[0]
    royal = line[0].rules.variant.royal
    removable = [square for square, piece in setup.men.items() if piece.letter != royal]
    # A man that shields a king can go only along with the one behind it.
    pairs = list(combinations(removable, 2)) if len(removable) <= _FEW_MEN else []
    for squares in [(square,) for square in removable] + pairs:
        men = {square: piece for square, piece in setup.men.items() if square not in squares}
        yield Case(setup._replace(men=men), moves), line[0]
    simpler = [setup._replace(castling=setup.castling.replace(c, "")) for c in setup.castling]
    simpler += [
        setup._replace(en_passant=None),
        setup._replace(halfmove_clock=0, fullmove_number=1),
    ]
    if not setup.castling and not line[0].rules.chess960:
        simpler.append(setup._replace(chess960=False))
    yield from ((Case(each, moves), line[0]) for each in simpler if each != setup)
    yield from ((each, line[0]) for each in _with_king_moves(case, line))


def _with_king_moves(case: Case, line: list[Position]) -> Iterator[Case]:
    """A move that only passes the turn can be the king's, which frees the man that made it."""
    for ply, text in enumerate(case.moves):
        king = state_of(line[ply]).king
        if king and line[ply].parse_move(text).origin != king.square:
            for move in line[ply].legal_moves():
                if move.origin == king.square:
                    yield Case(case.setup, (*case.moves[:ply], str(move), *case.moves[ply + 1 :]))
