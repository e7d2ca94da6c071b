"""A UCI client that reads a real engine process line by line."""

import queue
import threading

from tests.support.command import start

PATIENCE = 30


class Client:
    def __init__(self, *words, **options):
        self.process = start(*words, **options)
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    def _listen(self):
        for raw in self.process.stdout:
            self._lines.put(raw)
        self._lines.put(b"")

    def send(self, *lines):
        for line in lines:
            self.process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        self.process.stdin.flush()

    def until(self, prefix):
        """The lines up to and with the first that starts with `prefix`."""
        lines = []
        while not lines or not lines[-1].startswith(prefix):
            raw = self._lines.get(timeout=PATIENCE)
            assert raw, f"the engine ended after {lines}"
            lines.append(raw.decode("ascii").rstrip("\n"))
        return lines

    def ask(self, *lines):
        """What the engine says to some commands before it is ready again."""
        self.send(*lines, "isready")
        return self.until("readyok")[:-1]

    def set(self, **options):
        return self.ask(*(f"setoption name {name} value {v}" for name, v in options.items()))

    def move(self, position="startpos", go=""):
        self.send(f"position {position}", f"go {go}")
        return self.until("bestmove")[-1].split()[1]

    def game(self, plies=30):
        self.send("ucinewgame")
        moves = []
        while (
            len(moves) < plies
            and (move := self.move(f"startpos moves {' '.join(moves)}")) != "0000"
        ):
            moves.append(move)
        return moves

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.process.kill()
        self._reader.join()
        complaints = self.process.stderr.read()
        self.process.__exit__(*details)
        assert b"Traceback" not in complaints, complaints.decode()


def errors(lines):
    return [line for line in lines if line.startswith("info string error")]


def bestmoves(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]
