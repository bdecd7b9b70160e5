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


def outputs(network: Any, features: Features) -> tuple[int, int]:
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
    first = FIRST_SCALE * SECOND_SCALE * network[start + NARROW]
    second = FIRST_SCALE * SECOND_SCALE * network[start + 2 * NARROW + 1]
    for unit in range(NARROW):
        first += max(narrow[unit], 0) * network[start + unit]
        second += max(narrow[unit], 0) * network[start + NARROW + 1 + unit]
    return first // (SECOND_SCALE * OUTPUT_SCALE), second // (SECOND_SCALE * OUTPUT_SCALE)


# A layer's sums are one LLVM vector on the stack. As loops over arrays, they take twice as long.


def _layer(number: Any) -> Any:
    return ir.VectorType(ir.IntType(number.bitwidth), _UNITS[number])


def _make_zeros(_context: Any, kind: Any) -> Any:
    def build(_: Any, builder: Any, __: Any, ___: Any) -> Any:
        layer = _layer(kind.dtype)
        return builder.bitcast(alloca_once_value(builder, layer(None)), layer.element.as_pointer())

    return types.CPointer(kind.dtype)(kind), build


def _make_add_row(_context: Any, sums: Any, network: Any, _start: Any, _times: Any) -> Any:
    """Adds to the sums a multiple of the row of weights that begins at an index."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        layer, lane = _layer(sums.dtype), ir.IntType(32)
        first = builder.gep(
            context.make_array(network)(context, builder, values[1]).data, [values[2]]
        )
        stored = ir.VectorType(ir.IntType(16), layer.count)
        row = builder.sext(
            builder.load(builder.bitcast(first, stored.as_pointer()), align=2), layer
        )
        times = builder.insert_element(
            layer(None), builder.trunc(values[3], layer.element), lane(0)
        )
        times = builder.shuffle_vector(times, times, ir.VectorType(lane, layer.count)(None))
        place = builder.bitcast(values[0], layer.as_pointer())
        builder.store(builder.add(builder.load(place), builder.mul(row, times)), place)

    return types.void(sums, network, types.int64, types.int64), build


_zeros: Any = intrinsic(_make_zeros)
_add_row: Any = intrinsic(_make_add_row)
