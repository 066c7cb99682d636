"""The order of the passes from StableHLO or TTIR to TTNN, and the loop that runs and verifies them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from compiler.checkpoints import Checkpoints, Progress
from compiler.ir.chip import CHIPS, Chip
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.programs import callees
from compiler.ir.types import SMALL_FLOATS, SMALL_INTEGERS
from compiler.ir.verifier import Verifier
from compiler.options import CompileOptions
from compiler.passes import (
    assign_layouts,
    bfp8_weights,
    canonicalize_ttnn,
    complex_to_pairs,
    deallocate,
    decompose_layouts,
    from_stablehlo,
    front,
    fuse_activations,
    fuse_rotary,
    hoist_const_eval,
    in_place,
    lower_to_ttnn,
    merge_conversions,
    mesh,
    plan_l1,
    propagate_row_major,
    workarounds,
)
from compiler.passes.rewrite import Context, FunctionType, Pass, RuleError

PASSES: tuple[Pass, ...] = (
    complex_to_pairs.PASS,
    mesh.APPLY_SHARDINGS,
    from_stablehlo.PASS,
    mesh.PARTITION,
    mesh.INSERT_COLLECTIVES,
    *front.PASSES,
    assign_layouts.PASS,
    lower_to_ttnn.PASS,
    canonicalize_ttnn.PASS,
    fuse_activations.PASS,
    fuse_rotary.PASS,
    workarounds.PASS,
    bfp8_weights.PASS,
    propagate_row_major.PASS,
    merge_conversions.PASS,
    plan_l1.PASS,
    merge_conversions.PASS,
    hoist_const_eval.PASS,
    decompose_layouts.PASS,
    deallocate.PASS,
)
# Hardly any option matters before the first fusion, and few do before layouts are assigned.
_CHECKPOINTS = tuple(map([step.name for step in PASSES].index, ("fuse", assign_layouts.PASS.name)))
_LACKING_TYPES = frozenset((*SMALL_FLOATS, *SMALL_INTEGERS))


class Compiled(NamedTuple):
    """The compiled module. `fired` says how often each rule, by name, rewrote something."""

    module: Module
    fired: Counter[str]


class PassError(Exception):
    """The pass `step` crashed, or left IR that does not verify. `module` is the IR as it was left.

    `rule` names the rule that did it, where that is known.
    """

    def __init__(
        self, step: str, module: Module, error: Exception, *, crashed: bool, rule: str | None = None
    ) -> None:
        what = f"crashed with {type(error).__name__}" if crashed else "left IR that does not verify"
        super().__init__(f"{step} {what}: {error}")
        self.step = step
        self.module = module
        self.error = error
        self.crashed = crashed
        self.rule = rule


def chip_for(module: Module, options: CompileOptions) -> Chip:
    chip = module.chip or CHIPS[options.arch]
    if options.l1_bytes is None:
        return chip
    return chip._replace(l1_size=chip.l1_unreserved_base + min(options.l1_bytes, chip.usable_l1))


def with_pass(new: Pass, *, after: str, passes: Sequence[Pass] = PASSES) -> tuple[Pass, ...]:
    """`passes` with `new` inserted behind the first pass named `after`."""
    names = [step.name for step in passes]
    if after not in names:
        raise ValueError(f"there is no pass {after!r}; the passes are {', '.join(dict.fromkeys(names))}")
    position = names.index(after) + 1
    return (*passes[:position], new, *passes[position:])


def checkpoints_for(passes: Sequence[Pass]) -> Checkpoints:
    """Empty checkpoints, for the compilations of one program. Any pass of a user's might read the chip."""
    positions = [position for position in _CHECKPOINTS if tuple(passes[:position]) == PASSES[:position]]
    return Checkpoints(positions)


def compile_module(
    module: Module,
    options: CompileOptions,
    *,
    passes: Sequence[Pass] | None = None,
    swaps: Mapping[str, Callable[..., Any]] | None = None,
    after_pass: Callable[[Pass, Module], None] | None = None,
    verify_each: bool = True,
    checkpoints: Checkpoints | None = None,
) -> Compiled:
    """Compile a clone of `module`; the result names the chip that it was planned for.

    Without `verify_each`, only the result is verified, and a PassError may name too late a pass.
    `checkpoints` must have seen no other module, passes or swaps.
    Raises PassError, or UnsupportedError for a program that the chip cannot hold.
    """
    progress = (checkpoints and checkpoints.resume(options)) or _begin(module, is_stock=passes is None)
    sources, chip = {function.name for function in module.functions}, chip_for(module, options)
    module = progress.module
    module.chip = chip
    context = Context(options, chip, dict(swaps or {}), progress.fired, progress.signatures)
    to_save = [at for at in checkpoints.positions if at > progress.position] if checkpoints else []
    if checkpoints and to_save:
        context.options = checkpoints.watched(options)
    verifier, last = Verifier(), None
    for position, step in islice(enumerate(PASSES if passes is None else passes), progress.position, None):
        if checkpoints and position in to_save:
            checkpoints.save(progress, position)
            if position == max(to_save):
                context.options = options
        if not step.enabled(context.options):
            continue
        last = step
        if _run(step, module, context):
            _finish(step, progress, verifier if verify_each else None)
        if after_pass is not None:
            after_pass(step, module)
    if last is not None and not verify_each:
        _finish(last, progress, verifier)
    if len(context.signatures) > len(sources):
        # The programs of a loop that turned out to be dead are left over.
        roots = [function for function in module.functions if function.name in sources]
        used = {*roots, *callees(roots, module.function)}
        module.functions = [function for function in module.functions if function in used]
    return Compiled(module, context.fired)


def _begin(source: Module, *, is_stock: bool) -> Progress:
    for function in source.functions:
        for value in function.walk_values():
            if value.type.dtype in _LACKING_TYPES:
                raise UnsupportedError(f"the device has no {value.dtype}", function.location)
    module, signatures = source.clone(), {}
    for function in module.functions:
        if is_stock and function.dialect == "ttnn":
            cause = f"@{function.name} is lowered already, and the pipeline takes StableHLO or TTIR"
            raise UnsupportedError(cause, function.location)
        signatures[function.name] = FunctionType(
            [arg.type for arg in function.args], list(function.result_types)
        )
    states = {
        function: in_place.overwritten(function).intersection(function.args)
        for function in module.functions
        if any(
            op.definition.writes is not None or op.name == "stablehlo.custom_call" or op.regions
            for op in function.ops
        )
    }
    return Progress(0, module, Counter(), signatures, states)


def _run(step: Pass, module: Module, context: Context) -> bool:
    """Runs a pass, and says whether it may have changed the module."""
    before = context.fired.total()
    try:
        step.run(module, context)
    except UnsupportedError:
        raise
    except RuleError as error:
        raise PassError(step.name, module, error.error, crashed=error.crashed, rule=error.rule) from error
    except Exception as error:
        raise PassError(step.name, module, error, crashed=True) from error
    # A pass that has rules and fired none has changed nothing.
    return context.fired.total() != before or not step.rules


def _finish(step: Pass, progress: Progress, verifier: Verifier | None) -> None:
    """Keeps the writes in place sound after a pass, and verifies what it left."""
    try:
        for function, state in progress.states.items():
            in_place.separate_writes(function, state)
        if verifier is not None:
            verifier.verify(progress.module)
    except UnsupportedError:
        raise
    except Exception as error:
        # Malformed IR, such as a type where an operand belongs, trips the verifier itself.
        raise PassError(step.name, progress.module, error, crashed=False) from error
