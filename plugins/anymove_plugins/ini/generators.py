"""A move generator for each man: its Betza notation, and what other keys make of that."""

import re

from anymove import Color, MoveGenerator, NotationError, Piece, betza
from anymove_plugins.ini.keys import CUSTOM, KINDS, SIDES, mobility_key
from anymove_plugins.ini.roster import Roster
from anymove_plugins.pieces import palace
from anymove_plugins.variants.orthodox import PIECES
from anymove_plugins.variants.rows import STONE


def generator_of(roster: Roster, letter: str) -> str | MoveGenerator:
    settings, kind = roster.settings, roster.kinds[letter]
    generator = plain = plain_generator(roster, letter)
    moves, lines = settings.moves[kind], settings.zone("diagonalLines")
    pieces = [Piece(color, letter) for color in Color]
    strays = [piece for piece in pieces if _strays(roster, piece)]
    if strays and re.search("[pg]", moves):
        problem = "anymove cannot confine a hopper that promotes or starts outside"
        raise settings.refusal(mobility_key(kind, SIDES[strays[0].color]), problem)
    if kind == "soldier" and (rank := settings["soldierPromotionRank"]):
        generator = palace.late_sidestep(generator, rank)
    is_general = (kind, moves) == ("king", "W")
    if lines and (is_general or kind in ("rook", "soldier", "wazir", "janggiCannon")):
        slides, retreats, hops = kind == "rook", kind != "soldier", kind == "janggiCannon"
        generator = palace.with_diagonals(generator, lines, slides, retreats, hops)
    if strays:
        generator = palace.confined(generator, [*map(roster.region, pieces)])
    if (kind, letter) == ("commoner", "k"):  # To a player it is the king, checked or not.
        kind = "king"
    is_orthodox = generator is plain and kind in PIECES.values() and moves == KINDS[kind]
    return kind if is_orthodox else generator


def plain_generator(roster: Roster, letter: str) -> MoveGenerator:
    """As its notation has it, which tells where it can ever go."""
    kind = roster.kinds[letter]
    if not (text := roster.settings.moves[kind]):
        return STONE
    if roster.board.missing and re.search("[pg]", text):
        problem = "anymove has no hop over a wall, and startFen has walls"
        raise roster.settings.refusal(kind, problem)
    name = re.sub("[A-Z]", r"-\g<0>", kind).lower()
    try:
        return betza(text, None if kind in CUSTOM or text != KINDS[kind] else name)
    except NotationError as error:
        raise roster.settings.refusal(kind, str(error)) from None


def _strays(roster: Roster, piece: Piece) -> bool:
    """Whether its rays must keep it in its region, since `stands` would let it attack beyond."""
    starts, region = roster.homes(piece), roster.region(piece)
    return region != roster.squares and (roster.may_change(piece) or not starts <= region)
