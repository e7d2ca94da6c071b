"""cshogi without the drops of a lance, as a function, or as a "pipe", a "script" or an "engine".

A "player" is an engine with no perft, which resigns after the first move.
"""

import sys

import cshogi


def listed(board):
    return [each for each in map(cshogi.move_to_usi, board.legal_moves) if each[:2] != "L*"]


def moves(sfen):
    return listed(cshogi.Board(sfen))


def successors(sfen):
    """This one is right."""
    board, sfens = cshogi.Board(sfen), {}
    for move in list(board.legal_moves):
        board.push(move)
        sfens[cshogi.move_to_usi(move)] = board.sfen()
        board.pop()
    return sfens


def divide(board, depth):
    counts = {}
    for move in listed(board):
        board.push_usi(move)
        counts[move] = sum(divide(board, depth - 1).values()) if depth > 1 else 1
        board.pop()
    return counts


def perft(position, depth):
    (board := cshogi.Board()).set_position(position)
    counts = divide(board, int(depth))
    print(*(f"{move} {count}" for move, count in counts.items()), "", sep="\n")
    print(sum(counts.values()))


def main(kind, *arguments):
    if kind == "script":
        return perft(" moves ".join([f"sfen {arguments[1]}", *arguments[2:]]), arguments[0])
    for line in map(str.strip, sys.stdin):
        word, _, rest = line.partition(" ")
        if kind == "pipe":
            print(*moves(line))
        elif word == "position":
            position = rest
        elif line.startswith("go perft") and kind == "engine":
            perft(position, rest.split()[1])
        elif word == "go":
            print("bestmove", "7g7f" if "LNSGKGSNL" in position else "resign")
        elif word in ("usi", "isready"):
            print("usiok" if word == "usi" else "readyok")
        elif word not in ("usinewgame", "stop"):
            break
        sys.stdout.flush()
    return None


if __name__ == "__main__":
    main(*sys.argv[1:])
