"""The sums of `network` for numba, which runs these in their place. The weights are one array."""

from typing import Any

import numpy
from llvmlite import ir
from numba import types, uint64
from numba.core.cgutils import alloca_once, alloca_once_value
from numba.extending import intrinsic

from .cardsets import DECK_SIZE, lowest
from .features import READINGS, SETS, SLOTS, Features
from .network import (
    FIRST_READING,
    FIRST_SCALE,
    NARROW,
    OUTPUT_SCALE,
    OUTPUTS_AT,
    PHASE_SIZE,
    ROWS,
    SECOND_SCALE,
    WIDE,
)

_UNITS = {types.int16: WIDE, types.int32: NARROW}  # Of the layer whose sums have each type.
_LANES = 32  # Of a vector. LLVM is many times slower unless this is a power of two.
_MARKED = 64  # Units, by the bits of one integer.


def outputs(network: Any, features: Features) -> tuple[int, int, int]:
    phase, sets, readings = features
    wide, read = _zeros(types.int16), _listed(readings)
    for number in range(SETS):
        cards = sets[number]
        while cards:
            _add_row(wide, network, (number * DECK_SIZE + lowest(cards)) * WIDE, 1)
            cards &= cards - 1
    for number in range(READINGS):
        slot = min(max(read[number], 0), SLOTS - 1)
        _add_row(wide, network, (FIRST_READING + number * SLOTS + slot) * WIDE, 1)

    start, narrow = ROWS * WIDE + phase * PHASE_SIZE, _zeros(types.int32)
    _add_row(narrow, network, start + WIDE * NARROW, FIRST_SCALE)
    values = _copied(wide)
    for part in range(0, WIDE, _MARKED):
        firing = _positive(values, part)  # Most units are not.
        while firing:
            unit = part + lowest(firing)
            _add_row(narrow, network, start + unit * NARROW, values[unit])
            firing &= firing - 1

    start, last = start + OUTPUTS_AT, _copied(narrow)
    one, scale = FIRST_SCALE * SECOND_SCALE, SECOND_SCALE * OUTPUT_SCALE
    first = one * network[start + NARROW]
    second = one * network[start + 2 * NARROW + 1]
    third = one * network[start + 3 * NARROW + 2]
    for unit in range(NARROW):
        first += max(last[unit], 0) * network[uint64(start + unit)]
        second += max(last[unit], 0) * network[uint64(start + NARROW + 1 + unit)]
        third += max(last[unit], 0) * network[uint64(start + 2 * NARROW + 2 + unit)]
    return first // scale, second // scale, third // scale


# A layer's sums are LLVM vectors on the stack. As loops over arrays, they take twice as long.


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), _LANES)


def _make_zeros(_context: Any, kind: Any) -> Any:
    def build(_: Any, builder: Any, __: Any, ___: Any) -> Any:
        vector = _vector(kind.dtype.bitwidth)
        layer = ir.ArrayType(vector, _UNITS[kind.dtype] // _LANES)
        return builder.bitcast(alloca_once_value(builder, layer(None)), vector.element.as_pointer())

    return types.CPointer(kind.dtype)(kind), build


def _make_add_row(_context: Any, sums: Any, network: Any, _start: Any, _times: Any) -> Any:
    """Adds to the sums a multiple of the row of weights that begins at an index."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        vector, lane = _vector(sums.dtype.bitwidth), ir.IntType(32)
        weights = context.make_array(network)(context, builder, values[1]).data
        stored = builder.bitcast(builder.gep(weights, [values[2]]), _vector(16).as_pointer())
        layer = builder.bitcast(values[0], vector.as_pointer())
        times = builder.trunc(values[3], vector.element)
        times = builder.insert_element(vector(None), times, lane(0))
        times = builder.shuffle_vector(times, times, _vector(32)(None))
        for part in map(lane, range(_UNITS[sums.dtype] // _LANES)):
            row = builder.sext(builder.load(builder.gep(stored, [part]), align=2), vector)
            place = builder.gep(layer, [part])
            builder.store(builder.add(builder.load(place), builder.mul(row, times)), place)

    return types.void(sums, network, types.int64, types.int64), build


def _make_copied(_context: Any, sums: Any) -> Any:
    """Sums stay in registers only as long as no loop reads them one by one."""

    def build(_: Any, builder: Any, __: Any, values: Any) -> Any:
        vector = _vector(sums.dtype.bitwidth)
        layer = builder.bitcast(values[0], vector.as_pointer())
        copy = alloca_once(builder, vector, _UNITS[sums.dtype] // _LANES)
        for part in map(ir.IntType(32), range(_UNITS[sums.dtype] // _LANES)):
            builder.store(builder.load(builder.gep(layer, [part])), builder.gep(copy, [part]))
        return builder.bitcast(copy, vector.element.as_pointer())

    return sums(sums), build


def _make_positive(_context: Any, sums: Any, _first: Any) -> Any:
    """A bit for each of the next units that is above 0."""

    def build(_: Any, builder: Any, __: Any, values: Any) -> Any:
        vector = ir.VectorType(ir.IntType(16), _MARKED)
        place = builder.bitcast(builder.gep(values[0], [values[1]]), vector.as_pointer())
        above = builder.icmp_signed(">", builder.load(place, align=2), vector(None))
        return builder.bitcast(above, ir.IntType(_MARKED))

    return types.int64(sums, types.int64), build


def _make_listed(_context: Any, numbers: Any) -> Any:
    """numba finds a tuple's member by a jump, which is slow."""

    def build(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.bitcast(alloca_once_value(builder, values[0]), ir.IntType(64).as_pointer())

    return types.CPointer(types.int64)(numbers), build


def aligned(weights: bytes) -> Any:
    """The network that `outputs` takes. No vector of it straddles two lines of the cache."""
    room = numpy.empty(len(weights) + 2 * _LANES, numpy.uint8)
    array = room[-room.ctypes.data % (2 * _LANES) :][: len(weights)].view("<i2")
    array[:] = numpy.frombuffer(weights, "<i2")
    array.flags.writeable = False
    return array


_listed: Any = intrinsic(_make_listed)
_copied: Any = intrinsic(_make_copied)
_positive: Any = intrinsic(_make_positive)
_zeros: Any = intrinsic(_make_zeros)
_add_row: Any = intrinsic(_make_add_row)
