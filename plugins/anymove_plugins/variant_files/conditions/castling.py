"""Who castles with whom and to where, and castling as a way to win."""

from collections.abc import Iterator
from typing import Any

from anymove import Color, Condition, Move, Outcome, Position, file_of, rank_of
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.values import FILE_NAMES


def _row(army: Army, color: Color, key: str) -> list[int]:
    """The files on which the men that a key names start, on their side's castling rank."""
    game = army.game
    rank = game.ranks - 1 - game["castlingRank"] if color else game["castlingRank"]
    letters = army.letters(game[key, color])
    return sorted(
        file_of(at)
        for at, man in army.start.men.items()
        if man.color is color and man.letter in letters and rank_of(at) == rank
    )


def rights(army: Army) -> str:
    """Those of `startFen` that hold."""
    game, found = army.game, ""
    for symbol in dict.fromkeys(army.start.rights) if game["castling"] else ():
        color, letter = Color(symbol.islower()), symbol.lower()
        kings, rooks = (_row(army, color, k) for k in ("castlingKingPiece", "castlingRookPieces"))
        if len(kings) > 1:
            kings = [file for file in kings if file == game["castlingKingFile"]]
        own = {
            "k": [file for file in rooks if file <= game["castlingRookKingsideFile"]][-1:],
            "q": [file for file in rooks if file >= game["castlingRookQueensideFile"]][:1],
        }.get(letter, [file for file in rooks if FILE_NAMES[file] == letter])
        if not (kings and own):
            continue
        side = "k" if own[0] > kings[0] else "q"
        rivals = _row(army, color, "castlingKingPiece")
        is_central = kings[0] == min(rivals, key=lambda file: abs(2 * file - game.files))
        if game["chess960"]:
            found += symbol
        elif own[0] == rooks[-1 if side == "k" else 0] and is_central:
            found += side if color else side.upper()
        else:
            problem = "anymove castles only the most central king with an outermost rook"
            raise game.refusal("startFen", problem)
    return "".join(sorted(set(found)))


def _side(position: Position, move: Move) -> str:
    """The right that a move uses, such as "Q", or "" if it does not castle."""
    if not position.is_castling(move):
        return ""
    side = "k" if file_of(move.destination) > file_of(move.origin) else "q"
    return side if position.turn else side.upper()


def _rooks(position: Position) -> dict[str, int]:
    return {
        side if color else side.upper(): way.rook
        for color in Color
        for way in position.rules.castlings(color)
        for side in ["k" if file_of(way.rook) > file_of(way.king) else "q"]
    }


def castling(army: Army) -> Iterator[Condition]:
    game, held = army.game, rights(army)
    is_placed = game["castling"] and game["castlingDroppedPiece"] and army.has_pockets
    colors = [*({Color(symbol.islower()) for symbol in held} or Color)]
    men = {
        tuple(
            "".join(letter for letter in army.letters(game[key, color]) if not letter[1:])
            for key in ("castlingKingPiece", "castlingRookPieces")
        )
        for color in colors
    }
    files = game["castlingQueensideFile"], game["castlingKingsideFile"]
    (king, rooks), fits = min(men), files[0] < files[1] < game.files
    if held and not fits:
        raise game.refusal("castlingKingsideFile", "the king must castle to files of the board")
    if held and len(men) > 1:
        raise game.refusal("castlingRookPiecesWhite", "both sides must castle with the same kinds")
    is_home = all(_row(army, color, "castlingKingPiece") for color in Color)
    is_possible = game["castling"] and len(king) == 1 and rooks and fits
    description = "There is no castling." * bool(king)
    if not (is_possible and (held or is_home or is_placed)):
        yield Condition("castling", description=description, castling=False)
        return
    if is_placed and (game["castlingRank"] or game["castlingKingFile"] != game.files // 2):
        raise game.refusal("castlingDroppedPiece", "the king's home must be as in chess")

    def mark(before: Position, move: Move, after: Position) -> dict[str, Any]:
        kept = set(after.marked("castling"))
        if game["oppositeCastling"] and (side := _side(before, move)):
            kept.discard(_rooks(before).get(side.swapcase(), -1))
        if is_placed and move.drop:
            for way in before.rules.castlings(before.turn):
                if move.destination in (way.king, way.rook) and move.drop in king + rooks:
                    kept.add(way.rook)
        return {"castling": kept}

    if held or is_placed:
        description = (
            f"{king.upper()} castles with {' or '.join(rooks.upper())}, to the "
            f"{FILE_NAMES[files[0]]}-file or the {FILE_NAMES[files[1]]}-file"
            f"{', but not on the wing where the other side has' * game['oppositeCastling']}."
        )
    yield Condition(
        "castling",
        description=description,
        castling=None if any(army.royal) else True,
        castling_files=files,
        castling_men=king + rooks,
        mark=mark if is_placed or game["oppositeCastling"] else None,
    )


def goal(army: Army) -> Iterator[Condition]:
    wanted = army.game["castlingWins"]

    def tally(before: Position, move: Move, after: Position) -> dict[str, int]:
        return {"has-castled": int(_side(before, move) in [*wanted])}

    def outcome(position: Position) -> Outcome | None:
        if position.clocks()["has-castled"]:
            return Outcome.win(position.turn.other, "castled")
        rooks, kept = _rooks(position), position.marked("castling")
        for color in position.turn.other, position.turn:
            own = [rooks.get(side) for side in wanted if side.islower() == bool(color)]
            if own and kept.isdisjoint(own):
                return Outcome.win(color.other, "castling-lost")
        return None

    if wanted:
        yield Condition(
            "castling-goal",
            description=f"Using one of the castling rights {wanted} wins, and losing them loses.",
            clocks={"has-castled": 0},
            tally=tally,
            outcome=outcome,
        )
