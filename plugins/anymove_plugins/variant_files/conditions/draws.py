"""The endings of a game that gets nowhere, and who wins in place of a draw."""

from collections import Counter
from collections.abc import Iterator

from anymove import Color, Condition, Move, Outcome, Position, Setup
from anymove_plugins.conditions.goals.counting import read_count
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.conditions.limits import passers
from anymove_plugins.variant_files.wording import VERBS, result

POINTS = {"rook": 13, "janggiCannon": 7, "horse": 5, "janggiElephant": 3, "wazir": 3, "soldier": 2}
TIEBREAKS = {
    "janggi": "the side with more points wins, and Black has 1.5 to begin with",
    "unweighted": "the side with more men wins",
    "whitedrawodds": "White wins",
    "blackdrawodds": "Black wins",
}
# A position remembers only the last 75 moves of each side, so a high count might never be reached.
MOST_REPETITIONS = 10


def _census(army: Army, position: Position, color: Color) -> Counter[str]:
    return Counter(army.kinds.get(man.letter, "") for man in position.men(color).values())


def tiebreak(army: Army, position: Position, termination: str) -> Outcome:
    """A draw, unless `materialCounting` gives the game to a side."""
    white, black = (_census(army, position, color) for color in Color)
    lead = {
        "janggi": sum(n * (white[k] - black[k]) for k, n in POINTS.items()) - 1.5,
        "unweighted": white.total() - black.total(),
        "whitedrawodds": 1,
        "blackdrawodds": -1,
    }.get(army.game["materialCounting"])
    return Outcome.win(Color(lead < 0), termination) if lead else Outcome.draw(termination)


def standstill(army: Army) -> Iterator[Condition]:
    game = army.game

    def count_passes(before: Position, move: Move, after: Position) -> dict[str, int]:
        is_pass = move.origin == move.destination and not move.drop
        return {"passes": 1 if is_pass else -before.clocks()["passes"]}

    def passed_out(position: Position) -> Outcome | None:
        return tiebreak(army, position, "passes") if position.clocks()["passes"] > 1 else None

    def filled(position: Position) -> Outcome | None:
        is_full = len(position.men()) == len(army.squares)
        return tiebreak(army, position, "full-board") if is_full else None

    if len(passers(army)) > 1:
        yield Condition(
            "two-passes",
            description="Two passes in a row draw.",
            clocks={"passes": 0},
            tally=count_passes,
            outcome=passed_out,
        )
    if game["adjudicateFullBoard"]:
        yield Condition("full-board", description="A full board draws.", outcome=filled)
    if rule := game["materialCounting"]:
        yield Condition("tiebreak", description=f"In place of a draw, {TIEBREAKS[rule]}.")


def move_rule(army: Army) -> Iterator[Condition]:
    moves = army.game["nMoveRule"]

    def verdict(position: Position) -> Outcome | None:
        is_over = position.halfmove_clock >= 2 * moves
        return tiebreak(army, position, "move-rule") if is_over else None

    if moves != 50:
        rule = f"The fifty-move rule takes {moves} moves." if moves else "There is no move rule."
        yield Condition("move-rule", description=rule, move_rule=moves)
    if moves and army.game["materialCounting"]:
        yield Condition("move-tiebreak", verdict=verdict)


def repetition(army: Army) -> Iterator[Condition]:
    game = army.game
    times, value = game["nFoldRule"] and max(game["nFoldRule"], 2), game["nFoldValue"]
    bans_checks = game["perpetualCheckIllegal"] and any(army.royal)
    is_absolute = game["nFoldValueAbsolute"]
    if times > MOST_REPETITIONS:
        raise game.refusal("nFoldRule", f"anymove counts up to {MOST_REPETITIONS} repetitions")

    def verdict(position: Position) -> Outcome | None:
        if position.repetitions() < times:
            return None
        if bans_checks and (checker := position.perpetual_checker()) is not None:
            return Outcome.win(checker.other, "perpetual-check")
        if value == "draw":
            return tiebreak(army, position, "repetition")
        return result(value, Color.WHITE if is_absolute else position.turn, "repetition")

    if not times:
        yield Condition("repetition", description="Repetition is no draw.", repetition=False)
    elif (times, value) != (3, "draw") or bans_checks or game["materialCounting"]:
        who = "White" if is_absolute else "the side to move"
        ending = "the game is drawn" if value == "draw" else f"{who} {VERBS[value]}"
        ending += ", but checking all the while loses" * bans_checks
        description = f"When a position has stood {times} times, {ending}."
        yield Condition("repetition", description=description, repetition=False, verdict=verdict)


def _moves_to_mate(rule: str, ours: Counter[str], theirs: Counter[str]) -> int:
    """How long the side with `ours` has to hold out, or 0 if it may not count yet."""
    has_pawn, is_bare = ours["pawn"] or theirs["pawn"], ours.total() == 1
    rooks, elephants, knights = theirs["rook"], theirs["silver"], theirs["knight"]
    if rule == "asean":
        moves = 16 if rooks else 44 if elephants else 64 if knights else 0
        return moves * (is_bare and not has_pawn)
    holds = rooks > 1, rooks, elephants > 1, knights > 1, elephants, True
    limits = (n for it, n in zip(holds, (8, 16, 22, 32, 44, 64), strict=True) if it)
    moves = next(limits) if is_bare else 64
    if rule == "makruk":
        return moves * (theirs.total() > 1 and not has_pawn)
    return (moves - 1) * (theirs.total() > 1 and ours.total() <= 3 and not (is_bare and has_pawn))


def counting(army: Army) -> Iterator[Condition]:
    rule = army.game["countingRule"]

    def tally(before: Position, move: Move, after: Position) -> dict[str, int]:
        clocks, taken = before.clocks(), before.captured(move)
        limit, count = clocks["limit"], clocks["count"] + bool(clocks["limit"])
        mover, other = _census(army, after, before.turn), _census(army, after, after.turn)
        men = mover.total() + other.total()
        took_pawn = taken and army.kinds.get(taken.letter) == "pawn" and not other["pawn"]
        is_lone_captor = rule != "asean" and took_pawn and mover.total() == 1
        if is_lone_captor and (moves := _moves_to_mate(rule, mover, other)):
            limit, count = 2 * moves, 2 * men - 1
        may_begin = not limit or ((taken or move.promotion) and other.total() == 1)
        if may_begin and (moves := _moves_to_mate(rule, other, mover)):
            limit, count = 2 * moves, 2 * men * (rule != "asean" and other.total() == 1)
        return {"limit": limit - clocks["limit"], "count": count - clocks["count"]}

    def verdict(position: Position) -> Outcome | None:
        clocks = position.clocks()
        return Outcome.draw("counting") if clocks["count"] > clocks["limit"] > 0 else None

    def write(position: Position, setup: Setup) -> Setup:
        clocks = position.clocks()
        if not clocks["limit"]:
            return setup
        fields = {"en_passant": str(clocks["limit"])}
        return setup._replace(fields=fields, halfmove_clock=clocks["count"])

    if rule:
        when = {"makruk": "no pawn is left", "cambodian": "a side has only three men"}
        yield Condition(
            "counting",
            description=f"Once {when.get(rule, 'a king is bare and no pawn is left')}, the game is "
            "drawn unless mate comes within 8 to 64 moves, by the men that are left.",
            clocks={"count": 0, "limit": 0},
            tally=tally,
            verdict=verdict,
            read_setup=read_count,
            write_setup=write,
        )
