"""The sums of `network` for numba, which runs these in their place. The weights are one array."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import alloca_once_value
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


def outputs(network: Any, features: Features) -> tuple[int, int, int]:
    phase, sets, readings = features
    wide = _zeros(types.int16)
    for number in range(SETS):
        cards = sets[number]
        while cards:
            _add_row(wide, network, (number * DECK_SIZE + lowest(cards)) * WIDE, 1)
            cards &= cards - 1
    for number in range(READINGS):
        slot = min(max(readings[number], 0), SLOTS - 1)
        _add_row(wide, network, (FIRST_READING + number * SLOTS + slot) * WIDE, 1)

    start, narrow = ROWS * WIDE + phase * PHASE_SIZE, _zeros(types.int32)
    _add_row(narrow, network, start + WIDE * NARROW, FIRST_SCALE)
    for unit in range(WIDE):
        _add_row(narrow, network, start + unit * NARROW, max(wide[unit], 0))

    start += OUTPUTS_AT
    one, scale = FIRST_SCALE * SECOND_SCALE, SECOND_SCALE * OUTPUT_SCALE
    first = one * network[start + NARROW]
    second = one * network[start + 2 * NARROW + 1]
    third = one * network[start + 3 * NARROW + 2]
    for unit in range(NARROW):
        first += max(narrow[unit], 0) * network[start + unit]
        second += max(narrow[unit], 0) * network[start + NARROW + 1 + unit]
        third += max(narrow[unit], 0) * network[start + 2 * NARROW + 2 + unit]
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


_zeros: Any = intrinsic(_make_zeros)
_add_row: Any = intrinsic(_make_add_row)
