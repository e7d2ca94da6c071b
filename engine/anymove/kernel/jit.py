"""How kernel functions are compiled, and the processor's own bit operations.

Bitboards are signed 64-bit integers here, so that numba never mixes signs and turns to floats.
"""

import signal
import sys
import threading
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import caching, event
from numba.extending import intrinsic

from anymove.board.errors import AnymoveWarning

if numba.config.DISABLE_JIT:
    raise ImportError("NUMBA_DISABLE_JIT is set")

# An array, or one record of an array. Their fields are declared in `layout` and `records`.
Array = Any
Record = Any

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so it can do without numba's counting of references.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy"}
# Compiled code freezes constants from all of these layers, so its cache must depend on them all.
_LAYERS = "board", "pieces", "rules", "kernel"
_FILES = [file for layer in _LAYERS for file in (Path(__file__).parents[1] / layer).rglob("*.py")]
_SOURCES = zlib.crc32(b"".join(file.read_bytes() for file in sorted(_FILES)))


class _Notice(event.Listener):  # type: ignore[misc]
    """Says once why the command seems to stand still. Loading from the cache is no such event."""

    is_given = False

    def on_start(self, _: object) -> None:
        if not self.is_given:
            self.is_given = True
            print("compiling the kernel, once only: up to a minute", file=sys.stderr, flush=True)

    def on_end(self, _: object) -> None:
        pass


_NOTICE = _Notice()


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """It loads code without first loading the whole compiler, which is a third of a start."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        return self._load_overload(signature, context)


def inner(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, numba.njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS))


def called(function: F) -> F:
    """The same for one that is too large to repeat. Its parameters are records and integers."""
    compiled = numba.njit(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
    compile_for = compiled.get_call_template

    def widened(arguments: Any, keywords: Any) -> Any:
        """Or else each constant, and each width of integer, would get a copy of its own."""
        kinds = numba.types.Integer, numba.types.Boolean
        return compile_for(
            [numba.int64 if isinstance(a, kinds) else a for a in arguments], keywords
        )

    compiled.get_call_template = widened
    return cast(F, compiled)


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk where that is possible."""
    # numba notices a change to this function's own file only; the name covers the other files.
    function.__qualname__ += f"_{_SOURCES:08x}"
    compiled, uncached = numba.njit(function, **_OPTIONS), numba.njit(function, **_OPTIONS)
    with suppress(RuntimeError):  # No folder is writable.
        compiled._cache = _Cache(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled.overloads:
            return compiled(*arguments)
        with _interrupt_deferred(), event.install_listener("numba:compile", _NOTICE):
            with suppress(Exception):  # Unpickling a damaged cache may raise anything.
                return compiled(*arguments)
            try:
                compiled.recompile()  # This empties the cache, which the next call fills anew.
                return compiled(*arguments)
            except OSError as error:
                problem = f"compiled code cannot be cached: {error.strerror}; see NUMBA_CACHE_DIR"
                warnings.warn(problem, AnymoveWarning, stacklevel=2)
                compiled = uncached
                return compiled(*arguments)

    return cast(F, call)


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Ctrl-C waits for a compilation: raised inside one of LLVM's callbacks, it would be lost."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    signal.signal(signal.SIGINT, lambda number, frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if received:
            handler(signal.SIGINT, None)


def signed(bitboard: int) -> int:
    return bitboard - (bitboard >> 63 << 64)


def _instruction(arity: int, emit: Callable[..., Any], result: Any = numba.int64) -> Any:
    signature = result(*[numba.int64] * arity)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return emit(builder, context.get_constant(numba.boolean, True), *arguments)

    if arity == 1:
        return intrinsic(lambda typing, value: (signature, generate))
    return intrinsic(lambda typing, value, places: (signature, generate))


popcount: Callable[[int], int] = _instruction(1, lambda builder, _, bits: builder.ctpop(bits))
# The lowest square of a bitboard that is not empty.
lowest: Callable[[int], int] = _instruction(1, lambda builder, yes, bits: builder.cttz(bits, yes))
# A shift to the right that fills with zeros.
shift_down: Callable[[int, int], int] = _instruction(2, lambda builder, _, *x: builder.lshr(*x))
# `%` for numbers that are not negative.
remainder: Callable[[int, int], int] = _instruction(2, lambda builder, _, *x: builder.urem(*x))
# An index that numba need not test for counting from the end.
unsigned: Callable[[int], int] = _instruction(1, lambda builder, _, index: index, numba.uint64)
# Products and sums that wrap round. With `*` and `+`, the compiler may assume that they never do.
times: Callable[[int, int], int] = _instruction(2, lambda builder, _, *x: builder.mul(*x))
plus: Callable[[int, int], int] = _instruction(2, lambda builder, _, *x: builder.add(*x))


def _prefetch(context: Any, builder: Any, _: Any, arguments: Any) -> None:
    address, word = arguments[0], ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    function = builder.module.declare_intrinsic("llvm.prefetch", fnty=kind)
    builder.call(function, [address, word(0), word(3), word(1)])  # To read, and keep, as data.


# Begin to load a record that will be needed soon.
prefetch: Callable[[Record], None] = intrinsic(
    lambda typing, record: (numba.void(record), _prefetch)
)
