"""Our variants as the parents of sections: their values, read back as keys."""

from dataclasses import replace
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from anymove import (
    EACH,
    LAST_RANK,
    ROYAL,
    Blast,
    Board,
    CastlingRights,
    Checks,
    Clause,
    Color,
    Condition,
    DropLimit,
    Extinct,
    Forbid,
    MoveRule,
    Must,
    NoMove,
    Pocket,
    PromotionLimit,
    Ranks,
    Reach,
    Repetition,
    Variant,
    parse_fen,
    rank_of,
    square_name,
)
from anymove_plugins.conditions.goals.counting import COUNTS
from anymove_plugins.conditions.goals.horde import BACK_RANK_PAWN
from anymove_plugins.ini.clauses import PARAMETERS, clauses_of
from anymove_plugins.ini.keys import KINDS, SIDES
from anymove_plugins.ini.roster import Roster
from anymove_plugins.ini.sections import Entry, Section
from anymove_plugins.ini.settings import Settings

Keys = dict[str, Any]

# The kind that a generator's name, or its Betza notation, stands for.
_KINDS = {moves: kind for kind, moves in KINDS.items()} | {kind: kind for kind in KINDS}
_KINDS |= {"fmWfcF": "pawn", "ffN": "shogiKnight", "K": "commoner", "king": "commoner"}
_SWITCHES: list[tuple[Clause, Keys]] = [
    (Must("capture"), {"mustCapture": True}),
    (Must("drop"), {"mustDrop": True}),
    (Forbid("check"), {"checking": False}),
    (Blast(), {"blastOnCapture": True, "extinctionPseudoRoyal": True}),
    (Pocket(), {"capturesToHand": True}),
    (CastlingRights(dropped="later"), {"castlingDroppedPiece": True}),
    (DropLimit("b", both_colors=True), {"dropOppositeColoredBishop": True}),
    (
        DropLimit("p", per_file=1, mates=False),
        {"dropNoDoubled": "p", "shogiPawnDropMateIllegal": True},
    ),
    *((count, {"countingRule": rule}) for rule, count in COUNTS.items()),
]


@cache
def _offered(hook: str) -> dict[str, Any]:
    """What our own modules offer, whichever other plugins are loaded."""
    points = (point for group in ("anymove", hook) for point in entry_points(group=group))
    names = [point.module for point in points if point.module.startswith("anymove_plugins.")]
    hooks = (getattr(import_module(name), hook, list) for name in names)
    return {item.name: item for each in hooks for item in each()}


