"""Recognises a known bug in a shrunk program whose features differ from those of the known repro."""

import re
from collections.abc import Sequence
from dataclasses import replace

from compiler.dialects import OPS
from compiler.ir.graph import Function
from compiler.ir.shardings import CONSTRAINT, MANUAL, mesh_of
from compiler.ir.types import I32
from harness.findings.features import Features, dtypes_of, features_of_case, is_plain, kind_of
from harness.findings.lowerings import helpers_of, main_ops, may_be_imported
from harness.findings.steering import needs_of
from harness.generators.case import Case
from harness.generators.rescale import meaning_of
from harness.judging.blame import Failing
from harness.judging.build import judge_execution
from harness.judging.changes import LOST_CASTS, op_names
from harness.judging.gate import judge
from harness.judging.verdict import Status
from harness.shrinking.edits import is_valid, with_function
from harness.shrinking.elements import retyped
from harness.shrinking.reducer import tried
from harness.targets.compilers.compiler import Detail
from harness.targets.protocol import Execution, FailureKind

_MADE = re.compile(r"to-(?P<ops>[\w+]+)(?P<types>-of-integers)?")
_TWO_AXIS_COLLECTIVE = re.compile(r'sdy\.(all_gather|all_to_all) \[[^\]]*", "')


def has_same_cause(failing: Failing, features: Features, step: str, repro: Case) -> bool:
    """Whether a shrunk failure with these features is the bug that `repro` shows in `step`."""
    if failing.target.compiler.detail < Detail.PASSES:
        return failing.may_lie_in(step) and _has_another_integer_type(failing, features, repro)
    if failing.target.compiler.detail is not Detail.PASSES or failing.step != step:
        return False
    return (
        _has_the_message_and_ops(failing, features, repro)
        or _has_another_integer_type(failing, features, repro)
        or _reads_before_the_write(failing, repro)
        or _needs_only_a_mesh(failing, repro)
        or _needs_axes_out_of_order(failing, repro)
        or _crashes_on_the_same_body(failing, repro)
        or _skips_a_wrap(failing, repro)
        or _joins_over_two_axes(failing, repro)
        or _takes_the_same_special_path(failing, repro)
    )


def on_data(rule: str, case: Case | None) -> str:
    """The rule without `-of-integers` if the only integers are indices, which have no other type."""
    if case is None:
        return rule
    ops = [meaning_of(op) for op in case.module.entry.ops if op.operands and op.name != CONSTRAINT]
    data = (
        value
        for op in ops
        for at, value in enumerate((*op.operands, *op.results))
        if at not in op.definition.operand_limits(op)
    )
    return rule if any(value.dtype.is_integer for value in data) else rule.removesuffix("-of-integers")


def is_same_rewrite(rule: str, other: str) -> bool:
    """Whether two rules are equal, or have the form `to-OP+OP` and one only lacks elementwise ops.

    A decomposition leaves out the arithmetic around its main op where an extent is 1.
    """
    ours, theirs = _MADE.fullmatch(rule), _MADE.fullmatch(other)
    if ours is None or theirs is None or ours["types"] != theirs["types"]:
        return rule == other
    fewer, more = sorted((set(one["ops"].split("+")) for one in (ours, theirs)), key=len)
    helpers = {name for name in more if (op := OPS.get(f"ttir.{name}")) and "elementwise" in op.traits}
    return more - helpers <= fewer <= more and bool(fewer - helpers)


def _has_the_message_and_ops(failing: Failing, features: Features, repro: Case) -> bool:
    """A message that names the problem needs only the ops beside it, and not their types, ranks or bodies."""
    theirs, ours = (
        {kind.partition("-")[0] for kind in each.kinds} for each in (features_of_case(repro), features)
    )
    return not failing.has_generic_symptom and bool(theirs) and theirs <= ours


def _needs_only_a_mesh(failing: Failing, repro: Case) -> bool:
    """Whether the repro crashes on a mesh with no op at all, and the case has a mesh and the same options.

    The case's ops are then only there to hold its sharding.
    """
    ops = repro.module.entry.ops
    if failing.failure.kind != FailureKind.CRASH or not ops or any(op.name != CONSTRAINT for op in ops):
        return False
    has_options = needs_of(repro).options == needs_of(failing.case).options
    return has_options and mesh_of(failing.case.module.entry) is not None


def _skips_a_wrap(failing: Failing, repro: Case) -> bool:
    """Whether the results are those of i32 in place of a narrow type, and the repro loses a cast between ops.

    Any op that the pass widens can stand on either side of that cast.
    """
    case, outputs = failing.case, failing.verdict.execution.outputs
    narrow = [dtype for dtype in dtypes_of(case.module.entry) if dtype.is_integer and 1 < dtype.bits < 32]
    if outputs is None or len(narrow) != 1 or not is_valid(wide := retyped(case, narrow[0], I32)):
        return False
    widened = [
        array.astype(value.dtype.carrier)
        for array, value in zip(outputs, wide.module.entry.returns, strict=False)
    ]
    if judge_execution(Execution(widened), wide, failing.target.contract(case.options)).failures:
        return False
    known = tried(failing, repro)
    return known is not None and known.step == failing.step and (known.rule or "").startswith(LOST_CASTS)


