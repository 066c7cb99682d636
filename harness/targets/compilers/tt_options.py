"""The options of tt-mlir that campaigns draw for a plugin or a command, under the names of tt-xla."""

from compiler.ir.graph import Module
from compiler.options import CompileOptions

LEVEL = "optimization_level"
TRACE = "enable_trace"
_UNSET = "default"
_BLOCK_FLOATS = ("bfp_bf8", "bfp_bf4")


def _mostly_unset(*values: str, times: int = 7) -> tuple[str, ...]:
    return (*(_UNSET,) * times * len(values), *values)


# For each option: its name in the TTNN pipeline of `ttmlir-opt`, and the values to draw from.
_TABLE = {
    "enable_const_eval": ("enable-const-eval", (*_mostly_unset("false"), "true")),
    TRACE: ("enable-trace", (*_mostly_unset("true", times=15), "false")),
    "experimental_weight_dtype": ("experimental-weight-dtype", _mostly_unset(*_BLOCK_FLOATS, times=15)),
    "experimental-kv-cache-dtype": ("experimental-kv-cache-dtype", _mostly_unset(*_BLOCK_FLOATS, times=15)),
    "math_fidelity": (
        "compute-cfg-math-fidelity",
        _mostly_unset("lofi", "hifi2", "hifi3", "hifi4", "ttnn_default"),
    ),
    "fp32_dest_acc_en": ("compute-cfg-fp32-dest-acc-en", _mostly_unset("true", "false")),
    "experimental_enable_permute_matmul_fusion": (
        "enable-permute-matmul-fusion",
        (*_mostly_unset("false"), "true"),
    ),
    "experimental_enable_fusing_conv2d_with_multiply_pattern": (
        "enable-fusing-conv2d-with-multiply-pattern",
        (*_mostly_unset("true", times=2), "false"),
    ),
    "experimental-enable-dram-space-saving-optimization": (
        "enable-dram-space-saving-optimization-pass",
        (*_mostly_unset("true"), "false"),
    ),
}
FLAGS = {name: values for name, (_, values) in _TABLE.items()}
PIPELINE_NAMES = {LEVEL: "optimization-level"} | {name: row[0] for name, row in _TABLE.items()}


def plugin_options(options: CompileOptions) -> dict[str, str]:
    # Upstream would have the CPU evaluate constants, in code that our device cannot run.
    always = {LEVEL: str(options.optimization_level), "enable_const_eval_on_cpu": "false"}
    return always | {name: value for name, value in options.flags if value != _UNSET}


def pipeline_options(options: CompileOptions) -> dict[str, str]:
    """The options with which `ttmlir-opt` compiles as the plugin would."""
    # tt-xla turns this fusion on by default, and the pipeline does not.
    defaults = {"enable-cpu-hoisted-const-eval": "false", "enable-permute-matmul-fusion": "true"}
    return defaults | {
        PIPELINE_NAMES[name]: "undefined" if value == "ttnn_default" else value
        for name, value in plugin_options(options).items()
        if name in PIPELINE_NAMES
    }


def unbounded_loss(options: CompileOptions, ttnn: Module) -> str | None:
    """Why wrong values prove nothing, if an option has turned a tensor into block floats."""
    lossy = [name for name, value in options.flags if value in _BLOCK_FLOATS]
    values = (value for each in ttnn.functions for op in each.ops for value in (*op.operands, *op.results))
    if lossy and any(value.dtype.is_block_float for value in values):
        return f"no contract bounds what {lossy[0]} loses"
    return None
