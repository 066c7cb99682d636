"""Sets up case generation for a target: its dialects, its options, and what the user wants to aim at."""

from collections.abc import Collection, Iterable, Sequence, Set
from difflib import get_close_matches
from typing import Any, NamedTuple

from compiler.dialects.builder import Builder
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.ir.types import F32
from compiler.options import MESH, CompileOptions
from compiler.pipeline import PASSES
from harness.generators.aim import Aim
from harness.generators.case import Case
from harness.generators.ops import generated_ops
from harness.generators.options import OptionSpace
from harness.generators.shardings import COLLECTIVES
from harness.generators.strategies import CaseSource, cases
from harness.judging.changes import op_names
from harness.targets.compilers.compiler import Compiler, Detail
from harness.targets.protocol import CompilerError
from harness.targets.toolchain import Toolchain
from harness.usage.status import UsageError


class _Effort(NamedTuple):
    """How many programs probe for a way to hit the aim, and how often a case that misses is regenerated."""

    probes: int
    most_probes: int
    tries: int
    strict_tries: int


_FOR_OPS = _Effort(probes=300, most_probes=1000, tries=64, strict_tries=0)
_FOR_BUILTIN_PASSES = _Effort(probes=300, most_probes=6000, tries=64, strict_tries=32)
# Asking an outside compiler which passes fire costs as much as dozens of cases on the built-in one.
_FOR_OUTSIDE_PASSES = _Effort(probes=30, most_probes=300, tries=24, strict_tries=2)
# The user did not ask to aim at the passes that they added, so this must not slow their tests down much.
_FOR_ADDED_PASSES = _Effort(probes=60, most_probes=2000, tries=4, strict_tries=2)
# A diff has several aims, and a gate on a pull request has little time.
_FOR_OPS_OF_A_DIFF = _Effort(probes=120, most_probes=200, tries=16, strict_tries=0)
_FOR_PASSES_OF_A_DIFF = _Effort(probes=60, most_probes=400, tries=12, strict_tries=6)

# A compiler's passes are fewer than this, and its ops are more.
_MOST_LISTED = 200

_Pins = dict[str, tuple[str, ...]]


def cases_for(
    target: Toolchain,
    *,
    family: str | None = None,
    max_ops: int | None = None,
    sources: Sequence[Module] = (),
    dialects: Collection[str] | None = None,
    aim: Aim | None = None,
    needs_values: bool = True,
) -> CaseSource:
    return cases(
        target.contract,
        family=family,
        max_ops=max_ops,
        sources=sources,
        dialects=dialects or target.compiler.fuzzed_dialects,
        choices=target.choices,
        aim=aim,
        needs_values=needs_values,
    )


def aim_at(
    target: Toolchain,
    ops: Iterable[str] = (),
    dtypes: Iterable[str] = (),
    passes: Iterable[str] = (),
    dialects: Collection[str] | None = None,
) -> Aim | None:
    """Builds the aim for the named ops, types and passes, or returns None if none is named.

    Raises UsageError, which suggests similar names, for a name that the target does not have.
    """
    compiler, names = target.compiler, aimable_ops(target, dialects)
    by_name: dict[str, list[str]] = {name: [name] for name in names}
    for name in names:
        by_name.setdefault(name.partition(".")[2], []).append(name)
    contract = target.contract(CompileOptions())
    taken = {str(dtype): dtype for dtype in (*contract.dtypes, *contract.rare_dtypes)}
    aimed_ops = frozenset(full for name in ops for full in by_name[_known("op", name, by_name)])
    aimed_dtypes = tuple(taken[_known("element type", name, taken)] for name in dtypes)
    passes, pins = frozenset(passes), _Pins()
    if passes:
        known = {name: _Pins() for name in (*compiler.passes, *compiler.rules)} or _passes_run(target, passes)
        for name in sorted(passes):
            pins |= known[_known("pass", name, known)]
    if not (aimed_ops or aimed_dtypes or passes):
        return None
    for_passes = _FOR_BUILTIN_PASSES if compiler.detail is Detail.RULES else _FOR_OUTSIDE_PASSES
    effort = for_passes if passes else _FOR_OPS
    fired, roots = _Firings(compiler, passes), _roots(compiler, passes)
    return Aim(aimed_ops, aimed_dtypes, passes, fired, roots, *effort, pins)


def aim_at_added_passes(target: Toolchain) -> Aim | None:
    """Builds an aim at the passes that a user has added to the built-in pipeline, if there are any."""
    added = frozenset(target.compiler.passes).difference(step.name for step in PASSES)
    if target.compiler.detail is not Detail.RULES or not added:
        return None
    fired, roots = _Firings(target.compiler, added), _roots(target.compiler, added)
    return Aim(frozenset(), (), added, fired, roots, *_FOR_ADDED_PASSES)


