"""A set of squares as a value of compiled code: a bitboard of 256 bits, in one vector register.

It has `&`, `|`, `^`, `~`, `in`, `len` and a truth value. A loop takes its squares from a1 upwards.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Squares = Any


class _Walk(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class _Squares(types.SimpleIterableType):  # type: ignore[misc]
    bitwidth = 256


_WALK = _Walk("walk", types.int64)
SQUARES = _Squares("squares", _WALK)
_WORD, _NUMBER = ir.IntType(64), ir.IntType(256)
_VECTOR = ir.VectorType(_WORD, 4)
# A loop keeps its set, a bit for each word still to come, and the number and the rest of this one.
_LOOP = ir.LiteralStructType([_VECTOR, _WORD, _WORD, _WORD])

register_model(_Squares)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
register_model(_Walk)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _LOOP.as_pointer())
)


def _only(builder: Any, square: Any) -> Any:
    everywhere = _VECTOR(None)
    for word in range(4):
        everywhere = builder.insert_element(everywhere, square, _WORD(word))
    places = builder.sub(everywhere, _VECTOR([0, 64, 128, 192]))
    is_inside = builder.icmp_unsigned("<", places, _VECTOR(64))
    return builder.select(is_inside, builder.shl(_VECTOR(1), places), _VECTOR(0))


def _any(builder: Any, squares: Any) -> Any:
    return builder.icmp_unsigned("!=", builder.bitcast(squares, _NUMBER), _NUMBER(0))


def _contains(builder: Any, squares: Any, square: Any) -> Any:
    return _any(builder, builder.and_(squares, _only(builder, square)))


def _size(builder: Any, squares: Any) -> Any:
    for name, result in ("llvm.ctpop.v4i64", _VECTOR), ("llvm.vector.reduce.add.v4i64", _WORD):
        kind = ir.FunctionType(result, [_VECTOR])
        squares = builder.call(
            cgutils.get_or_insert_function(builder.module, kind, name), [squares]
        )
    return squares


def _walk(builder: Any, squares: Any) -> Any:
    words = builder.bitcast(builder.icmp_unsigned("!=", squares, _VECTOR(0)), ir.IntType(4))
    fields = squares, builder.zext(words, _WORD), _WORD(0), _WORD(0)
    return cgutils.alloca_once_value(builder, cgutils.make_anonymous_struct(builder, fields))


def _define(operation: Any, signature: Any, emit: Callable[..., Any]) -> None:
    def typer(first: Any, second: Any = None) -> Any:
        return signature if first == SQUARES else None

    type_callable(operation)(lambda context: typer)
    lower_builtin(operation, *signature.args)(
        lambda context, builder, _, values: emit(builder, *values)
    )


for _operations, _emit in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operation in _operations:
        _define(_operation, SQUARES(SQUARES, SQUARES), _emit)
_define(operator.invert, SQUARES(SQUARES), ir.IRBuilder.not_)
_define(operator.contains, types.boolean(SQUARES, types.int64), _contains)
_define(operator.not_, types.boolean(SQUARES), lambda builder, x: builder.not_(_any(builder, x)))
_define(bool, types.boolean(SQUARES), _any)
_define(len, types.int64(SQUARES), _size)
lower_builtin("getiter", SQUARES)(lambda context, builder, _, values: _walk(builder, *values))


@lower_builtin("iternext", _WALK)  # type: ignore[untyped-decorator]
@imputils.iternext_impl(imputils.RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_square(context: Any, builder: Any, _: Any, walks: Any, result: Any) -> None:
    squares, words, number, word = (cgutils.gep(builder, walks[0], 0, n) for n in range(4))

    def take_lowest(place: Any) -> Any:
        bits = builder.load(place)
        builder.store(builder.and_(bits, builder.sub(bits, _WORD(1))), place)
        return builder.cttz(bits, cgutils.true_bit)

    def has_bits(place: Any) -> Any:
        return cgutils.is_true(builder, builder.load(place))

    with builder.if_then(builder.not_(has_bits(word))), builder.if_then(has_bits(words)):
        builder.store(index := take_lowest(words), number)
        builder.store(builder.extract_element(builder.load(squares), index), word)
    result.set_valid(has_bits(word))
    first = builder.shl(builder.load(number), _WORD(6))
    result.yield_(builder.and_(builder.or_(first, take_lowest(word)), _WORD(255)))


# The set of one square. It is empty for a number that is no square.
only: Callable[[int], Squares] = intrinsic(
    lambda typing, square: (SQUARES(types.int64), lambda c, builder, _, x: _only(builder, *x))
)
nowhere: Callable[[], Squares] = intrinsic(lambda typing: (SQUARES(), lambda *_: _VECTOR(0)))
