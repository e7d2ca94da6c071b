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
PLAIN = (
    (GOALS, "5check", "Five-check chess"),
    (GOALS, "codrus", "Codrus"),
    (GOALS, "coregal", "Coregal chess"),
    (GOALS, "extinction", "Extinction chess"),
    (GOALS, "giveaway", "Giveaway chess"),
    (GOALS, "kinglet", "Kinglet chess"),
    (GOALS, "losers", "Loser's chess"),
    (CHANGES, "andernach", "Andernach chess"),
    (CHANGES, "antiandernach", "Anti-Andernach chess"),
    (CHANGES, "superandernach", "Super-Andernach chess"),
    (CHANGES, "rifle", "Rifle chess"),
    (PIECE_FAMILY, "berolina", "Berolina chess"),
    (PIECE_FAMILY, "knightrelay", "Knight relay chess"),
    (LIMITS, "checkless", "Checkless chess"),
    (LIMITS, "displacedgrid", "Displaced grid chess"),
    (LIMITS, "grid", "Grid chess"),
    (LIMITS, "slippedgrid", "Slipped grid chess"),
    (DROPS, "loop", "Loop chess"),
    (DROPS, "chessgi", "Chessgi"),
)
NO_RIGHTS = start(castling="-")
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
        *(chess_with(*each) for each in PLAIN),
        chess_with(
            DROPS,
            "placement",
            "Placement chess, Pre-chess",
            start="8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - - 0 1",
            pieces=dict(reversed(PIECES.items())),
        ),
        chess_with(
            DROPS,
            "seirawan",
            "Seirawan chess, S-chess",
            "gating",
            start=SEIRAWAN,
            pieces=PIECES | {"e": "chancellor", "h": "archbishop"},
            promotions="nbrqeh",
            names={"e": "elephant", "h": "hawk"},
        ),
        chess_with(
            CHANGES,
            "gryphon",
            "Gryphon chess",
            description="The sides begin with no king, and every king can be checked.",
            start=NO_RIGHTS.replace("qk", "q1").replace("QK", "Q1"),
        ),
        chess_with(
            CHANGES,
            "simplifiedgryphon",
            "Simplified gryphon chess",
            "gryphon",
            "onward-kings",
            start="4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1",
        ),
        chess_with(CHANGES, "circulargryphon", "Circular gryphon chess", start=NO_RIGHTS),
        chess_with(CHANGES, "changeover", "Change-over chess", start=NO_RIGHTS),
        chess_with(
            PIECE_FAMILY,
            "chigorin",
            "Chigorin chess",
            start=start("RBBQKBBR").replace("RBBQKBBR", "RNNCKNNR"),
            pieces=PIECES | {"c": "chancellor"},
        ),
        chess_with(LIMITS, "gridolina", "Gridolina, Berolina grid chess", "grid", "berolina"),
        chess_with(
            DROPS,
            "pocketknight",
            "Pocket knight chess",
            "drops",
            start=start().replace(" ", "[Nn] ", 1),
        ),
        Variant(
            "shatranj",
            start("RNBKQBNR", castling="-"),
            SHATRANJ,
            promotions="q",
            conditions=["bare-king", "no-castling", "no-en-passant", "seventy-moves"],
            family=PIECE_FAMILY,
            titles=["Shatranj", "Persian chess"],
            names={"q": "ferz", "b": "elephant"},
        ),
        chess_with(CHANGES, "shoot", "Shoot chess", "rifle", "forced-capture"),
        chess_with(GOALS, "suicide", "Suicide chess", start=NO_RIGHTS),
        chess_with(GOALS, "threekings", "Three kings", start=start("KNBQKBNK", castling="-")),
        chess_with(GOALS, "twokings", "Two kings each", start=start("RNBQKKNR")),
        chess_with(GOALS, "twokingssymmetric", "Symmetric two kings", start=start("RNBQKKNR")),
    ]
