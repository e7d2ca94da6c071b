"""The other end of `jobs`: a process that does chunks of tasks until its input ends."""

import os
import pickle
import threading
import time
import warnings
from queue import SimpleQueue
from typing import Any, BinaryIO

from anymove.board.errors import AnymoveError, AnymoveWarning
from anymove.host.streams import reserve_input, reserve_output
from anymove.play.jobs import Reply, Work


def serve() -> None:
    replies, requests = reserve_output(), reserve_input()
    warnings.simplefilter("ignore", AnymoveWarning)  # The parent has given them already.
    try:
        rules, prepare, arguments = pickle.load(requests)
        work = prepare(rules, *arguments)
    except AnymoveError as error:
        pickle.load(requests)
        _send(([], error, 0), replies)
        return
    chunks: SimpleQueue[list[Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, chunks), daemon=True).start()
    while True:
        _send(_do(work, chunks.get()), replies)


def _do(work: Work[Any, Any], chunk: list[Any]) -> Reply:
    results: list[Any] = []
    began = time.perf_counter()
    try:
        results.extend(work(chunk))
    except AnymoveError as error:
        return results, error, 0
    return results, None, time.perf_counter() - began


def _send(reply: Reply, replies: BinaryIO) -> None:
    try:
        pickle.dump(reply, replies)
        replies.flush()
    except OSError:
        os._exit(0)


def _listen(requests: BinaryIO, chunks: SimpleQueue[list[Any]]) -> None:
    """Pass chunks on. However the parent ends, its pipe closes, and that ends this process too."""
    try:
        while True:
            chunks.put(pickle.load(requests))
    finally:
        os._exit(0)
