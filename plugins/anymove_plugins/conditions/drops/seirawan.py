"""Gating as in Seirawan chess, whose FEN names the gates in its castling field."""

from dataclasses import replace
from functools import partial

from anymove import Color, Condition, Gate, Position, Setup, hookimpl
from anymove_plugins.squares import file_letter, own_rank

GATES = "gates"


def _rights(setup: Setup, color: Color) -> dict[str, tuple[int, int]]:
    """The king and the rook that K and Q stand for: in Chess960, the outermost on each side."""
    own = (at for at, man in setup.men.items() if man.color is color)
    home = sorted(at for at in own if not own_rank(at, color))
    kings, rooks = ([at for at in home if setup.men[at].letter == each] for each in "kr")
    pairs = {"K": [(k, r) for k in kings for r in rooks[-1:] if r > k]}
    pairs["Q"] = [(k, r) for k in kings for r in rooks[:1] if r < k]
    return {side.lower() if color else side: pair for side in pairs for pair in pairs[side]}


def _files(setup: Setup) -> dict[str, int]:
    """The letter of the castling field for each man on its back rank."""
    home = (at for at, man in setup.men.items() if not own_rank(at, man.color))
    return {file_letter(at, setup.men[at].color): at for at in home}


def read(refills: bool, setup: Setup) -> Setup:
    """A letter says that a man has not moved. An unmoved king and rook may also castle."""
    files, gates, castling = _files(setup), list[int](), ""
    for color in Color:
        named = [letter for letter in setup.castling if letter.islower() == bool(color)]
        rights = _rights(setup, color)
        unmoved = {files[each] for each in named if each in files}
        unmoved |= {at for each in named for at in rights.get(each, ())}
        is_held = any(each.islower() == bool(color) for each in (setup.pockets or "").strip("-"))
        can_gate = refills or is_held
        gates += unmoved if can_gate else ()
        usual = {rook: side for side, (_, rook) in rights.items()}
        has_king = not can_gate or any(setup.men[at].letter == "k" for at in unmoved)
        for letter in named:
            if letter in "KQkq":
                castling += letter
            elif has_king and letter in files and setup.men[files[letter]].letter == "r":
                castling += usual.get(files[letter], letter)
    castling = "".join(dict.fromkeys(castling))
    return setup._replace(castling=castling, marks={**setup.marks, GATES: gates})


def write(position: Position, setup: Setup) -> Setup:
    """A gate is named by its file, unless a castling right tells of it."""
    marks, files = dict(setup.marks), _files(setup)
    rights = _rights(setup, Color.WHITE) | _rights(setup, Color.BLACK)
    told = {at for letter in setup.castling for at in rights.get(letter, [files.get(letter)])}
    gates = {*marks.pop(GATES, ())} - told
    letters = sorted((letter for letter, at in files.items() if at in gates), key=str.swapcase)
    return setup._replace(castling="".join(letters) + setup.castling, marks=marks)


def gating(*gates: Gate) -> Condition:
    return Condition(
        "gating",
        needs=["drops", "pocket-notation"],
        clauses=gates,
        insufficient=True,
        read_setup=partial(read, gates[0].refills),
        write_setup=write,
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [replace(gating(Gate()), drops={"*": ()})]
