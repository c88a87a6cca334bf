"""A sparse vector times a matrix, in LLVM's vector instructions.

Numba's own loops keep the sums in memory, and take three times as long.

Every processor gives the same result, because sums run in a fixed order and products are exact. A
weight has 8 significant bits and an input has 16, so a fused multiply-add changes nothing.
"""

from collections.abc import Iterator
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils

from bricabrac.jit.records import LANES, SIXTEEN_BITS, offset

BLOCKS = 64, 32, LANES  # how many outputs are summed at once. 64 fill eight AVX2 registers
_F32, _I8, _I16, _I32, _I64 = ir.FloatType(), *map(ir.IntType, (8, 16, 32, 64))
_EIGHT_FLOATS, _EIGHT_INTS = ir.VectorType(_F32, 8), ir.VectorType(_I16, 8)


def multiply(_context: object, layer: Any, inputs: object, outputs: object) -> object:
    """Write the LLVM code that runs one layer. `plain.multiply` does the same in plain Python."""
    length, width = layer.dtype["weights"].shape

    def write(context: Any, b: ir.IRBuilder, _signature: object, args: list[ir.Value]) -> None:
        record, source = b.bitcast(args[0], _I8.as_pointer()), args[1]
        weights, bias = (_at(b, record, offset(layer.dtype, name)) for name in ("weights", "bias"))
        if isinstance(inputs, numba.types.Array):
            source = context.make_array(inputs)(context, b, source).data
        target = context.make_array(outputs)(context, b, args[2]).data
        numbers, places, count = _list_inputs(b, source, length)
        for first, size in _blocks(width):
            halves = [cgutils.alloca_once_value(b, _all(_F32, size // 2, 0)) for _ in range(2)]
            with cgutils.for_range(b, count) as loop:
                place = b.zext(b.load(b.gep(places, [loop.index])), _I64)
                row = b.gep(_at(b, weights, 2 * first), [b.mul(place, _I64(2 * width))])
                _add_row(b, b.load(b.gep(numbers, [place])), row, halves)
            order = ir.VectorType(_I32, size)([i // 2 + i % 2 * size // 2 for i in range(size)])
            sums = b.shuffle_vector(*map(b.load, halves), order)
            sums = b.fadd(sums, _load(b, _at(b, bias, 4 * first), sums.type))
            _store(b, sums, _at(b, target, first))

    return numba.void(layer, inputs, outputs), write


def _blocks(width: int) -> Iterator[tuple[int, int]]:
    """Split a layer's outputs into blocks, and yield each block's first output and size."""
    first = 0
    for size in BLOCKS:
        while first + size <= width:
            yield first, size
            first += size


def _list_inputs(b: ir.IRBuilder, source: ir.Value, length: int) -> tuple[ir.Value, ...]:
    """Return the inputs as floats, the indices of the active inputs, and how many are active.

    An input is active if it is a whole number other than 0, or a positive float. A table gives the
    indices for eight inputs at a time, so there is no branch to mispredict.
    """
    lists = [sorted(range(8), key=lambda bit: ~byte >> bit & 1) for byte in range(256)]
    table = ir.ArrayType(_EIGHT_INTS, 256)([*map(_EIGHT_INTS, lists)])
    by_byte = cgutils.global_constant(b, "places_by_byte", table)
    numbers, places = (cgutils.alloca_once(b, kind, length + 8) for kind in (_F32, _I16))
    count = _I64(0)
    for first in range(0, length, 8):
        # The last eight inputs may overlap the eight before.
        first, shift = min(first, length - 8), max(0, first + 8 - length)
        floats, counted = _read_eight(b, _at(b, source, first))
        byte = b.and_(b.zext(b.bitcast(counted, _I8), _I64), _I64(-1 << shift))
        found = b.add(b.load(b.gep(by_byte, [_I64(0), byte])), _all(_I16, 8, first))
        _store(b, floats, _at(b, numbers, first))
        _store(b, found, b.gep(places, [count]))
        count = b.add(count, b.ctpop(byte))
    return numbers, places, count


def _read_eight(b: ir.IRBuilder, source: ir.Value) -> tuple[ir.Value, ir.Value]:
    """Read eight inputs. Return them as the bits of floats, and a mask of the active ones."""
    if source.type.pointee == _I16:
        floats = b.sitofp(_load(b, source, _EIGHT_INTS), _EIGHT_FLOATS)
        return floats, b.fcmp_ordered("!=", floats, _all(_F32, 8, 0))
    bits = _load(b, source, ir.VectorType(_I32, 8))
    return b.and_(bits, _all(_I32, 8, SIXTEEN_BITS)), b.icmp_signed(">", bits, _all(_I32, 8, 0))


def _add_row(b: ir.IRBuilder, factor: ir.Value, row: ir.Value, halves: list[ir.Value]) -> None:
    """Add `factor` times a row of weights to the sums in `halves`.

    Each 32-bit word of the row holds two weights: one for an even output and one for an odd output.
    `halves` has the sums of the even outputs, and then those of the odd ones.
    """
    floats = halves[0].type.pointee
    size = floats.count
    words = _load(b, row, ir.VectorType(_I32, size))
    single = b.insert_element(floats(ir.Undefined), factor, _I32(0))
    factors = b.shuffle_vector(single, single, _all(_I32, size, 0))
    kind = ir.FunctionType(floats, [floats] * 3)
    add_product = cgutils.get_or_insert_function(b.module, kind, f"llvm.fmuladd.v{size}f32")
    both = b.shl(words, _all(_I32, size, 16)), b.and_(words, _all(_I32, size, -1 << 16))
    for bits, sums in zip(both, halves, strict=True):
        b.store(b.call(add_product, [factors, b.bitcast(bits, floats), b.load(sums)]), sums)


def _all(kind: ir.Type, size: int, value: int) -> ir.Value:
    return ir.VectorType(kind, size)([value] * size)


def _at(b: ir.IRBuilder, pointer: ir.Value, index: int) -> ir.Value:
    return b.gep(pointer, [_I64(index)])


def _load(b: ir.IRBuilder, pointer: ir.Value, kind: ir.Type) -> ir.Value:
    return b.load(b.bitcast(pointer, kind.as_pointer()), align=1)


def _store(b: ir.IRBuilder, value: ir.Value, pointer: ir.Value) -> None:
    b.store(value, b.bitcast(pointer, value.type.as_pointer()), align=1)
