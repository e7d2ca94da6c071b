"""Ways to reach the board's server: as a real process, or as a thread of this one."""

import io
import json
import socket
import threading
from contextlib import contextmanager
from http.client import parse_headers
from typing import NamedTuple
from urllib.parse import urlsplit

from anymove.web.api import Api
from anymove.web.server import Server
from tests.support.command import start

PATIENCE = 60

FAULTY_PLUGIN = """
from anymove import MoveGenerator, MovePicker, OptionError, PositionGenerator, hookimpl

def fail(*arguments):
    raise RuntimeError("<b>out of order</b>")

def refuse(rules):
    raise OptionError("these rules are not to my taste")

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("lame", targets=fail)]

@hookimpl
def anymove_move_pickers():
    return [MovePicker("clumsy", fail)]

@hookimpl
def anymove_position_generators():
    return [PositionGenerator("fussy", refuse)]
"""


def leaper_plugin(name, *leaps):
    """The source of a piece that leaps by each (files, ranks forward)."""
    return f"""from anymove import MoveGenerator, Ray, hookimpl

def rays(square, color):
    for files, ranks in {leaps}:
        file, rank = square % 8 + files, square // 8 + ranks * color.forward
        if 0 <= file < 8 and 0 <= rank < 8:
            yield Ray((8 * rank + file,))

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("{name}", rays=rays)]
"""


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def parse(response):
    stream = io.BytesIO(response)
    version, status, _ = stream.readline().split(b" ", 2)
    assert version == b"HTTP/1.1"
    return Reply(int(status), parse_headers(stream), stream.read())


class Client:
    def spell(self, method, path, body=b"", **headers):
        """A header given as None is left out."""
        given = {"Host": f"127.0.0.1:{self.port}", "Content_Length": len(body)} | headers
        lines = [f"{name.replace('_', '-')}: {v}" for name, v in given.items() if v is not None]
        return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode() + body

    def request(self, *arguments, **headers):
        return self.send(self.spell(*arguments, **headers))

    def post(self, route, **fields):
        return self.request("POST", f"/api/{route}", json.dumps(fields).encode())

    def ask(self, route, **fields):
        is_get = route == "catalog"
        reply = self.request("GET", "/api/catalog") if is_get else self.post(route, **fields)
        assert reply.status == 200, reply.body
        return reply.json


class OverSocket(Client):
    def __init__(self, url, process=None):
        self.url, self.port, self.process = url, urlsplit(url).port, process

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def send(self, request):
        with self.connect() as connection, connection.makefile("rb") as stream:
            connection.sendall(request)
            connection.shutdown(socket.SHUT_WR)
            return parse(stream.read())


@contextmanager
def serving(rules, port=0, **options):
    with Server(Api(rules, **options), port) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield OverSocket(server.url)
        finally:
            server.shutdown()


@contextmanager
def watching(*words, port=0, browser=False, **options):
    flags = [] if browser else ["--no-browser"]
    with start("watch", "--port", port, *flags, *words, **options) as process:
        try:
            line = process.stdout.readline().decode()
            assert line, process.stderr.read().decode()
            yield OverSocket(line.split()[-1], process)
        finally:
            process.kill()
        assert b"Traceback" not in process.stderr.read()
