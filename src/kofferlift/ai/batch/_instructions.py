"""Machine instructions that Numba does not reach by itself, as portable LLVM code.

Nothing here checks bounds. An integer's lowest byte comes first, as wherever Numba runs.
"""

from collections.abc import Callable
from typing import Any

import numba.extending
from llvmlite import ir

_intrinsic: Any = numba.extending.intrinsic
_types: Any = numba.types
_PILE, _WORD = ir.IntType(32), ir.IntType(64)


def _place(context: Any, builder: Any, kind: Any, array: Any, first: Any, wide: Any) -> Any:
    """A pointer to something wide in a contiguous array."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [first]), wide.as_pointer())


def _write_word(_: Any, row: Any, first: Any, word: Any) -> Any:
    """Write the eight bytes of `word` from `first` on."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        array, index, value = values
        builder.store(value, _place(context, builder, row, array, index, _WORD), align=1)

    return _types.void(row, _types.intp, _types.int64), build


def _read_word(_: Any, row: Any, first: Any) -> Any:
    """The eight bytes from `first` on."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        array, index = values
        return builder.load(_place(context, builder, row, array, index, _WORD), align=1)

    return _types.int64(row, _types.intp), build


def _write_piles(_: Any, row: Any, levels: Any, others: Any, by: Any, width: Any) -> Any:
    """Begin a row with the piles from level 1 up, then `others`, each as `rotate` gives it."""
    floors = levels.shape[0] - 1
    vector = ir.VectorType(_PILE, floors + len(others))

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        def lanes(source: Any, numbers: list[int]) -> Any:
            return builder.shuffle_vector(source, source, vector(list(map(_PILE, numbers))))

        def put(piles: Any, lane: int, value: Any) -> Any:
            return builder.insert_element(piles, builder.trunc(value, _PILE), _PILE(lane))

        def each(value: Any) -> Any:
            return lanes(put(vector(None), 0, value), [0] * vector.count)

        stored = _place(context, builder, levels, values[1], _PILE(1), ir.VectorType(_PILE, floors))
        piles = lanes(builder.load(stored, align=4), [*range(floors), *[0] * len(others)])
        for lane in range(len(others)):
            piles = put(piles, floors + lane, builder.extract_value(values[2], lane))
        right, bits = values[3:]
        one = bits.type(1)
        left = builder.and_(builder.sub(bits, right), bits.type(31))  # 32 would be undefined.
        both = builder.or_(builder.lshr(piles, each(right)), builder.shl(piles, each(left)))
        rotated = builder.and_(both, each(builder.sub(builder.shl(one, bits), one)))
        builder.store(rotated, _place(context, builder, row, values[0], _PILE(0), vector), align=1)

    integers = _types.UniTuple(_types.int64, len(others))
    return _types.void(row, levels, integers, _types.int64, _types.int64), build


def _population(_: Any, members: Any) -> Any:
    """How many members a set has."""
    return _types.int64(_types.int64), lambda _, builder, __, values: builder.ctpop(*values)


def _lowest(_: Any, members: Any) -> Any:
    """The lowest member of a set that is not empty."""
    trust = ir.IntType(1)(True)
    return _types.int64(_types.int64), lambda _, builder, __, values: builder.cttz(*values, trust)


def _unsigned(_: Any, index: Any) -> Any:
    """An index that is not negative. Numba then saves the test for one that counts from the end."""
    return _types.uint64(_types.int64), lambda _, builder, __, values: values[0]


population: Callable[[int], int] = _intrinsic(_population)
lowest: Callable[[int], int] = _intrinsic(_lowest)
unsigned: Callable[[int], int] = _intrinsic(_unsigned)
read_word: Callable[[Any, int], int] = _intrinsic(_read_word)
write_word: Callable[[Any, int, int], None] = _intrinsic(_write_word)
write_piles: Callable[[Any, list[int], tuple[int, ...], int, int], None] = _intrinsic(_write_piles)
