"""How the pieces of chess move, for proposing where to put them. The rules judge the result."""

STRAIGHT = (0, 1), (1, 0), (0, -1), (-1, 0)
DIAGONAL = (1, 1), (1, -1), (-1, -1), (-1, 1)
LEAPS = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)
# Each piece's steps, and how often it may repeat one.
PIECE_STEPS = {
    "n": (LEAPS, 1),
    "b": (DIAGONAL, 7),
    "r": (STRAIGHT, 7),
    "q": (STRAIGHT + DIAGONAL, 7),
    "k": (STRAIGHT + DIAGONAL, 1),
}
