"""Shogi and its small kin. The men are listed in the order of a pocket in the FEN."""

from dataclasses import replace
from typing import Any

from anymove import Look, Variant, betza, hookimpl

GOLD = betza("WfF", "gold", description="Steps one square straight, or diagonally forward.")
SILVER = betza("FfW", "silver", description="Steps one square diagonally, or straight forward.")
MEN: dict[str, Any] = {
    "k": "king",
    "r": "rook",
    "b": "bishop",
    "g": GOLD,
    "s": SILVER,
    "n": betza("ffN", "shogi-knight", description="Leaps two squares forward and one aside."),
    "l": betza("fR", "lance", description="Slides straight forward."),
    "p": betza("fW", "shogi-pawn", description="Steps, and captures, one square straight forward."),
    "+r": betza("RF", "dragon", description="Moves as a rook or a king."),
    "+b": betza("BW", "horse", description="Moves as a bishop or a king."),
} | dict.fromkeys(["+s", "+n", "+l", "+p"], GOLD)
# Fairy-Stockfish names a promoted man by what it has become.
PROMOTED = {"+r": "d", "+b": "h", "+s": "g", "+n": "g", "+l": "g", "+p": "g"}
NAMES = {"+r": "dragon", "+b": "horse", "+p": "tokin"}
CHARACTERS = dict(zip(MEN, "玉飛角金銀桂香歩龍馬全圭杏と", strict=True))
LOOK = Look(board="plain", men="wedges", sides=("Sente", "Gote"), characters=CHARACTERS)


def shogi(name: str, titles: str, board: str, **changes: Any) -> Variant:
    pieces = {letter: man for letter, man in (MEN | changes).items() if letter[-1] in board}
    others = {letter: other for letter, other in PROMOTED.items() if letter in pieces}
    variant = Variant(name, f"{board}[-] w - 1", pieces, promotions="", conditions=[name])
    variant = variant._replace(titles=titles.split(", "), names=NAMES, look=LOOK)
    return variant._replace(family="Shogi", dialects=["usi"], other_letters=others)


@hookimpl
def anymove_variants() -> list[Variant]:
    full = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"
    euro = "1nbgkgn1/1r4b1/pppppppp/8/8/PPPPPPPP/1B4R1/1NGKGBN1"
    knight = betza("ffNsW", "euro-knight", description="A shogi knight that also steps sideways.")
    mini = shogi("minishogi", "Minishogi", "rbsgk/4p/5/P4/KGSBR")
    return [
        shogi("shogi", "Shogi, Japanese chess", full),
        mini._replace(aliases=["minishogi", "mini"]),
        shogi("judkins", "Judkins shogi", "rbnsgk/5p/6/6/P5/KGSNBR"),
        shogi("euroshogi", "EuroShogi", euro, n=knight),
        shogi("dobutsu", "Dobutsu shogi, Animal shogi", "gle/1c1/1C1/ELG")._replace(
            pieces={"l": "king", "g": "betza:W", "e": "betza:F", "c": MEN["p"], "+c": GOLD},
            royal=None,
            other_letters={"+c": "h"},
            names={"l": "lion", "g": "giraffe", "e": "elephant", "c": "chick", "+c": "hen"},
            look=replace(LOOK, characters={}),
        ),
    ]
