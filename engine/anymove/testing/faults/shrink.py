"""Making a case smaller for as long as it stays valid and still shows its difference."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice, product

from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.setup import Setup
from anymove.board.shape.square import FILE_NAMES, file_of
from anymove.play.turns import MOVES_LEFT, sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_of, line_from
from anymove.testing.cases.builder import common_letters
from anymove.testing.cases.conditions import could_arise

_FEW_MEN = 10


def shrink(
    rules: Rules,
    finding: Finding,
    shows: Callable[[Case], Finding | None],
    has_time: Callable[[], bool],
) -> Finding:
    """`rules` say what is valid. `shows` gives the finding of a case, if it is the same one."""
    # A change that has failed is tried again only when nothing else is left.
    failed: set[object] = set()
    is_stale = False
    # The rules may undo a change, as when they keep a clock of their own.
    visited = {_key(finding.case)}
    while has_time() and (line := finding.case.positions(rules)):
        for change, case, parent in _smaller(finding, line):
            if change in failed or not has_time():
                continue
            valid = _valid(rules, case, parent)
            if valid and _key(valid) not in visited and (smaller := shows(valid)):
                visited.add(_key(valid))
                finding, is_stale = smaller, bool(failed)
                break
            failed.add(change)
        else:
            if not is_stale:
                break
            failed, is_stale = set(), False
    return finding


def _key(case: Case) -> object:
    return str(case), case.setup.chess960


def _valid(rules: Rules, case: Case, parent: Position) -> Case | None:
    """The case without the rights that it has lost, unless it is one that no game could reach."""
    line = case.positions(rules)
    if not line or not set(line[0].checkers()) <= set(parent.checkers()):
        return None
    if rules.conditions and not could_arise(line[0]):
        return None
    case = case_of(line[0], case.moves, case.setup.en_passant)
    return case if _follows_double_step(rules, case.setup) else None


def _follows_double_step(rules: Rules, setup: Setup) -> bool:
    """Whether the position before the double step of an en passant square is valid."""
    if setup.en_passant is None or setup.en_passant_victim is not None:
        return True
    men, step = dict(setup.men), setup.turn.forward
    ends = [line_from(rules, setup.en_passant, (0, way))[:1] for way in (-step, step)]
    if all(ends) and (pawn := men.pop(ends[0][0], None)):
        men[ends[1][0]] = pawn
        before = setup._replace(men=men, turn=setup.turn.other, en_passant=None)
        return bool(Case(before).positions(rules))
    return True


def _smaller(finding: Finding, line: list[Position]) -> Iterator[tuple[object, Case, Position]]:
    """Each candidate, with what it changes, and the position whose checks it may keep."""
    setup, moves, _ = case = finding.case
    start = line[0]
    for plies in range(len(moves), 0, -1):
        yield moves[plies:], case.after(plies, line), line[plies]
    for first in range(len(moves) - 1):
        yield ("without", moves, first), Case(setup, moves[:first] + moves[first + 2 :]), start
    for squares in _removals(start):
        men = {square: piece for square, piece in setup.men.items() if square not in squares}
        yield frozenset(squares), case.with_men(men), start
    for walls in _parts(sorted(setup.walls)):
        yield ("walls", walls), Case(setup._replace(walls={*setup.walls} - {*walls}), moves), start
    for change, simpler in _simpler(setup, start.rules):
        if simpler != setup:
            yield change, Case(simpler, moves), start
    # The kind of move that is not taken back is told from those that are left.
    if finding.kind == "unmake":
        pawns = [square for square, man in setup.men.items() if man.letter == PAWN]
        letters = [letter for letter in common_letters(start.rules) if letter != PAWN]
        for square, letter in product(pawns, letters):
            men = {**setup.men, square: setup.men[square]._replace(letter=letter)}
            yield (square, letter), case.with_men(men), start
    for gone, men in _without_a_shield(start):
        yield ("shield", gone), case.with_men(men), start
    for each in _with_king_moves(case, line):
        yield ("with", each.moves), each, start


def _parts(squares: list[int]) -> Iterator[tuple[int, ...]]:
    """Many at once if there are many, since a subject may be slow."""
    for size in (len(squares) // parts for parts in (2, 4, 7)):
        if size > 2:
            yield from (tuple(squares[at : at + size]) for at in range(0, len(squares), size))
    yield from combinations(squares, 1)


def _removals(position: Position) -> Iterator[tuple[int, ...]]:
    kings = [squares[0] for color in COLORS if len(squares := position.royal_squares(color)) == 1]
    men = sorted(position.men().keys() - kings)
    yield from _parts(men)
    # A man that shields a king can go only along with the one behind it.
    if len(men) <= _FEW_MEN:
        yield from combinations(men, 2)


def _without_a_shield(position: Position) -> Iterator[tuple[int, dict[int, Piece]]]:
    """A man that only shields the king of the side not to move can go if that king steps aside."""
    rules, waiting, men = position.rules, position.turn.other, position.men()
    for king in position.royal_squares(waiting)[:1]:
        for gone in men.keys() - {king, *position.royal_squares(position.turn)}:
            rest = {square: piece for square, piece in men.items() if square != gone}
            if len(men) <= _FEW_MEN and rules.suppose(rest, waiting).checkers():
                piece = rest.pop(king)
                boards = (rest | {at: piece} for at in position.reach(king) if at not in rest)
                safe = (each for each in boards if not rules.suppose(each, waiting).checkers())
                yield from ((gone, each) for each in islice(safe, 1))


def _simpler(setup: Setup, rules: Rules) -> Iterator[tuple[object, Setup]]:
    for right in setup.castling:
        yield right, setup._replace(castling=setup.castling.replace(right, ""))
    for index, symbol in enumerate(pockets := setup.pockets or ""):
        yield ("pocket", symbol), setup._replace(pockets=pockets[:index] + pockets[index + 1 :])
    yield "promoted", setup._replace(promoted=frozenset())
    yield "en passant", setup._replace(en_passant=None, en_passant_victim=None)
    if MOVES_LEFT in setup.clocks:
        yield "marks", setup._replace(marks={})
    yield "clock", setup._replace(halfmove_clock=0)
    yield "number", setup._replace(fullmove_number=1)
    if setup.chess960 and not (rules.chess960 or rules.variant.chess960):
        ways = zip(rules.castlings(COLORS[0]), "kq", strict=False)
        sides = {FILE_NAMES[file_of(way.rook)]: side for way, side in ways}
        sides |= {name.upper(): side.upper() for name, side in sides.items()}
        orthodox = "".join(sides.get(right, right) for right in setup.castling)
        if not orthodox.strip("KQkq"):
            yield "chess960", setup._replace(chess960=False, castling=orthodox)


def _with_king_moves(case: Case, line: list[Position]) -> Iterator[Case]:
    """A move that only passes the turn can be the king's, which frees the man that made it."""
    for ply, text in enumerate(case.moves):
        position = line[ply]
        kings = position.royal_squares(position.turn)
        if position.parse_move(text).origin not in kings:
            for move in sample_moves(position):
                if move.origin in kings:
                    yield Case(case.setup, (*case.moves[:ply], str(move), *case.moves[ply + 1 :]))
