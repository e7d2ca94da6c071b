"""Who castles with whom, and to where."""

from typing import Any

from anymove import Color, file_of
from anymove_plugins.ini.roster import Roster
from anymove_plugins.ini.values import FILE_NAMES

_MEN = "castlingKingPiece", "castlingRookPieces"


def _row(roster: Roster, color: Color, key: str) -> list[int]:
    """The files on which the men that a key names start, on their side's castling rank."""
    rank = roster.board.rank(roster.settings["castlingRank"], color)
    men = ((at, man) for at, man in roster.start.men.items() if at in rank and man.color is color)
    return sorted(file_of(at) for at, man in men if roster.is_named(man, key))


def rights(roster: Roster) -> str:
    """Those of `startFen` that hold."""
    settings, found = roster.settings, ""
    if not settings["castling"]:
        return ""
    for symbol in roster.start.castling:
        color, letter = Color(symbol.islower()), symbol.lower()
        rivals, rooks = (_row(roster, color, key) for key in _MEN)
        kings = rivals
        if len(rivals) > 1:
            kings = [file for file in rivals if file == settings["castlingKingFile"]]
        own = {
            "k": [file for file in rooks if file <= settings["castlingRookKingsideFile"]][-1:],
            "q": [file for file in rooks if file >= settings["castlingRookQueensideFile"]][:1],
        }.get(letter, [file for file in rooks if FILE_NAMES[file] == letter])
        if not (kings and own):
            continue
        side = "k" if own[0] > kings[0] else "q"
        is_central = kings[0] == min(rivals, key=lambda file: abs(2 * file - settings.files))
        if settings["chess960"]:
            found += symbol
        elif own[0] == rooks[-1 if side == "k" else 0] and is_central:
            found += side if color else side.upper()
        else:
            problem = "anymove castles only the most central king with an outermost rook"
            raise settings.refusal("startFen", problem)
    return "".join(sorted(set(found)))


def castling_fields(roster: Roster) -> dict[str, Any]:
    settings, held = roster.settings, rights(roster)
    is_placed = settings["castling"] and settings["castlingDroppedPiece"] and roster.has_pockets
    men = {
        tuple("".join(k for k in roster.letters(settings[key, color]) if not k[1:]) for key in _MEN)
        for color in {Color(symbol.islower()) for symbol in held} or Color
    }
    files = settings["castlingQueensideFile"], settings["castlingKingsideFile"]
    (king, rooks), fits = min(men), files[0] < files[1] < settings.files
    if held and not fits:
        raise settings.refusal("castlingKingsideFile", "the king must castle to files of the board")
    if held and len(men) > 1:
        problem = "both sides must castle with the same kinds"
        raise settings.refusal("castlingRookPiecesWhite", problem)
    is_home = all(_row(roster, color, "castlingKingPiece") for color in Color)
    is_possible = settings["castling"] and len(king) == 1 and rooks and fits
    if not (is_possible and (held or is_home or is_placed)):
        return {"castling": False}
    is_usual = not settings["castlingRank"] and settings["castlingKingFile"] == settings.files // 2
    if is_placed and not is_usual:
        raise settings.refusal("castlingDroppedPiece", "the king's home must be as in chess")
    return {
        "castling": None if any(roster.royal) else True,
        "castling_files": files,
        "castling_men": king + rooks,
    }
