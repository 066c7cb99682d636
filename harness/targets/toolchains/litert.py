"""LiteRT: its converter makes a flatbuffer, which its interpreter runs on the CPU."""

import os
import re
from math import prod
from typing import Any

from compiler.dialects.contract import Contract, Loss, Precision
from compiler.ir.types import I8, I16
from harness.targets.toolchain import Toolchain
from harness.targets.toolchains.from_functions import stablehlo_target

REFUSAL = (
    # LiteRT has no kernel for an op, a type, a rank, several inputs or a body of several ops.
    r"Didn't find op for builtin opcode|op operand #\d+ must be tensor of|type != kTfLite"
    r"|type == kTfLite\w+ was not true"
    r"|'tfl\.conv_\dd' op failed to verify that input and output must have same element type"
    r"|is at most \d+-D|must have rank at most|<= kMax\w*(Rank|Dim)"
    r"|NumInputs\(node\) != .*\(STABLEHLO_|Only one kernel (is )?allowed"
    # Its integer kernels reject a zero divisor on purpose, where StableHLO leaves the result open.
    r"|Division by 0|div\.cc:\d+ data\[i\] != zero_point"
)
# The converter leaves the ops that it cannot lower as they are, and does not outline a loop for the export.
NOT_LOWERED = re.compile(r'= "?((?:stablehlo|vhlo|chlo|mhlo|tf)\.\w+|tfl\.while)')
# The kernel of `reduce_window` takes a few seconds for this many elements of windows.
MOST_WINDOW_ELEMENTS = 2**31


def converted(stablehlo: str, dumps: bool = False) -> Any:
    """The module after the converter's passes."""
    # TensorFlow's notice about oneDNN would otherwise open the message of every finding.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    from litert_converter import converter_api_ext as api
    from litert_converter.mlir import ir, passmanager

    context = ir.Context()
    api.prepare_mlir_context(context)
    with context, ir.Location.unknown():
        try:
            module = ir.Module.parse(stablehlo)
        except ir.MLIRError as error:
            raise SyntaxError(str(error)) from None
        main = next(op for op in module.body.operations if op.name.value == "main")
        api.set_signature(
            main.operation,
            signature_name="main",
            input_names=[f"in{index}" for index in range(len(main.type.inputs))],
            output_names=[f"out{index}" for index in range(len(main.type.results))],
        )
        module = api.merge_modules([module])
        passes, config = passmanager.PassManager(), api.ConvertToTFLConfig()
        # By default an infinite constant becomes the largest finite number.
        config.canonicalizing_inf_as_min_max_float = False
        if dumps:
            passes.enable_ir_printing(print_before_all=True, large_elements_limit=16)
        api.run_convert_to_tfl_passes(module, passes, config)
        return module


def refuse_slow_windows(module: Any) -> None:
    """A window that is no builtin op is reduced element by element, so a long scan would seem to hang."""
    from litert_converter.mlir import ir

    counts = [0]

    def count(op: Any) -> Any:
        if op.name == "stablehlo.reduce_window":
            counts.append(prod(op.attributes["window_dimensions"]) * prod(op.results[0].type.shape))
        return ir.WalkResult.ADVANCE

    module.operation.walk(count)
    if sum(counts) > MOST_WINDOW_ELEMENTS:
        raise NotImplementedError(
            "stablehlo.reduce_window has no builtin op that is fast enough for these windows"
        )


def convert(stablehlo: str) -> bytes:
    module = converted(stablehlo)
    if "reduce_window" in stablehlo:
        refuse_slow_windows(module)
    from litert_converter import converter_api_ext as api

    try:
        return bytes(api.export_flatbuffer_to_bytes(module.operation))
    except Exception:
        # The export seldom says why it fails.
        if left := NOT_LOWERED.search(str(module)):
            raise NotImplementedError(f"{left[1]} has no builtin op") from None
        raise


def interpret(flatbuffer: bytes, inputs: list[Any]) -> list[Any]:
    from ai_edge_litert.interpreter import Interpreter

    runner = Interpreter(model_content=flatbuffer, num_threads=1).get_signature_runner("main")
    outputs = runner(**{f"in{index}": array for index, array in enumerate(inputs)})
    return [outputs[f"out{index}"] for index in range(len(outputs))]


def show(stablehlo: str) -> str:
    return str(converted(stablehlo))


def dump_passes(stablehlo: str) -> None:
    converted(stablehlo, dumps=True)


LOSSES = (
    Loss(
        ("ttir.exp", "ttir.log"),
        Precision.XNNPACK_KERNEL,
        "XNNPACK's test/unary-ops.h allows these 2 epsilon of absolute error, or 6 of relative error",
    ),
    Loss(
        ("ttir.hardsigmoid", "ttir.mean", "ttir.softmax"),
        Precision.XNNPACK_KERNEL,
        "the converter fuses hard swish, means and softmax into builtin ops, which XNNPACK runs",
    ),
    # By default the converter itself replaces infinities with the largest finite numbers.
    Loss(
        ("ttir.max_pool2d",),
        Precision.SATURATES,
        "the builtin kernel clamps to CalculateActivationRange, which is finite even with no activation",
    ),
    Loss(
        ("ttir.add", "ttir.subtract", "ttir.multiply", "ttir.div"),
        Precision.SATURATES_ABOVE_RANK_6,
        "XNNPACK leaves higher ranks to the builtin kernels, which clamp in the same way",
    ),
)
CONTRACT = Contract(
    losses=LOSSES,
    # `optimize_patterns.td` folds constant factors and terms into weights and biases, and divides by a
    # constant through its reciprocal.
    reassociates=True,
    # A compound op with no builtin is computed by several, each of which rounds to the dtype.
    spells_out=True,
    dtypes=(*Contract.dtypes, I8, I16),
)


def target() -> Toolchain:
    return stablehlo_target(
        convert,
        interpret,
        packages=("litert-converter", "ai-edge-litert"),
        contract=CONTRACT,
        refusal=REFUSAL,
        show=show,
        dump_passes=dump_passes,
    )
