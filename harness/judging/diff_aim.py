"""Turns what a diff touches into the parts of a campaign on one target, and tells what each case hits.

No outside compiler is probed, since that takes minutes. For one of its passes, the programs are those on
which the built-in counterpart fires.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.options import MESH
from harness.diffs.lit_tests import modules_in
from harness.diffs.op_names import key_of
from harness.diffs.tt_mlir_passes import PASSES, KnownPass
from harness.generators.aim import Aim
from harness.generators.case import Case
from harness.generators.mixture import Mixture
from harness.generators.ops import dialect_of
from harness.generators.strategies import CaseSource, cases
from harness.judging.aiming import aimable_ops, quick_aim
from harness.targets.compilers.compiler import Detail
from harness.targets.toolchain import Toolchain
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.usage.status import UsageError
from reports.records import DiffEntry

# How the aimed cases are shared out. A kind of part that the diff lacks leaves its share to the others.
_SHARES = {"op": 35, "rule": 15, "pass": 15, "family": 15, "tests": 20}
_AIMED_TURNS = 80
_MOST_PASSES = 8
# A trace costs an outside compiler as much as five cases. The interval is prime, so every shard has some.
_TRACED_EVERY = 17

# No program is written with these ops. Each is made from another op, or by a built-in pass.
_MADE_FROM: dict[str, tuple[str, ...]] = {
    "rotaryembedding": ("fuse-rotary",),
    "rotaryembeddingllama": ("fuse-rotary",),
    "distributedrmsnorm": ("ttir.rms_norm",),
    "distributedlayernorm": ("ttir.layer_norm",),
    "nlpconcatheads": ("ttir.concatenate_heads",),
    "nlpconcatheadsdecode": ("ttir.concatenate_heads",),
    "nlpcreateqkvheadsdecode": ("ttir.split_query_key_value_and_split_heads",),
    "prepareconv2dweights": ("ttir.conv2d",),
    "prepareconv2dbias": ("ttir.conv2d",),
    "prepareconv3dweights": ("ttir.conv3d",),
    "upsample": ("ttir.upsample2d",),
    "divide": ("ttir.div",),
    "powscalar": ("ttir.pow",),
    "powtensor": ("ttir.pow",),
    "embeddingbw": ("ttir.embedding_backward",),
    "slice": ("ttir.slice_static",),
    "convolution": ("ttir.conv2d",),
}
# The families that write an op in more ways than its recipe does.
_FAMILIES = {
    "stablehlo-indexing": ("stablehlo.gather", "stablehlo.scatter"),
    "stablehlo-windows": ("stablehlo.convolution", "stablehlo.reduce_window", "stablehlo.select_and_scatter"),
    "stablehlo-folds": ("stablehlo.reduce", "stablehlo.sort"),
    "stablehlo-loops": ("stablehlo.while", "stablehlo.case", "stablehlo.if"),
    "stablehlo-complex": ("stablehlo.complex", "stablehlo.real", "stablehlo.imag", "stablehlo.fft"),
    "transformer": ("ttnn.rotary_embedding", "ttir.scaled_dot_product_attention", "ttir.update_cache"),
}

_Maker = Callable[[], CaseSource]


class DiffAim:
    """`goals` names what is aimed at, and `missed` what cannot be, each as "KIND<tab>NAME<tab>REMARK"."""

    def __init__(
        self,
        target: Toolchain,
        entry: DiffEntry,
        programs: Sequence[str],
        max_ops: int | None = None,
        dtypes: Sequence[str] = (),
    ) -> None:
        self._target, self._max_ops, self._dtypes = target, max_ops, dtypes
        self._is_builtin = target.compiler.detail is Detail.RULES
        self._guide = target.compiler if self._is_builtin else BuiltinTarget().compiler
        self._choices = dict(target.choices)
        self._parts: dict[str, dict[str, _Maker]] = {kind: {} for kind in _SHARES}
        # For each goal, the ops, passes, rules or families of which a case must have one in order to hit it.
        self._signs: dict[str, set[str]] = {}
        self._traced: list[str] = []
        self.missed: list[str] = []
        for name in entry["passes"][:_MOST_PASSES]:
            self._add_pass(name, entry["ops"])
        for name in entry["passes"][_MOST_PASSES:]:
            self._miss("pass", name, f"only the first {_MOST_PASSES} passes are aimed at")
        for name in entry["ops"]:
            self._add_op(name)
        self._add_tests(list(zip(entry["tests"], programs, strict=True)))
        if others := entry["other_tests"]:
            self._miss("test", _listed(others), "no whole function in TTIR or StableHLO that we read")

    @property
    def goals(self) -> list[str]:
        return list(self._signs)

    def mixed_with(self, rest: CaseSource, *, is_chosen: bool) -> CaseSource | Mixture:
        """The `rest` gets a fifth of the cases, or half if the user has chosen what it holds."""
        kinds = {kind: parts for kind, parts in self._parts.items() if parts}
        whole = sum(_SHARES[kind] for kind in kinds)
        mixed: dict[str, tuple[int, _Maker]] = {}
        for kind, parts in kinds.items():
            # The likeliest op comes first, and the n-th gets 1/n of what that one gets.
            turns = _AIMED_TURNS * _SHARES[kind] / whole / sum(1 / n for n in range(1, len(parts) + 1))
            for n, (name, make) in enumerate(parts.items(), 1):
                mixed[f"{kind} {name}"] = max(1, round(turns / n)), make
        aimed = sum(weight for weight, _ in mixed.values())
        return (
            Mixture(mixed | {"rest": (aimed if is_chosen else aimed // 4, lambda: rest)}) if mixed else rest
        )

    def hits(self, case: Case, rules: Iterable[str]) -> list[str]:
        """The goals that the case hits. `rules` are the built-in rules that fired on it."""
        signs = {case.family, *(op.name for op in case.module.entry.walk())}
        signs.update(name for rule in rules for name in (rule, rule.partition("/")[0]))
        return [goal for goal, wanted in self._signs.items() if not signs.isdisjoint(wanted)]

    def traced(self, case: Case, number: int) -> dict[str, int]:
        """For a sample of the cases, whether each aimed pass of an outside compiler changed the program.

        A pass that did not run is left out. The empty name counts the sample.
        """
        compiler = self._target.compiler
        if compiler.detail is not Detail.PASSES or not self._traced or number % _TRACED_EVERY:
            return {}
        fired = compiler.passes_fired(case.module, case.options)
        return {"": 1} | {name: min(fired[name], 1) for name in self._traced if name in fired}

    def _miss(self, kind: str, name: str, reason: str) -> None:
        self.missed.append(f"{kind}\t{name}\t{reason}")

    def _aim(self, kind: str, name: str, signs: Iterable[str], remark: str = "") -> None:
        self._signs[f"{kind}\t{name}\t{remark}"] = set(signs)

    def _add_pass(self, name: str, ops: Sequence[str]) -> None:
        ours = (*self._guide.passes, *self._guide.rules)
        known = PASSES.get(name, KnownPass(counterparts=(name,)))
        counterparts = [other for other in known.counterparts if other in ours]
        if not (counterparts or known.families or known.option):
            return self._miss("pass", name, "it is not known which programs make it fire")
        if known.needs_mesh and not self._use_meshes():
            return self._miss("pass", name, "it needs --mesh")
        if known.option and not self._use_option(*known.option):
            return self._miss("pass", name, f"it needs {known.option[0]}={known.option[-1]}")
        families = [family for family in known.families if self._add_family(family)]
        keys = set(map(key_of, ops))
        for counterpart in counterparts:
            self._add_part("rule" if "/" in counterpart else "pass", counterpart, passes=[counterpart])
            # A fusion's op is not in the program that it is made from, but the rule is named after it.
            rules = (rule for rule in self._guide.rules if rule.startswith(f"{counterpart}/"))
            if named := [rule for rule in rules if not keys.isdisjoint(_runs(rule.partition("/")[2]))]:
                self._add_part("rule", counterpart, passes=named)
        if self._target.compiler.detail < Detail.PASSES:
            self._miss("pass", name, "the target names no passes; programs that suit this one are drawn")
        elif not self._is_builtin:
            self._traced.append(name)
            remark = f"programs for the built-in {', '.join(counterparts)}" if counterparts else ""
            self._aim("pass", name, (), remark)
        elif counterparts:
            self._aim("pass", name, counterparts, "" if name in ours else f"as {', '.join(counterparts)}")
        else:
            instead = f"; {', '.join(families)} programs are drawn instead" if families else ""
            self._miss("pass", name, f"the built-in compiler has no counterpart{instead}")
        return None

    def _use_meshes(self) -> bool:
        meshes = tuple(mesh for mesh in self._target.choices.get(MESH, ()) if Mesh.parse(mesh).size > 1)
        if meshes:
            self._choices[MESH] = meshes
        return bool(meshes)

    def _use_option(self, option: str, *values: str) -> bool:
        """Only values that the target draws anyway are used, so the user's own choice stands."""
        if option not in self._target.choices:
            return True
        if usable := tuple(value for value in values if value in self._target.choices[option]):
            is_first = self._choices[option] == self._target.choices[option]
            self._choices[option] = usable if is_first else (*self._choices[option], *usable)
        return bool(usable)

    def _add_op(self, name: str) -> None:
        aimable, key = aimable_ops(self._target), key_of(name)
        families = [family for family, ops in _FAMILIES.items() if name in ops and self._add_family(family)]
        same = [other for other in aimable if key_of(other) == key]
        alike = [other for other in same if dialect_of(other) == dialect_of(name)] or same
        sources = alike or _MADE_FROM.get(key, ())
        if ops := [source for source in sources if source in aimable]:
            self._add_part("op", ops[0], ops=ops)
            self._aim("op", name, ops, "" if name in ops else f"as {', '.join(ops)}")
        elif passes := [source for source in sources if source in self._guide.passes]:
            self._add_part("op", passes[0], passes=passes)
            self._aim("op", name, [*passes, *families], "as the programs that it is fused from")
        elif families:
            self._aim("op", name, [name])
        else:
            self._miss("op", name, "no program for this target has it")

    def _add_part(self, kind: str, name: str, ops: Sequence[str] = (), passes: Sequence[str] = ()) -> None:
        aim = quick_aim(self._target, self._guide, ops, self._dtypes, passes)
        self._parts[kind][name] = partial(self._aimed_cases, aim)

    def _aimed_cases(self, aim: Aim) -> CaseSource:
        """An op that no probe holds, as in a type that it does not take, is looked for in default cases."""
        try:
            return self._cases(aim=aim)
        except UsageError:
            return self._cases()

    def _add_family(self, family: str) -> bool:
        try:
            self._cases(family=family)
        except UsageError:
            return False
        self._parts["family"][family] = partial(self._cases, family=family)
        return True

    def _add_tests(self, programs: Sequence[tuple[str, str]]) -> None:
        modules: list[Module] = []
        taken, refused = list[str](), list[str]()
        for path, text in programs:
            try:
                self._cases(sources=(found := modules_in(text)))
            except UsageError:
                refused.append(path)
            else:
                modules += found
                taken.append(path)
        if refused:
            self._miss("test", _listed(refused), "it has no op that is generated for this target")
        if modules:
            self._parts["tests"]["pieces"] = partial(self._cases, sources=modules)
            self._aim("test", _listed(taken), self._cases(sources=modules).weights, "as pieces")

    def _cases(self, **what: Any) -> CaseSource:
        dialects = self._target.compiler.fuzzed_dialects
        return cases(
            self._target.contract, max_ops=self._max_ops, dialects=dialects, choices=self._choices, **what
        )


def _runs(rule: str) -> set[str]:
    """Every run of consecutive words in a rule's name, in the form of an op's key."""
    words = rule.split("-")
    return {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}


def _listed(paths: Sequence[str]) -> str:
    return PurePosixPath(paths[0]).name + (f" and {len(paths) - 1} more" if paths[1:] else "")
