"""Castling among attacks, and rights that are about to be lost."""

from collections.abc import Sequence

from anymove import Castling, Move
from anymove_plugins.positions.tricky.sketch import ClashError, Sketch

ATTACKERS = "pnbrqk"


def home(sketch: Sketch, black: bool = False) -> tuple[Castling, Move]:
    """A king and a rook that may castle with nothing in between, and perhaps the other rook."""
    rng = sketch.rng
    files = [0, 4, 7]
    if sketch.rules.chess960:
        files = list(range(8))
        rng.shuffle(files)
    queenside, king, kingside = (file + (56 if black else 0) for file in sorted(files[:3]))
    rook, other = rng.choice([(kingside, queenside), (queenside, kingside)])
    castling = sketch.rules.castling(king, rook)
    sketch.put(king, "k" if black else "K")
    for square in [rook, other][: 1 + rng.below(2)]:
        sketch.put(square, "r" if black else "R")
        right = "abcdefgh"[square % 8] if sketch.rules.chess960 else "k" if square > king else "q"
        sketch.castling += right if black else right.upper()
    sketch.keep_empty(castling.empty)
    return castling, Move(king, rook if sketch.rules.chess960 else castling.king_to)


def _one_of(sketch: Sketch, squares: Sequence[int]) -> int:
    if not squares:
        raise ClashError
    return sketch.rng.choice(squares)


def through_attack(sketch: Sketch) -> None:
    castling, move = home(sketch)
    sketch.attack(_one_of(sketch, castling.crossed), ATTACKERS)
    sketch.illegal.append(move)


def into_attack(sketch: Sketch) -> None:
    castling, move = home(sketch)
    sketch.attack(castling.king_to, ATTACKERS)
    sketch.illegal.append(move)


def out_of_check(sketch: Sketch) -> None:
    castling, move = home(sketch)
    sketch.attack(castling.king, "pnbrq")
    sketch.checkers = 1
    sketch.illegal.append(move)


def rook_attacked(sketch: Sketch) -> None:
    """Legal: only the rook, or a square that only the rook crosses, is attacked."""
    castling, move = home(sketch)
    kings_way = castling.king, *castling.crossed, castling.king_to
    rooks_way = sorted({castling.rook, *castling.empty}.difference(kings_way))
    sketch.attack(_one_of(sketch, rooks_way), ATTACKERS)
    sketch.legal.append(move)


def gives_check(sketch: Sketch) -> None:
    castling, move = home(sketch)
    sketch.put(sketch.along(castling.rook_to, (0, 1)), "k")
    sketch.checking.append(move)


def rook_captured(sketch: Sketch) -> None:
    """White may take a rook that still has its right, with any man."""
    rook = home(sketch, black=True)[0].rook
    captor = sketch.attack(rook, ATTACKERS.upper())
    sketch.legal.append(Move(captor, rook, "n" if sketch.men[captor].letter == "p" else None))


def rook_shield(sketch: Sketch) -> None:
    """Illegal, in Chess960 only: the rook is all that shields the king's destination."""
    castling, move = home(sketch)
    if castling.rook != 1:
        raise ClashError
    sketch.put(0, "rq")
    sketch.illegal.append(move)
