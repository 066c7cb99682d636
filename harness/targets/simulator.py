"""Runs TTNN on the simulated device, for every target that ends there."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from compiler.ir.errors import EndlessLoopError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import Array, DType, Layout
from compiler.options import CompileOptions
from compiler.pipeline import chip_for
from device.executor import Session
from device.profiles import PROFILES, Profile
from harness.targets.protocol import Execution, Failure

Quirk = Callable[[Profile], Profile]


@lru_cache(maxsize=8)
def profile_named(name: str, quirk: Quirk | None) -> Profile:
    return PROFILES[name] if quirk is None else quirk(PROFILES[name])


@lru_cache(maxsize=4096)
def _kernel_row(name: str, dtype: DType, layout: Layout | None) -> str:
    form = "|" if layout is None else f"{'tile' if layout.tiled else 'row_major'}|{layout.memory.spelling}"
    return f"{name.removeprefix('ttnn.')}|{dtype.spelling}|{form}"


def run_on_device(
    module: Module,
    inputs: Sequence[Array] | None,
    options: CompileOptions,
    quirk: Quirk | None = None,
    *,
    keeps_history: bool = True,
) -> Execution:
    """With no `inputs` this is a dry run, which checks types, operand rules and memory."""
    profile, chip = profile_named(options.profile, quirk), chip_for(module, options)
    return _call(Session(module, profile, chip, keeps_history=keeps_history), inputs)


def _call(session: Session, inputs: Sequence[Array | None] | None) -> Execution:
    try:
        run = session.call(inputs)
    except EndlessLoopError as error:
        return Execution(unsupported=str(error), is_endless=True)
    except UnsupportedError as error:
        return Execution(unsupported=str(error))
    failures = [Failure(violation.kind, violation.rule, violation.message) for violation in run.violations]
    kernels = Counter([_kernel_row(name, result.dtype, result.layout) for name, result in run.executed])
    unchecked = "; ".join(run.unsourced) or None
    again = partial(_call, session) if session.has_state else None
    coverage = {"kernels": kernels}
    return Execution(run.outputs, failures, None, coverage, unchecked, False, run.written, again, run.history)
