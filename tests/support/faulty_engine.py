"""A small move generator on python-chess, with a fault to choose, in every form of subject.

As a program it takes a fault, and then a UCI dialect, or "pipe", or "script" and its arguments.
"""

import json
import os
import subprocess
import sys
import threading
import time

import chess


class Board(chess.Board):
    fault = "none"

    def attackers_mask(self, color, square, *occupied):
        attackers = super().attackers_mask(color, square, *occupied)
        if self.fault == "short-knight" and square < 54:
            attackers &= ~(self.knights & chess.BB_SQUARES[square + 10])
        return attackers & ~self.pawns if self.fault == "harmless-pawns" else attackers

    def clean_castling_rights(self):
        if self.fault == "ghost-right":
            return self.castling_rights
        return super().clean_castling_rights()

    def moves(self):
        fault, moves = self.fault, list(self.legal_moves)
        if "crash" in fault and any(move.promotion for move in moves):
            print("assertion failed: no room for a queen", file=sys.stderr, flush=True)
            os._exit(11)
        if fault == "hang" and self.has_legal_en_passant():
            time.sleep(600)
        if fault == "pseudo-legal":
            return [m for m in self.pseudo_legal_moves if not self.is_a(m.to_square, chess.KING)]
        lacks, gains = LACKS.get(fault), GAINS.get(fault.removeprefix("crash-and-"))
        moves = [move for move in moves if not (lacks and lacks(self, move))]
        return list({*moves, *gains(self)}) if gains and not self.is_check() else moves

    def is_a(self, square, piece_type):
        return self.piece_type_at(square) == piece_type

    def make(self, move):
        rights, square, clock = self.castling_rights, self.ep_square, self.halfmove_clock
        captures, in_passing = self.is_capture(move), self.is_en_passant(move)
        if self.fault == "always-a-queen" and move.promotion:
            move = chess.Move(move.from_square, move.to_square, chess.QUEEN)
        self.push(move)
        if self.fault == "ghost-right" and captures:
            self.castling_rights |= rights & chess.BB_SQUARES[move.to_square]
        if self.fault == "stale-en-passant" and self.ep_square is None:
            self.ep_square = square
        if self.fault == "no-en-passant-square":
            self.ep_square = None
        if self.fault == "clock" and captures:
            self.halfmove_clock = clock + 1
        if self.fault == "victim-stays" and in_passing:
            self._set_piece_at(move.to_square ^ 8, chess.PAWN, self.turn)

    def perft(self, depth):
        return len(self.moves()) if depth == 1 else sum(self.divide(depth).values()) if depth else 1

    def divide(self, depth):
        return self.after_each(lambda: self.perft(depth - 1))

    def after_each(self, ask):
        answers = {}
        for move in self.moves():
            self.make(move)
            answers[move] = ask()
            self.pop()
        return answers


def castling_through_check(board):
    move = chess.Move.from_uci("e1g1" if board.turn else "e8g8")
    is_clear = not chess.between(move.from_square, move.to_square + 1) & board.occupied
    is_safe = not board.is_attacked_by(not board.turn, move.to_square)
    return [move] * (board.has_kingside_castling_rights(board.turn) and is_clear and is_safe)


def castling_beside_the_king(board):
    alone = board.copy(stack=False)
    alone.remove_piece_at(board.king(not board.turn))
    return [
        move
        for move in alone.generate_castling_moves()
        if move.to_square != board.king(not board.turn)
    ]


def leaping_sliders(board):
    own = board.occupied_co[board.turn]
    for origin in chess.SquareSet((board.rooks | board.queens) & own):
        if not board.is_pinned(board.turn, origin):
            for square in chess.SquareSet(chess.BB_FILE_ATTACKS[origin][0] & ~board.occupied):
                yield chess.Move(origin, square)


def unsafe_moves(board, origins):
    moves = board.generate_pseudo_legal_moves(origins)
    return (move for move in moves if not board.is_a(move.to_square, chess.KING))


LACKS = {
    "short-knight": lambda b, m: (
        b.is_a(m.from_square, chess.KNIGHT) and m.from_square - m.to_square == 10
    ),
    "no-underpromotion": lambda b, m: m.promotion not in (None, chess.QUEEN),
    "no-promotion": lambda b, m: m.promotion,
    "no-en-passant": lambda b, m: b.is_en_passant(m),
    "no-long-castling": lambda b, m: b.is_queenside_castling(m),
    "early-draw": lambda b, m: b.is_insufficient_material(),
    "frozen-black-pawns": lambda b, m: not b.turn and b.is_a(m.from_square, chess.PAWN),
    "frozen-pawns": lambda b, m: b.is_a(m.from_square, chess.PAWN) and m.from_square % 8 in (3, 6),
    "frozen-pins": lambda b, m: b.is_pinned(b.turn, m.from_square),
}
GAINS = {
    "pinned-en-passant": lambda b: b.generate_pseudo_legal_ep(),
    "no-pins": lambda b: unsafe_moves(b, ~b.kings),
    "reckless-king": lambda b: unsafe_moves(b, b.kings),
    "castles-through-check": castling_through_check,
    "castles-beside-the-king": castling_beside_the_king,
    "leaping-sliders": leaping_sliders,
}


def board_with(fault, fen):
    board = Board(fen)
    board.fault = fault
    return board


