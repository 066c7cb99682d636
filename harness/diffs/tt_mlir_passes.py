"""tt-mlir's passes from StableHLO to TTNN: where their code is, and what makes each one do something."""

import re
from typing import NamedTuple


class KnownPass(NamedTuple):
    """`files` matches the paths of its code, besides the file that is named after it.

    `counterparts` are the built-in passes that do the same job. It has nothing to do unless the program is on
    a mesh, if it `needs_mesh`, and unless the `option` has one of the values that follow its name.
    `families` hold many programs for it.
    """

    files: str = ""
    counterparts: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    option: tuple[str, ...] = ()
    needs_mesh: bool = False


_OPTIMISER = ("optimization_level", "1", "2")
_PARTITIONER = KnownPass("", ("partition",), ("stablehlo-layers",), needs_mesh=True)
_COLLECTIVES = KnownPass("", ("insert-collectives",), ("stablehlo-layers",), needs_mesh=True)
_COMPOSITES = KnownPass("", ("stablehlo-to-ttir/composite-to-kernel",), ("stablehlo-kernels",))

# The first pass whose `files` match is taken, so the narrower patterns come first.
PASSES = {
    "stablehlo-fusing": KnownPass(families=("stablehlo-layers", "corpus")),
    "stablehlo-complex-data-type-conversion": KnownPass(
        "ComplexDataType", ("complex-to-pairs",), ("stablehlo-complex",)
    ),
    "legalize-stablehlo-composite-to-ttir": _COMPOSITES._replace(files="LegalizeComposite"),
    "flatten-or-convert-composites": _COMPOSITES._replace(files="Flatten\\w*Composite", needs_mesh=True),
    "reoutline-composite": _COMPOSITES._replace(needs_mesh=True),
    "decompose-custom-call-tuples": _COMPOSITES,
    "ttnn-resolve-composites": _COMPOSITES,
    **dict.fromkeys(
        (
            *("analyze-mesh", "annotate-local-shapes", "apply-argument-shard-status"),
            *("convert-xla-sdy-to-sdy", "decouple-const-fanout", "partially-convert-sdy-to-stablehlo"),
            *("register-custom-sharding-rule", "register-user-sharding-rule"),
            *("replicate-non-splittable-values", "wrap-under-manual-computation"),
        ),
        _PARTITIONER,
    ),
    **dict.fromkeys(
        (
            *("insert-explicit-reshards", "insert-reshards-for-unpropagated-ops"),
            *("shardy-ccl-canonicalization", "fuse-distributed-custom-calls", "ttnn-configure-ccl-ops"),
            *("ttnn-allocate-distributed-op-buffers", "ttnn-allocate-distributed-op-semaphores"),
        ),
        _COLLECTIVES,
    ),
    "update-global-to-local-shapes": _PARTITIONER._replace(files="ShardyCCLToStableHLO|(Shardy|GSPMD)Utils"),
    "convert-arith-to-stablehlo": KnownPass("ArithToStableHLO"),
    "convert-stablehlo-to-ttir": KnownPass("Conversion/StableHLOToTTIR/", ("stablehlo-to-ttir",)),
    "ttir-element-type-normalization": KnownPass("", ("normalize-types",), ("op-variants",)),
    "ttir-predicate-type-alignment": KnownPass("", ("align-dtypes",)),
    "ttir-fusing": KnownPass("TTIR/Transforms/Fusing/", ("fuse", "fuse-attention"), ("layers",)),
    "ttir-quant-dequant-conversion": KnownPass("", ("unroll-quantization",)),
    "ttir-quant-data-type-conversion": KnownPass("Transforms/Quantization", ("unroll-quantization",)),
    "ttir-to-ttir-decomposition": KnownPass("TTIRToTTIRDecomposition", ("decompose",)),
    "ttir-implicit-broadcast-fold": KnownPass("TTIR/Transforms/Broadcast", ("fold-broadcasts",)),
    "ttir-fold-full-to-scalar": KnownPass("", ("fold-broadcasts/shrink-fill",)),
    "ttir-explicate-tms": KnownPass("", ("erase-inverse-ops",)),
    "ttir-erase-inverse-ops": KnownPass("EraseInverseOps/", ("erase-inverse-ops",), ("patterns",)),
    "ttir-flatten-sliding-window": KnownPass(
        "", ("lower-to-ttnn/lower-flattened-conv", "lower-to-ttnn/lower-flattened-pool")
    ),
    "ttir-infer-kv-cache-argument-types": KnownPass(families=("transformer",)),
    "ttir-consolidate-static-cache-updates": KnownPass(families=("stablehlo-layers",)),
    "ttir-propagate-weight-dtype": KnownPass("", ("bfp8-weights",)),
    "canonicalize": KnownPass("TTIRTMFusionPatterns|TTIRTraits", ("canonicalize",), ("patterns",)),
    "const-eval-hoist-transform": KnownPass("ConstEvalHoist|HoistConstEval", ("hoist-const-eval",)),
    "ttnn-force-const-eval-to-system-memory": KnownPass("ConstEvalInputsToSystem", ("hoist-const-eval",)),
    "ttnn-layout": KnownPass("", ("assign-layouts",)),
    "convert-ttir-to-ttnn": KnownPass("Conversion/TTIRToTTNN/", ("lower-to-ttnn",)),
    "ttnn-fusing": KnownPass(
        "TTNN/Transforms/Fusing/",
        ("fuse-activations", "fuse-rotary", "fuse-attention"),
        ("transformer",),
        ("optimization_level", "0", "1", "1", "2"),
    ),
    "ttnn-decomposition": KnownPass("TTNN/Transforms/Decomposition/", ("decompose",), ("stablehlo-kernels",)),
    "ttnn-workaround": KnownPass("TTNN/.*Workaround", ("apply-workarounds",), ("op-variants",)),
    "ttnn-memory-management": KnownPass("", ("canonicalize-ttnn",), ("patterns",)),
    "ttnn-weight-dtype-conversion": KnownPass(
        "", ("bfp8-weights",), ("layers",), ("experimental_weight_dtype", "bfp_bf8", "bfp_bf4")
    ),
    "ttnn-kv-cache-dtype-conversion": KnownPass(
        "", (), ("transformer",), ("experimental-kv-cache-dtype", "bfp_bf8", "bfp_bf4")
    ),
    "ttnn-set-compute-kernel-config": KnownPass(families=("sizes",)),
    "ttnn-prepare-conv3d-weights": KnownPass("Conv3dConfig", ("apply-workarounds/conv3d-operands",)),
    "ttnn-prepare-conv2d-weights-and-bias": KnownPass(
        "", ("apply-workarounds/conv-operands",), (), _OPTIMISER
    ),
    "ttnn-rm-layout-propagation": KnownPass("RowMajorLayoutProp", ("propagate-row-major",), (), _OPTIMISER),
    "ttnn-greedy-l1-spill-management": KnownPass(
        "L1Spill", ("plan-l1",), ("layers", "sizes"), ("optimization_level", "2")
    ),
    "ttnn-operation-validation-and-fallback": KnownPass(
        "TTNN/Validation/|OpValidator|OpModel(?!Strategy)", ("apply-workarounds",), (), _OPTIMISER
    ),
    "ttnn-greedy-memory-layout-propagation": KnownPass(
        "TTNN/Analysis/|Optimizer", ("plan-l1",), ("layers",), _OPTIMISER
    ),
    "ttnn-trace-hoist-transform": KnownPass(option=("enable_trace", "true")),
    "ttnn-decompose-layouts": KnownPass("", ("decompose-layouts",), ("typecast-row-major",)),
    "ttnn-deallocate": KnownPass("Deallocs|TTNN/Transforms/Passes.cpp", ("deallocate",)),
}

# tt-mlir's other back ends, which no program of a campaign passes through.
OTHER_BACK_ENDS = re.compile(r"(?i)d2m|ttkernel|ttmetal|emitpy|emitc|ttnn[-_]jit|ToLinalg|pykernel")


def bare(name: str) -> str:
    """What the name of a pass has in common with the names of its class and its file."""
    letters = re.sub(r"[^a-z0-9]", "", name.lower())
    return letters.removesuffix("pass").removeprefix("convert")


def pass_of_file(path: str, stem: str) -> str | None:
    for name in PASSES:
        dialect, _, rest = name.partition("-")
        if bare(stem) == bare(name) or (bare(stem) == bare(rest) and f"/{dialect}/" in path.lower()):
            return name
    return next(
        (name for name, known in PASSES.items() if known.files and re.search(known.files, path)), None
    )
