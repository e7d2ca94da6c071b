"""The endings of makruk and its kin: mate must come within a count, and with enough men.

A count runs in plies. The FEN has its limit in the en passant field, and the count itself as the
halfmove clock.
"""

from collections import Counter
from collections.abc import Callable

from anymove import Color, Condition, Move, Outcome, Position, Setup, hookimpl
from anymove_plugins.squares import shade

LONG_COUNT = 64
# Each variant has its own letters for the general, which steps diagonally, and the elephant.
GENERALS, ELEPHANTS = "mfq", "sb"
Men = Counter[str]


def thai_limit(men: Men) -> int:
    """In moves, by the men of the side that started the count."""
    elephants = men["s"] + men["b"]
    ways = men["r"] > 1, men["r"], elephants > 1, men["n"] > 1, elephants, True
    return next(moves for holds, moves in zip(ways, (8, 16, 22, 32, 44, 64), strict=True) if holds)


def asean_limit(men: Men) -> int:
    has_general, has_elephant = (any(men[each] for each in kind) for kind in (GENERALS, ELEPHANTS))
    if men["r"]:
        return 16
    return 44 if has_general and has_elephant else 64 if has_general and men["n"] else 1000


def counting(name: str, description: str, limit: Callable[[Men], int], is_thai: bool) -> Condition:
    """The Thai count waits for the last pawn to go, and then runs whether or not a king is bare."""

    def stage(position: Position) -> tuple[bool, bool]:
        """Whether there is a pawn, and whether the count for a bare king applies."""
        sides = [position.men(color).values() for color in Color]
        has_pawn = any(piece.letter == "p" for men in sides for piece in men)
        return has_pawn, min(map(len, sides)) < 2 and not (is_thai and has_pawn)

    def tally(before: Position, move: Move, after: Position) -> dict[str, int]:
        clocks = before.clocks()
        has_pawn, is_bare = stage(after)
        if is_bare and not (clocks["limit"] and stage(before)[1]):
            men = Counter(piece.letter for piece in after.men(before.turn).values())
            count = len(after.men()) if limit is thai_limit else 0
            moves = LONG_COUNT if has_pawn else limit(men)
            return {"count": 2 * count - clocks["count"], "limit": 2 * moves - clocks["limit"]}
        if clocks["limit"]:
            return {"count": 1}
        return {"limit": 2 * LONG_COUNT} if is_thai and not has_pawn else {}

    return Condition(
        name,
        description=description,
        needs=["weak-generals"],
        clocks={"count": 0, "limit": 0},
        tally=tally,
        verdict=counted_out,
        insufficient=too_weak,
        write_setup=lambda position, setup: setup._replace(clocks={}),
    )


def counted_out(position: Position) -> Outcome | None:
    clocks = position.clocks()
    return Outcome.draw("counting") if clocks["count"] >= clocks["limit"] > 0 else None


def too_weak(position: Position) -> bool:
    """One knight, two generals, or up to four generals on one colour of square."""
    if position.count_men() > 6 or any(map(position.pocket, Color)):
        return False
    others = {
        square: piece.letter for square, piece in position.men().items() if piece.letter != "k"
    }
    if all(letter in GENERALS for letter in others.values()):
        return len(others) <= 2 or len(set(map(shade, others))) == 1
    return [*others.values()] == ["n"]


def read_count(setup: Setup) -> Setup:
    if "en_passant" not in setup.fields:
        return setup
    limit = int(setup.fields["en_passant"])
    clocks = {"limit": limit, "count": setup.halfmove_clock if limit else 0}
    return setup._replace(clocks=clocks, fields={}, halfmove_clock=0)


def write_count(position: Position, setup: Setup) -> Setup:
    clocks = position.clocks()
    fields = {"en_passant": str(clocks["limit"])}
    return setup._replace(fields=fields, halfmove_clock=clocks["count"], clocks={})


@hookimpl
def anymove_conditions() -> list[Condition]:
    bare = "Once a king is bare, mate must come within"
    return [
        Condition(
            "weak-generals",
            description="Repetition is no draw, but a lone knight or two generals are.",
            repetition=False,
            insufficient=too_weak,
        ),
        counting(
            "thai-counting",
            f"With no pawns left, mate must come within 64 moves. {bare} 8 to 64, by the men.",
            thai_limit,
            is_thai=True,
        ),
        counting("khmer-counting", f"{bare} 8 to 64 moves, by the men.", thai_limit, is_thai=False),
        counting(
            "asean-counting", f"{bare} 16 to 64 moves, by the men.", asean_limit, is_thai=False
        ),
        Condition(
            "count-notation",
            description="The FEN has the count's limit in its en passant field.",
            en_passant=False,
            clocks={"count": 0, "limit": 0},
            read_setup=read_count,
            write_setup=write_count,
        ),
    ]
