"""Castling among attacks, and rights that are about to be lost."""

from typing import NamedTuple

from anymove import Move
from anymove_plugins.positions.tricky.sketch import ClashError, Sketch

ATTACKERS = "pnbrqk"


class Castling(NamedTuple):
    king: int
    rook: int
    king_to: int
    rook_to: int
    crossed: list[int]
    move: Move


def home(sketch: Sketch, black: bool = False) -> Castling:
    """A king and a rook that may castle with nothing in between, and perhaps the other rook."""
    rng = sketch.rng
    files = [0, 4, 7]
    if sketch.rules.chess960:
        files = list(range(8))
        rng.shuffle(files)
    queenside, king, kingside = (56 * black + file for file in sorted(files[:3]))
    rook, other = rng.choice([(kingside, queenside), (queenside, kingside)])
    king_to, rook_to = (56 * black + file for file in ((6, 5) if rook > king else (2, 3)))
    sketch.put(king, "k" if black else "K")
    for square in [rook, other][: 1 + rng.below(2)]:
        sketch.put(square, "r" if black else "R")
        right = "abcdefgh"[square % 8] if sketch.rules.chess960 else "qk"[square > king]
        sketch.castling += right if black else right.upper()
    ends = king, rook, king_to, rook_to
    sketch.keep_empty(set(range(min(ends), max(ends) + 1)) - {king, rook})
    crossed = list(range(min(king, king_to) + 1, max(king, king_to)))
    move = Move(king, rook if sketch.rules.chess960 else king_to)
    return Castling(king, rook, king_to, rook_to, crossed, move)


def _one_of(sketch: Sketch, squares: list[int]) -> int:
    if not squares:
        raise ClashError
    return sketch.rng.choice(squares)


def through_attack(sketch: Sketch) -> None:
    castling = home(sketch)
    sketch.attack(_one_of(sketch, castling.crossed), ATTACKERS)
    sketch.illegal.append(castling.move)


def into_attack(sketch: Sketch) -> None:
    castling = home(sketch)
    sketch.attack(castling.king_to, ATTACKERS)
    sketch.illegal.append(castling.move)


def out_of_check(sketch: Sketch) -> None:
    castling = home(sketch)
    sketch.attack(castling.king, "pnbrq")
    sketch.checkers = 1
    sketch.illegal.append(castling.move)


def rook_attacked(sketch: Sketch) -> None:
    """Legal: only the rook, or a square that only the rook crosses, is attacked."""
    king, rook, king_to, rook_to, _, move = home(sketch)
    rooks_way = range(min(rook, rook_to), max(rook, rook_to) + 1)
    kings_way = range(min(king, king_to), max(king, king_to) + 1)
    sketch.attack(_one_of(sketch, [at for at in rooks_way if at not in kings_way]), ATTACKERS)
    sketch.legal.append(move)


def gives_check(sketch: Sketch) -> None:
    castling = home(sketch)
    sketch.put(sketch.along(castling.rook_to, (0, 1)), "k")
    sketch.checking.append(castling.move)


def rook_captured(sketch: Sketch) -> None:
    """White may take a rook that still has its right, with any man."""
    rook = home(sketch, black=True).rook
    captor = sketch.attack(rook, ATTACKERS.upper())
    sketch.legal.append(Move(captor, rook, "n" if sketch.men[captor].letter == "p" else None))


def rook_shield(sketch: Sketch) -> None:
    """Illegal, in Chess960 only: the rook is all that shields the king's destination."""
    castling = home(sketch)
    if castling.rook != 1:
        raise ClashError
    sketch.put(0, "rq")
    sketch.illegal.append(castling.move)
