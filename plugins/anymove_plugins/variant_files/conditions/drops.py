"""Pockets: what goes into them, and where it may be dropped."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from anymove import Color, Condition, Move, Moves, Piece, Position, Setup, Variant, file_of, walk
from anymove_plugins.squares import own_rank, shade
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.conditions.promotion import lively, slot
from anymove_plugins.variant_files.wording import by_side, where

MATES = "checkmate", "self-mate"


def _zone(army: Army, piece: Piece) -> frozenset[int]:
    game, kind, color = army.game, army.kinds[piece.letter], piece.color
    zone = game.zone(("dropRegion", color)) & army.region(piece) & lively(army, piece)
    home = {at for at in zone if not own_rank(at, color)}
    if kind == "pawn" and not game["promotionZonePawnDrops"]:
        zone -= game.zone(("promotionRegion", color))
    if kind == "pawn" and not game["firstRankPawnDrops"]:
        zone -= home
    return zone & home if kind == "rook" and game["sittuyinRookDrop"] else zone


def pockets(army: Army) -> Iterator[Condition]:
    game = army.game
    if not army.has_pockets:
        return
    pieces = [
        piece
        for piece in army.pieces
        if not piece.letter[1:]
        and (
            piece.letter != army.royal[piece.color] or piece.letter in army.start.held(piece.color)
        )
    ]
    promotes = any(map(army.promotions, pieces))
    marks_promoted = game["capturesToHand"] and promotes and not game["dropLoop"]

    def pocketed(position: Position, square: int, man: Piece) -> str:
        if game["dropLoop"]:
            return str(game.kinds.get(army.kinds.get(man.letter, ""), man.letter))
        if not man.letter[1:] and square in position.promoted():
            return [*army.letters(game["promotionPawnTypes", man.color][:1]), ""][0]
        return man.letter[-1]

    def tally(before: Position, move: Move, after: Position) -> dict[tuple[Color, str], int]:
        if move.drop and game["freeDrops"]:
            return {(before.turn, move.drop): 1}
        if not game["capturesToHand"] or not (taken := before.captured(move)):
            return {}
        lost = {move.destination: taken}
        if game["blastOnCapture"]:
            left = after.men().keys() - {move.destination}
            left |= {move.origin} if after.piece_at(move.destination) else set()
            lost = {at: man for at, man in before.men().items() if at not in left}
        gains = ((man.color.other, pocketed(before, at, man)) for at, man in lost.items())
        return Counter(gain for gain in gains if gain in pieces)

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        return {"drops": {slot(p): _zone(army, p) if game["pieceDrops"] else () for p in pieces}}

    endless: dict[str, Any] = {
        "read_setup": lambda setup: setup._replace(pockets="".join(map(str, pieces))),
        "write_setup": lambda position, setup: setup._replace(pockets=None),
    }
    yield Condition(
        "pockets",
        description=" ".join(_sentences(army)),
        pockets=True,
        marks_promoted=marks_promoted or None,
        tally=tally if game["capturesToHand"] or game["freeDrops"] else None,
        fit=fit,
        **endless if game["freeDrops"] else {},
    )


def _sentences(army: Army) -> Iterator[str]:
    game = army.game
    if game["capturesToHand"]:
        yield f"A captured man goes{' unpromoted' * (not game['dropLoop'])} to the captor's pocket."
    if game["pieceDrops"]:
        zones = by_side(lambda color: where(army, game.zone(("dropRegion", color))))
        man = "a new man" if game["freeDrops"] else "a man from its pocket"
        yield f"In place of a move, a side may drop {man} on {zones}, if it is empty."
        places = {"firstRankPawnDrops": "on its first rank"}
        places["promotionZonePawnDrops"] = "where it would promote"
        closed = [place for key, place in places.items() if not game[key]]
        if closed and army.letters(["pawn"]):
            yield f"No pawn is dropped {' or '.join(closed)}."


def gating(army: Army) -> Iterator[Condition]:
    game = army.game
    if not game["seirawanGating"]:
        return
    is_usual = (game.files, game.ranks) == (8, 8) and army.royal == ["k", "k"] and game["gating"]
    unusual = "pieceDrops", "capturesToHand", "chess960", "dropNoDoubled", "enclosingDrop"
    refusal = game.refusal("seirawanGating", "anymove gates only as in Seirawan chess")
    if not is_usual or any(game[key] for key in unusual):
        raise refusal

    def fit(variant: Variant, start: Setup) -> None:
        for at, man in start.men.items():
            held = (Piece(man.color, letter) for letter in army.start.held(man.color))
            is_open = all(at in _zone(army, piece) for piece in held)
            if not own_rank(at, man.color) and (army.may_change(man) or not is_open):
                raise refusal

    description = "When a man first leaves the back rank, one from the pocket may take its square."
    yield Condition("gates", description=description, needs=["gating"], fit=fit)


def doubled_men(army: Army) -> Iterator[Condition]:
    kinds, most = army.game["dropNoDoubled"], army.game["dropNoDoubledCount"]
    doubled = army.letters(kinds)

    def restrict(position: Position, moves: Moves) -> Moves:
        if not (drops := moves.only(drops=doubled)):
            return moves
        files = Counter(map(file_of, army.squares_of(position, position.turn, kinds)))
        full = (at for file in range(len(columns)) if files[file] >= most for at in columns[file])
        return moves.without(drops.only(destinations=full))

    if doubled and army.game["pieceDrops"]:
        columns = [[at for at in army.squares if file_of(at) == x] for x in range(army.game.files)]
        place = f" on a file on which its side has {most} already" * bool(most)
        description = f"No {army.names(kinds)} is dropped{place}."
        yield Condition("doubled-men", description=description, restrict=restrict)


def bishops(army: Army) -> Iterator[Condition]:
    game, own = army.game, army.letters(["bishop"])

    def restrict(position: Position, moves: Moves) -> Moves:
        color, held = position.turn, position.pocket(position.turn)
        total = army.count(position, color, "bishop")
        placed = Counter(map(shade, army.squares_of(position, color, ("bishop",))))
        empty = game.zone(("dropRegion", color)) - position.men().keys() if held else frozenset()
        for each in 0, 1:
            free = [at for at in empty if shade(at) == each]
            barred = [*own] * (placed[each] >= (total + 1) // 2)
            if placed[each] + len(free) <= total // 2:  # The bishops need all of these.
                barred += [letter for letter in held if letter not in own]
            moves = moves.without(moves.only(drops=barred, destinations=free))
        return moves

    if game["dropOppositeColoredBishop"] and own:
        description = "A side's bishops are dropped on both colours of square."
        yield Condition("bishops", description=description, restrict=restrict)


def mating_pawns(army: Army) -> Iterator[Condition]:
    pawns = army.letters(["shogiPawn"])

    def restrict(position: Position, moves: Moves) -> Moves:
        color = position.turn
        kings = [*position.royal_squares(color.other)]
        kings += army.squares_of(position, color.other, army.guarded) if army.guarded else []
        ahead = [at for king in kings for at in walk(king, (0, -color.forward), 1)]
        checks = moves.only(drops=pawns, destinations=ahead)
        ends = {move: position.play(move).outcome() for move in checks}
        mates = [move for move, end in ends.items() if end and end.termination in MATES]
        return moves.without(mates) if mates else moves

    if army.game["shogiPawnDropMateIllegal"] and pawns and army.game["pieceDrops"]:
        description = f"No {army.names(['shogiPawn'])} is dropped so that it mates."
        yield Condition("mating-pawns", description=description, restrict=restrict)
