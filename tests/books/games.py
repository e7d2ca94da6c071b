import chess


def after(*moves, fen=chess.STARTING_FEN):
    """The oracle's FEN after some moves."""
    board = chess.Board(fen)
    for move in moves:
        board.push_san(move)
    return board.fen()
