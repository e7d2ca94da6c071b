"""When a man leaves the back rank for the first time, one from the pocket may take its square."""

from anymove import Color, Condition, Decor, Move, Position, Setup, hookimpl, square_name
from anymove_plugins.squares import own_rank

GATES = "gates"


def choices(position: Position, move: Move) -> list[str] | None:
    return ["", *position.pocket(position.turn)] if move.origin in position.marked(GATES) else None


def close_gates(before: Position, move: Move, after: Position) -> dict[str, list[int]]:
    if not (gates := before.marked(GATES)):
        return {}
    left = gates - {*before.shifts(move), move.destination}
    return {GATES: [at for at in left if (man := after.piece_at(at)) and after.pocket(man.color)]}


def _letters(setup: Setup) -> dict[int, set[str]]:
    """For each man on its back rank, the letters of the castling field that say it is unmoved."""
    letters = {}
    for square, (color, letter) in setup.men.items():
        if not own_rank(square, color):
            file = square_name(square)[0]
            rights = {"ek": "kq", "hr": "k", "ar": "q"}.get(file + letter, "")
            letters[square] = set(file + rights if color else (file + rights).upper())
    return letters


def read(setup: Setup) -> Setup:
    has_pocket = {Color(symbol.islower()) for symbol in (setup.pockets or "").strip("-")}
    gates = [
        square
        for square, letters in _letters(setup).items()
        if letters.intersection(setup.castling) and setup.men[square].color in has_pocket
    ]
    castling = "".join(letter for letter in setup.castling if letter in "KQkq")
    return setup._replace(castling=castling, marks={**setup.marks, GATES: gates})


def write(position: Position, setup: Setup) -> Setup:
    """A gate is named by its file, unless a castling right tells of it."""
    marks, letters = dict(setup.marks), _letters(setup)
    gates = (letters.get(square, set()) for square in marks.pop(GATES, ()))
    files = [min(each) for each in gates if each and each.isdisjoint(setup.castling)]
    return setup._replace(
        castling="".join(sorted(files, key=str.swapcase)) + setup.castling, marks=marks
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "gating",
            description=__doc__,
            needs=["drops", "pocket-notation"],
            drops={"*": ()},
            choices=choices,
            decor=lambda position: Decor({"gate": position.marked(GATES)}),
            marks=[GATES],
            mark=close_gates,
            insufficient=True,
            read_setup=read,
            write_setup=write,
        )
    ]
