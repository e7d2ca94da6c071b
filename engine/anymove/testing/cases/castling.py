"""Cases about castling: attacks on its way, and moves that end a right or only seem to."""

from anymove.board.piece import COLORS, KING, PAWN, ROOK, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.square import SQUARES
from anymove.rules.rules import Rules
from anymove.testing.case import Case
from anymove.testing.geometry import checkers

_CORNERS = (0, 7, 56, 63)
_EDGE_FILES = tuple(square for square in range(64) if square & 7 in (0, 7))
_KING_HOMES = (4, 60)


def attack_case(rules: Rules, rng: Rng) -> Case:
    """One enemy bears on a square of the castling. A pawn or a king is as likely as any other,
    since those are the attacks that get forgotten."""
    color, variant = rng.choice(COLORS), rules.variant
    king = _KING_HOMES[color]
    side, step, length = rng.choice([("k", 1, 3), ("q", -1, 4)])
    way = [king + step * distance for distance in range(1, length + 1)]
    men = {king: Piece(color, variant.royal or KING), way[-1]: Piece(color, ROOK)}
    enemy = Piece(color.other, rng.choice(sorted(variant.pieces)))
    # Only the square that the king crosses needs a test that no other move has.
    target = way[0] if rng.below(3) else rng.choice(way)
    free = [square for square in SQUARES if square != king and square not in way]
    aiming = [at for at in free if checkers(rules, {target: men[king], at: enemy}, color)]
    men[rng.choice(aiming or free)] = enemy
    if (their_king := Piece(color.other, variant.royal or KING)) != enemy:
        men.setdefault(rng.choice(free), their_king)
    return Case(Setup(men, color, str(Piece(color, side))))


def corner_case(rules: Rules, rng: Rng) -> Case:
    variant = rules.variant
    letters = [letter for letter in variant.pieces if letter not in (PAWN, variant.royal)]
    men = {
        home: Piece(color, variant.royal or "")
        for home, color in zip(_KING_HOMES, COLORS, strict=True)
    }
    for corner in _CORNERS:
        men[corner] = Piece(COLORS[corner > 7], ROOK if rng.below(4) else rng.choice(letters))
    for squares in _EDGE_FILES, _EDGE_FILES, range(8, 56), range(8, 56):
        letter = ROOK if rng.below(2) else rng.choice(letters)
        men.setdefault(rng.choice(squares), Piece(rng.choice(COLORS), letter))
    case = Case(Setup(men, rng.choice(COLORS), "KQkq"))
    if not (line := case.positions(rules)):
        return case
    position = line[0]
    for _ in range(1 + rng.below(3)):
        if not (moves := list(position.legal_moves())):
            break
        captures = [m for m in moves if m.destination in _CORNERS and m.destination in men]
        from_edge = [m for m in moves if m.origin in _EDGE_FILES]
        move = rng.choice((captures if rng.below(3) else []) or from_edge or moves)
        case, position = case.then(str(move)), position.play(move)
    return case
