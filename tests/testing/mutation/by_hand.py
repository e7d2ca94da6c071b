"""Shogi, minishogi, xiangqi and ataxx, written from their rules with faults to switch on.

Nothing here comes from anymove. A board maps each (file, rank), both from 0, to a man's symbol.
"""

import re
from itertools import count, product

STRAIGHT = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
GOLD = [*STRAIGHT, (1, 1), (-1, 1)]
SHOGI_STEPS = {
    "k": STRAIGHT + DIAGONAL,
    "s": [*DIAGONAL, (0, 1)],
    "n": [(1, 2), (-1, 2)],
    "p": [(0, 1)],
    "+r": DIAGONAL,
    "+b": STRAIGHT,
} | dict.fromkeys(["g", "+s", "+n", "+l", "+p"], GOLD)
SHOGI_SLIDES = {"r": STRAIGHT, "+r": STRAIGHT, "b": DIAGONAL, "+b": DIAGONAL, "l": [(0, 1)]}


def name(square):
    return f"{chr(97 + square[0])}{square[1] + 1}"


def symbol(kind, white):
    return kind.upper() if white else kind


class Game:
    """Its `moves` maps the text of each legal move to the board after it."""

    def __init__(self, *faults):
        self.faults = set(faults)

    def __call__(self, fen):
        return list(self.moves(*self.read(fen)))

    def read(self, fen):
        placement, turn = fen.split()[:2]
        rows, _, hands = placement.rstrip("]").partition("[")
        board = {}
        for rank, row in enumerate(reversed(rows.split("/"))):
            file = 0
            for token in re.findall(r"\d+|\+?\D", row):
                if not token.isdigit():
                    board[file, rank] = token
                file += int(token) if token.isdigit() else 1
        self.squares, self.top = set(product(range(file), range(rank + 1))), rank
        return board, turn == "w", hands.strip("-")

    def line(self, square, step):
        for distance in count(1):
            to = square[0] + distance * step[0], square[1] + distance * step[1]
            if to not in self.squares:
                return
            yield to

    def height(self, square, white):
        return square[1] if white else self.top - square[1]

    def in_check(self, board, white):
        king = next((at for at, man in board.items() if man == symbol("k", white)), None)
        return any(king in self.reach(board, at) for at in board if board[at].isupper() != white)

    def steps(self, board, white):
        for origin, man in board.items():
            for to in self.reach(board, origin) if man.isupper() == white else ():
                if to not in board or board[to].isupper() != white:
                    yield origin, to, {at: m for at, m in board.items() if at != origin} | {to: man}


class Shogi(Game):
    def reach(self, board, origin):
        kind, ahead = board[origin].lower(), 1 if board[origin].isupper() else -1
        steps, slides = SHOGI_STEPS.get(kind, []), SHOGI_SLIDES.get(kind, [])
        if kind == "+s" and "promoted-silver-stays" in self.faults:
            steps = SHOGI_STEPS["s"]
        if kind == "+r" and "dragon-is-a-rook" in self.faults:
            steps = []
        if kind == "g" and ahead < 0 and "gold-not-mirrored" in self.faults:
            ahead = 1
        for x, y in steps:
            if (to := (origin[0] + x, origin[1] + y * ahead)) in self.squares:
                yield to
        for x, y in slides:
            for to in self.line(origin, (x, y * ahead)):
                yield to
                if x and y and to == (4, 4) and "one-wrong-square" in self.faults:
                    break
                if to in board and not (kind == "l" and "lance-leaps" in self.faults):
                    break

    def is_dead(self, kind, square, white):
        last = {"p": 1, "l": 1, "n": 2}.get(kind, 0)
        return self.top - self.height(square, white) < last

    def moves(self, board, white, hands):
        found, camp = {}, self.top - (2 if self.top > 4 else 0)
        for origin, to, after in self.steps(board, white):
            if self.in_check(after, white):
                continue
            kind, text = board[origin].lower(), name(origin) + name(to)
            ends = [to] if "no-promotion-on-leaving" in self.faults else [origin, to]
            may = kind in "rbsnlp" and any(self.height(at, white) >= camp for at in ends)
            must = self.is_dead(kind, to, white) and "no-forced-promotion" not in self.faults
            if may:
                found[text + "+"] = after | {to: "+" + board[origin]}
            if not (must or (may and kind in "rb" and "majors-must-promote" in self.faults)):
                found[text] = after
        is_check = self.in_check(board, white)
        for man in {man for man in hands if man.isupper() == white}:
            for to in self.squares - board.keys():
                after = board | {to: man}
                if self.may_drop(board, man, to) and not (is_check and self.in_check(after, white)):
                    found[f"{man.upper()}@{name(to)}"] = after
        return found

    def may_drop(self, board, man, to):
        kind, white = man.lower(), man.isupper()
        as_if = "p" if kind == "n" and "knight-drop-on-eighth" in self.faults else kind
        if self.is_dead(as_if, to, white):
            return False
        pawns = [man, "+" + man] if "tokin-counts-as-pawn" in self.faults else [man]
        is_doubled = any(at[0] == to[0] and each in pawns for at, each in board.items())
        if kind == "p" and is_doubled and "two-pawns" not in self.faults:
            return False
        banned = "pl" if "no-lance-drop-mate" in self.faults else "p"
        after = board | {to: man}
        checks = kind in banned and symbol("k", not white) in map(after.get, self.reach(after, to))
        if not checks or "pawn-drop-mate" in self.faults:
            return True
        if "no-pawn-drop-check" in self.faults:
            return False
        return any(not self.in_check(each, not white) for *_, each in self.steps(after, not white))


