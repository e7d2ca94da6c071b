"""Which men are pawns, their double steps, and which of them take en passant."""

from collections.abc import Callable, Iterator
from typing import Any

from anymove import Clause, Color, Forbid, Piece, Progress, Ray, file_of, rank_of
from anymove_plugins.ini.generators import plain_generator
from anymove_plugins.ini.roster import Roster
from anymove_plugins.pieces.palace import rays_of
from anymove_plugins.squares import around


class Pawns:
    """`men` have a pawn's duties. `captors` take in passing, and `victims` can be taken so: each
    has, for the ends of its double steps, the square that it passes over."""

    def __init__(self, roster: Roster) -> None:
        self._roster, self._settings = roster, roster.settings
        self._rays = {letter: rays_of(plain_generator(roster, letter)) for letter in roster.kinds}
        captors = {piece for piece in roster.pieces if self._is_captor(piece)}
        exposed = (p for p in roster.pieces if any(c.color != p.color for c in captors))
        self.victims = {piece: skips for piece in exposed if (skips := self._skips(piece))}
        self.captors = {c for c in captors if any(c.color != p.color for p in self.victims)}
        self.men = {p for p in roster.pieces if roster.kinds[p.letter] == "pawn"}
        self.men |= {*filter(roster.promotions, roster.pieces), *self.victims, *self.captors}

    def fields(self, has_royal: bool) -> dict[str, Any]:
        roster, settings = self._roster, self._settings
        steps: dict[tuple[int, Color], dict[int, int]] = {}
        for piece, skips in self.victims.items():
            for (square, to), skipped in skips.items():
                steps.setdefault((square, piece.color), {})[to] = skipped
        for piece in self.men:
            self._check(piece, steps)
        are_pawns = all(roster.kinds[piece.letter] == "pawn" for piece in self.men)
        is_open = all(zone >= roster.squares for zone in settings.zones("enPassantRegion").values())
        starts_low = any(roster.homes(p) & {*roster.board.rank(0, p.color)} for p in self.men)
        zones = double_step_zones(roster)
        fields: dict[str, Any] = {}
        if not (self.victims and has_royal):
            fields["en_passant"] = bool(self.victims)
        if settings["firstRankPawnDrops"] or starts_low or not are_pawns:
            fields["home_rank_pawns"] = True
        if self.men != {piece for piece in roster.pieces if piece.letter == "p"}:
            fields["pawns"] = _by_color(self.men)
        if any(zones[color] != {*roster.board.rank(1, color)} for color in Color):
            fields["double_step_squares"] = zones
        if self.victims and not (are_pawns and is_open):
            fields["double_steps"] = lambda at, color: steps.get((at, color), {})
        return fields

    def clauses(self) -> Iterator[Clause]:
        roster, settings = self._roster, self._settings
        if self.victims and self.men - self.captors:
            yield Forbid("en-passant", _by_color(self.men - self.captors))
        zones = settings.zones("promotionRegion")
        if any(zones[p.color.other] & {*skips.values()} for p, skips in self.victims.items()):
            yield Forbid("promotion-in-passing")
        named = {piece for piece in roster.pieces if roster.is_named(piece, "nMoveRuleTypes")}
        walks = {(piece, at): self._walks(piece, at) for piece in named for at in roster.squares}
        returns = any(at in walks[piece, to] for (piece, at), ends in walks.items() for to in ends)
        turns = not settings["pieceDemotion"] and any(letter[1:] for letter in roster.kinds)
        if settings["nMoveRule"] and (named != self.men or returns or turns):
            yield Progress(_by_color(named), turns_back=settings["pieceDemotion"])

    def _check(self, piece: Piece, steps: dict[tuple[int, Color], dict[int, int]]) -> None:
        kind = self._roster.kinds[piece.letter]
        if piece.letter[1:]:
            raise self._settings.refusal(kind, "a promoted man cannot be a pawn")
        if not self.victims:
            return
        for at in self._roster.squares:
            walks, takes = self._walks(piece, at), self._reach(piece, at, lambda ray: ray.capture)
            doubles = {*steps.get((at, piece.color), ())}
            if (piece in self.captors and walks & takes) or (walks | takes) & doubles:
                problem = "anymove cannot tell its ordinary moves from those of en passant"
                raise self._settings.refusal(kind, problem)

    def _reach(self, piece: Piece, square: int, test: Callable[[Ray], bool]) -> set[int]:
        rays = self._rays[piece.letter](square, piece.color)
        return {at for ray in rays if test(ray) for at in ray.squares}

    def _walks(self, piece: Piece, square: int) -> set[int]:
        return self._reach(piece, square, lambda ray: ray.quiet and not ray.initial)

    def _is_captor(self, piece: Piece) -> bool:
        """It takes in passing only where it could not simply move."""
        roster = self._roster
        if not (roster.kinds[piece.letter] == "pawn" or roster.is_named(piece, "enPassantTypes")):
            return False
        takes = ((at, self._reach(piece, at, lambda ray: ray.capture)) for at in roster.squares)
        return any(squares - self._walks(piece, at) for at, squares in takes)

    def _skips(self, piece: Piece) -> dict[tuple[int, int], int]:
        kind, skips = self._roster.kinds[piece.letter], {}
        region = self._settings.zone(("enPassantRegion", piece.color.other))
        if "i" not in self._settings.moves[kind] or not region:
            return {}
        for square in double_step_zones(self._roster)[piece.color]:
            first = self._reach(piece, square, lambda ray: ray.initial and ray.quiet)
            for to in first - self._walks(piece, square):
                between = [at for at in around(square) & around(to) if _is_midway(square, at, to)]
                if not between:
                    problem = "en passant needs a first move of two squares in a line"
                    raise self._settings.refusal(kind, problem)
                if between[0] in region:
                    skips[square, to] = between[0]
        return skips


def double_step_zones(roster: Roster) -> dict[Color, frozenset[int]]:
    squares = roster.squares if roster.settings["doubleStep"] else frozenset()
    return {c: zone & squares for c, zone in roster.settings.zones("doubleStepRegion").items()}


def _by_color(pieces: set[Piece]) -> dict[Color, str]:
    return {c: "".join(sorted(p.letter for p in pieces if p.color is c)) for c in Color}


def _is_midway(first: int, middle: int, last: int) -> bool:
    return all(axis(first) + axis(last) == 2 * axis(middle) for axis in (file_of, rank_of))
