"""A variant is data: which men there are, where they start, and what each slot does."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from anymove.board.look import Look
from anymove.board.piece import KING, SLOT_NAMES


class Variant(NamedTuple):
    """A game: its board, its men and its further rules.

    `start` is a FEN, which also gives the board.
    `pieces` maps each lower-case letter to the name of its move generator;
    "p" promotes to one of `promotions`, and "r" is the partner in castling. `royal` is the letter
    that may not be left in check. With None there is no check, castling, en passant or material
    draw, and having no move loses.

    Bare kings are a draw. So are kings with one man from `cannot_mate_alone`, and kings with
    any men from `colorbound` that all stand on one colour of square.

    `conditions` names the further rules that it needs, and `description` tells what those do not.
    `aliases` are other names, of which PGN gets the first.
    `family` is a heading to list it under. With `chess960`, it always castles as Chess960 does.
    `dialects` has "usi" or "ucci" if its players write that. `other_letters` maps the letter of a
    man to another that is read for it, as "h" is for the "n" of xiangqi.
    `titles` are what players call the game, the usual one first, and `names` what they call the men
    of some letters. `look` is how it is drawn.

    >>> duel = Variant("duel", "3qk3/8/8/8/8/8/8/3QK3 w - - 0 1", {"k": "king", "q": "amazon"}, "")
    """

    name: str
    start: str
    pieces: Mapping[str, Any]
    promotions: str = "nbrq"
    royal: str | None = "k"
    cannot_mate_alone: str = ""
    colorbound: str = ""
    conditions: Sequence[Any] = ()
    description: str = ""
    aliases: Sequence[str] = ()
    family: str = ""
    chess960: bool = False
    dialects: Sequence[str] = ()
    other_letters: Mapping[str, str] = {}
    titles: Sequence[str] = ()
    names: Mapping[str, str] = {}
    look: Look = Look()


def name_in(variant: Variant, letter: str) -> str:
    """A man that its variant does not name goes by its letter in chess, or by its generator."""
    if letter in variant.names:
        return variant.names[letter]
    if letter.startswith("+"):
        return f"promoted {name_in(variant, letter[1:])}"
    if letter in (KING, variant.royal):
        return SLOT_NAMES[KING]
    given = variant.pieces.get(letter, "")
    usual = SLOT_NAMES.get(letter, f"piece {letter.upper()}")
    return name_for(getattr(given, "name", given), usual)


def name_for(generator: str, usual: str) -> str:
    """A kind of the `usual` man, such as a "shogi-pawn", keeps that name. So does a notation."""
    words = generator.split("-")
    if not generator or ":" in generator or usual in words:
        return usual
    return "commoner" if generator == SLOT_NAMES[KING] else " ".join(words)


def slots_of(variant: Variant) -> dict[str, str]:
    """Each slot's name and letter. A letter beyond the usual six is its own name."""
    return {SLOT_NAMES.get(letter, letter): letter for letter in variant.pieces}


def write_pieces(pieces: Mapping[str, str]) -> str:
    return " ".join(f"{slot}={name}" for slot, name in pieces.items())
