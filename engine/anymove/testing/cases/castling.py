"""Cases about castling: attacks on its way, and moves that end a right or only seem to."""

from anymove.board.piece import COLORS, KING, PAWN, ROOK, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.shape.square import file_of, rank_of
from anymove.rules.rules import Rules
from anymove.testing.case import Case


def attack_case(rules: Rules, rng: Rng) -> Case:
    """One enemy bears on a square of the castling. A pawn or a king is as likely as any other,
    since those are the attacks that get forgotten."""
    color, variant = rng.choice(COLORS), rules.variant
    castling = rng.choice(rules.castlings(color))
    king, way = castling.king, [*castling.empty, castling.rook]
    men = {king: Piece(color, variant.royal or KING), castling.rook: Piece(color, ROOK)}
    enemy = Piece(color.other, rng.choice(sorted(variant.pieces)))
    # Only the square that the king crosses needs a test that no other move has.
    target = rng.choice((castling.crossed if rng.below(3) else ()) or way)
    free = [square for square in rules.board.squares if square != king and square not in way]
    aiming = [at for at in free if rules.suppose({target: men[king], at: enemy}, color).checkers()]
    men[rng.choice(aiming or free)] = enemy
    if (their_king := Piece(color.other, variant.royal or KING)) != enemy:
        men.setdefault(rng.choice(free), their_king)
    return Case(Setup(men, color, str(Piece(color, "k" if castling.rook > king else "q"))))


def corner_case(rules: Rules, rng: Rng) -> Case:
    """Kings and rooks at home among a few men, and then moves that take or leave a corner."""
    variant = rules.variant
    letters = [letter for letter in variant.pieces if letter not in (PAWN, variant.royal)]
    men, corners = {}, []
    for color in COLORS:
        for castling in rules.castlings(color):
            men[castling.king] = Piece(color, variant.royal or "")
            men[castling.rook] = Piece(color, ROOK if rng.below(4) else rng.choice(letters))
            corners.append(castling.rook)
    files, ranks = {*map(file_of, corners)}, {*map(rank_of, corners)}
    edges = [square for square in rules.board.squares if file_of(square) in files]
    middle = [square for square in rules.board.squares if rank_of(square) not in ranks]
    for squares in edges, edges, middle, middle:
        letter = ROOK if rng.below(2) else rng.choice(letters)
        men.setdefault(rng.choice(squares), Piece(rng.choice(COLORS), letter))
    case = Case(Setup(men, rng.choice(COLORS), "KQkq"))
    if not (line := case.positions(rules)):
        return case
    position = line[0]
    for _ in range(1 + rng.below(3)):
        if not (moves := list(position.legal_moves())):
            break
        captures = [m for m in moves if m.destination in corners and m.destination in men]
        from_edge = [m for m in moves if m.origin in edges]
        move = rng.choice((captures if rng.below(3) else []) or from_edge or moves)
        case, position = case.then(str(move)), position.play(move)
    return case
