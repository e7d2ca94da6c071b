"""The names that the releases offer."""

# The variants of which whole games are pinned.
WHOLE_GAMES = """3check antichess atomic crazyhouse horde kingofthehill racingkings 5check
andernach berolina checkless chessgi chigorin coregal displacedgrid extinction grid gridolina
kinglet loop losers pocketknight rifle shatranj shoot slippedgrid suicide threekings twokings
twokingssymmetric""".split()  # noqa: SIM905
# The conditions that are parts of variants, and so have none of their own.
PARTS = "bare-king forced-capture back-rank-pawns drops no-check no-castling no-en-passant".split()  # noqa: SIM905
