"""The keys that become clauses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from anymove import (
    ROYAL,
    Blast,
    CastlingGoal,
    CastlingRights,
    Chain,
    Checks,
    Clause,
    Color,
    DropLimit,
    DropPlace,
    Extinct,
    Facing,
    Flip,
    Forbid,
    FullBoard,
    LastRoyal,
    MoveRule,
    Must,
    NoMove,
    Pass,
    Petrify,
    Piece,
    Pocket,
    PromotionLimit,
    Reach,
    Repetition,
    Row,
    Shuttle,
    StrongMate,
    Supply,
    Tiebreak,
    Wall,
)
from anymove_plugins.conditions.goals.counting import COUNTS, ELEPHANTS
from anymove_plugins.ini.roster import Roster
from anymove_plugins.ini.values import EVERY

# For some kinds of clause, the key of each parameter that is a key's value as it is.
PARAMETERS: dict[type, dict[str, str]] = {
    Reach: {
        "count": "flagPieceCount",
        "crowded": "flagPieceBlockedWin",
        "safe": "flagPieceSafe",
        "reply": "flagMove",
    },
    Extinct: {
        "result": "extinctionValue",
        "left": "extinctionPieceCount",
        "against": "extinctionOpponentPieceCount",
    },
    Repetition: {"times": "nFoldRule", "checks": "perpetualCheckIllegal"},
}
_PLACES: dict[str, Any] = {
    "reversi": "enclosing",
    "ataxx": "beside",
    "quadwrangle": "beside",
    "snort": "apart",
    "top": "gravity",
    "anyside": "sliding",
}
_FLIPS: dict[str, Any] = {"reversi": "enclosed", "ataxx": "beside", "quadwrangle": "backed"}
_WALLS: dict[str, Any] = {"past": "behind", "static": "anywhere"}
_POINTS = {"rook": 13, "janggiCannon": 7, "horse": 5, "janggiElephant": 3, "wazir": 3, "soldier": 2}
_LINES = {"rank": "connectHorizontal", "file": "connectVertical", "diagonal": "connectDiagonal"}
_SHAPES: dict[str, Any] = {"connectN": "row", "connectNxN": "block", "collinearN": "line"}


def clauses_of(roster: Roster) -> list[Clause]:
    """Moves are barred before any is forced, and an earlier ending outranks a later."""
    parts = _captures, _walls, _drops, _moves, _goals, _draws
    return [clause for part in parts for clause in part(roster)]


def _keyed(roster: Roster, kind: type) -> dict[str, Any]:
    return {name: roster.settings[key] for name, key in PARAMETERS[kind].items()}


def _each(roster: Roster, kinds: tuple[str, ...]) -> str:
    """Kinds that are counted each by itself."""
    return " ".join(filter(None, (roster.men([kind]) for kind in kinds)))


def _captures(roster: Roster) -> Iterator[Clause]:
    settings, men = roster.settings, roster.men
    for key in "blastImmuneTypes", "mutuallyImmuneTypes", "flipEnclosedPieces":
        is_on = settings[key] and (settings["blastOnCapture"] or key != "blastImmuneTypes")
        if is_on and (any(roster.royal) or roster.guarded):
            raise settings.refusal(key, "it cannot be combined with royal men")
    if settings["blastOnCapture"] and "king" in roster.kinds.values():
        raise settings.refusal("blastOnCapture", "it needs a commoner in place of the king")
    if settings["blastOnCapture"]:
        yield Blast(bystanders=men(["pawn"]), immune=men(settings["blastImmuneTypes"]))
    if immune := men(settings["mutuallyImmuneTypes"]):
        yield Forbid("kin", immune)
    if cannons := men(["janggiCannon"]):
        yield from (Forbid("kin", cannons), Forbid("kin-hurdle", cannons))
    if flips := settings["flipEnclosedPieces"]:
        yield Flip(_FLIPS[flips])
    if settings["capturesToHand"]:
        loops = {k: settings.kinds[kind] for k, kind in roster.kinds.items() if k[1:]}
        pawn = {color: men(settings["promotionPawnTypes", color][:1])[:1] for color in Color}
        becomes = loops if settings["dropLoop"] else {}
        yield Pocket(becomes=becomes, pawn=pawn, blasted=settings["blastOnCapture"])


def _walls(roster: Roster) -> Iterator[Clause]:
    settings, place = roster.settings, roster.settings["wallingRule"]
    stones = roster.men(settings["petrifyOnCaptureTypes"])
    if stones or (settings["petrifyBlastPieces"] and settings["blastOnCapture"]):
        yield Petrify(stones, blasted=settings["petrifyBlastPieces"])
    if place and (roster.has_pockets or settings["gating"]):
        raise settings.refusal("wallingRule", "it cannot be combined with pockets or gating")
    if place == "duck" and "king" in roster.kinds.values():
        raise settings.refusal("wallingRule", "a duck needs a commoner in place of the king")
    if place == "duck" and roster.board.missing:
        raise settings.refusal("wallingRule", "a duck comes onto the board with the first move")
    if settings["wallOrMove"] and place not in ("edge", "static"):
        raise settings.refusal("wallOrMove", "it needs wallingRule = edge or static")
    if place:
        zones = settings.zones("wallingRegion")
        zone = () if all(each >= roster.squares for each in zones.values()) else zones
        yield Wall(_WALLS.get(place, place), zone, instead=settings["wallOrMove"])


def _drops(roster: Roster) -> Iterator[Clause]:
    settings, men = roster.settings, roster.men
    if not settings["pieceDrops"]:
        return
    if settings["freeDrops"]:
        yield Supply("".join(letter for letter in roster.kinds if letter not in roster.royal))
    if doubled := men(settings["dropNoDoubled"]):
        yield DropLimit(doubled, per_file=settings["dropNoDoubledCount"])
    if settings["dropOppositeColoredBishop"] and men(["bishop"]):
        yield DropLimit(men(["bishop"]), both_colors=True)
    if settings["shogiPawnDropMateIllegal"] and men(["shogiPawn"]):
        yield DropLimit(men(["shogiPawn"]), mates=False)
    if place := settings["enclosingDrop"]:
        first = settings.zone("enclosingDropStart")
        yield DropPlace(_PLACES[place], dict.fromkeys(Color, first) if first else ())


def _moves(roster: Roster) -> Iterator[Clause]:
    settings, men = roster.settings, roster.men
    has_kings = all(roster.royal) and "king" in roster.kinds.values()
    if roster.guarded:
        most = settings["extinctionPieceCount"] + 1
        yield LastRoyal(_each(roster, roster.guarded), most=most, together=settings["dupleCheck"])
    if settings["flyingGeneral"] and has_kings:
        yield Facing()
    limits = {men([k]): most for k, most in settings["promotionLimit"].items() if most and men([k])}
    if limits or settings["piecePromotionOnCapture"]:
        yield PromotionLimit(limits, by_capture=settings["piecePromotionOnCapture"])
    is_placed = settings["castlingDroppedPiece"] and roster.has_pockets
    if settings["castling"] and (is_placed or settings["oppositeCastling"]):
        dropped: Any = "at-once" if is_placed else ""
        yield CastlingRights(dropped=dropped, opposite=settings["oppositeCastling"])
    if any(roster.royal) or roster.guarded:
        if not (settings["checking"] and settings["dropChecks"]):
            yield Forbid("drop-check" if settings["checking"] else "check")
        if settings["makpongRule"]:
            yield Forbid("flight", ROYAL)
    if settings["mustCapture"]:
        yield Must("capture")
    if settings["mustDrop"]:
        yield Must("drop", men(settings["mustDropType"]))
    passer = ROYAL if "king" in roster.kinds.values() else EVERY
    stuck = [color for color in Color if settings["passOnStalemate", color]]
    free = [color for color in Color if settings["pass", color] and color not in stuck]
    for colors in filter(None, [stuck, free]):
        yield Pass({c: passer if roster.royal[c] else EVERY for c in colors}, stuck=colors is stuck)
    if settings["bikjangRule"]:
        if len(free) < 2 or not has_kings or settings["flyingGeneral"]:
            problem = "it needs pass = true, and two kings as in janggi"
            raise settings.refusal("bikjangRule", problem)
        yield Facing(bikjang=True)


def _goals(roster: Roster) -> Iterator[Clause]:
    settings, men = roster.settings, roster.men
    can_be_taken = settings["blastOnCapture"] or not settings["extinctionPseudoRoyal"]
    kinds = _each(roster, settings["extinctionPieceTypes"])
    if settings["extinctionValue"] and kinds and can_be_taken:
        more = _keyed(roster, Extinct)
        more["reply"] = "move" if settings["extinctionClaim"] else ""
        yield Extinct(kinds, own_first=True, held=not settings["freeDrops"], **more)
    if any(settings.zones("flagRegion").values()):
        runners = {c: settings["flagPiece", c] for c in Color}
        sides = {c: ROYAL if kind == ("king",) else men(kind) for c, kind in runners.items()}
        yield Reach(sides, settings.zones("flagRegion"), **_keyed(roster, Reach))
    if settings["castlingWins"]:
        yield CastlingGoal(settings["castlingWins"])
    if settings["checkCounting"]:
        yield Checks(max(checks_left(roster)))
    shape = {
        "men": men(settings["connectPieceTypes"]),
        "lines": " ".join(line for line, key in _LINES.items() if settings[key]),
        "result": settings["connectValue"],
    }
    yield from (Row(settings[k], shape=name, **shape) for k, name in _SHAPES.items() if settings[k])
    if any(settings.zones("connectRegion1").values()):
        yield Chain(settings.zones("connectRegion1"), settings.zones("connectRegion2"), **shape)
    if settings["adjudicateFullBoard"]:
        yield FullBoard()
    if settings["shatarMateRule"]:
        yield StrongMate(men(["knight", "rook", "bers"]), men(["knight"]))
    mate, stalemate = settings["checkmateValue"], settings["stalemateValue"]
    if mate != "loss":
        yield NoMove(mate, mated=True, ending="self-mate" if mate == "win" else "checkmate")
    if stalemate != "draw":
        yield NoMove(stalemate, fewer=settings["stalematePieceCount"])
    elif settings["materialCounting"] or not variant_royal(roster):
        yield NoMove("draw", ending="stalemate")


def _draws(roster: Roster) -> Iterator[Clause]:
    settings, men = roster.settings, roster.men
    if settings["nMoveRule"] and (settings.is_users("nMoveRule") or settings["materialCounting"]):
        yield MoveRule(settings["nMoveRule"])
    value: Any = settings["nFoldValue"]
    if settings["nFoldValueAbsolute"]:
        value = {"win": "white", "loss": "black"}.get(value, value)
    if settings["moveRepetitionIllegal"] and settings["nFoldRule"]:
        yield Shuttle({color: _attacking_men(roster, color) for color in Color})
    tiers = [men(["rook"]), men(["horse", "cannon"]), men(["elephant", "fers"])]
    chases = " ".join(filter(None, tiers)) if settings["chasingRule"] else ""
    repetition = Repetition(result=value, chases=chases, **_keyed(roster, Repetition))
    if repetition.times and (repetition != Repetition(3) or settings["materialCounting"]):
        yield repetition
    if count := COUNTS.get(settings["countingRule"]):
        kinds = {"r": "rook", ELEPHANTS: "silver", "n": "knight", EVERY: EVERY}
        limits = tuple((men([kinds[letters]]), *rest) for letters, *rest in count.limits)
        yield replace(count, limits=limits, past=True)  # type: ignore[arg-type]
    if rule := settings["materialCounting"]:
        janggi = {men([kind]): worth for kind, worth in _POINTS.items() if men([kind])}
        points = {"janggi": janggi, "unweighted": {EVERY: 1}}.get(rule, {})
        bonus = {"janggi": 1.5, "whitedrawodds": -1, "blackdrawodds": 1}.get(rule, 0)
        yield Tiebreak(points, bonus, but="counting extinction race row checkmate weak-mate")


def _attacking_men(roster: Roster, color: Color) -> str:
    """Those that can get to the other king."""
    king = roster.royal[color.other]
    goal = roster.region(Piece(color.other, king)) if king else roster.squares
    return "".join(letter for letter in roster.kinds if goal & roster.region(Piece(color, letter)))


def variant_royal(roster: Roster) -> str | None:
    letter = roster.royal[Color.WHITE] or roster.royal[Color.BLACK]
    return None if letter in ("", "p") else letter


def checks_left(roster: Roster) -> tuple[int, ...]:
    start = roster.start
    pair = start.counters[0] if start.counters else (1, 1)
    return tuple(max(3 - given, 0) for given in pair) if start.counts_up else pair
