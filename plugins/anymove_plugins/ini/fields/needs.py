"""The keys that bring in a condition, which our own variants have with other parameters."""

from collections import defaultdict

from anymove import Color, Condition, Gate, Piece
from anymove_plugins.conditions.drops.placement import SittuyinPromotion
from anymove_plugins.conditions.drops.seirawan import gating
from anymove_plugins.conditions.drops.shogi import MATING_PROBLEMS
from anymove_plugins.conditions.men.first_leaps import first_leaps
from anymove_plugins.ini.fields.castling import castling_fields
from anymove_plugins.ini.fields.places import drop_zone
from anymove_plugins.ini.fields.triple_step import triple_step
from anymove_plugins.ini.roster import Roster

# On a wider board, K in the castling field could be a file too.
_MOST_GATING_FILES = 10


def needs_of(roster: Roster) -> list[Condition]:
    settings, needs = roster.settings, []
    if settings["gating"] and settings["seirawanGating"]:
        needs.append(_gating(roster))
    if settings["gating"] and settings["cambodianMoves"]:
        needs.append(_leaps(roster))
    if settings["sittuyinPromotion"]:
        needs.append(_sittuyin(roster))
    if any(settings.zones("tripleStepRegion").values()) and (pawn := _letter(roster, "pawn")):
        needs.append(triple_step(roster, pawn))
    if "usi" in settings["dialects"] and roster.royal == ["k", "k"]:
        needs.append(MATING_PROBLEMS)
    return needs


def _letter(roster: Roster, kind: str) -> str:
    letter = roster.settings.kinds.get(kind, "")
    return letter if letter in roster.kinds else ""


def _gating(roster: Roster) -> Condition:
    settings = roster.settings
    for key in "chess960", "dropNoDoubled", "enclosingDrop", "cambodianMoves", "castlingRank":
        if settings[key]:
            raise settings.refusal("seirawanGating", f"it cannot be combined with {key}")
    if settings.files > _MOST_GATING_FILES or roster.royal != ["k", "k"]:
        problem = f"it needs two kings, k, and at most {_MOST_GATING_FILES} files"
        raise settings.refusal("seirawanGating", problem)
    for at, man in roster.start.men.items():
        if at in roster.board.rank(0, man.color) and roster.may_change(man):
            raise settings.refusal("seirawanGating", "a man on the back rank could also promote")
    # One clause for each group of men that may enter on the same squares.
    groups: dict[tuple[frozenset[int], ...], str] = defaultdict(str)
    for letter in roster.kinds:
        homes = ((roster.board.rank(0, c), drop_zone(roster, Piece(c, letter))) for c in Color)
        groups[tuple(frozenset(home).difference(zone) for home, zone in homes)] += letter
    gates: list[Gate] = []
    for squares, men in sorted(groups.items(), key=lambda group: len(group[0][0])):
        barred = dict(zip(Color, squares, strict=True)) if any(squares) else ()
        if not gates or min(map(len, squares)) < settings.files:
            gates.append(Gate(men, barred=barred, refills=settings["capturesToHand"]))
    return gating(*gates)


def _leaps(roster: Roster) -> Condition:
    king, general, rook = (_letter(roster, kind) for kind in ("king", "fers", "rook"))
    if not king or castling_fields(roster)["castling"] is not False:
        raise roster.settings.refusal("cambodianMoves", "it needs a king, and castling = false")
    return first_leaps(king, general, captures=False, rook=rook)


def _sittuyin(roster: Roster) -> Condition:
    settings, pawn, general = roster.settings, _letter(roster, "pawn"), _letter(roster, "fers")
    promotions = {(p.letter, roster.promotions(p)) for p in roster.pieces if roster.is_pawn_like(p)}
    if promotions != {(pawn, general)} or not general or roster.turn(pawn):
        problem = "only a pawn may promote so, and only to a fers"
        raise settings.refusal("sittuyinPromotion", problem)
    zones = settings.zones("promotionRegion")

    def is_in_zone(square: int, color: Color) -> bool:
        return square in zones[color]

    most = settings["promotionLimit"].get("fers", 0)
    description = (
        "A pawn in that zone, or a side's last, promotes only by a move of its own: in place "
        "or by a diagonal step, without capturing, attacking or giving check."
    )
    rule = SittuyinPromotion(pawn, general, is_in_zone, most, bare=True)
    return Condition("sittuyin-promotion", description=description, **rule.fields())
