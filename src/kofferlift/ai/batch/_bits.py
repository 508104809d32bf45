"""Piles and sets packed into integers, so that the kernels need few loops and branches.

A *pile* holds a count below 128 for each colour, in one byte for each seat, with blue in the lowest
byte. Piles are added and subtracted as plain integers. A *set* of levels, colours or actions has
one bit for each possible member.
"""

from collections.abc import Callable
from typing import Any

import numba.extending
import numpy as np
from llvmlite import ir

from kofferlift.ai.batch._kernels import inline

ONE_OF_EACH = 0x01010101
"""The pile with one suitcase of each colour."""

# A *small* set has at most this many bits, which is enough for the levels. Two tables hold the size
# and the members of every small set.
_SMALL_BITS = 11
_SMALL_MASK = (1 << _SMALL_BITS) - 1
_IS_MEMBER = np.arange(_SMALL_MASK + 1)[:, None] >> np.arange(_SMALL_BITS) & 1
_SIZE = _IS_MEMBER.sum(axis=1).astype(np.int8)
_MEMBERS = np.argsort(-_IS_MEMBER, axis=1, kind="stable").astype(np.int8)


@inline
def one(colour: int) -> int:
    """Return the pile that holds one suitcase of this colour."""
    return 1 << 8 * colour


@inline
def count(pile: int, colour: int) -> int:
    """Return how many suitcases of one colour a pile holds."""
    return (pile >> 8 * colour) & 255


@inline
def total(pile: int) -> int:
    """Return how many suitcases a pile holds. The product sums all four bytes into byte 3."""
    return count(pile * ONE_OF_EACH, 3)


@inline
def at_least(pile: int, least: int) -> int:
    """Return a pile with a 1 for each colour of which `pile` holds `least` or more.

    The addition makes exactly those bytes carry into their bit 7.
    """
    return ((pile + (128 - least) * ONE_OF_EACH) >> 7) & ONE_OF_EACH


@inline
def colours(pile: int) -> int:
    """Return the set of colours in a pile. The product gathers each byte's bit 0 in byte 3."""
    return count(at_least(pile, 1) * 0x01020408, 3)


@inline
def rotate(packed: int, by: int, width: int) -> int:
    """Rotate a value of `width` bits to the right."""
    return ((packed | packed << width) >> by) & ((1 << width) - 1)


@inline
def small_set_size(members: int) -> int:
    """Return how many members a small set has."""
    return int(_SIZE[members & _SMALL_MASK])


@inline
def nth_of_small_set(members: int, index: int) -> int:
    """Return a member of a small set, counting from its lowest."""
    return int(_MEMBERS[members & _SMALL_MASK, unsigned(index)])


# The rest of this module provides machine instructions that Numba does not use by itself, as
# portable LLVM code. None of it checks bounds. It assumes that an integer's lowest byte comes first
# in memory, which holds wherever Numba runs.


_intrinsic: Any = numba.extending.intrinsic
_types: Any = numba.types
_PILE, _WORD = ir.IntType(32), ir.IntType(64)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, first: Any, pointee: Any) -> Any:
    """Point into a contiguous array at index `first`, as if it held values of type `pointee`."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [first]), pointee.as_pointer())


def _write_word(_: Any, row: Any, first: Any, word: Any) -> Any:
    """Write the eight bytes of `word` into a row, from index `first` on."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        array, index, value = values
        builder.store(value, _pointer(context, builder, row, array, index, _WORD), align=1)

    return _types.void(row, _types.intp, _types.int64), build


def _read_word(_: Any, row: Any, first: Any) -> Any:
    """Read eight bytes of a row, from index `first` on."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        array, index = values
        return builder.load(_pointer(context, builder, row, array, index, _WORD), align=1)

    return _types.int64(row, _types.intp), build


def _write_members(_: Any, row: Any, first: Any, entries: Any, members: Any) -> Any:
    """Write a set into a row from index `first` on, as a 0 or a 1 for each possible member.

    `entries` is how many possible members there are. It must be a constant.
    """
    if not isinstance(entries, _types.IntegerLiteral):
        return None  # Numba then tries again with the constant's value in its type.
    flags, vector = (ir.VectorType(ir.IntType(bits), entries.literal_value) for bits in (1, 8))

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        array, index, _, bits = values
        as_flags = builder.bitcast(builder.trunc(bits, ir.IntType(flags.count)), flags)
        target = _pointer(context, builder, row, array, index, vector)
        builder.store(builder.zext(as_flags, vector), target, align=1)

    return _types.void(row, _types.intp, entries, _types.int64), build


def _write_piles(_: Any, row: Any, levels: Any, others: Any, by: Any, width: Any) -> Any:
    """Write piles to the start of a row: first `levels[1:]`, then `others`.

    Each pile is rotated as `rotate(pile, by, width)` would do it, but all at once as a vector.
    """
    floors = levels.shape[0] - 1
    floors_vector, vector = ir.VectorType(_PILE, floors), ir.VectorType(_PILE, floors + len(others))

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        def shuffle(source: Any, numbers: list[int]) -> Any:
            return builder.shuffle_vector(source, source, vector(list(map(_PILE, numbers))))

        def put(piles: Any, lane: int, value: Any) -> Any:
            return builder.insert_element(piles, builder.trunc(value, _PILE), _PILE(lane))

        def broadcast(value: Any) -> Any:
            return shuffle(put(vector(None), 0, value), [0] * vector.count)

        row_array, levels_array, other_piles, right, bits = values
        stored = _pointer(context, builder, levels, levels_array, _PILE(1), floors_vector)
        piles = shuffle(builder.load(stored, align=4), [*range(floors), *[0] * len(others)])
        for lane in range(len(others)):
            piles = put(piles, floors + lane, builder.extract_value(other_piles, lane))
        one = bits.type(1)
        left = builder.and_(builder.sub(bits, right), bits.type(31))  # A shift by 32 is undefined.
        low, high = builder.lshr(piles, broadcast(right)), builder.shl(piles, broadcast(left))
        mask = broadcast(builder.sub(builder.shl(one, bits), one))
        target = _pointer(context, builder, row, row_array, _PILE(0), vector)
        builder.store(builder.and_(builder.or_(low, high), mask), target, align=1)

    integers = _types.UniTuple(_types.int64, len(others))
    return _types.void(row, levels, integers, _types.int64, _types.int64), build


def _set_size(_: Any, members: Any) -> Any:
    """Count the members of a set of any size."""
    return _types.int64(_types.int64), lambda _, builder, __, values: builder.ctpop(*values)


def _lowest_member(_: Any, members: Any) -> Any:
    """Find the lowest member of a set, which must not be empty."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        is_never_zero = ir.IntType(1)(True)
        return builder.cttz(*values, is_never_zero)

    return _types.int64(_types.int64), build


def _unsigned(_: Any, index: Any) -> Any:
    """Mark an index as not negative, so that Numba skips its test for counting from the end."""
    return _types.uint64(_types.int64), lambda _, builder, __, values: values[0]


set_size: Callable[[int], int] = _intrinsic(_set_size)
lowest_member: Callable[[int], int] = _intrinsic(_lowest_member)
unsigned: Callable[[int], int] = _intrinsic(_unsigned)
read_word: Callable[[Any, int], int] = _intrinsic(_read_word)
write_word: Callable[[Any, int, int], None] = _intrinsic(_write_word)
write_members: Callable[[Any, int, int, int], None] = _intrinsic(_write_members)
write_piles: Callable[[Any, list[int], tuple[int, ...], int, int], None] = _intrinsic(_write_piles)
