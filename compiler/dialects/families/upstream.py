"""Further TTNN ops that the real tt-mlir emits."""

from compiler.dialects import shapes, windows
from compiler.dialects.records import COMPUTE, SEGMENTS, stating, ttnn_op
from compiler.dialects.window_attrs import POOL
from compiler.ir.attributes import Attr, Kind

OPS = (
    ttnn_op("assign", "input", shapes.same),
    ttnn_op(
        "dit_rms_norm_unary_fused",
        "input weight? bias? residual_input?",
        shapes.same,
        **COMPUTE,
        epsilon=Attr(Kind.F32, 1e-5),
        **SEGMENTS,
        activation=Attr(Kind.STRING, None),
    ),
    ttnn_op("global_avg_pool2d", "input", None),
    stating(ttnn_op("max_pool2d_with_indices", "input", windows.flattened_pool2d, **POOL), results=2),
)
