"""The table of keys: how each is read, and its value where no section gives one."""

from typing import NamedTuple

from anymove import Look
from anymove_plugins.ini import values
from anymove_plugins.ini.values import Reader
from anymove_plugins.pieces.fairy import PIECES

SIDES = "White", "Black"
CUSTOM = [f"customPiece{number}" for number in range(1, 26)]

# Each kind's moves in Betza's notation. Of two that claim one letter, the later has it.
KINDS = {
    "pawn": "fmWfceFifmnD",
    "knight": "N",
    "bishop": "B",
    "rook": "R",
    "queen": "Q",
    "fers": "F",
    "alfil": "A",
    "fersAlfil": "FA",
    "silver": "FfW",
    "aiwok": "RNF",
    "bers": "RF",
    **{name: PIECES[name][0] for name in ("archbishop", "chancellor", "amazon")},
    **{name: PIECES[name][0] for name in ("knibis", "biskni", "kniroo", "rookni")},
    "shogiPawn": "fW",
    "lance": "fR",
    "shogiKnight": "fN",
    "gold": "WfF",
    "dragonHorse": "BW",
    "clobber": "cW",
    "breakthrough": "fmWfF",
    "immobile": "",
    "cannon": "mRcpR",
    "janggiCannon": "pR",
    "soldier": "fsW",
    "horse": "nN",
    "elephant": "nA",
    "janggiElephant": "nZ",
    "banner": "RcpRnN",
    "wazir": "W",
    "commoner": "K",
    "centaur": "KN",
    **dict.fromkeys(CUSTOM, ""),
    "king": "K",
}


class Key(NamedTuple):
    """A key with a default for Black has a form for each side, such as flagRegionWhite."""

    read: Reader
    default: str
    for_black: str | None = None


def _keys(names: str, read: Reader, *defaults: str) -> dict[str, Key]:
    return dict.fromkeys(names.split(), Key(read, *defaults))


def mobility_key(kind: str, side: str) -> str:
    return f"mobilityRegion{side}{kind[0].upper()}{kind[1:]}"


_RESULT = values.one_of("win", "loss", "draw", "none")
_ENCLOSING = "reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"
_WALLING = "arrow", "duck", "edge", "past", "static", "none"

