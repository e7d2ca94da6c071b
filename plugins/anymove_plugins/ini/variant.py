"""A section put together as a variant and its condition."""

from typing import Any

from anymove import Color, Condition, Look, Setup, Variant, write_fen
from anymove_plugins.ini.clauses import checks_left, clauses_of, variant_royal
from anymove_plugins.ini.fields import places
from anymove_plugins.ini.fields.castling import castling_fields, rights
from anymove_plugins.ini.fields.needs import needs_of
from anymove_plugins.ini.fields.pawns import Pawns
from anymove_plugins.ini.generators import generator_of
from anymove_plugins.ini.parents import Parent
from anymove_plugins.ini.roster import Roster
from anymove_plugins.ini.settings import Settings

_TWO_BOARDS = "This is one of two boards. What the other passes over comes only by the FEN."


def variant_of(settings: Settings, parent: Parent | None, family: str) -> Variant:
    roster, name = Roster(settings), settings.section.name
    pieces = {letter: generator_of(roster, letter) for letter in roster.kinds}
    royal, clauses, needs = variant_royal(roster), clauses_of(roster), needs_of(roster)
    letters = roster.letters(settings["promotionPieceTypesWhite"])
    promotions = "".join(each for each in letters if each not in ("p", royal) and not each[1:])
    fields = castling_fields(roster)
    if settings["nMoveRule"] != 50:
        fields["move_rule"] = settings["nMoveRule"]
    if not settings["nFoldRule"]:
        fields["repetition"] = False
    if roster.royal != [royal or ""] * 2:
        fields["royal"] = dict(zip(Color, roster.royal, strict=True))
    if parent:
        fields["insufficient"] = parent.material_rule(roster, clauses)
        clauses = [*map(parent.with_names, clauses)]

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        """What depends on the men's rays, which are known only on their board."""
        pawns = Pawns(roster)
        return {
            **pawns.fields(has_royal=bool(royal)),
            "promoting": places.promoting(roster, pawns.men, promotions),
            "stands": places.stands(roster),
            **places.pocket_fields(roster),
            "clauses": [*places.closed_squares(roster), *pawns.clauses(), *clauses],
        }

    rules = Condition(f"{name[:40]}-rules", clauses=clauses, needs=needs, fit=fit, **fields)
    look = Look(
        board=settings["boardLook"],
        men=settings["pieceLook"],
        sides=settings["sideNames"],
        characters=settings["pieceCharacters"],
    )
    return Variant(
        name,
        _start_fen(roster),
        pieces,
        promotions,
        royal,
        conditions=[rules],
        description=_TWO_BOARDS if settings["twoBoards"] else "",
        family=family,
        chess960=settings["chess960"],
        dialects=settings["dialects"].split(),
        other_letters=roster.other_letters(),
        titles=settings["title"],
        names={letter.lower(): name for letter, name in settings["pieceNames"].items()},
        look=look,
        **(parent.weak_men(roster) if parent else {}),
    )


def _start_fen(roster: Roster) -> str:
    settings, start = roster.settings, roster.start
    is_shown = roster.has_pockets and not settings["freeDrops"]
    has_gates = settings["gating"] and (settings["seirawanGating"] or settings["cambodianMoves"])
    setup = start._replace(
        castling=start.castling if has_gates else rights(roster),
        pockets=start.pockets or "" if is_shown else None,
        counters=(checks_left(roster),) if settings["checkCounting"] else (),  # type: ignore[arg-type]
        counts_up=False,
    )
    return write_fen(setup)
