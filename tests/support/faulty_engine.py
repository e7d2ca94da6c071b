"""A small UCI engine on python-chess, with a fault and a dialect named on its command line."""

import os
import subprocess
import sys
import threading
import time

import chess

FAULT, DIALECT = [*sys.argv[1:], "", ""][:2]


class Board(chess.Board):
    def attackers_mask(self, color, square, occupied=None):
        attackers = super().attackers_mask(color, square, occupied)
        if FAULT == "short-knight" and square < 56:
            attackers &= ~(self.knights & chess.BB_SQUARES[min(square + 10, 63)])
        return attackers

    def clean_castling_rights(self):
        return self.castling_rights if FAULT == "ghost-right" else super().clean_castling_rights()

    def moves(self):
        moves = list(self.legal_moves)
        if FAULT == "short-knight":
            return [
                m
                for m in moves
                if not (self.is_a(m, chess.KNIGHT) and m.from_square - m.to_square == 10)
            ]
        if FAULT == "pinned-en-passant" and not self.is_check():
            return list({*moves, *self.generate_pseudo_legal_ep()})
        if FAULT == "no-underpromotion":
            return [move for move in moves if move.promotion in (None, chess.QUEEN)]
        if FAULT == "no-pins" and not self.is_check():
            return list({*moves, *self.generate_pseudo_legal_moves(~(self.kings | self.pawns))})
        if FAULT == "castles-through-check" and not self.is_check():
            for move in map(chess.Move.from_uci, ["e1g1" if self.turn else "e8g8"]):
                way = chess.between(move.from_square, move.to_square + 1)
                safe = not self.is_attacked_by(not self.turn, move.to_square)
                if (
                    self.has_kingside_castling_rights(self.turn)
                    and safe
                    and not way & self.occupied
                ):
                    return list({*moves, move})
        if FAULT == "crash" and any(move.promotion for move in moves):
            os._exit(11)
        if FAULT == "hang" and self.has_legal_en_passant():
            time.sleep(600)
        return moves

    def is_a(self, move, piece_type):
        return self.piece_type_at(move.from_square) == piece_type

    def make(self, move):
        rights, square, captures = self.castling_rights, self.ep_square, self.is_capture(move)
        self.push(move)
        if FAULT == "ghost-right" and captures:
            self.castling_rights |= rights & chess.BB_SQUARES[move.to_square]
        if FAULT == "always-a-queen" and move.promotion:
            self.pop()
            self.push(chess.Move(move.from_square, move.to_square, chess.QUEEN))
        if FAULT == "stale-en-passant" and self.ep_square is None:
            self.ep_square = square

    def perft(self, depth):
        return len(self.moves()) if depth == 1 else sum(self.divide(depth).values()) if depth else 1

    def divide(self, depth):
        counts = {}
        for move in self.moves():
            self.make(move)
            counts[move] = self.perft(depth - 1)
            self.pop()
        return counts


def print_table(board, depth):
    counts = board.divide(depth)
    separator = {"space": " ", "dash": " - "}.get(DIALECT, ": ")
    lines = [
        f"{move}{separator}{count}" for move, count in counts.items() if count or DIALECT != "dash"
    ]
    if DIALECT not in ("space", "late"):
        total = sum(counts.values()) + (FAULT == "total")
        lines += ["", f"{'Total' if DIALECT == 'dash' else 'Nodes searched:'} {total}"]
    print("".join(f"{line}\n" for line in lines), end="", flush=True)


def main():
    if FAULT == "hang":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open(os.environ["PID_FILE"], "w") as file:
            print(os.getpid(), child.pid, file=file)
    for words in map(str.split, sys.stdin):
        if words == ["uci"]:
            print("id name Faulty\nuciok", flush=True)
        elif words == ["isready"]:
            print("readyok", flush=True)
        elif words[0] == "position":
            board = Board(" ".join(words[2:8]))
            for move in words[9:]:
                board.make(chess.Move.from_uci(move))
        elif words[:-1] == (["perft"] if DIALECT == "own-command" else ["go", "perft"]):
            if DIALECT == "late":
                threading.Timer(0.02, print_table, [board, int(words[-1])]).start()
            else:
                print_table(board, int(words[-1]))
        elif words[0] == "go":
            print("bestmove e2e4", flush=True)


main()
