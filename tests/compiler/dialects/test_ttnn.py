"""A dry run computes no values, so only the verifier sees a TTNN op whose shapes do not fit."""

import pytest

from compiler.dialects.builder import Builder
from compiler.ir.errors import InvalidError
from compiler.ir.types import F32
from compiler.ir.verifier import verify_op

CHANNELS = {"batch_size": 1, "in_channels": 2, "out_channels": 4, "groups": 1}
LINE = CHANNELS | {"input_length": 5, "kernel_size": 3, "stride": 1, "dilation": 1, "padding": (1, 0)}
PLANE = CHANNELS | {"input_height": 3, "input_width": 3}
VOLUME = PLANE | {"input_depth": 4, "kernel_size": (2, 3, 3), "stride": (2, 1, 1), "padding": (1, 0, 0)}
SPREAD = PLANE | dict.fromkeys(("kernel_size", "stride"), (2, 2)) | {"dilation": (1, 1)}
SPREAD |= {"padding": (1, 0), "output_padding": (0, 1)}

VALID = {
    "conv1d": ([(1, 5, 2), (4, 2, 3)], LINE | {"result_shape": (1, 4, 4)}),
    "conv3d": ([(1, 4, 3, 3, 2), (36, 4)], VOLUME | {"result_shape": (1, 3, 1, 1, 4)}),
    "conv_transpose2d": ([(1, 3, 3, 2), (2, 4, 2, 2)], SPREAD | {"result_shape": (1, 1, 28, 4)}),
    "gather": ([(3, 4), (2, 4)], {"dim": -2}),
}


def verify(name, **changes):
    shapes, attrs = VALID[name]
    builder = Builder()
    operands = [builder.argument(shape, F32) for shape in shapes]
    verify_op(builder.op(f"ttnn.{name}", *operands, **attrs | changes).producer)


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("conv1d", {"padding": (0, 0)}, r"size of \[1, 3, 4\]"),
        ("conv1d", {"input_length": 4, "padding": (1, 1)}, "stated geometry"),
        ("conv3d", {"groups": 3}, "groups must divide"),
        ("conv3d", {"stride": (2, 1)}, "take 3 values"),
        ("conv3d", {"stride": (0, 1, 1)}, "must be positive"),
        ("conv_transpose2d", {"output_padding": (0, 0)}, r"size of \[1, 4, 6, 4\]"),
        ("gather", {"dim": 2}, "out of range"),
    ],
)
def test_attributes_must_fit_the_shapes(name, changes, cause):
    verify(name)
    with pytest.raises(InvalidError, match=cause):
        verify(name, **changes)


@pytest.mark.parametrize("name", ["layer_norm", "rms_norm"])
def test_a_norm_takes_one_weight_a_column(name):
    builder = Builder()
    x, right, wrong = (builder.argument(shape, F32) for shape in [(4, 8), (8,), (4,)])
    verify_op(builder.op(f"ttnn.{name}", x, right, operandSegmentSizes=(1, 1, 0)).producer)
    with pytest.raises(InvalidError, match="one value a column"):
        verify_op(builder.op(f"ttnn.{name}", x, wrong, operandSegmentSizes=(1, 1, 0)).producer)
