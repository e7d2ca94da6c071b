"""Chess on boards of other sizes, as Cute Chess referees it."""

from typing import Any

from anymove import Condition, Move, Position, Ranks, Variant, betza, hookimpl, square_name
from anymove_plugins.variants.orthodox import CHESS, PIECES, start

FAMILY = "Other boards"
COMPOUNDS = "A moves as a bishop or a knight, and C as a rook or a knight."
CAPABLANCA = PIECES | {"a": "archbishop", "c": "chancellor"}
SHORT_PAWN = betza("fmWfcF", "short-pawn", description="A pawn with no double step.")
COURIER = "rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR w - - 0 1"
GRAND = "r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1"
GUSTAV = "arnbqkbnra/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/ARNBQKBNRA w KQkq - 0 1"


def variant(name: str, fen: str, description: str, pieces: dict[str, Any], **more: Any) -> Variant:
    """A pawn may become any man but a pawn or the king."""
    promotions = "".join(letter for letter in pieces if letter not in "pk")
    usual: dict[str, Any] = {"description": description, "family": FAMILY, "promotions": promotions}
    return CHESS._replace(name=name, start=fen, pieces=pieces, **usual | more)


def castles_to(files: str, **more: Any) -> list[Condition]:
    queenside, kingside = (ord(file) - ord("a") for file in files)
    description = f"The king castles to the {files[0]}-file or the {files[1]}-file."
    name = f"castling-{files}"
    return [Condition(name, description=description, castling_files=(queenside, kingside), **more)]


def as_a_king_move(position: Position, move: Move, san: str) -> str:
    if not san.startswith("O-O"):
        return san
    return f"K{square_name(position.shifts(move)[move.origin])}{san.lstrip('O-')}"


def by_the_neighbour(position: Position, move: Move, san: str) -> str:
    """Castling is named for the side of the minister or that of the queen."""
    if not san.startswith("O-O"):
        return san
    return f"O-{'QM'[san.startswith('O-O-O') != bool(position.turn)]}-O{san.lstrip('O-')}"


@hookimpl
def anymove_variants() -> list[Variant]:
    wide = f"Chess on ten files. {COMPOUNDS} In castling the king goes three squares."
    third_rank = Condition(
        "third-rank-pawns",
        description="A pawn may step twice from its third rank.",
        double_step_squares=Ranks(2, 2),
    )
    return [
        variant("capablanca", start("RNABQKBCNR"), wide, CAPABLANCA),
        variant(
            "caparandom",
            start("RNABQKBCNR"),
            f"Chess on ten files, from a shuffled back rank. {COMPOUNDS} Castling is as in "
            "Chess960, with the king to the c-file or the i-file.",
            CAPABLANCA,
            chess960=True,
        ),
        variant("embassy", start("RNBQKCABNR"), wide, CAPABLANCA, conditions=castles_to("bh")),
        variant("gothic", start("RNBQCKABNR"), wide, CAPABLANCA),
        variant(
            "janus",
            start("RJNBKQBNJR"),
            "Chess on ten files. J moves as a bishop or a knight. The king castles to the b-file "
            "or the i-file.",
            PIECES | {"j": "archbishop"},
            conditions=castles_to("bi", write_san=as_a_king_move),
        ),
        variant(
            "chancellor",
            start("RNBQKCNBR", ranks=9),
            "Chess on nine files and ranks. C moves as a rook or a knight.",
            PIECES | {"c": "chancellor"},
            conditions=castles_to("cg"),
        ),
        variant(
            "modern",
            start("RNBQKMBNR", ranks=9).replace("RNBQKMBNR", "RNBMKQBNR"),
            "Chess on nine files and ranks. The minister, M, moves as a bishop or a knight.",
            PIECES | {"m": "archbishop"},
            conditions=castles_to("cg", write_san=by_the_neighbour),
        ),
        variant(
            "gustav3",
            GUSTAV,
            "Chess with one more square at each corner, for an A that moves as a queen or a "
            "knight.",
            PIECES | {"a": "amazon"},
            conditions=castles_to("dh"),
        ),
        variant(
            "grand",
            GRAND,
            f"Chess on ten files and ranks, with no castling. {COMPOUNDS} A pawn may promote on "
            "the last three ranks, and must on the last, but only to a man that its side has lost.",
            CAPABLANCA,
            conditions=["grand-promotion", "no-castling", third_rank],
        ),
        variant(
            "losalamos",
            start("RNQKNR", "-", ranks=6),
            "Chess on six files and ranks, with no bishops, castling or double step.",
            {each: name for each, name in PIECES.items() if each != "b"} | {"p": SHORT_PAWN},
            cannot_mate_alone="n",
            colorbound="",
            conditions=["no-castling"],
        ),
        variant(
            "courier",
            COURIER,
            "Medieval chess on twelve files. E leaps two squares diagonally, F steps diagonally, W "
            "straight and M both ways. A pawn has no double step, and becomes an F. Stalemate "
            "loses, and so does a bare king, unless it bares the other at once.",
            {each: name for each, name in PIECES.items() if each != "q"}
            | {"p": SHORT_PAWN, "e": "betza:A", "f": "betza:F", "m": "king", "w": "betza:W"},
            promotions="f",
            conditions=["bare-king", "seventy-moves", "no-castling", "no-en-passant"],
        ),
        Variant(
            "jesonmor",
            "nnnnnnnnn/9/9/9/9/9/9/9/NNNNNNNNN w - - 0 1",
            {"n": "knight"},
            royal=None,
            conditions=["jesonmor"],
            family=FAMILY,
            description="Nine knights a side. One that stands on e5 and cannot be taken at once "
            "wins, and so does taking them all.",
        ),
    ]