class Minishogi(Shogi):
    """It tells results. Four times the same position loses for the first player."""

    def __call__(self, fen, moves):
        line = [self.read(fen)]
        for text in moves:
            board, white, hands = line[-1]
            after = self.moves(board, white, hands)[text]
            if "@" in text:
                hands = hands.replace(symbol(text[0].lower(), white), "", 1)
            elif taken := next((m for at, m in board.items() if name(at) == text[2:4]), None):
                hands += taken[-1].swapcase()
            line.append((after, not white, hands))
        line = [(board, white, sorted(hands)) for board, white, hands in line]
        legal = list(self.moves(*line[-1]))
        return {"moves": legal, "result": self.result(line, legal)}

    def result(self, line, legal):
        board, white, _ = line[-1]
        loss = {True: "0-1", False: "1-0"}
        if not legal:
            is_draw = "stalemate-draws" in self.faults and not self.in_check(board, white)
            return "1/2-1/2" if is_draw else loss[white]
        if line.count(line[-1]) < (3 if "threefold" in self.faults else 4):
            return "*"
        cycle = line[line.index(line[-1]) + 1 :]
        checkers = [
            not side
            for side in (True, False)
            if all(self.in_check(each, side) for each, turn, _ in cycle if turn == side)
        ]
        if checkers and "no-perpetual-check" not in self.faults:
            return "1/2-1/2" if checkers[1:] else loss[checkers[0]]
        return "1/2-1/2" if "repetition-draws" in self.faults else "0-1"


class Xiangqi(Game):
    def reach(self, board, origin):
        kind, white, (x, y) = board[origin].lower(), board[origin].isupper(), origin
        if kind in "rc":
            for step in STRAIGHT:
                yield from self.slide(board, kind, self.line(origin, step))
            return
        found = []
        if kind in "ka":
            found = [(x + a, y + b) for a, b in (STRAIGHT if kind == "k" else DIAGONAL)]
            high = 3 if kind == "k" and "tall-palace" in self.faults else 2
            if not (kind == "a" and "adviser-roams" in self.faults):
                found = [to for to in found if 3 <= to[0] <= 5 and self.height(to, white) <= high]
        elif kind == "b":
            open_ways = [way for way in DIAGONAL if (x + way[0], y + way[1]) not in board]
            ways = DIAGONAL if "no-elephant-eye" in self.faults else open_ways
            found = [(x + 2 * a, y + 2 * b) for a, b in ways]
            if "elephant-swims" not in self.faults:
                found = [to for to in found if self.height(to, white) <= 4]
        elif kind == "n":
            for (a, b), side in product(STRAIGHT, (1, -1)):
                leg = x + a, y + b
                if "leg-on-the-diagonal" in self.faults:
                    leg = x + a + side * b, y + b + side * a
                if leg not in board or "no-horse-leg" in self.faults:
                    found.append((x + 2 * a + side * b, y + 2 * b + side * a))
        else:
            found = [(x, y + (1 if white else -1))]
            if self.height(origin, white) >= (6 if "late-river" in self.faults else 5):
                found += [(x - 1, y), (x + 1, y)]
        yield from self.squares.intersection(found)

    def slide(self, board, kind, line):
        screens = 0
        wanted = {0} if kind == "r" else {1, 2} if "two-screens" in self.faults else {1}
        for to in line:
            if to in board:
                if screens in wanted:
                    yield to
                screens += 1
            elif not screens or (kind == "c" and screens == 1 and "quiet-hop" in self.faults):
                yield to

    def faces(self, board):
        low, *_, high = sorted(at for at, man in board.items() if man in "Kk") * 2
        between = (at for at in board if low < at < high)
        return (
            low != high
            and low[0] == high[0]
            and not any(between)
            and "generals-face" not in self.faults
        )

    def moves(self, board, white, hands):
        def is_legal(origin, after):
            is_exempt = "only-generals-face" in self.faults and board[origin] not in "Kk"
            return not self.in_check(after, white) and (is_exempt or not self.faces(after))

        return {
            name(origin) + name(to): after
            for origin, to, after in self.steps(board, white)
            if is_legal(origin, after)
        }


