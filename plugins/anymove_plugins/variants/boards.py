"""Chess on boards of other sizes, as Cute Chess referees it."""

from functools import partial
from typing import Any

from anymove import Color, Condition, Move, Position, Ranks, Variant, betza, hookimpl, square_name
from anymove_plugins.variants.orthodox import start, with_men

FAMILY = "Other boards"
GRAND_NAMES = {"a": "cardinal", "c": "marshal"}
CAPABLANCA = {"a": "archbishop", "c": "chancellor"}
SHORT_PAWN = betza("fmWfcF", "short-pawn", description="Moves as a pawn, with no double step.")
COURIER = "rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR w - - 0 1"
GRAND = "r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1"
GUSTAV = "arnbqkbnra/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/ARNBQKBNRA w KQkq - 0 1"

variant = partial(with_men, FAMILY, cannot_mate_alone="nb", colorbound="b")


def castles_to(files: str, **more: Any) -> list[Condition]:
    queenside, kingside = (ord(file) - ord("a") for file in files)
    return [Condition(f"castling-{files}", castling_files=(queenside, kingside), **more)]


def as_a_king_move(position: Position, move: Move, san: str) -> str:
    if not san.startswith("O-O"):
        return san
    return f"K{square_name(position.shifts(move)[move.origin])}{san.lstrip('O-')}"


def by_the_neighbour(position: Position, move: Move, san: str) -> str:
    """Castling is named for the side of the minister or that of the queen."""
    if not san.startswith("O-O"):
        return san
    is_ministers = san.startswith("O-O-O") == (position.turn is Color.WHITE)
    return ("O-M-O" if is_ministers else "O-Q-O") + san.lstrip("O-")


@hookimpl
def anymove_variants() -> list[Variant]:
    third_rank = Condition("third-rank-pawns", double_step_squares=Ranks(2, 2))
    return [
        variant("capablanca", "Capablanca chess", start("RNABQKBCNR"), CAPABLANCA),
        variant("caparandom", "Capablanca random", start("RNABQKBCNR"), CAPABLANCA, chess960=True),
        variant(
            "embassy",
            "Embassy chess",
            start("RNBQKCABNR"),
            CAPABLANCA,
            conditions=castles_to("bh"),
            names=GRAND_NAMES,
        ),
        variant("gothic", "Gothic chess", start("RNBQCKABNR"), CAPABLANCA),
        variant(
            "janus",
            "Janus chess",
            start("RJNBKQBNJR"),
            {"j": "archbishop"},
            conditions=castles_to("bi", write_san=as_a_king_move),
            names={"j": "janus"},
        ),
        variant(
            "chancellor",
            "Chancellor chess",
            start("RNBQKCNBR", ranks=9),
            {"c": "chancellor"},
            conditions=castles_to("cg"),
        ),
        variant(
            "modern",
            "Modern chess",
            start("RNBQKMBNR", ranks=9).replace("RNBQKMBNR", "RNBMKQBNR"),
            {"m": "archbishop"},
            conditions=castles_to("cg", write_san=by_the_neighbour),
            names={"m": "minister"},
        ),
        variant(
            "gustav3", "Gustav III's chess", GUSTAV, {"a": "amazon"}, conditions=castles_to("dh")
        ),
        variant(
            "grand",
            "Grand chess",
            GRAND,
            CAPABLANCA,
            conditions=["grand-promotion", "no-castling", third_rank],
            names=GRAND_NAMES,
        ),
        variant(
            "losalamos",
            "Los Alamos chess",
            start("RNQKNR", "-", ranks=6),
            {"p": SHORT_PAWN},
            cannot_mate_alone="n",
            colorbound="",
            conditions=["no-castling"],
        ),
        variant(
            "courier",
            "Courier chess",
            COURIER,
            {"p": SHORT_PAWN, "e": "betza:A", "f": "betza:F", "m": "king", "w": "betza:W"},
            promotions="f",
            conditions=["bare-king", "seventy-moves", "no-castling", "no-en-passant"],
            names={"b": "courier", "e": "elephant", "f": "ferz", "m": "sage", "w": "jester"},
        ),
        Variant(
            "jesonmor",
            "nnnnnnnnn/9/9/9/9/9/9/9/NNNNNNNNN w - - 0 1",
            {"n": "knight"},
            royal=None,
            conditions=["jesonmor"],
            family=FAMILY,
            titles=["Jeson Mor", "Nine horses"],
        ),
    ]
