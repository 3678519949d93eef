"""How the expert's kernels are compiled, and the few machine operations that they are built on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

WIDTH = 128
"""Hidden units in each network."""
STRIDE = 33
"""Rows for each feature, whose values run from 0 to 31. An odd count spreads them in the cache."""
UNIT = 2**18
"""An output of one, in a network of whole numbers."""

_njit: Any = numba.njit
_intrinsic: Any = intrinsic
_llvm: Any = cgutils
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def inner(function: Function) -> Function:
    """Compile for other kernels to call. It cannot allocate, and so counts no references."""
    bare = {
        "forceinline": True,
        "_nrt": False,
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
    }
    return cast(Function, _njit(error_model="numpy", **bare)(function))


def kernel(function: Function) -> Function:
    """Compile for Python to call, and keep the machine code on disk where that is allowed."""
    # Numba's cache would miss a change to a function in another file.
    function.__qualname__ += f"_{_SOURCES:x}"
    try:
        return cast(Function, _njit(error_model="numpy", nogil=True, cache=True)(function))
    except RuntimeError:
        return cast(Function, _njit(error_model="numpy", nogil=True)(function))


def _on_bits(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], _intrinsic(typed))


count = _on_bits(lambda builder, bits: builder.ctpop(bits))
lowest = _on_bits(lambda builder, bits: builder.cttz(bits, _llvm.false_bit))
highest = _on_bits(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _llvm.false_bit))
)


def _vector(bits: int | None) -> Any:
    return ir.VectorType(ir.IntType(bits) if bits else ir.FloatType(), WIDTH)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, vector: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, vector.as_pointer())


def _rectified_dot(_: Any, hidden: Any, weights: Any) -> Any:
    is_whole = weights.dtype == numba.int8

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = _vector(16 if is_whole else None)
        units, factors = (
            builder.load(_pointer(context, builder, kind, array, row), align=1)
            for kind, array in zip(signature.args, args, strict=True)
        )
        compare = builder.icmp_signed if is_whole else builder.fcmp_ordered
        units = builder.select(compare(">", units, row(None)), units, row(None))
        if is_whole:
            terms = builder.mul(*(builder.sext(each, _vector(32)) for each in (units, factors)))
        else:
            terms = builder.fmul(units, factors)
        add, index, size = builder.add if is_whole else builder.fadd, ir.IntType(32), WIDTH
        while size := size // 2:
            halves = (ir.VectorType(index, size)(list(range(at, at + size))) for at in (0, size))
            terms = add(*(builder.shuffle_vector(terms, terms, half) for half in halves))
        total, real = builder.extract_element(terms, index(0)), ir.FloatType()
        return builder.fmul(builder.sitofp(total, real), real(1 / UNIT)) if is_whole else total

    return numba.float32(hidden, weights), emit


def _add_rows(_: Any, out: Any, start: Any, net: Any, first: Any, features: Any) -> Any:
    is_whole = net.dtype == numba.int8

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        sums, at = _vector(16 if is_whole else None), args[3]

        def row(argument: int, index: Any) -> Any:
            kind = signature.args[argument]
            is_narrow = kind.dtype == numba.int8
            rows = _pointer(
                context, builder, kind, args[argument], _vector(8) if is_narrow else sums
            )
            loaded = builder.load(builder.gep(rows, [index]), align=1)
            return builder.sext(loaded, sums) if is_narrow else loaded

        add, total = builder.add if is_whole else builder.fadd, row(1, at.type(0))
        for value in _llvm.unpack_tuple(builder, args[4]):
            total = add(total, row(2, builder.add(builder.mul(at, at.type(STRIDE)), value)))
            at = builder.add(at, at.type(1))
        builder.store(total, _pointer(context, builder, out, args[0], sums), align=1)

    return numba.void(out, start, net, numba.int64, features), emit


add_rows: Callable[[Array, Array, Array, int, tuple[int, ...]], None] = _intrinsic(_add_rows)
"""`out = start +` a row of `net` for each feature, numbered from `first`, summed in registers.

`out` is a row of float32. The sums of an int8 network are kept in it as int16."""
rectified_dot: Callable[[Array, Array], float] = _intrinsic(_rectified_dot)
"""`maximum(hidden, 0) @ weights`. An int8 network's weights are int16, and so take two rows."""