def moves_with(fault):
    return lambda fen: board_with(fault, fen).moves()


def fens_with(fault, en_passant="legal"):
    def fens(fen):
        board = board_with(fault, fen)
        return board.after_each(lambda: board.fen(en_passant=en_passant))

    return fens


# Each dialect's command, row and total.
STOCKFISH = "go perft", "{move}: {count}", "\nNodes searched: {total}"
DIALECTS = {
    "stockfish": STOCKFISH,
    "stderr": STOCKFISH,
    "new-game": STOCKFISH,
    "crash-at-one": STOCKFISH,
    "late": ("go perft", "{move} {count}", ""),
    "unflushed": ("go perft", "", "info nodes {total} nps 400000"),
    "no-zeros": ("divide", "{move} - {count}", "Total {total:,}"),
    "bbc": ("perft", "  move: {move}   nodes: {count}", "\n  Depth: {depth}\n  Nodes: {total}"),
    "vice": ("perft", "move {number} : {move} : {count}", "Test Complete : {total} nodes visited"),
    "wukong": ("perft", "move {number}:  {move}    nodes: {count}", "Nodes: {total}\nTime: 400 ms"),
    "jet": ("perft depth", "{upper}: {count}", "Nodes: {total}"),
    "currmove": ("go perft", "info currmove {move} currmovenumber {number} nodes {count}", ""),
    "remarks": ("perft", "{takes_rook} ({kind}): {count} moves", ""),
    "bare-total": ("perft", "", "{total}"),
    "info-total": ("go perft", "", "info depth {depth} nodes {total} time 0"),
    "own-fen": ("perft", "", "Nodes: {total}"),
    "own-command": ("count", "{move}: {count}", ""),
    "hexadecimal": ("perft", "#{number} has 0x{count:x}", ""),
    "wordy-promotions": ("perft", "{wordy}: {count}", ""),
    "no-perft": ("", "", ""),
}


def table(board, depth, dialect):
    _, row, total = DIALECTS[dialect]
    counts = board.divide(depth)
    lines = [
        row.format(
            move=move,
            count=count,
            number=number,
            upper=str(move)[:4] + str(move)[4:].upper(),
            takes_rook=board._to_chess960(move),
            kind="capture" if board.is_capture(move) else "quiet",
            wordy="a promotion" if move.promotion else move,
        )
        for number, (move, count) in enumerate(counts.items(), 1)
        if row and (count or dialect != "no-zeros") and (depth, dialect) != (1, "jet")
    ]
    nodes = sum(counts.values()) + (board.fault == "total")
    return "".join(f"{line}\n" for line in [*lines, total.format(total=nodes, depth=depth)])


def set_up(fault, words):
    """As many engines do, it passes over a move that it does not have."""
    fen = chess.STARTING_FEN if fault == "ignores-position" else " ".join(words[:6])
    board = board_with(fault, fen)
    if fault == "ignores-turn":
        board.turn = chess.WHITE
    for move in map(chess.Move.from_uci, words[7:] if fault != "ignores-moves" else ()):
        if move in board.moves():
            board.make(move)
    return board


def perft(board, depth, dialect):
    if (depth, dialect) == (1, "crash-at-one"):
        sys.exit("attempt to subtract with overflow")
    text = table(board, depth, dialect)
    if dialect in ("late", "unflushed"):
        threading.Timer(0.005, lambda: print(text, end="", flush=dialect == "late")).start()
    else:
        print(text, file=sys.stderr if dialect == "stderr" else sys.stdout, flush=True)


def serve_uci(fault, dialect):
    command, board, is_new = DIALECTS[dialect][0].split(), None, False
    for words in map(str.split, sys.stdin):
        size = len(command)
        if words == ["uci"]:
            print("id name Faulty\nuciok", flush=True)
        elif words == ["isready"]:
            print("readyok", flush=True)
        elif words == ["ucinewgame"]:
            is_new = True
        elif words[0] == "position":
            if is_new or dialect != "new-game":
                board, is_new = set_up(fault, words[2:]), False
            print("info string got", *words, "at ply 1", flush=True)
        elif command and words[:size] == command and words[size].isdigit():
            if dialect == "own-fen":
                board = board_with(fault, " ".join(words[2:]) or "k7/8/8/8/8/8/8/K7 w - -")
            perft(board, int(words[size]), dialect)
        elif words[0] == "go":
            print("info depth 2 nodes 421")
            print("bestmove", max(board.moves(), key=board.is_capture, default="0000"), flush=True)
        else:
            print("Unknown command:", *words, flush=True)


def main(fault, form="stockfish", *words):
    if pids := os.environ.get("PID_FILE"):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open(pids, "a") as file:
            print(os.getpid(), child.pid, file=file)
    if form == "pipe":
        for fen in sys.stdin:
            print(*moves_with(fault)(fen), flush=True)
    elif form == "json":
        for fen in sys.stdin:
            print(json.dumps({str(m): f for m, f in fens_with(fault)(fen).items()}), flush=True)
    elif form == "script":
        depth, fen, *moves = words
        counts = set_up(fault, " ".join([fen, "moves", *moves]).split()).divide(int(depth))
        print(*(f"{m} {n}" for m, n in counts.items()), "", sum(counts.values()), sep="\n")
    else:
        serve_uci(fault, form)


if __name__ == "__main__":
    main(*sys.argv[1:])
