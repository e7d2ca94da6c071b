"""The chess of Thailand, Cambodia and Myanmar."""

from typing import Any

from anymove import Color, Condition, Look, Material, MoveRule, Position, Variant, betza, hookimpl
from anymove_plugins.squares import shade
from anymove_plugins.variants.boards import SHORT_PAWN
from anymove_plugins.variants.shogi import SILVER

GENERAL = betza("F", "general", description="Steps one square diagonally.")
AI_WOK = betza("RNF", "ai-wok", description="Moves as a rook or a knight, or steps diagonally.")
BOARD = "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR"
THAI = "early-promotion", "count-notation"
KHMER = "khmer-counting", *THAI, "first-leaps"
# Each game's titles, and its names for the general and the elephant.
NAMES = {
    "makruk": (["Makruk", "Thai chess"], {"m": "met", "s": "khon"}),
    "ai-wok": (["Ai-wok"], {"a": "ai-wok", "s": "khon"}),
    "asean": (["ASEAN chess"], {"q": "queen", "b": "bishop"}),
    "cambodian": (["Ouk chatrang", "Cambodian chess"], {"m": "neang", "s": "koul"}),
    "karouk": (["Kar ouk"], {"m": "neang", "s": "koul"}),
    "sittuyin": (["Sittuyin", "Burmese chess"], {"s": "elephant"}),
}


def too_weak(position: Position) -> bool:
    """One knight, two generals, or up to four generals on one colour of square."""
    if position.count_men() > 6 or any(map(position.pocket, Color)):
        return False
    others = {at: piece.letter for at, piece in position.men().items() if piece.letter != "k"}
    if all(letter in "mfq" for letter in others.values()):  # The generals' letters.
        return len(others) <= 2 or len(set(map(shade, others))) == 1
    return [*others.values()] == ["n"]


TOO_WEAK = Material("kmfqn", too_weak)


def makruk(name: str, start: str, *conditions: str, general: str = "m", **men: Any) -> Variant:
    """A pawn has no double step, and becomes a general."""
    pieces = {
        "k": "king",
        general: GENERAL,
        "r": "rook",
        "s": SILVER,
        "n": "knight",
        "p": SHORT_PAWN,
    }
    pieces = {letter: man for letter, man in (pieces | men).items() if letter in start.split()[0]}
    needs = *conditions, "no-castling", "no-en-passant"
    clauses = [MoveRule(0)] if {*THAI} <= {*conditions} else []  # Their count takes its place.
    rules = Condition(f"{name}-rules", needs=needs, clauses=clauses, insufficient=TOO_WEAK)
    variant = Variant(name, start, pieces, general, conditions=[rules], family="Makruk")
    titles, names = NAMES[name]
    return variant._replace(titles=titles, names=names, look=Look(board="plain"))


@hookimpl
def anymove_variants() -> list[Variant]:
    ai_wok = "rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR w - - 0 1"
    asean = "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w - - 0 1"
    sittuyin = "8/8/4pppp/pppp4/4PPPP/PPPP4/8/8[KFRRSSNNkfrrssnn] w - 0 0 1"
    return [
        makruk("makruk", f"{BOARD} w - 0 0 1", "thai-counting", *THAI),
        makruk("ai-wok", ai_wok, "early-promotion", "weak-generals", general="a", a=AI_WOK),
        makruk("asean", asean, "asean-counting", general="q", b=SILVER)._replace(promotions="nbrq"),
        makruk("cambodian", f"{BOARD} w DEde 0 0 1", *KHMER),
        makruk("karouk", f"{BOARD} w DEde 0 0 1", *KHMER, "first-check"),
        makruk("sittuyin", sittuyin, "sittuyin", "asean-counting", "count-notation", general="f"),
    ]
