"""The numbers by which Python and the kernel name men, moves, clauses and results."""

# A cell is 0 or a piece, whose lowest bit is its colour, perhaps with the mark of a promoted man.
# A set of pieces is a word with a bit for each. A `FACER` is a king as the other king sees it.
PIECE, MARK, FACER = 63, 64, 1
MOST_KINDS, MOST_CLAUSES, MOST_NUMBERS = 31, 64, 200
MOST_LAYERS, MOST_SETS = 1 << 15, 1 << 20

# A move is its origin, its destination, the number of its promotion, and these two flags, so that
# moves sort as `Moves` does. A drop's origin is `DROP` and more.
PASSING, CASTLES, DROP = 1, 2, 256

# An outcome is four times the number of its ending, and the winner's colour or `DRAW`.
WIN, LOSS, DRAW = range(3)
ENDINGS = (
    "checkmate no-moves insufficient-material stalemate seventyfive-moves move-rule "
    "fivefold-repetition fifty-moves threefold-repetition mate-by-knight weak-mate"
)
MATE, NO_MOVES, DEAD, STALEMATE, SEVENTYFIVE, MOVE_RULE, FIVEFOLD, FIFTY, THREEFOLD = range(9)
BY_KNIGHT, WEAK_MATE = 9, 10
# Not yet outcomes: Python judges a `DOUBT`, rates `MATERIAL`, and takes over what is `BEYOND`.
OPEN, DOUBT, MATERIAL, BEYOND = -1, -2, -3, -4

# The kinds of row: those that bar or force moves, goals, verdicts, and the rest.
NO_CHECK, NO_FLIGHT, NO_KIN, NO_ENTRY, STUCK, BIKJANG, MUST_CAPTURE = range(7)
MUST_DROP, NO_DROP_CHECK, PER_FILE, BOTH_COLORS, DROP_PLACE = range(7, 12)
EXTINCT, REACH, NO_MOVE, CHECKS, ROW, FULL_BOARD, PASSES, FACED, STRONG_MATE = range(12, 21)
IDLE, COUNT, REPETITION, SHUTTLE, IMPASSE = range(21, 26)
TIEBREAK, PROGRESS, SUPPLY, RIGHTS, BLAST, FLIP, LIMIT = range(26, 33)
FIRSTS = EXTINCT, IDLE, TIEBREAK

PLACES = "enclosing", "beside", "apart", "gravity", "sliding"
ENCLOSING, BESIDE, APART, GRAVITY, SLIDING = range(5)
# Each direction is followed by its opposite.
DIRECTIONS = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)