class Ataxx(Game):
    def moves(self, board, white, hands):
        own = sorted(
            (at for at in board if board[at] == symbol("p", white)), key=lambda at: at[::-1]
        )
        found = set()
        for origin, to in product(own, self.squares - board.keys()):
            near, far = sorted(abs(a - b) for a, b in zip(origin, to, strict=True))
            if far == 1:
                found.add(f"P@{name(to)}")
            elif far == 2 and not (near == 1 and "no-knight-jump" in self.faults):
                found.add(name(origin) + name(to))
        is_over = len({*board.values()} - {"*"}) < 2 or len(board) == len(self.squares)
        if (not found or "free-pass" in self.faults) and own and "no-pass" not in self.faults:
            found.add(name(own[0]) * 2)
        return {} if is_over else dict.fromkeys(sorted(found))


GAMES = {"shogi": Shogi, "minishogi": Minishogi, "xiangqi": Xiangqi, "ataxx": Ataxx}
# For each fault, its variant and what a right report says in its fault, or names as the piece.
TUNED = {
    "pawn-drop-mate": ("shogi", "DropLimit.mates"),
    "two-pawns": ("shogi", "DropLimit.per_file"),
    "no-forced-promotion": ("shogi", "forced promotion"),
    "one-wrong-square": ("shogi", "bishop"),
    "no-horse-leg": ("xiangqi", "blocked horse"),
    "generals-face": ("xiangqi", "Facing"),
    "no-pass": ("ataxx", "Pass"),
    "no-perpetual-check": ("minishogi", "Repetition.checks"),
}
# The checker was never changed for the sake of these.
HELD_OUT = {
    "promoted-silver-stays": ("shogi", "silver"),
    "dragon-is-a-rook": ("shogi", "dragon"),
    "gold-not-mirrored": ("shogi", "gold"),
    "lance-leaps": ("shogi", "blocked path"),
    "no-promotion-on-leaving": ("shogi", "promotion on leaving"),
    "majors-must-promote": ("shogi", "promotion"),
    "knight-drop-on-eighth": ("shogi", "drop zone"),
    "tokin-counts-as-pawn": ("shogi", "drop"),
    "no-lance-drop-mate": ("shogi", "drop"),
    "no-pawn-drop-check": ("shogi", "drop"),
    "stalemate-draws": ("minishogi", "NoMove"),
    "threefold": ("minishogi", "Repetition"),
    "repetition-draws": ("minishogi", "Repetition"),
    "tall-palace": ("xiangqi", "general|king"),
    "adviser-roams": ("xiangqi", "advis[eo]r"),
    "no-elephant-eye": ("xiangqi", "blocked elephant"),
    "elephant-swims": ("xiangqi", "elephant's zone"),
    "leg-on-the-diagonal": ("xiangqi", "horse"),
    "late-river": ("xiangqi", "soldier"),
    "two-screens": ("xiangqi", "cannon"),
    "quiet-hop": ("xiangqi", "cannon"),
    "only-generals-face": ("xiangqi", "Facing"),
    "no-knight-jump": ("ataxx", "stone|piece|pawn"),
    "free-pass": ("ataxx", "Pass.stuck"),
}
