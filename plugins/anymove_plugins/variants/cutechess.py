"""More variants that Cute Chess can referee, by its reading of their rules."""

from anymove import Color, Condition, Variant, hookimpl
from anymove_plugins.variants.orthodox import PIECES, chess_with, start

# These are chess with the one condition of their name.
PLAIN = (
    "5check andernach berolina checkless chessgi coregal displacedgrid extinction grid kinglet "
    "loop losers rifle slippedgrid"
)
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
        *map(chess_with, PLAIN.split()),
        chess_with(
            "chigorin",
            start=start("RBBQKBBR").replace("RBBQKBBR", "RNNCKNNR"),
            pieces=PIECES | {"c": "chancellor"},
        ),
        chess_with("gridolina", "grid", "berolina", description="Grid chess with Berolina pawns."),
        chess_with(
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
            conditions=["bare-king", "no-castling", "no-en-passant"],
            description="Q steps and B leaps two, diagonally. Stalemate and a bare king lose.",
        ),
        chess_with(
            "shoot", "rifle", "forced-capture", description="As rifle, with forced captures."
        ),
        chess_with("suicide", start=start(castling="-")),
        chess_with("threekings", start=start("KNBQKBNK", castling="-")),
        chess_with("twokings", start=start("RNBQKKNR")),
        chess_with("twokingssymmetric", start=start("RNBQKKNR")),
    ]
