"""Putting a referee together from only the stages that some rules need."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from anymove.pieces.army import Army
from anymove.rules.legal.functions import function_targets
from anymove.rules.legal.hops import hop_targets
from anymove.rules.legal.rays import ray_targets
from anymove.rules.moves import attacks
from anymove.rules.moves.en_passant import en_passant_after
from anymove.rules.moves.make_move import advance
from anymove.rules.referee import endings, legs, listing, making, royals
from anymove.rules.referee.referee import Advance, ConditionCalls, Listing, Making, Referee
from anymove.rules.state.state import State

T = TypeVar("T")


def assemble(army: Army, calls: ConditionCalls) -> Referee:
    roles, men = army.roles, [peers[0] for peers in army.men.values()]
    has_several_royals = any(man.is_royal and not man.is_king for man in men)
    has_several_royals |= bool(roles.last_royals.kinds)
    has_royals = has_several_royals or any(roles.royal)
    has_legs = bool(calls.legs or calls.builds)
    defies_pins = has_legs or roles.walls or roles.far_checks
    lifts_checks = bool(calls.gives_check or calls.moves_as) or defies_pins
    has_odd_checks = has_several_royals or lifts_checks
    effects: list[Making] = [
        *_if(calls.takes, making.take_away),
        *(partial(making.if_capture, each) for each in calls.after_capture),
        *calls.after_move,
    ]
    choosers = [*calls.promotes, *calls.choices]
    # Pins say all about several royal men too, and a lone effect may say which moves it endangers.
    has_lines = not army.functions
    is_local = has_lines and not roles.last_royals.kinds and len(calls.after_move) == 1
    risks = calls.risks[0] if calls.risks and is_local and has_royals else None
    exposing = None
    if has_several_royals and not has_lines:
        exposing = royals.exposing_squares
    elif roles.last_royals.together:
        exposing = royals.exposing_all
    doubts = listing.Doubts(
        all_moves=has_royals and bool(calls.after_move) and not risks,
        risks=risks,
        captures=has_royals and bool(calls.after_capture),
        promotions=has_several_royals or bool(choosers),
        exposing=exposing,
        illegal=lifts_checks,
    )
    # What a man attacks may depend on the clocks and marks that the move itself changes.
    counts: list[Making] = [*calls.tally, *calls.mark]
    tried_counts = [*calls.mark] if defies_pins else []
    if army.functions or calls.gives_check or calls.moves_as or calls.legs or calls.takes:
        tried_counts = counts
    tries = any(doubts) or bool(tried_counts)
    castlers = (man for man in men if man.piece.letter == army.castlings.king)
    # Castling captures nothing, so an effect of captures cannot make it unsafe.
    has_odd_castling = roles.castling and (
        has_odd_checks
        or calls.after_move
        or tried_counts
        or not all(man.is_king for man in castlers)
    )
    tries_drops = has_royals and (has_odd_checks or doubts.all_moves)
    tries_all = bool(calls.legs or calls.takes or calls.after_move or roles.far_checks)
    lists: list[Listing] = [
        *_if(has_several_royals and has_lines and not defies_pins, royals.guard_royals),
        *_if(tries and not defies_pins, partial(listing.retry, doubts, choosers)),
        *_if(has_odd_castling, listing.retry_castling),
        *(partial(listing.add_moves, adds, has_royals) for adds in calls.adds),
        *_if(calls.choices and roles.pockets, partial(listing.add_gates, calls.choices)),
        *_if(any(roles.drops.values()), partial(listing.add_drops, tries_drops)),
        *_if(calls.legs, partial(legs.add_legs, choosers)),
        *calls.builds,
        *_if(defies_pins and has_royals, partial(legs.keep_legal, tries_all)),
        *calls.restrict,
    ]
    makes: list[Making] = [
        *_if(roles.marks_promoted, making.move_marks),
        *effects,
        *_if(has_odd_castling or (roles.castling and effects), making.drop_rights),
    ]
    may_bar_en_passant = roles.en_passant and (tries or effects or calls.restrict or calls.outcome)
    may_undo = roles.pockets or calls.adds or calls.again or defies_pins
    army.keeps_past = bool(may_undo or makes or calls.mark or roles.clocks or calls.verdict)
    records: list[Making] = [
        *counts,
        *_if(army.keeps_past, making.keep_past),
        *_if(may_bar_en_passant, making.settle_en_passant),
        *_if(calls.again, making.keep_turn),
    ]
    plain: Callable[[State], list[int]] = ray_targets
    if defies_pins:
        plain = partial(legs.first_legs, choosers)
    elif army.functions or army.hoppers:
        plain = function_targets if army.functions else hop_targets
    first = making.any_move if roles.pockets or calls.adds or calls.builds else advance
    make_leg = _staged(first, makes)
    if has_legs:
        first, makes = partial(legs.make_legs, make_leg), []
    is_usual_end = calls.insufficient is None and not (
        calls.outcome or calls.verdict or calls.tiebreak
    )
    legal_en_passant = partial(making.legal_en_passant, tries)
    listed = partial(listing.run_stages, plain, lists) if lists else plain
    return Referee(
        targets=partial(endings.end_game, calls, listed) if calls.outcome else listed,
        advance=_staged(first, makes + records),
        judge=endings.judge if is_usual_end else partial(endings.judge_with, calls),
        make=_staged(first, makes + tried_counts),
        make_leg=make_leg,
        checkers=partial(royals.checkers, calls) if has_odd_checks else attacks.checkers,
        can_take_royal=partial(royals.can_take, calls) if has_odd_checks else attacks.can_take_king,
        far_attacks=legs.far_attacks if roles.far_checks and has_royals else None,
        en_passant_after=legal_en_passant if may_bar_en_passant else en_passant_after,
        calls=calls,
        is_plain=not (lists or calls.outcome or makes or records),
        has_effects=bool(effects or lifts_checks or choosers or calls.adds),
    )


def _if(is_needed: object, stage: T) -> list[T]:
    return [stage] if is_needed else []


def _staged(first: Advance, stages: list[Making]) -> Advance:
    return partial(making.run_stages, first, stages) if stages else first
