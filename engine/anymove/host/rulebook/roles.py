"""The rules that are a condition's data, in words. Clauses have sentences of their own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from anymove.board.piece import COLORS, KING, Color, Piece, promoted_letter
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import squares_of
from anymove.board.shape.square import RANK_OF
from anymove.conditions.clauses.draws.move_rule import MoveRule
from anymove.conditions.clauses.draws.repetition import Repetition
from anymove.conditions.clauses.effects.castling import CastlingRights
from anymove.conditions.clauses.effects.pocket import Pocket
from anymove.conditions.words import Words, listed, one
from anymove.pieces.roles import FIFTY_MOVES, SEVENTYFIVE_MOVES, Promoting, Roles
from anymove.rules.internals import army_of
from anymove.rules.rules import Rules

SHUFFLED = "The back rank is shuffled, alike for both sides."
_MOST_NAMED = 3
_CHESS_PROMOTIONS, _CHESS_CASTLING = tuple("bnqr"), (2, 6)


@dataclass
class RoleLines:
    """Only the `men` that occur in a game from the `start` are spoken of."""

    rules: Rules
    words: Words
    start: Setup
    men: set[Piece]

    @property
    def _roles(self) -> Roles:
        return army_of(self.rules).roles

    @property
    def _is_like_chess(self) -> bool:
        variant = self.rules.variant
        return KING in variant.pieces and variant.look.men == "figures"

    @property
    def only_drops(self) -> bool:
        men = army_of(self.rules).men
        placed = (men[piece][at] for piece in self.men for at in self._roles.board.numbers)
        return not any(man.ask or man.span() for man in placed)

    def moves(self) -> Iterator[str]:
        roles, words = self._roles, self.words
        if self.rules.chess960:
            yield SHUFFLED
        if self._is_like_chess and not words.has_check:
            yield "There is no check: the king is captured like any other man."
        yield from self._grouped(self._confinement)
        yield from self._grouped(self._promotion)
        if any(roles.drops.values()):
            source = "" if words.variant.look.men == "stones" else " from its pocket"
            who = "The sides take turns" if self.only_drops else "A side may use its move"
            yield f"{who} to drop {one(words.man)}{source} on an empty square."
            yield from self._grouped(self._drop_zone)
        if any(zone and piece.letter[1:] for piece, zone in roles.drops.items()):
            yield "A man may be dropped either way up."
        if roles.pockets and roles.marks_promoted:
            yield "A promoted man is a pawn again once it is captured."

    def departures_from_chess(self) -> Iterator[str]:
        roles, kinds = self._roles, {type(clause) for clause in self.rules.clauses}
        if not self._is_like_chess:
            yield from self._draws(kinds) if self._may_go_on_for_ever() else ()
            return
        zones = dict(zip(COLORS, roles.double_step_squares, strict=True))
        if self._has_double_step():
            if any(zone != roles.board.rank_mask(1, color) for color, zone in zones.items()):
                yield f"A pawn's double step starts from {self._zone(zones)}."
            if not roles.en_passant:
                yield "There is no en passant."
        elif "p" in self.rules.variant.pieces:
            yield "A pawn has no double step."
        if not (roles.castling and (self.start.castling or CastlingRights in kinds)):
            yield "There is no castling."
        elif roles.castling_files[0] != _CHESS_CASTLING or self.rules.chess960:
            files = listed(f"the {chr(ord('a') + file)}-file" for file in roles.castling_files[0])
            how = ", from wherever it starts" if self.rules.chess960 else ""
            yield f"The king castles to {files}{how}."
        if roles.move_rule != FIFTY_MOVES and MoveRule not in kinds:
            longer = f"The fifty-move rule takes {roles.move_rule // 2} moves."
            yield longer if roles.move_rule else "There is no fifty-move rule."
        if not (roles.repetition or Repetition in kinds):
            yield "Repetition is no draw."

    def _draws(self, kinds: set[type]) -> Iterator[str]:
        """Those of chess, which go without saying only in a game like it."""
        roles, words = self._roles, self.words
        if roles.move_rule and MoveRule not in kinds:
            pawns = words.men(dict(zip(COLORS, roles.pawns, strict=True)))
            resets = {"capture": True, "drop": roles.pockets, f"{pawns} move": any(roles.pawns)}
            idle = listed(name for name, does in resets.items() if does)
            claim, end = roles.move_rule // 2, max(roles.move_rule, SEVENTYFIVE_MOVES) // 2
            text = f"The game {words.is_drawn} after {end} moves with no {idle}."
            yield f"{text} A draw may be claimed after {claim}." if claim < end else text
        if roles.repetition and Repetition not in kinds:
            yield f"{Repetition(5).say(words)} A draw may be claimed at 3."

    def _may_go_on_for_ever(self) -> bool:
        """Each side has a man that can go back to where it was, and no wall fills the board."""
        men, ways = army_of(self.rules).men, set[tuple[Piece, int, int]]()
        for piece, at in product(self.men, self._roles.board.numbers):
            quiet = (track for track in men[piece][at].tracks if track.quiet)
            ways |= {(piece, at, to) for track in quiet for to in track.squares}
        sides = {piece.color for piece, at, to in ways if (piece, to, at) in ways}
        return len(sides) == len(COLORS) and not self._roles.walls

    def _has_double_step(self) -> bool:
        """A generator that is a function has no rays to tell by, and is taken to have one."""
        men = army_of(self.rules).men
        pawns = (
            men[Piece(color, letter)][at]
            for color, zone in zip(COLORS, self._roles.double_step_squares, strict=True)
            for letter in self._roles.pawns[color]
            for at in squares_of(zone)
        )
        return any(
            man.ask
            or any(abs(RANK_OF[to] - RANK_OF[man.square]) > 1 for to in squares_of(man.span()))
            for man in pawns
        )

    def _grouped(self, tell: Callable[[dict[Color, Piece]], str]) -> Iterator[str]:
        """One line for all the men of which the same is told. That has a place for their names."""
        groups: dict[str, list[str]] = defaultdict(list)
        for letter in self.rules.variant.pieces:
            pieces = {c: Piece(c, letter) for c in COLORS if Piece(c, letter) in self.men}
            if pieces and (text := tell(pieces)):
                groups[text].append(letter)
        for text, letters in groups.items():
            names = "man" if len(letters) > _MOST_NAMED else self.words.men("".join(letters))
            subject = one(names)
            yield f"{subject[0].upper()}{subject[1:]} {text}."

    def _zone(self, masks: dict[Color, int]) -> str:
        zones: Any = {color: [*squares_of(mask)] for color, mask in masks.items()}
        return self.words.zone(zones, None if len(masks) > 1 else next(iter(masks)))

    def _stands(self, piece: Piece) -> int:
        return self._roles.stands.get(piece, self._roles.board.mask)

    def _promoting(self, piece: Piece) -> Promoting:
        return self._roles.promoting.get(piece, Promoting())

    def _confinement(self, pieces: dict[Color, Piece]) -> str:
        """That a man may not stay where it promotes is told with its promotion."""
        zones = {color: self._stands(p) | self._promoting(p).zone for color, p in pieces.items()}
        is_free = all(zone == self._roles.board.mask for zone in zones.values())
        return "" if is_free else f"stays on {self._zone(zones)}"

    def _promotion(self, pieces: dict[Color, Piece]) -> str:
        sides = {c: each for c, p in pieces.items() if (each := self._promoting(p)).zone}
        usual = {c: Promoting(_CHESS_PROMOTIONS, self._roles.board.rank_mask(-1, c)) for c in sides}
        if sides == usual:
            return ""
        color, first = next(iter(sides.items()))
        zone, letter = self._zone({c: each.zone for c, each in sides.items()}), pieces[color].letter
        verb = "may" if first.optional else "must"
        if first.leaving and not "".join(first.choices).isalpha():
            where = (
                "as it moves" if zone == "any square" else f"on a move into, in or out of {zone}"
            )
            turns_back = any(self._promoting(man).choices == ("-",) for man in self.men)
            text = f"{verb} {'turn over' if turns_back else 'promote'} {where}"
        else:
            to = {
                c: "".join(promoted_letter(letter, choice) for choice in each.choices)
                for c, each in sides.items()
            }
            names = self.words.men(to, side=None if len(to) > 1 else color)
            text = f"{verb} promote on {zone}, to {names}"
        is_forced = first.optional and any(
            self._promoting(man).zone & ~self._stands(man) for man in self.men
        )
        return f"{text}, and must where it could never move again" if is_forced else text

    def _drop_zone(self, pieces: dict[Color, Piece]) -> str:
        drops = self._roles.drops
        is_refilled = any(isinstance(clause, Pocket) for clause in self.rules.clauses)
        held = "" if is_refilled else (self.start.pockets or "").strip("-")
        zones = {
            c: drops[p] for c, p in pieces.items() if drops.get(p) and (not held or str(p) in held)
        }
        if all(zone == self._stands(pieces[color]) for color, zone in zones.items()):
            return ""
        return f"is dropped only on {self._zone(zones)}"