KEYS = {
    **_keys("maxRank", values.rank, "8"),
    **_keys("castlingRank soldierPromotionRank", values.rank, "1"),
    **_keys("maxFile", values.file, "h"),
    **_keys("castlingKingsideFile", values.file, "g"),
    **_keys("castlingQueensideFile", values.file, "c"),
    **_keys("castlingKingFile", values.file, "e"),
    **_keys("castlingRookKingsideFile", values.file, "p"),
    **_keys("castlingRookQueensideFile", values.file, "a"),
    **_keys("startFen", values.text, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    **_keys(
        "mandatoryPawnPromotion doubleStep castling checking dropChecks connectVertical "
        "connectHorizontal connectDiagonal",
        values.switch,
        "true",
    ),
    **_keys(
        "chess960 twoBoards sittuyinPromotion piecePromotionOnCapture mandatoryPiecePromotion "
        "pieceDemotion blastOnCapture petrifyBlastPieces castlingDroppedPiece oppositeCastling "
        "mustCapture mustDrop pieceDrops dropLoop capturesToHand firstRankPawnDrops "
        "promotionZonePawnDrops sittuyinRookDrop dropOppositeColoredBishop dropPromoted "
        "immobilityIllegal gating wallOrMove seirawanGating cambodianMoves makpongRule "
        "flyingGeneral nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal "
        "stalematePieceCount shogiPawnDropMateIllegal shatarMateRule bikjangRule extinctionClaim "
        "extinctionPseudoRoyal dupleCheck flagPieceBlockedWin flagMove flagPieceSafe "
        "checkCounting adjudicateFullBoard",
        values.switch,
        "false",
    ),
    **_keys("pass passOnStalemate", values.switch, "false", "false"),
    **_keys("promotionRegion", values.region, "*8", "*1"),
    **_keys("doubleStepRegion", values.region, "*2", "*7"),
    **_keys("enPassantRegion dropRegion wallingRegion", values.region, "**", "**"),
    **_keys("tripleStepRegion flagRegion connectRegion1 connectRegion2", values.region, "-", "-"),
    **_keys("enclosingDropStart diagonalLines", values.region, "-"),
    **{mobility_key(kind, side): Key(values.region, "-") for kind in KINDS for side in SIDES},
    **_keys("promotionPawnTypes enPassantTypes nMoveRuleTypes", values.men, "p", "p"),
    **_keys("promotionPieceTypes", values.men, "-", "-"),
    **_keys("castlingKingPiece", values.man, "k", "k"),
    **_keys("castlingRookPieces", values.men, "r", "r"),
    **_keys("flagPiece", values.man, "*", "*"),
    **_keys(
        "blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes extinctionPieceTypes",
        values.men,
        "-",
    ),
    **_keys("connectPieceTypes", values.men, "*"),
    **_keys("mustDropType", values.man, "*"),
    **_keys("dropNoDoubled", values.man, "-"),
    **_keys("promotionLimit", values.by_man(values.number, "q:1"), "-"),
    **_keys("promotedPieceType", values.by_man(values.man, "p:g"), "-"),
    **_keys("dropNoDoubledCount flagPieceCount", values.number, "1"),
    **_keys("nMoveRule", values.number, "50"),
    **_keys("nFoldRule", values.number, "3"),
    **_keys(
        "extinctionPieceCount extinctionOpponentPieceCount connectN connectNxN collinearN",
        values.number,
        "0",
    ),
    **_keys("nFoldValue stalemateValue", values.one_of("win", "loss", "draw"), "draw"),
    **_keys("checkmateValue", values.one_of("win", "loss", "draw"), "loss"),
    **_keys("connectValue", values.one_of("win", "loss", "draw"), "win"),
    **_keys("extinctionValue", _RESULT, "none"),
    **_keys("enclosingDrop", values.one_of(*_ENCLOSING), "none"),
    **_keys("flipEnclosedPieces", values.one_of(*_ENCLOSING[:3], "none"), "none"),
    **_keys("wallingRule", values.one_of(*_WALLING), "none"),
    **_keys("chasingRule", values.one_of("axf", "none"), "none"),
    **_keys("countingRule", values.one_of("makruk", "cambodian", "asean", "none"), "none"),
    **_keys(
        "materialCounting",
        values.one_of("janggi", "unweighted", "whitedrawodds", "blackdrawodds", "none"),
        "none",
    ),
    **_keys("castlingWins", values.rights, "-"),
}
# Only our own files have these.
OWN_KEYS = {
    **_keys("dialects", values.text, ""),
    **_keys("freeDrops", values.switch, "false"),
    **_keys("otherLetters", values.by_man(values.text, "n:h"), "-"),
}

# What a game and its men are called, and how they are drawn. Fairy-Stockfish has none of these.
LOOK_KEYS = {
    **_keys("title", values.phrases, ""),
    **_keys("sideNames", values.two_names, "White, Black"),
    **_keys("pieceNames pieceCharacters", values.by_letter, "-"),
    **_keys("boardLook", values.one_of(*Look.BOARDS), Look().board),
    **_keys("pieceLook", values.one_of(*Look.MEN), Look().men),
}

# The pieces that the defaults above name.
DEFAULT_KINDS = {"pawn": "p", "rook": "r", "king": "k"}

# These set other keys, which win where a section has them too.
ALIASES = {
    "pawnTypes": ("promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"),
    "whiteFlag": ("flagRegionWhite",),
    "blackFlag": ("flagRegionBlack",),
    "whiteDropRegion": ("dropRegionWhite",),
    "blackDropRegion": ("dropRegionBlack",),
    "castlingRookPiece": ("castlingRookPieces",),
}
# Older keys with another kind of value than those that replaced them.
OLDER = {
    **_keys("promotionRank", values.rank, "8"),
    **_keys("doubleStepRank doubleStepRankMin", values.rank, "2"),
    **_keys("dropOnTop", values.switch, "false"),
}
# These concern only search or display.
IGNORED = "variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg"
