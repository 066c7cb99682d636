"""What the device's kernels lose by design, under any compiler."""

from compiler.dialects.contract import Loss, Precision
from compiler.dialects.families import attention

LOSSES = (
    Loss(("ttir.embedding",), Precision.BF16, "the device looks up bf16 weights only"),
    Loss(
        ("ttir.upsample2d", "ttir.max_pool2d", "ttir.avg_pool2d"),
        Precision.BF16,
        "the sliding-window kernels work on row-major bf16",
    ),
    Loss(
        ("ttir.matmul", "ttir.linear", "ttir.dot_general", "ttir.conv2d"),
        Precision.TEN_BITS,
        "the matrix unit drops the low bits of its operands, and takes floats only",
    ),
    Loss(
        ("ttir.softmax", "ttir.layer_norm", "ttir.rms_norm", "ttir.batch_norm_inference"),
        Precision.TEN_BITS,
        "these kernels reduce and scale on the matrix unit",
    ),
    Loss(("ttir.div", "ttir.pow"), Precision.INTEGERS_IN_F32, "the device divides and raises floats only"),
    Loss(("ttir.sort", "ttir.topk"), Precision.INTEGERS_IN_F32, "the device orders floats only"),
    Loss(
        (
            *(op.name for op in attention.OPS if op.name.startswith("ttir.")),
            "ttir.topk_router_gpt",
            "ttir.conv3d",
        ),
        Precision.BF16,
        "these kernels take bf16 only",
    ),
)
