"""More variants that Cute Chess can referee, by its reading of their rules."""

from anymove import Color, Condition, Variant, hookimpl
from anymove_plugins.variants.orthodox import (
    CHANGES,
    DROPS,
    GOALS,
    LIMITS,
    PIECE_FAMILY,
    PIECES,
    chess_with,
    start,
)

# These are chess with the one condition of their name.
PLAIN = {
    GOALS: "5check codrus coregal extinction giveaway kinglet losers",
    CHANGES: "andernach antiandernach superandernach rifle",
    PIECE_FAMILY: "berolina knightrelay",
    LIMITS: "checkless displacedgrid grid slippedgrid",
}
DROPPING = "In place of a move, a side may drop a man from its pocket on an empty square"
SEIRAWAN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[EHeh] w bcdfgBCDFGKQkq - 0 1"
CHIGORIN = Condition(
    "chigorin",
    description="White has knights and a chancellor, Black bishops and a queen; so they promote.",
    promotions={Color.WHITE: "nrc", Color.BLACK: "brq"},
)
SHATRANJ = PIECES | {"p": "betza:fmWfcF", "b": "betza:A", "q": "betza:F"}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [CHIGORIN]


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        *(chess_with(family, name) for family in PLAIN for name in PLAIN[family].split()),
        chess_with(
            DROPS,
            "loop",
            description=f"A captured man goes to the captor's pocket. {DROPPING}, though no pawn "
            "on a back rank.",
        ),
        chess_with(
            DROPS,
            "chessgi",
            description=f"A captured man goes to the captor's pocket. {DROPPING}, though no pawn "
            "on the last rank.",
        ),
        chess_with(
            DROPS,
            "placement",
            start="8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - - 0 1",
            pieces=dict(reversed(PIECES.items())),
        ),
        chess_with(
            DROPS,
            "seirawan",
            "gating",
            start=SEIRAWAN,
            pieces=PIECES | {"e": "chancellor", "h": "archbishop"},
            promotions="nbrqeh",
            description="Each pocket holds a hawk, H, which is bishop and knight, and an "
            "elephant, E, which is rook and knight. When a man leaves the back rank for the "
            "first time, one may take its square.",
        ),
        chess_with(
            CHANGES, "gryphon", start=start(castling="-").replace("qk", "q1").replace("QK", "Q1")
        ),
        chess_with(
            CHANGES,
            "simplifiedgryphon",
            "gryphon",
            "onward-kings",
            start="4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1",
        ),
        chess_with(CHANGES, "circulargryphon", start=start(castling="-")),
        chess_with(CHANGES, "changeover", start=start(castling="-")),
        chess_with(
            PIECE_FAMILY,
            "chigorin",
            start=start("RBBQKBBR").replace("RBBQKBBR", "RNNCKNNR"),
            pieces=PIECES | {"c": "chancellor"},
        ),
        chess_with(
            LIMITS,
            "gridolina",
            "grid",
            "berolina",
        ),
        chess_with(
            DROPS,
            "pocketknight",
            "drops",
            start=start().replace(" ", "[Nn] ", 1),
            description="Each side has one more knight in its pocket, to drop in place of a move.",
        ),
        Variant(
            "shatranj",
            start("RNBKQBNR", castling="-"),
            SHATRANJ,
            promotions="q",
            conditions=["bare-king", "no-castling", "no-en-passant", "seventy-moves"],
            family=PIECE_FAMILY,
            description="Q steps one square diagonally, and B leaps two. There is no castling or "
            "double step, and a pawn becomes a Q. Stalemate loses, and so does a bare king, "
            "unless it bares the other at once.",
        ),
        chess_with(CHANGES, "shoot", "rifle", "forced-capture"),
        chess_with(
            GOALS,
            "suicide",
            description="Captures are forced, there is no check or castling, and a pawn may "
            "become a king. When a side has no move, the one with fewer men wins.",
            start=start(castling="-"),
        ),
        chess_with(GOALS, "threekings", start=start("KNBQKBNK", castling="-")),
        chess_with(GOALS, "twokings", start=start("RNBQKKNR")),
        chess_with(GOALS, "twokingssymmetric", start=start("RNBQKKNR")),
    ]
