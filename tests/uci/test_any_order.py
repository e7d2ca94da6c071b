"""Any order of commands gives one `bestmove` for each `go`, and always a legal one."""

import chess
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.support.client import Client, bestmoves

HARMLESS = (
    "uci",
    "d",
    "ponderhit",
    "stop",
    "go perft 99",
    "setoption name Delay value 50000",
    "setoption name Delay value 1",
    "setoption name Delay value 0",
    "setoption name Seed value 7",
    "setoption name Ponder value true",
    "setoption name Picker value piece-first",
    "setoption name Rook value plain-rook",
    "setoption name UCI_Opponent value someone",
    "setoption name UCI_AnalyseMode value true",
    "setoption name Hash value x",
)
FENS = (
    chess.STARTING_FEN,
    "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1",
    "7k/5Q2/6K1/8/8/8/8/8 b - -",
)


class Conversation(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.client = Client()
        self.board, self.refused = chess.Board(), False
        self.owed = []

    @rule(line=st.sampled_from(HARMLESS))
    def command(self, line):
        self.client.send(line)

    @rule(noise=st.binary(max_size=20))
    def noise(self, noise):
        self.client.send(bytes(byte | 0x80 for byte in noise))

    @rule(fen=st.sampled_from(FENS))
    def new_game(self, fen):
        self.board = chess.Board(fen)
        self.client.send("ucinewgame")
        self.change_line(0, [])

    @rule(back=st.integers(0, 3), choices=st.lists(st.integers(0, 99), max_size=4))
    def change_line(self, back, choices):
        for _ in self.board.move_stack[:back]:
            self.board.pop()
        for choice in choices:
            if moves := list(self.board.legal_moves):
                self.board.push(moves[choice % len(moves)])
        self.describe("")

    @rule(ending=st.sampled_from(["a1a1", "e4", "0000"]))
    def describe(self, ending):
        moves = " ".join(map(str, self.board.move_stack))
        self.client.send(f"position fen {self.board.root().fen()} moves {moves} {ending}")
        self.refused = bool(ending)

    @rule(words=st.lists(st.sampled_from(["infinite", "ponder", "wtime 9", "searchmoves e2e4"])))
    def go(self, words):
        self.client.send(f"go {' '.join(words)}")
        legal = set() if self.refused else set(map(str, self.board.legal_moves))
        self.owed.append(legal or {"0000"})

    @invariant()
    def every_move_was_asked_for_and_is_legal(self):
        for move in bestmoves(self.client.ask()):
            assert move in self.owed.pop(0)
        assert len(self.owed) <= 1

    def teardown(self):
        with self.client:
            self.client.send("stop")
            self.every_move_was_asked_for_and_is_legal()
            assert self.owed == []


TestConversation = Conversation.TestCase
TestConversation.settings = settings(max_examples=12, stateful_step_count=60)
