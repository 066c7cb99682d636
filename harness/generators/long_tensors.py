"""Long, thin tensors, as sequences and vocabularies are. Kernels split them, or count them in 16 bits."""

from compiler.dialects import OPS
from compiler.ir.graph import Value
from compiler.ir.types import I32
from harness.generators.operands import fresh
from harness.generators.ops import RECIPES, apply_any, follow
from harness.generators.ops.stablehlo.indexing import INDEXING
from harness.generators.program_builder import ProgramBuilder, full_name
from harness.generators.style import FLOATS, NUMBERS

# On and just past the edges, and two vocabularies.
_LENGTHS = (32767, 32768, 32769, 32800, 40000, 40000, 50257, 65535, 65536, 65537, 70001, 128256, 131073)


def _having(*traits: str) -> tuple[str, ...]:
    return tuple(name for name in RECIPES if not OPS[full_name(name)].traits.isdisjoint(traits))


_PRODUCTS = ("matmul", "dot_general", "dot_general", "stablehlo.dot_general")
_ARITHMETIC = _having("commutative", "activation")
_FOLDS = _having("reduction")
_ALONG = (*_having("reduction", "scan", "positions"), "softmax", "rms_norm", "stablehlo.sort", *INDEXING)


def _looked_up(program: ProgramBuilder, rows: int) -> Value:
    """Rows from all over a vocabulary, the last among them."""
    indices = program.rng.integers(0, rows, (program.extent(),), I32.carrier)
    indices[0] = rows - 1
    table = fresh(program, (rows, program.extent()), program.dtype(FLOATS), weight=True)
    return program.op("embedding", program.given(indices, I32), table)


def long_chain(program: ProgramBuilder) -> Value:
    """A product, elementwise work and a reduction, which compilers fuse into one kernel; or any op."""
    dice = program.dice
    length, width = dice.pick(_LENGTHS), dice.pick((1, 2, 3, 3, 4))
    program.make_room(length)
    roll = dice.random()
    if roll < 0.08 and not program.is_stablehlo:
        return _looked_up(program, length)
    shape = dice.pick(((length, width), (length, width), (width, length), (1, width, length), (length,)))
    x = fresh(program, shape, program.dtype(FLOATS if roll > 0.5 else NUMBERS))
    if roll < 0.5:
        return apply_any(program, _ALONG, x) if dice.chance() else follow(program, x)
    x = apply_any(program, _PRODUCTS, x) if dice.chance(0.75) else x
    if dice.chance():
        x = program.op(f"{program.style.dialect}.multiply", x, x)
    elif dice.chance(0.7):
        x = apply_any(program, _ARITHMETIC, x)
    return apply_any(program, _FOLDS if dice.chance() else ("sum", "stablehlo.reduce"), x)
