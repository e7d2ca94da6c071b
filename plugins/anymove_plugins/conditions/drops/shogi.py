"""Shogi and its small kin, as Cute Chess referees them."""

from anymove import (
    LAST_RANK,
    Clause,
    Color,
    Condition,
    DropLimit,
    Extinct,
    Impasse,
    Move,
    NoMove,
    Position,
    PositionError,
    Promotion,
    Ranks,
    Reach,
    Repetition,
    Setup,
    Variant,
    file_of,
    hookimpl,
    square_name,
)

CAMP = Ranks(-3, -1)
# Where a pawn, a lance and a knight can still move on.
ALIVE = {"p": Ranks(0, -2), "l": Ranks(0, -2), "n": Ranks(0, -3)}
# Enough of dobutsu to tell its rules in its own words.
ANIMALS = Variant("dobutsu", "3/3/3/3 w - -", {}, names={"l": "lion"})


def needs_a_king(setup: Setup) -> Setup:
    if "k" not in {man.letter for man in setup.men.values()} | {*(setup.pockets or "").lower()}:
        raise PositionError("there are no kings; even a mating problem needs one")
    return setup


def has_both_kings(position: Position) -> bool:
    return all(position.royal_squares(color) or "k" in position.pocket(color) for color in Color)


MATING_PROBLEMS = Condition(
    "mating-problems",
    description="A mating problem may leave out the attacker's king.",
    royal_count=(0, 1),
    read_setup=needs_a_king,
    possible=has_both_kings,
)


def shogi(name: str, zone: Ranks, forced: str, *clauses: Clause) -> Condition:
    """The men of `forced` must promote where they could never move again. With none, all must."""
    verb = "may" if forced else "must"
    sentences = [
        f"A man {verb} promote on a move into, in or out of {zone}.",
        "A captured man goes unpromoted to the captor's pocket.",
        *(["No man may stand where it could never move again."] if forced else []),
        *(clause.sentence(None if forced else ANIMALS) for clause in clauses),
    ]
    problems = [MATING_PROBLEMS] if forced else []  # Dobutsu has no king.
    return Condition(
        name,
        description=" ".join(sentences),
        needs=["loop", "shogi-notation", "no-castling", "no-en-passant", *problems],
        clauses=clauses,
        promoting={"*": Promotion("+", zone, optional=bool(forced), leaving=True)},
        stands={letter: ALIVE[letter] for letter in forced},
        pawns="",
        move_rule=False,
        insufficient=False,
    )


def read_fen(setup: Setup) -> Setup:
    """The move number follows the castling field, unless the FEN has all six fields."""
    number = setup.fields.get("en_passant")
    return setup._replace(fields={}, fullmove_number=int(number)) if number else setup


def write_fen(position: Position, setup: Setup) -> Setup:
    fields = {"en_passant": str(setup.fullmove_number), "halfmove_clock": "", "fullmove_number": ""}
    return setup._replace(fields=fields)


def write_san(position: Position, move: Move, san: str) -> str:
    """Every man is named, "+" is a promotion, and a check has no mark."""
    if not (man := position.piece_at(move.origin)):
        return str(move)
    rivals = {
        other.origin
        for other in position.legal_moves().only(destinations=[move.destination])
        if other.origin != move.origin and position.piece_at(other.origin) == man
    }
    same_file = {file_of(rival) == file_of(move.origin) for rival in rivals}
    name = square_name(move.origin)
    origin = (name[0] if False in same_file else "") + (name[1:] if True in same_file else "")
    destination = ("x" if position.is_capture(move) else "") + square_name(move.destination)
    return man.letter.upper() + origin + destination + (move.promotion or "")


@hookimpl
def anymove_conditions() -> list[Condition]:
    usual = DropLimit("p", per_file=1, mates=False), NoMove("loss")
    return [
        shogi("shogi", CAMP, "pln", *usual, Repetition(4, checks=True), Impasse(CAMP)),
        shogi("judkins", Ranks(-2, -1), "pn", *usual, Repetition(4, checks=True)),
        shogi("minishogi", LAST_RANK, "p", *usual, Repetition(4, "black", checks=True)),
        shogi("euroshogi", CAMP, "p", *usual, Repetition(3, checks=True)),
        shogi(
            "dobutsu",
            LAST_RANK,
            "",
            Extinct("l", ending="king-captured"),
            Reach("l", LAST_RANK, safe=True),
            Reach("l", LAST_RANK, reply=True),
        ),
        Condition(
            "shogi-notation",
            description="Moves and positions are spelt as Cute Chess spells those of shogi.",
            needs=["drops", "pocket-notation"],
            en_passant=False,
            read_setup=read_fen,
            write_setup=write_fen,
            write_san=write_san,
        ),
    ]
