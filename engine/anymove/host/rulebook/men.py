"""Which men a game has, and what each does."""

from anymove.board.piece import COLORS, KING, Piece, promoted_letter
from anymove.board.setup import Setup
from anymove.conditions.clauses.effects.change import Morph
from anymove.conditions.words import listed
from anymove.rules.internals import army_of
from anymove.rules.rules import Rules


def promotions_of(rules: Rules, piece: Piece) -> list[Piece]:
    return [Piece(piece.color, promoted_letter(piece.letter, to)) for to in rules.promotions(piece)]


def occurring(rules: Rules, start: Setup) -> set[Piece]:
    """The men on the board and in the pockets, and all that they may become."""
    held = (each for each in start.pockets or "" if each.isalpha())
    men = {*start.men.values(), *(Piece(COLORS[each.islower()], each.lower()) for each in held)}
    men = {man for man in men if man.letter in rules.variant.pieces}
    while new := {each for man in men for each in _successors(rules, man)} - men:
        men |= new
    return men


def _successors(rules: Rules, man: Piece) -> list[Piece]:
    morphs = (each.following.get(man.letter) for each in rules.clauses if isinstance(each, Morph))
    return promotions_of(rules, man) + [Piece(man.color, letter) for letter in morphs if letter]


def may_be_royal(rules: Rules, piece: Piece) -> bool:
    last = "".join(army_of(rules).roles.last_royals.kinds)
    return piece.letter in rules.royal_letters(piece.color) or army_of(rules).is_among(piece, last)


def describe_man(rules: Rules, piece: Piece) -> str:
    """How it moves, whether it is checked if that is a surprise, and what it becomes."""
    movement = army_of(rules).movements.selected[piece]
    # "The rook slides" would not do for a chariot.
    moves = movement.description.removeprefix(f"The {movement.name} ")
    sentences = [moves[:1].upper() + moves[1:]]
    if may_be_royal(rules, piece) != (piece.letter == KING):
        sentences.append("It is never in check." if piece.letter == KING else "It can be in check.")
    if names := [rules.name_of(to.letter, to.color) for to in promotions_of(rules, piece)]:
        verb = "Turns back to" if rules.promotions(piece) == ("-",) else "Promotes to"
        sentences.append(f"{verb} {listed(dict.fromkeys(names))}.")
    return " ".join(filter(None, sentences))
