"""Lowers complex numbers to pairs of real ones, since the device has none."""

from math import prod

import numpy as np

from compiler.dialects.pairs import Pairs, Parts, has_complex
from compiler.ir.attributes import Dense
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import Array
from compiler.passes.rewrite import Context, FunctionType, Pass

# A transform is a product with a square matrix, which must fit into memory.
_LONGEST_TRANSFORM = 4096


class _Lowering(Pairs):
    def computed(self, op: Op, name: str, operands: list[Parts]) -> Parts | None:
        match name:
            case "multiply" | "dot_general" | "convolution":
                return self.bilinear(op, *operands)
            case "square":
                return self._product(operands[0], operands[0])
            case "divide":
                return self._quotient(*operands)
            case "abs":
                return (self.hlo("sqrt", self._squared_norm(operands[0])),)
            case "exponential":
                size, angle = self.hlo(name, operands[0][0]), operands[0][1]
                return tuple(self.hlo("multiply", size, self.hlo(wave, angle)) for wave in ("cosine", "sine"))
            case "log":
                twice = self.hlo("log", self._squared_norm(operands[0]))
                return self.hlo("multiply", twice, self.filled(twice, 0.5)), self.hlo(
                    "atan2", *operands[0][::-1]
                )
            case "fft":
                return self._fft(op, operands[0])
        return None

    def _product(self, x: Parts, y: Parts) -> Parts:
        ac, ad, bc, bd = (self.hlo("multiply", left, right) for left in x for right in y)
        return self.hlo("subtract", ac, bd), self.hlo("add", ad, bc)

    def _squared_norm(self, x: Parts) -> Value:
        return self.hlo("add", *(self.hlo("multiply", part, part) for part in x))

    def _quotient(self, x: Parts, y: Parts) -> Parts:
        scaled, norm = self._product(x, (y[0], self.hlo("negate", y[1]))), self._squared_norm(y)
        return tuple(self.hlo("divide", part, norm) for part in scaled)

    def _fft(self, op: Op, x: Parts) -> Parts:
        kind, rank, count = op.attrs["fft_type"], op.result.type.rank, len(op.attrs["fft_length"])
        shape = (op.result if kind == "IRFFT" else op.operands[0]).shape
        if max(shape[-count:]) > _LONGEST_TRANSFORM or not prod(shape):
            raise UnsupportedError(f"needs lengths from 1 to {_LONGEST_TRANSFORM}", op.location, op.name)
        axes = range(rank - count, rank)
        # The axis of which only half is kept comes first from real numbers, and last on the way back.
        for axis in axes if kind == "IRFFT" else reversed(axes):
            length, is_last = shape[axis], axis == rank - 1
            steps = np.arange(length)
            matrix = np.exp(-2j * np.pi * (np.outer(steps, steps) % length) / length)
            if kind.startswith("I"):
                matrix = matrix.conj() / length
            if is_last and kind == "RFFT":
                matrix = matrix[:, : length // 2 + 1]
            elif is_last and kind == "IRFFT":
                # Each frequency also stands for its mirror image, unless it is its own.
                kept = steps[: length // 2 + 1]
                matrix = matrix[kept] * np.where(2 * kept % length, 2, 1)[:, None]
            real, imaginary = (self._along(x[0], axis, part) for part in (matrix.real, matrix.imag))
            if len(x) == 2:
                real = self.hlo("subtract", real, self._along(x[1], axis, matrix.imag))
                imaginary = self.hlo("add", imaginary, self._along(x[1], axis, matrix.real))
            x = real, imaginary
        return x[:1] if kind == "IRFFT" else x

    def _along(self, x: Value, axis: int, matrix: Array) -> Value:
        """The product of one axis of `x` with the matrix."""
        data = np.array(matrix.reshape(()) if matrix.size == 1 else matrix, x.dtype.carrier)
        weights = self.op(
            "stablehlo.constant", value=Dense(matrix.shape, x.dtype, data), result_dtype=x.dtype
        )
        product = self.op(
            "stablehlo.dot_general",
            x,
            weights,
            lhs_contracting_dimensions=(axis,),
            rhs_contracting_dimensions=(0,),
        )
        last = x.type.rank - 1
        if axis == last:
            return product
        return self.op("stablehlo.transpose", product, permutation=(*range(axis), last, *range(axis, last)))


def is_lowered(op: Op) -> bool:
    """Whether this op on complex numbers has a lowering."""
    args = {value: Value(value.type) for value in op.operands}
    copy = op.clone(dict(args))
    try:
        _Lowering.rewritten(
            Function("", list(args.values()), [copy], copy.results, [x.type for x in op.results])
        )
    except UnsupportedError:
        return False
    return True


def as_pairs(function: Function) -> Function:
    return _Lowering.rewritten(function)


def _run(module: Module, context: Context) -> None:
    for function in filter(has_complex, module.functions):
        function.remove_dead_ops()
        paired = context.hook(as_pairs)(function)
        function.args, function.ops = paired.args, paired.ops
        function.returns, function.result_types = paired.returns, paired.result_types
        context.signatures[function.name] = FunctionType(
            [arg.type for arg in function.args], list(function.result_types)
        )
        context.fired["as-pairs"] += 1


PASS = Pass("complex-to-pairs", _run, ("as-pairs",))
