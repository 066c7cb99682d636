"""The kinds of generated programs, which `--family` names.

Each has a typical move, and random ops around it.
"""

from collections.abc import Collection, Iterable
from functools import partial

from compiler.ir.graph import Value
from harness.generators import cells, corpus, layers, sizes
from harness.generators.complex_chains import complex_chain, on_complex
from harness.generators.kind import ProgramKind, always
from harness.generators.library_fusions import library_fusion
from harness.generators.long_tensors import long_chain
from harness.generators.mutations import near_miss
from harness.generators.operands import operand, tensor
from harness.generators.ops import apply, apply_any, follow, one_op, operand_for, ops_in
from harness.generators.ops.mix import Group
from harness.generators.ops.stablehlo.loops import branch, loop
from harness.generators.ops.ttir.elementwise import cast
from harness.generators.patterns import any_op, any_pattern
from harness.generators.patterns.array_functions import ARRAY_FUNCTIONS
from harness.generators.patterns.building_blocks import combine
from harness.generators.patterns.fusions import FUSIONS
from harness.generators.patterns.kernel_calls import custom_call
from harness.generators.patterns.kernel_composites import COMPOSITES
from harness.generators.patterns.layers import lookup
from harness.generators.program_builder import MAX_RANK, Move, MoveChooser, ProgramBuilder
from harness.generators.rng import Rng, weighted
from harness.generators.style import FLOATS, Style


def _transpose_twice(program: ProgramBuilder) -> Value:
    rng = program.rng
    x = operand(program, ranks=(2, MAX_RANK))
    rank = x.type.rank
    axes = rng.shuffled(range(rank))[:2]
    for _ in range(2):
        x = program.op("transpose", x, dim0=rng.dim(axes[0], rank), dim1=rng.dim(axes[1], rank))
        axes = rng.shuffled(axes if rng.chance(0.7) else range(rank))
    return x


def _softmax_chain(program: ProgramBuilder) -> Value:
    return apply(program, "softmax", apply(program, "softmax", operand_for(program, "softmax")))


def _typecast_row_major(program: ProgramBuilder) -> Value:
    """An op whose kernel needs row-major bf16, so that a cast and a layout change meet."""
    name = program.rng.pick(("upsample2d", "upsample2d", "max_pool2d", "avg_pool2d"))
    x = operand_for(program, name)
    if program.rng.chance(0.4):
        x = cast(program, x, program.other_dtype(x.dtype, FLOATS))
    return apply(program, name, x)


def _mlp_layer(program: ProgramBuilder) -> Value:
    rng = program.rng
    x = operand(program, FLOATS, (2, 3))
    width = program.extent() if x.shape[-1] <= 64 else program.style.extents[1]
    weight = program.argument((x.shape[-1], width), x.dtype, weight=True)
    bias = tensor(program, rng.pick(((width,), (1, width))), x.dtype, weight=True)
    y = (
        program.op("linear", x, weight, bias)
        if rng.chance(0.3)
        else combine(program, "add", program.op("matmul", x, weight), bias)
    )
    return apply_any(program, ("relu", "relu", "relu", "relu6", "gelu", "silu", "sigmoid", "softmax"), y)


def _loop_or_branch(program: ProgramBuilder) -> Value:
    return (loop if program.rng.chance(0.85) else branch)(program, operand(program, ranks=(0, 4)), follow)


def _among(group: Collection[str]) -> MoveChooser:
    """One of the ops, now and then as a near miss."""
    names = tuple(group)

    def choose(rng: Rng, style: Style) -> Move:
        move = one_op(rng.pick(names))
        return partial(near_miss, move=move) if rng.chance(0.35) else move

    return choose


def _any_of(weights: Iterable[tuple[Move, int]]) -> MoveChooser:
    moves = weighted(weights)
    return lambda rng, style: rng.pick(moves)


# select_and_scatter is the rarest in models, and costs the most to run.
_any_window = _among(
    (*ops_in("stablehlo", Group.WINDOWS), *["stablehlo.convolution", "stablehlo.reduce_window"] * 2)
)
_indexing_op = _among(ops_in("stablehlo", Group.INDEXING))
_array_function = _any_of(ARRAY_FUNCTIONS.items())


def _any_indexing(rng: Rng, style: Style) -> Move:
    return (_array_function if rng.chance(0.55) else _indexing_op)(rng, style)


COMPLEX_KIND = "stablehlo-complex"
PROGRAM_KINDS = {
    "graph": ProgramKind(any_op, weight=200, repeat=1, ops_per_step=1.4),
    "patterns": ProgramKind(any_pattern, weight=1000, repeat=0.7, ops_per_step=3),
    "fusions": ProgramKind(_any_of(FUSIONS.items()), weight=80, repeat=1, ops_per_step=6, max_ops=20),
    "transpose-twice": ProgramKind(always(_transpose_twice), weight=15, repeat=0.1, ops_per_step=2),
    "softmax-chain": ProgramKind(always(_softmax_chain), weight=15, repeat=0.1, ops_per_step=2),
    "typecast-row-major": ProgramKind(always(_typecast_row_major), weight=15, repeat=0.1, ops_per_step=2),
    "embedding": ProgramKind(always(lookup), weight=30, repeat=0.1, ops_per_step=2),
    "mlp": ProgramKind(always(_mlp_layer), weight=15, repeat=1, ops_per_step=3),
    "long": ProgramKind(always(long_chain), weight=50, repeat=0, ops_per_step=24, boost=3, size="huge"),
    "stablehlo": ProgramKind(any_op, weight=120, repeat=1, ops_per_step=2, dialect="stablehlo", boost=2),
    "stablehlo-indexing": ProgramKind(
        _any_indexing,
        weight=130,
        repeat=0.8,
        ops_per_step=2,
        dialect="stablehlo",
        boost=2,
    ),
    "stablehlo-windows": ProgramKind(
        _any_window, weight=50, repeat=0.4, ops_per_step=4, dialect="stablehlo", boost=2
    ),
    "stablehlo-folds": ProgramKind(
        # Importers tell many ops apart by a reduction's body and initial values.
        _among((*ops_in("stablehlo", Group.FOLDS), *["stablehlo.reduce"] * 3)),
        weight=80,
        repeat=0.9,
        ops_per_step=3,
        dialect="stablehlo",
    ),
    "stablehlo-loops": ProgramKind(
        always(_loop_or_branch),
        weight=40,
        repeat=0.8,
        ops_per_step=3,
        dialect="stablehlo",
        boost=7,
        needs="stablehlo.while",
    ),
    "stablehlo-kernels": ProgramKind(
        _any_of([(custom_call, 10), *COMPOSITES.items()]),
        weight=90,
        repeat=0.6,
        ops_per_step=4,
        dialect="stablehlo",
        is_rare=True,
    ),
    COMPLEX_KIND: ProgramKind(
        _any_of([(complex_chain, 1), (on_complex, 2)]),
        weight=40,
        repeat=0.9,
        ops_per_step=3,
        dialect="stablehlo",
    ),
    "stablehlo-long": ProgramKind(
        always(long_chain), weight=2, repeat=0, ops_per_step=24, dialect="stablehlo", boost=25, size="huge"
    ),
    "stablehlo-library": ProgramKind(
        always(library_fusion),
        weight=4,
        repeat=0,
        ops_per_step=24,
        dialect="stablehlo",
        boost=25,
        size="huge",
    ),
    **layers.KINDS,
    **corpus.KINDS,
    **sizes.KINDS,
    **cells.KINDS,
}
