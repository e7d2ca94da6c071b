"""The names that the releases offer."""

LATER_VARIANTS = """3check antichess atomic crazyhouse horde kingofthehill racingkings 5check
andernach berolina checkless chessgi chigorin coregal displacedgrid extinction grid gridolina
kinglet loop losers pocketknight rifle shatranj shoot slippedgrid suicide threekings twokings
twokingssymmetric""".split()  # noqa: SIM905
# The conditions that are parts of variants, and so have none of their own.
PARTS = "bare-king forced-capture back-rank-pawns drops no-check no-castling no-en-passant".split()  # noqa: SIM905

_NO_CONDITION = {"gridolina", "pocketknight", "shatranj", "shoot"}
_SLOTS = "pawn knight bishop rook queen king"

# By hook: those that no other plugin may take, and those that it may.
RESERVED = {
    "move_generators": f"{_SLOTS} {' '.join(f'plain-{slot}' for slot in _SLOTS.split())} camel "
    "zebra nightrider amazon chancellor archbishop grasshopper knibis biskni kniroo rookni",
    "position_generators": "chess960 plausible playout scatter tricky",
    "move_pickers": "piece-first uniform",
    "variants": "chess geometric hoppelpoppel newzealand amazon almost knightmate",
    "conditions": " ".join([*set(LATER_VARIANTS) - _NO_CONDITION, *PARTS, "king-promotion"]),
}
REPLACEABLE = {"move_generators": "mao cannon", "variants": " ".join(LATER_VARIANTS)}
ALIASES = {
    "3check": "Three-check/threeCheck",
    "antichess": "Anti",
    "atomic": "Atom",
    "crazyhouse": "ZH",
    "kingofthehill": "King of the Hill/KOTH",
    "racingkings": "Racing Kings/Race",
}
