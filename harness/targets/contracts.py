"""What each shipped compiler loses by design, and what it does not take."""

from dataclasses import replace

from compiler.dialects.contract import Contract, Loss, Precision
from compiler.dialects.upstream_form import patched_part
from compiler.dialects.windows import pair
from compiler.ir.graph import Op
from compiler.ir.types import F64, I8, I16
from compiler.passes.from_stablehlo import has_lowering
from harness.targets.device_losses import LOSSES

# The device's losses are the same under any compiler.
DEVICE = Contract(losses=LOSSES, narrows_64_bits=True, takes_options=True)

# Only our own compiler makes i8 and i16 wrap.
BUILTIN = replace(
    DEVICE,
    dtypes=(*DEVICE.dtypes, I8, I16),
    supports=lambda op: has_lowering(op.name),
)
_BFP8 = Loss(
    ("ttir.matmul", "ttir.linear", "ttir.dot_general"), Precision.BFP8_WEIGHTS, "the option asks for it"
)
BUILTIN_BFP8 = replace(BUILTIN, losses=(*LOSSES, _BFP8))

_TT_MLIR = replace(
    DEVICE,
    losses=(
        *LOSSES,
        Loss(("ttir.tanh",), Precision.GELU_FORMS, "both forms of gelu become one kernel"),
        Loss(("ttir.mean",), Precision.INTEGERS_IN_F32, "a sum over its count becomes a mean, in f32"),
        Loss(("ttir.group_norm",), Precision.BF16, "a workaround casts its operands"),
    ),
    rounds_to_ui16=True,
    spells_out=True,
    rounds_partial_sums=True,
    permutes_shards=False,
    takes_options=False,
)
_MOST_PRODUCT_RANK = 4
# Upstream has no TTNN for the first group. That of the second writes several operands, which we cannot read.
_WITHOUT_TTNN = (
    *("frac", "trunc", "softsign", "signbit", "square", "exp2", "selu", "rearrange"),
    *("adamw", "batch_norm_training"),
)


def _is_exported(op: Op) -> bool:
    return op.name not in ("ttir.rand", "ttir.sampling")


def _is_lowered_upstream(op: Op) -> bool:
    return not patched_part(op) and op.name.removeprefix("ttir.") not in _WITHOUT_TTNN


def _is_imported(op: Op) -> bool:
    if not _is_exported(op):
        return False
    if op.name in ("ttir.prod", "ttir.reduce_and"):
        return op.operands[0].type.rank <= _MOST_PRODUCT_RANK
    return op.name != "ttir.avg_pool2d" or max(pair(op.attrs["dilation"])) == 1


TT_PLUGIN = replace(_TT_MLIR, supports=_is_imported)
_ORDERS_IN_BF16 = Loss(
    ("ttir.sort", "ttir.topk"), Precision.BF16, "unlike the plugin, upstream casts to bf16"
)
TT_MLIR = replace(_TT_MLIR, losses=(*_TT_MLIR.losses, _ORDERS_IN_BF16), supports=_is_lowered_upstream)

# XLA divides by a constant through its reciprocal, which it rounds to the dtype.
XLA = Contract(reassociates=True, spells_out=True, rounds_partial_sums=True, supports=_is_exported)
IREE = Contract(
    reassociates=True,
    supports=_is_exported,
    losses=(
        Loss(
            ("ttir.atan2", "ttir.sin", "ttir.cos", "ttir.tan"),
            Precision.BF16,
            "polynomials stand in for them",
        ),
        # The export of TTIR asks for f32 here.
        Loss(
            ("stablehlo.dot_general", "stablehlo.convolution"),
            Precision.NARROW_SUMS,
            "sums are kept in the result's type",
        ),
    ),
    # IREE links no f64 mathematics into its CPU kernels.
    dtypes=tuple(dtype for dtype in Contract.dtypes if dtype is not F64),
)
