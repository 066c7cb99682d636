"""Long, thin tensors, such as sequences and vocabularies. Kernels split these, or index them in 16 bits."""

from compiler.dialects import OPS
from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import BF16, I32, Shape
from harness.generators.operands import fresh
from harness.generators.ops import RECIPES, apply_any, follow, ops_in
from harness.generators.ops.mix import Group
from harness.generators.probing import ONE_SIGNED
from harness.generators.program_builder import ProgramBuilder, full_name
from harness.generators.style import FLOATS, NUMBERS
from harness.generators.values import ANYWHERE, DrawDomain

# Lengths at and just past 2^15, 2^16 and 2^17, some between, and the vocabularies of GPT-2 and Llama 3.
_LENGTHS = (32767, 32768, 32769, 32800, 40000, 40000, 50257, 65535, 65536, 65537, 70001, 128256, 131073)


def _having(*traits: str) -> tuple[str, ...]:
    return tuple(name for name in RECIPES if not OPS[full_name(name)].traits.isdisjoint(traits))


_ARITHMETIC = _having("commutative", "activation")
_FOLDS = _having("reduction")
_RANKING = (*_having("positions"), "stablehlo.sort")
_ALONG = (*_having("reduction", "scan"), "softmax", "rms_norm", *ops_in("stablehlo", Group.INDEXING))


def _looked_up(program: ProgramBuilder, rows: int) -> Value:
    """An embedding that reads random rows of a long table, always including the last row."""
    indices = program.array_rng.integers(0, rows, (program.extent(),), I32.carrier)
    indices[0] = rows - 1
    table = fresh(program, (rows, program.extent()), program.dtype(FLOATS), weight=True)
    return program.op("embedding", program.argument_with(indices, I32), table)


def projected(program: ProgramBuilder, x: Value, axis: int, domain: DrawDomain = ANYWHERE) -> Value:
    """The product over that axis with a thin matrix, which stands on either side."""
    rng = program.rng
    inner, other = rng.between(0, 1), rng.pick((min(x.shape), program.extent()))
    weight = fresh(program, with_extent((other, other), inner, x.shape[axis]), x.dtype, domain, weight=True)
    (lhs, left), (rhs, right) = rng.shuffled(((x, axis), (weight, inner)))
    if program.is_stablehlo:
        axes: Attrs = {"lhs_contracting_dimensions": (left,), "rhs_contracting_dimensions": (right,)}
        return program.op("stablehlo.dot_general", lhs, rhs, **axes)
    return program.op(
        rng.pick(("matmul", "matmul", "linear")), lhs, rhs, transpose_a=left == 0, transpose_b=right == 1
    )


def _fused(program: ProgramBuilder, x: Value) -> Value:
    """A product, an elementwise op and a reduction, which compilers fuse into one kernel."""
    rng = program.rng
    x = projected(program, x, x.shape.index(min(x.shape))) if rng.chance(0.8) else x
    x = apply_any(program, _ARITHMETIC, x) if rng.chance() else x
    if program.is_stablehlo or rng.chance(0.2):
        return apply_any(program, _FOLDS, x)
    axis = x.shape.index(min(x.shape) if rng.chance(0.7) else max(x.shape))
    return program.op(
        rng.pick(("sum", "sum", "mean", "max", "min")), x, dim_arg=(axis,), keep_dim=rng.chance(0.3)
    )


def _summed(program: ProgramBuilder, shape: Shape) -> Value:
    """A product or a sum over the long axis, most often in the narrow type in which models run."""
    rng, axis = program.rng, shape.index(max(shape))
    is_narrow = BF16 in program.contract.dtypes and rng.chance(0.6)
    x = fresh(program, shape, BF16 if is_narrow else program.dtype(FLOATS), ONE_SIGNED)
    if program.is_stablehlo or rng.chance(0.75):
        return projected(program, x, axis, ONE_SIGNED)
    return program.op(rng.pick(("sum", "mean")), x, dim_arg=(axis,), keep_dim=rng.chance())


def long_chain(program: ProgramBuilder) -> Value:
    rng = program.rng
    length, width = rng.pick(_LENGTHS), rng.pick((1, 2, 3, 3, 4))
    program.make_room(length)
    roll, rows, columns = rng.random(), (length, width), (width, length)
    if roll < 0.25:
        return _summed(program, rng.pick((rows, columns, columns)))
    if roll < 0.55:
        return _fused(program, fresh(program, rng.pick((rows, rows, columns)), program.dtype(FLOATS)))
    if roll < 0.62 and not program.is_stablehlo:
        return _looked_up(program, length)
    x = fresh(program, rng.pick((rows, columns, (1, *columns), (length,), (length,))), program.dtype(NUMBERS))
    if rng.chance(0.3):
        return follow(program, x)
    # An index of a long axis needs more than 16 bits.
    return apply_any(program, rng.pick((_ALONG, _RANKING)), x)