def quick_aim(
    target: Toolchain, guide: Compiler[Any], ops: Sequence[str], dtypes: Sequence[str], passes: Sequence[str]
) -> Aim:
    """An aim whose probing takes about a second at most. The `passes` are those of the compiler `guide`."""
    typed = aim_at(target, dtypes=dtypes)
    fired, roots = _Firings(guide, passes), _roots(guide, {name.partition("/")[0] for name in passes})
    effort = _FOR_PASSES_OF_A_DIFF if passes else _FOR_OPS_OF_A_DIFF
    return Aim(frozenset(ops), typed.dtypes if typed else (), frozenset(passes), fired, roots, *effort)


def aimable_ops(target: Toolchain, dialects: Collection[str] | None = None) -> list[str]:
    names = generated_ops(dialects or target.compiler.fuzzed_dialects)
    if any(Mesh.parse(mesh).size > 1 for mesh in target.choices.get(MESH, ())):
        names += dict.fromkeys(COLLECTIVES)
    return names


def _known(what: str, name: str, known: Collection[str]) -> str:
    if name in known:
        return name
    nearest = get_close_matches(name, known, cutoff=0.4)
    hints = [f"the nearest are {', '.join(nearest)}"] if nearest else []
    # Rules are listed only for the pass that the name begins with.
    parent, slash, _ = name.partition("/")
    listed = [one for one in known if slash and one.startswith(f"{parent}/")]
    listed = listed or [one for one in known if "/" not in one]
    if len(listed) <= _MOST_LISTED or not nearest:
        hints.append(f"it has {', '.join(sorted(listed)) or 'none'}")
    raise UsageError(f"the target has no {what} {name!r} to aim at; {'; '.join(hints)}")


def _roots(compiler: Compiler[Any], passes: Collection[str]) -> tuple[str, ...]:
    """The ops at which the passes' rewrites start.

    If the compiler does not declare them, the words of the pass's name are a guess:
    `ttnn-prepare-conv3d-weights` starts at conv3d.
    """
    return tuple(root for name in sorted(passes) for root in compiler.roots.get(name, name.split("-")))


def _passes_run(target: Toolchain, wanted: Set[str]) -> dict[str, _Pins]:
    """Discovers an outside compiler's passes, each with the option values that it needs in order to run.

    Such a compiler has no list of its passes, so a tiny program is compiled with one option changed at a
    time.
    """
    choices = {name: values for name, values in target.choices.items() if name != MESH}
    plain, builder = OptionSpace(choices, spelling_only=True)[0], Builder()
    module = Module([builder.function(builder.op("ttir.neg", builder.argument((32, 32), F32)))])
    settings = [{name: value} for name, values in choices.items() for value in [*dict.fromkeys(values)][1:]]
    found: dict[str, _Pins] = {}
    for setting in ({}, *settings):
        if found.keys() >= wanted:
            break
        for name in target.compiler.passes_fired(module, plain.with_settings(setting)):
            found.setdefault(name, {option: (value,) for option, value in setting.items()})
    return found


class _Firings:
    """Tells which passes and rules fire on a case.

    The last answer is cached, because a campaign asks about the same case twice.
    """

    def __init__(self, compiler: Compiler[Any], passes: Collection[str]) -> None:
        self._compiler = compiler
        self._passes = passes
        ruled = {rule.partition("/")[0] for rule in compiler.rules}
        self._by_rules = ruled.issuperset(name.partition("/")[0] for name in passes)
        self._latest: tuple[Case | None, Collection[str]] = None, ()

    def __call__(self, case: Case) -> Collection[str]:
        if case is not self._latest[0]:
            self._latest = case, self._fired(case)
        return self._latest[1]

    def _fired(self, case: Case) -> Collection[str]:
        if self._compiler.detail is Detail.PASSES:
            return self._seen_in_dumps(case)
        if not self._by_rules:
            return +self._compiler.passes_fired(case.module, case.options)
        compilation = self._compiler.compile(case.module, case.options)
        rules = compilation.coverage.get("rules", ())
        # A pass that fails records no rule, but it has fired all the same.
        failure = compilation.program.failure if isinstance(compilation.program, CompilerError) else None
        return {
            *rules,
            *(rule.partition("/")[0] for rule in rules),
            *([failure.step] if failure and failure.step else ()),
        }

    def _seen_in_dumps(self, case: Case) -> set[str]:
        """An outside compiler names no rules, so a rewrite is known by an op that it made or removed."""
        trace, fired = self._compiler.trace(case.module, case.options), set[str]()
        for index, name in enumerate(trace.names):
            if name in self._passes:
                text = (
                    trace.text(index - 1) if index else self._compiler.source_text(case.module, case.options)
                )
                before, after = op_names(text), op_names(trace.text(index))
                changes = [f"makes {op}" for op in after - before] + [
                    f"removes {op}" for op in before - after
                ]
                fired.update([name], (f"{name}/{change}" for change in changes or ["changes ops in place"]))
        return fired
