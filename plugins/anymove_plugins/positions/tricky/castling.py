"""Castling among attacks, and rights that are about to be lost."""

from collections.abc import Sequence

from anymove import Castling, Move, square_name
from anymove_plugins.positions.tricky.scheme import ClashError, Scheme

ATTACKERS = "pnbrqk"


def home(scheme: Scheme, black: bool = False) -> tuple[Castling, Move]:
    """A king and a rook that may castle with nothing in between, and perhaps the other rook."""
    rng = scheme.rng
    files = [0, 4, 7]
    if scheme.rules.chess960:
        files = list(range(8))
        rng.shuffle(files)
    queenside, king, kingside = (file + (56 if black else 0) for file in sorted(files[:3]))
    rook, other = rng.choice([(kingside, queenside), (queenside, kingside)])
    castling = scheme.rules.castling(king, rook)
    scheme.put(king, "k" if black else "K")
    for square in [rook, other][: 1 + rng.below(2)]:
        scheme.put(square, "r" if black else "R")
        wing = "k" if square > king else "q"
        right = square_name(square)[0] if scheme.rules.chess960 else wing
        scheme.castling += right if black else right.upper()
    scheme.keep_empty(castling.empty)
    return castling, Move(king, rook if scheme.rules.chess960 else castling.king_to)


def _one_of(scheme: Scheme, squares: Sequence[int]) -> int:
    if not squares:
        raise ClashError
    return scheme.rng.choice(squares)


def through_attack(scheme: Scheme) -> None:
    castling, move = home(scheme)
    scheme.attack(_one_of(scheme, castling.crossed), ATTACKERS)
    scheme.illegal.append(move)


def into_attack(scheme: Scheme) -> None:
    castling, move = home(scheme)
    scheme.attack(castling.king_to, ATTACKERS)
    scheme.illegal.append(move)


def out_of_check(scheme: Scheme) -> None:
    castling, move = home(scheme)
    scheme.attack(castling.king, "pnbrq")
    scheme.checkers = 1
    scheme.illegal.append(move)


def rook_attacked(scheme: Scheme) -> None:
    """Legal: only the rook, or a square that only the rook crosses, is attacked."""
    castling, move = home(scheme)
    kings_way = castling.king, *castling.crossed, castling.king_to
    rooks_way = sorted({castling.rook, *castling.empty}.difference(kings_way))
    scheme.attack(_one_of(scheme, rooks_way), ATTACKERS)
    scheme.legal.append(move)


def gives_check(scheme: Scheme) -> None:
    castling, move = home(scheme)
    scheme.put(scheme.along(castling.rook_to, (0, 1)), "k")
    scheme.checking.append(move)


def rook_captured(scheme: Scheme) -> None:
    """White may take a rook that still has its right, with any man."""
    rook = home(scheme, black=True)[0].rook
    captor = scheme.attack(rook, ATTACKERS.upper())
    scheme.legal.append(Move(captor, rook, "n" if scheme.men[captor].letter == "p" else None))


def rook_shield(scheme: Scheme) -> None:
    """Illegal, in Chess960 only: the rook is all that shields the king's destination."""
    castling, move = home(scheme)
    if castling.rook != 1:
        raise ClashError
    scheme.put(0, "rq")
    scheme.illegal.append(move)