def _crashes_on_the_same_body(failing: Failing, repro: Case) -> bool:
    """Whether both are one composite with the same main ops in its body, and the name does not matter.

    The reducer leaves a composite as it is, so its name, casts and ranks stay among the features.
    """
    function = failing.case.module.entry
    if failing.failure.kind != FailureKind.CRASH or not (kinds := _body_of_lone_composite(function)):
        return False
    if kinds != _body_of_lone_composite(repro.module.entry):
        return False
    renamed = function.clone()
    renamed.ops[0].attrs = renamed.ops[0].attrs | {"name": "tilefuzz.unknown"}
    again = tried(failing, with_function(failing.case, renamed))
    return again is not None and again.step == failing.step


def _body_of_lone_composite(function: Function) -> set[str]:
    if [op.name for op in function.ops] != ["stablehlo.composite"]:
        return set()
    return {kind_of(op) for op in function.ops[0].regions[0].ops if not is_plain(op)}


def _needs_axes_out_of_order(failing: Failing, repro: Case) -> bool:
    """Whether both cut a dimension along two mesh axes against the mesh's order, and the pass needs that.

    With its axes in order the case may be unsupported, or meet a bug of another pass.
    """
    ours, theirs = _with_axes_in_order(failing.case), _with_axes_in_order(repro)
    if ours is None or theirs is None or judge(failing.target, theirs).status != Status.PASS:
        return False
    verdict = judge(failing.target, ours)
    return not verdict.failures or Failing(failing.target, ours, verdict).step != failing.step


def _joins_over_two_axes(failing: Failing, repro: Case) -> bool:
    """Whether in both the guilty pass lowers the same collective, which joins a dimension over two mesh axes.

    Any op that needs the whole dimension gets such a collective, so the op says nothing of the bug.
    """

    def lowered(each: Failing) -> set[str]:
        before, after = (_TWO_AXIS_COLLECTIVE.findall(each.text(each.stages[0] + i)) for i in (-1, 0))
        return set(before) - set(after)

    cuts = (axes for op in repro.module.entry.ops if op.name == CONSTRAINT for axes in op.attrs["cuts"])
    if len(failing.stages) != 1 or all(len(axes) < 2 for axes in cuts) or not (ours := lowered(failing)):
        return False
    known = tried(failing, repro)
    return known is not None and known.step == failing.step and bool(lowered(known) & ours)


def _takes_the_same_special_path(failing: Failing, repro: Case) -> bool:
    """Whether the guilty pass lowers the repro's main ops with the same helper ops, such as a `pad`.

    A lowering from TTIR needs helpers only in special cases. The case may have further main ops, which the
    importer made of attributes that the reducer could not remove.
    """
    if len(failing.stages) != 1 or may_be_imported(failing) or not (helpers := helpers_of(failing)):
        return False
    if not needs_of(repro).kinds <= needs_of(failing.case).kinds or (known := tried(failing, repro)) is None:
        return False
    if known.step != failing.step or helpers_of(known) != helpers:
        return False
    ours, theirs = (set(main_ops(each.text(each.stages[0] - 1))) for each in (failing, known))
    return (
        bool(theirs)
        and theirs <= ours
        and dtypes_of(repro.module.entry) == dtypes_of(failing.case.module.entry)
    )


def _with_axes_in_order(case: Case) -> Case | None:
    """None if they are in order already."""
    function, is_changed = case.module.entry.clone(), False
    for op in function.ops:
        attrs = dict(op.attrs)
        if op.name == CONSTRAINT:
            attrs["cuts"] = _in_order(attrs["cuts"])
        elif op.name == MANUAL:
            attrs |= {name: tuple(map(_in_order, attrs[name])) for name in ("in_cuts", "out_cuts")}
        if op.name in (CONSTRAINT, MANUAL) and attrs != op.attrs:
            op.attrs, is_changed = attrs, True
    return with_function(case, function) if is_changed else None


def _in_order(cuts: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(sorted(axes)) for axes in cuts)


def _has_another_integer_type(failing: Failing, features: Features, repro: Case) -> bool:
    """Whether only one integer type differs, and the repro fails in the same pass with that type too.

    The reducer cannot reach the repro's type if the failing value, such as 2^32 - 2, does not fit it.
    """
    known = features_of_case(repro)
    old, new = known.dtypes - features.dtypes, features.dtypes - known.dtypes
    if known._replace(dtypes=features.dtypes) != features or len(old) != 1 or len(new) != 1:
        return False
    if not all(dtype.is_integer and dtype.bits > 1 for dtype in old | new):
        return False
    again = tried(failing, replace(retyped(repro, *old, *new), options=failing.case.options))
    return again is not None and again.step == failing.step


def _reads_before_the_write(failing: Failing, repro: Case) -> bool:
    """Whether both programs overwrite a parameter or constant, and the guilty pass only moves ops.

    The pass has then moved a reader across the write, and any op can be that reader.
    """
    if len(failing.stages) != 1 or not all(_writes_a_weight(x.module.entry) for x in (failing.case, repro)):
        return False
    index = failing.stages[0]
    return op_names(failing.text(index - 1)) == op_names(failing.text(index))


def _writes_a_weight(function: Function) -> bool:
    """An importer may take a scatter for a write in place."""
    ops = list(map(meaning_of, function.ops))
    written = [op.operands[op.definition.writes] for op in ops if op.definition.writes is not None]
    written += [op.operands[0] for op in ops if op.name == "stablehlo.scatter"]
    return any(value.is_fixed for value in written)
