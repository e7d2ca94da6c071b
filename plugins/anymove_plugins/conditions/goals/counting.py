"""The endings of makruk and its kin: mate must come within a count, and with enough men."""

from anymove import Condition, Count, Position, Setup, hookimpl
from anymove_plugins.variants.makruk import TOO_WEAK

# Each variant has its own letter for the elephant.
ELEPHANTS = "sb"
THAI = ("r", 2, 8), ("r", 1, 16), (ELEPHANTS, 2, 22), ("n", 2, 32), (ELEPHANTS, 1, 44), ("*", 1, 64)
# In Cambodia the game is drawn as the last number is counted, and so a move sooner.
KHMER = tuple((men, least, moves - 1) for men, least, moves in THAI)
COUNTS = {
    "makruk": Count(THAI, longest=64, from_men=True),
    "cambodian": Count(KHMER, longest=63, few=3, from_men=True, past=True),
    "asean": Count((("r", 1, 16), (ELEPHANTS, 1, 44), ("n", 1, 64))),
}


def counting(name: str, count: Count) -> Condition:
    return Condition(name, needs=["weak-generals"], clauses=[count], insufficient=TOO_WEAK)


def read_no_count(setup: Setup) -> Setup:
    return setup._replace(fields={}) if setup.fields.get("en_passant") == "0" else setup


def write_no_count(position: Position, setup: Setup) -> Setup:
    """Where a move rule could end the game, its clock takes the place of the count."""
    if setup.fields:
        return setup
    clock = setup.halfmove_clock if "move_rule" in position.rules.features else 0
    return setup._replace(fields={"en_passant": "0"}, halfmove_clock=clock)


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        counting("thai-counting", COUNTS["makruk"]),
        counting("khmer-counting", COUNTS["cambodian"]),
        counting("asean-counting", COUNTS["asean"]),
        Condition(
            "weak-generals",
            description="Repetition is no draw, but a lone knight or two generals are.",
            repetition=False,
            insufficient=TOO_WEAK,
        ),
        Condition(
            "count-notation",
            description="The FEN has the count's limit, or 0, in its en passant field.",
            en_passant=False,
            read_setup=read_no_count,
            write_setup=write_no_count,
        ),
    ]