class Parent:
    """A variant written in Python. `keys` say the same, and `differences` what Fairy-Stockfish has
    otherwise."""

    def __init__(self, differences: Section) -> None:
        self.variant: Variant = _offered("anymove_variants")[differences.name]
        self._start = parse_fen(self.variant.start, None)
        self._board: Board = self._start.board  # type: ignore[assignment]
        self._fields: dict[str, Any] = {}
        self._clauses: list[Clause] = []
        for condition in self.variant.conditions:
            self._gather(condition)
        keys = self._men() | self._places() | self._look()
        for clause in reversed(self._clauses):
            keys |= self._keys_of(clause)
        entries = {key: Entry(differences.line, str(value)) for key, value in keys.items()}
        self.sections = [replace(differences, entries=entries), differences]

    @cached_property
    def _own(self) -> tuple[Roster, list[Clause]]:
        roster = Roster(Settings(self.sections))
        return roster, clauses_of(roster)

    def with_names(self, clause: Clause) -> Clause:
        """A clause that the heir has left as it was keeps the name of its ending."""
        if clause not in self._own[1]:
            return clause
        for own in self._clauses:
            if type(own) is type(clause) and vars(own).get("mated") == vars(clause).get("mated"):
                names = {k: v for k, v in vars(own).items() if k in ("ending", "label")}
                return replace(clause, **names)
        return clause

    def weak_men(self, heir: Roster) -> dict[str, Any]:
        """What the variant says of material holds for the men that the heir has kept."""
        kept = self._kept(heir) if self.variant.royal in self._kept(heir) else ""
        weak = {name: getattr(self.variant, name) for name in ("cannot_mate_alone", "colorbound")}
        return {name: "".join(each for each in men if each in kept) for name, men in weak.items()}

    def material_rule(self, heir: Roster, clauses: list[Clause]) -> Any:
        is_same = clauses == self._own[1] and {*self._kept(heir)} == {*heir.kinds}
        # Where there is a count, Fairy-Stockfish leaves weak men to that.
        is_counted = heir.settings["countingRule"]
        return self._fields.get("insufficient") if is_same and not is_counted else None

    def _kept(self, heir: Roster) -> list[str]:
        def moves(roster: Roster, letter: str) -> object:
            return roster.settings.moves.get(roster.kinds.get(letter, ""))

        letters = () if heir.board.missing else heir.kinds  # Beside a wall, fewer men can mate.
        return [each for each in letters if moves(heir, each) == moves(self._own[0], each)]

    def _gather(self, given: str | Condition) -> None:
        condition = _offered("anymove_conditions")[given] if isinstance(given, str) else given
        if condition.fit:
            condition = replace(condition, **condition.fit(self.variant, self._start) or {})
        for needed in condition.needs:
            self._gather(needed)
        self._fields |= {k: v for k, v in vars(condition).items() if v not in (None, {})}
        self._clauses += condition.clauses

    def _men(self) -> Keys:
        variant, fields = self.variant, self._fields
        pieces = dict(variant.pieces)
        if pawn := fields.get("pieces", {}).get("pawn"):
            pieces["p"] = pawn
        is_royal = fields.get("royal") != "" and Blast() not in self._clauses
        keys: Keys = {}
        turns = []
        for letter, man in sorted(pieces.items(), key=lambda item: len(item[0])):
            moves = man.removeprefix("betza:") if isinstance(man, str) else str(man.rays)
            kind = "pawn" if man is BACK_RANK_PAWN else _KINDS.get(moves, "customPiece1")
            if letter == variant.royal and is_royal:
                keys["king"] = f"{letter}:{KINDS[kind]}"
            elif letter[1:]:  # Fairy-Stockfish gives each promoted kind a letter of its own.
                turns.append(f"{letter[1]}:{keys.setdefault(kind, 'd' if kind == 'bers' else 'h')}")
            else:
                keys[kind] = f"{letter}:{moves}" if kind == "customPiece1" else letter
            if moves == "fmWfcF" or turns:
                keys["doubleStep"] = False
        given = fields.get("promotions", "+") if "p" in pieces else ""
        for color, side in enumerate(SIDES):
            letters = given if isinstance(given, str) else given[color]
            keys[f"promotionPieceTypes{side}"] = letters.replace("+", variant.promotions)
        if variant.promotions and "p" in pieces:
            keys["pawnTypes"] = "p"
        if {"k", "r"} <= {*pieces}:
            keys |= {"castlingKingPiece": "k", "castlingRookPieces": "r"}
        return keys | {"promotedPieceType": " ".join(turns)}

    def _places(self) -> Keys:
        variant, fields, board = self.variant, self._fields, self._board
        placement, turn, rights = variant.start.split()[:3]
        checks = [f"{c.times}+{c.times}" for c in self._clauses if isinstance(c, Checks)]
        files = fields.get("castling_files", (2, board.files - 2))
        stated = [each.moves for each in self._clauses if isinstance(each, MoveRule)]
        keys: Keys = {
            "dialects": " ".join(variant.dialects),
            "maxRank": board.ranks,
            "maxFile": board.files,
            "startFen": " ".join([placement, turn, rights, "-", *checks]),
            "chess960": variant.chess960,
            "castling": fields.get("castling", bool(variant.royal)),
            "stalemateValue": "draw" if variant.royal else "loss",
            "nMoveRule": int(fields.get("move_rule", stated[-1] if stated else 50)),
            "pieceDrops": fields.get("pockets", False),
            "firstRankPawnDrops": fields.get("home_rank_pawns", False),
            "dropLoop": Pocket() in self._clauses
            and not {"marks_promoted", "promoting"} & {*fields},
            **self._region("promotionRegion", fields.get("promotion_squares", LAST_RANK)),
            **self._region("doubleStepRegion", fields.get("double_step_squares", Ranks(1, 1))),
        }
        if keys["castling"]:
            keys |= {"castlingQueensideFile": files[0] + 1, "castlingKingsideFile": files[1] + 1}
        for promotion in fields.get("promoting", {}).values():
            key = "mandatoryPiecePromotion" if promotion.leaving else "mandatoryPawnPromotion"
            if promotion.zone:
                keys |= self._region("promotionRegion", promotion.zone)
            keys |= {key: not promotion.optional, "immobilityIllegal": "stands" in fields}
        if zone := fields.get("drops", {}).get("*"):
            keys |= self._region("dropRegion", zone)
        return keys

    def _look(self) -> Keys:
        names, look = self.variant.names, self.variant.look
        return {
            "pieceNames": ", ".join(map(":".join, names.items())),
            "pieceCharacters": ", ".join(map(":".join, look.characters.items())),
            "sideNames": ", ".join(look.sides),
            "boardLook": look.board,
            "pieceLook": look.men,
        }

    def _region(self, key: str, zone: Any) -> Keys:
        zones = zone if isinstance(zone, dict) else dict.fromkeys(Color, zone)
        keys = {}
        for color, each in zones.items():
            squares = each.squares(self._board, color)
            # An heir with a wider board gets whole ranks too.
            ranks = {f"*{rank_of(square) + 1}" for square in squares}
            names = ranks if type(each) is Ranks else map(square_name, squares)
            keys[key + SIDES[color]] = " ".join(names)
        return keys

    def _keys_of(self, clause: Any) -> Keys:
        plain = PARAMETERS.get(type(clause), {})
        keys = {key: getattr(clause, name) for name, key in plain.items()}
        men = vars(clause).get("men", "")
        men = {ROYAL: "k", EACH: "".join(self.variant.pieces)}.get(men, men)
        match clause:
            case Reach():
                return keys | {"flagPiece": men} | self._region("flagRegion", clause.zone)
            case Extinct():
                return keys | {"extinctionPieceTypes": men, "extinctionClaim": bool(clause.reply)}
            case Repetition(result="black"):
                return keys | {"nFoldValue": "loss", "nFoldValueAbsolute": True}
            case NoMove(mated=True):
                return {"checkmateValue": clause.result}
            case NoMove():
                return {"stalemateValue": clause.result, "stalematePieceCount": clause.fewer}
            case Checks():
                return {"checkCounting": True}
            case PromotionLimit(lost=True):
                starts = [man.letter for man in self._start.men.values() if not man.color]
                limits = (f"{each}:{starts.count(each)}" for each in self.variant.promotions)
                return {"promotionLimit": " ".join(limits)}
        return next((each for known, each in _SWITCHES if known == clause), keys)
