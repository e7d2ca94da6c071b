"""The ways to win: extinction, a flag, a count of checks, mate and stalemate."""

from collections.abc import Iterator

from anymove import Color, Condition, Decor, Move, Outcome, Position
from anymove_plugins.conditions.goals import check_count as counted
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.conditions.draws import tiebreak
from anymove_plugins.variant_files.conditions.royalty import is_in_check, variant_royal
from anymove_plugins.variant_files.wording import VERBS, by_side, result, where

# In shatar, a mate counts only after a check by one of these.
SHAK_MEN = "knight", "rook", "bers"


def extinction(army: Army) -> Iterator[Condition]:
    game = army.game
    kinds, value = game["extinctionPieceTypes"], game["extinctionValue"]
    few, needed = game["extinctionPieceCount"], game["extinctionOpponentPieceCount"]
    if not (value and kinds) or (game["extinctionPseudoRoyal"] and not game["blastOnCapture"]):
        return

    def outcome(position: Position) -> Outcome | None:
        for color in position.turn.other, position.turn:
            least = needed + (game["extinctionClaim"] and color is position.turn)
            for kind in kinds:
                is_extinct = army.count(position, color, kind) <= few
                if is_extinct and army.count(position, color.other, kind) >= least:
                    return result(value, color, "extinction")
        return None

    description = f"A side {VERBS[value]} once it has {f'only {few}' if few else 'no'} "
    description += " or ".join(army.names([kind]) for kind in kinds) + " left"
    description += f", while the other has {needed} or more" * bool(needed)
    description += f" (on its own turn, {needed + 1})" * game["extinctionClaim"]
    yield Condition("extinction", description=description + ".", outcome=outcome)


def flag(army: Army) -> Iterator[Condition]:
    game = army.game
    zones = [game.zone(("flagRegion", color)) & army.squares for color in Color]
    count, is_fair, must_be_safe = game["flagPieceCount"], game["flagMove"], game["flagPieceSafe"]
    is_king = [game["flagPiece", color] == ("king",) for color in Color]

    def has_reached(position: Position, color: Color) -> bool:
        there = zones[color] & {*army.squares_of(position, color, game["flagPiece", color])}
        is_blocked = game["flagPieceBlockedWin"] and all(map(position.piece_at, zones[color]))
        if not there or not (len(there) >= count or is_blocked):
            return False
        if must_be_safe and len(there) == count and not (is_fair and color is position.turn):
            return not any(position.attackers(at, color.other) for at in there)
        return True

    def can_draw_level(position: Position) -> bool:
        kings = position.royal_squares(Color.BLACK)
        arrivals = position.legal_moves().only(origins=kings, destinations=zones[Color.BLACK])
        return position.turn is Color.BLACK and bool(arrivals) and not position.checkers()

    def outcome(position: Position) -> Outcome | None:
        mover, waiting = position.turn, position.turn.other
        if (is_fair or must_be_safe) and has_reached(position, mover):
            may_tie = mover is Color.WHITE and is_king[waiting] if is_fair else True
            is_tie = may_tie and has_reached(position, waiting)
            return Outcome.draw("race") if is_tie else Outcome.win(mover, "race")
        is_judged_now = not is_fair or must_be_safe or is_king[mover]
        if not (is_judged_now and has_reached(position, waiting)):
            return None
        may_answer = is_fair and is_king[mover] and can_draw_level(position)
        return None if may_answer else Outcome.win(waiting, "race")

    if any(zones):
        men = [army.names(game["flagPiece", color]) for color in Color]
        aims = [f"{count} {men[c]} on {where(army, zones[c])}" for c in Color]
        sentences = [f"{color} wins with {aims[color]}." for color in Color if zones[color]]
        description = " ".join(sentences) + " It must be out of attack." * must_be_safe
        description += " The other side has one move to answer." * is_fair
        decor = Decor({"goal": zones[0] | zones[1]})
        yield Condition("flag", description=description, outcome=outcome, decor=lambda _: decor)


def check_count(army: Army) -> Iterator[Condition]:
    if army.game["checkCounting"]:
        white, black = (int(number) for number in army.start.checks.split("+"))
        number = by_side(lambda color: str(black if color else white))
        yield Condition(
            "check-count",
            description=f"Giving check number {number} wins.",
            counters={counted.COUNTER: max(white, black)},
            tally=counted.count_check,
            outcome=counted.outcome,
        )


def no_move(army: Army) -> Iterator[Condition]:
    game = army.game
    mate, stalemate = game["checkmateValue"], game["stalemateValue"]
    is_shatar = game["shatarMateRule"]
    # For each side, how many such checks its present run of checks has had.
    shaks = ["white-shak", "black-shak"] * is_shatar

    def checking_kinds(position: Position) -> set[str]:
        men = position.men()
        return {army.kinds.get(men[at].letter, "") for at in position.checkers()}

    def note_shak(before: Position, move: Move, after: Position) -> dict[str, int]:
        kinds, name = checking_kinds(after), shaks[before.turn]
        return {name: len(kinds.intersection(SHAK_MEN)) if kinds else -before.clocks()[name]}

    def outcome(position: Position) -> Outcome | None:
        if position.legal_moves():
            return None
        mover, value = position.turn, stalemate
        if is_in_check(army, position):
            if is_shatar and checking_kinds(position) == {"knight"}:
                return Outcome.win(mover, "mate-by-knight")
            if is_shatar and not position.clocks()[shaks[mover.other]]:
                return Outcome.draw("weak-mate")
            return result(mate, mover, "self-mate" if mate == "win" else "checkmate")
        if game["stalematePieceCount"]:
            lead = len(position.men(mover)) - len(position.men(mover.other))
            value, mover = stalemate if lead else "draw", mover.other if lead > 0 else mover
        if value == "draw":
            return tiebreak(army, position, "stalemate")
        return result(value, mover, "blocked")

    sentences = [f"A side that is mated {VERBS[mate]}."] * (mate != "loss")
    if game["stalematePieceCount"]:
        sentences.append(f"When a side has no move, that with fewer men {VERBS[stalemate]}.")
    elif stalemate != "draw" or not any(army.royal):
        unchecked = " and is not in check" * (any(army.royal) and stalemate != mate)
        sentences.append(f"A side that has no move{unchecked} {VERBS[stalemate]}.")
    if is_shatar:
        strong = army.names(SHAK_MEN)
        sentences.append(
            f"Mating with a knight loses. Mate only draws unless some {strong} gave one of the "
            "checks in the run that ends in it."
        )
    if sentences or army.guarded or game["materialCounting"] or not variant_royal(army):
        yield Condition(
            "no-move",
            description=" ".join(sentences),
            outcome=outcome,
            clocks=dict.fromkeys(shaks, 0),
            tally=note_shak if is_shatar else None,
        )
