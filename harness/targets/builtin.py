"""The built-in compiler on the simulated device."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from compiler.dialects.contract import Contract, Loss, Precision
from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import I8, I16, Array
from compiler.options import CompileOptions
from compiler.passes.rewrite import Pass
from compiler.pipeline import PASSES, PassError, compile_module
from harness.targets.on_device import Quirk, run_on_device
from harness.targets.postconditions import Postconditions
from harness.targets.protocol import Execution, Failure, Stage

CONTRACT = Contract(
    losses=(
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
        Loss(
            ("ttir.div", "ttir.pow"), Precision.INTEGERS_IN_F32, "the device divides and raises floats only"
        ),
    ),
    narrows_64_bits=True,
    takes_options=True,
)
_BFP8 = Loss(
    ("ttir.matmul", "ttir.linear", "ttir.dot_general"), Precision.BFP8_WEIGHTS, "the option asks for it"
)
# Other compilers for this device share `CONTRACT`. Only ours makes i8 and i16 wrap.
_OWN_CONTRACT = replace(CONTRACT, dtypes=(*CONTRACT.dtypes, I8, I16))
_BFP8_CONTRACT = replace(_OWN_CONTRACT, losses=(*CONTRACT.losses, _BFP8))


def _failure(error: PassError) -> Failure:
    cause = error.error
    if error.crashed:
        return Failure("compiler-crash", type(cause).__name__, str(error), error.step)
    is_return = isinstance(cause, IRError) and cause.op == "func.return"
    return Failure("verifier-error", "return" if is_return else "op", str(error), error.step)


class BuiltinTarget:
    """`passes` replaces the pipeline, say to try a pass of one's own. A fault brings `swaps` and `quirk`."""

    def __init__(
        self,
        swaps: Mapping[str, Callable[..., Any]] | None = None,
        quirk: Quirk | None = None,
        passes: Sequence[Pass] | None = None,
    ) -> None:
        self._swaps = swaps
        self._quirk = quirk
        self._passes = PASSES if passes is None else passes
        self._rule_names = {rule: f"{step.name}/{rule}" for step in self._passes[::-1] for rule in step.rules}
        self.rules = sorted(self._rule_names.values())

    def contract(self, options: CompileOptions) -> Contract:
        return _BFP8_CONTRACT if options.bfp8_weights else _OWN_CONTRACT

    def run(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        try:
            compiled, fired = compile_module(module, options, passes=self._passes, swaps=self._swaps)
        except PassError as error:
            return Execution(failures=[_failure(error)])
        except UnsupportedError as error:
            return Execution(unsupported=str(error))
        # The compiled module names its chip, with the L1 that the planner settled on.
        uncapped = options if options.l1_bytes is None else replace(options, l1_bytes=None)
        execution = run_on_device(compiled, inputs, uncapped, self._quirk)
        names = self._rule_names
        execution.coverage["rules"] = Counter({names.get(rule, rule): count for rule, count in fired.items()})
        return execution

    def stages(self, module: Module, options: CompileOptions) -> list[Stage]:
        stages: list[Stage] = []
        postconditions = Postconditions(options, self._quirk)

        def record(step: Pass, result: Module) -> None:
            stages.append(Stage(step.name, result.clone(), postconditions.broken_after(step, result)))

        try:
            compile_module(module, options, passes=self._passes, swaps=self._swaps, after_pass=record)
        except PassError as error:
            stages.append(Stage(error.step, error.module, str(error)))
        except UnsupportedError:
            pass
        return stages
