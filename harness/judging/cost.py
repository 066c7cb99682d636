"""Compares what a program costs with a build and with its baseline, from the TTNN of each."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from math import log
from typing import Any

from compiler.dialects import OPS
from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.shardings import mesh_of
from compiler.options import CompileOptions
from compiler.pipeline import chip_for
from device.meter import Cost, Measurement, measure
from device.profiles import PROFILES
from harness.generators.case import Case
from harness.judging.baseline import baseline_options
from harness.targets.compilers.compiler import Compilation, Detail
from harness.targets.toolchain import Toolchain

LABELS = {"ops": "op count", "bytes_moved": "bytes moved", "peak_dram": "peak DRAM", "peak_l1": "peak L1"}
# A measure that was zero is compared as if both builds had this much more, so that its ratio is finite.
_UNITS = Cost(1, 1024, 1024, 1024)
# Unless there are more ops too, growth below this ratio is only a matter of alignment or of the ops' order.
_LEAST_GROWTH = 1.01
# A saving offsets growth only if it is at least this share of the largest growth, on a logarithmic scale.
_LEAST_SAVING = 1 / 50
_MOST_NAMED = 8


class Trend(StrEnum):
    SAME = "same"
    LOWER = "lower"
    TRADE_OFF = "trade-off"
    HIGHER = "higher"
    # A fusion no longer fires, although the four measures show no loss. It may save time on the card.
    LOST_FUSION = "lost fusion"


@dataclass(frozen=True)
class CostChange:
    """One program's cost with the new build (`now`) and with the baseline (`before`).

    `lost_rules` are the named rules that fire less often than in the baseline, in the order of the pipeline,
    and `new_rules` those that fire more often. `lacks_fusion_rule` says that one of the lost rules is a
    fusion, and that no other rule has taken its place. `limit` is the growth that fails the gate.
    """

    now: Measurement
    before: Measurement
    lost_rules: tuple[str, ...] = ()
    new_rules: tuple[str, ...] = ()
    lacks_fusion_rule: bool = False
    limit: float | None = None

    @cached_property
    def ratios(self) -> dict[str, float]:
        rows = zip(Cost._fields, self.now.cost, self.before.cost, _UNITS, strict=True)
        return {name: now / before if before else 1 + now / unit for name, now, before, unit in rows}

    @property
    def growth(self) -> float:
        return max(self.ratios.values())

    @cached_property
    def trend(self) -> Trend:
        measured = self._measured_trend()
        is_unfused = bool(self.lost_fusions) and _main_ops(self.now) > _main_ops(self.before)
        is_lost = self.lacks_fusion_rule or is_unfused
        return Trend.LOST_FUSION if is_lost and measured is not Trend.HIGHER else measured

    def _measured_trend(self) -> Trend:
        """Growth is a trade-off if it buys less traffic, or fewer ops, or a fall in most measures."""
        ratios = self.ratios
        grown = [name for name, ratio in ratios.items() if ratio > (1 if name == "ops" else _LEAST_GROWTH)]
        if not grown:
            return Trend.LOWER if min(ratios.values()) < 1 else Trend.SAME
        least = _LEAST_SAVING * log(self.growth)
        fallen = [name for name, ratio in ratios.items() if ratio == 0 or -log(ratio) >= least]
        # One more op that makes all the others move less, such as an early slice, is a gain too.
        does_less_work = "bytes_moved" in fallen or ("ops" in fallen and "bytes_moved" not in grown)
        return Trend.TRADE_OFF if does_less_work or len(fallen) > len(grown) else Trend.HIGHER

    @property
    def is_regression(self) -> bool:
        return self.trend in (Trend.HIGHER, Trend.LOST_FUSION)

    @property
    def is_past_limit(self) -> bool:
        return self.is_regression and self.limit is not None and self.growth > self.limit

    @property
    def lost_ops(self) -> Counter[str]:
        """What the baseline's program has more of. A lost op is not listed again in its fused form."""
        ops = self.before.ops - self.now.ops
        fused = self.before.fused - self.now.fused
        return ops + Counter({name: count for name, count in fused.items() if name.split()[0] not in ops})

    @property
    def lost_fusions(self) -> list[str]:
        """The lost ops that compute, if others have taken their place. Elementwise ones come last."""
        lost = [name for name in self.lost_ops if class_of(name) == "compute"] if self.new_ops else []
        return sorted(lost, key=lambda name: ("elementwise" in _traits(name), name))

    @property
    def new_ops(self) -> Counter[str]:
        return self.now.ops - self.before.ops

    def lines(self) -> list[str]:
        rows = zip(self.ratios.items(), self.before.cost, self.now.cost, strict=True)
        lines = [
            f"{LABELS[name]}: {before:,} -> {now:,} ({ratio:.4g}x)"
            for (name, ratio), before, now in rows
            if now != before
        ]
        sides = ("only with the baseline", self.lost_ops), ("only with this build", self.new_ops)
        return lines + [f"{side}: {_listed(ops)}" for side, ops in sides if ops]

    def __str__(self) -> str:
        head = f"the cost is up to {self.growth:.4g} times the baseline's"
        if self.trend is Trend.LOST_FUSION:
            head = f"a fusion is lost, and {head if self.growth > 1 else 'no measure of cost has grown'}"
        if not self.is_regression:
            head = "the cost is a trade-off against the baseline's, which fails no gate"
        elif self.limit is not None:
            head += f", {'past' if self.is_past_limit else 'within'} the limit of {self.limit:g}"
        return "\n  ".join([head, *self.lines()])


def _traits(name: str) -> frozenset[str]:
    return OPS[name].traits if name in OPS else frozenset()


def class_of(name: str) -> str:
    traits = _traits(name)
    if not traits.isdisjoint(("layout", "cast")):
        return "layout"
    return "compute" if traits.isdisjoint(("empty", "creation", "flat", "movement")) else "movement"


def _main_ops(measurement: Measurement) -> int:
    return sum(count for name, count in measurement.ops.items() if class_of(name) == "compute")


def _listed(ops: Counter[str]) -> str:
    names = [name if count == 1 else f"{count} x {name}" for name, count in ops.most_common()]
    return ", ".join(names[:_MOST_NAMED]) + " and more" * (len(names) > _MOST_NAMED)


def compare_costs(target: Toolchain, case: Case) -> CostChange | Trend | None:
    """Compiles the case with both builds. See `against_baseline_cost`."""
    if target.baseline is None or not _compiles_to_ttnn(target, case.module):
        return None
    target.before_run()
    return against_baseline_cost(target, case, target.compiler.compile(case.module, case.options))


def _compiles_to_ttnn(target: Toolchain, module: Module) -> bool:
    mesh, compiler = mesh_of(module.entry), target.compiler
    is_refused = module.entry.dialect not in compiler.dialects or (mesh and compiler.mesh_refusal(mesh))
    return target.executor.is_simulated and not is_refused


def against_baseline_cost(
    target: Toolchain,
    case: Case,
    ours: Compilation[Any],
    compile_baseline: Callable[[Module, CompileOptions], Compilation[Any]] | None = None,
) -> CostChange | Trend | None:
    """Compiles the case with the baseline, and compares that with the new build's compilation.

    Gives `Trend.SAME` for identical programs, without running them, and None if they cannot be compared.
    Two programs that break different rules of the device cannot: the cheaper one may just lack a workaround.
    """
    baseline = target.baseline
    if baseline is None or not isinstance(ours.program, Module):
        return None
    if not _compiles_to_ttnn(baseline, case.module):
        return None
    target.before_run()
    own_options = baseline_options(baseline, case.options)
    theirs = (compile_baseline or baseline.compiler.compile)(case.module, own_options)
    if not isinstance(theirs.program, Module):
        return None
    if structure(ours.program) == structure(theirs.program):
        return Trend.SAME
    try:
        now = _measured(target, ours.program, case.options)
        before = _measured(baseline, theirs.program, own_options)
    except IRError:
        return None
    if now.broken_rules != before.broken_rules:
        return None
    fired, fired_before = (each.coverage.get("rules", Counter()) for each in (ours, theirs))
    lost, new = (fired_before - fired, fired - fired_before) if have_rules(target) else ((), ())
    lacks_fusion = _lacks_fusion(target.compiler.passes, lost, new)
    return CostChange(now, before, tuple(lost), tuple(new), lacks_fusion, baseline.spec.cost_limit)


def _lacks_fusion(passes: Sequence[str], lost: Iterable[str], new: Iterable[str]) -> bool:
    """A fusion that another fusion or an earlier rewrite has made unnecessary is not lost."""
    losing, gaining = ({rule.partition("/")[0] for rule in rules} for rules in (lost, new))
    fusing = {name for name in losing | gaining if name.startswith("fuse")}
    earlier = takewhile(lambda name: name not in fusing, passes)
    return bool(fusing & losing) and gaining.isdisjoint((*fusing, *earlier))


def have_rules(target: Toolchain) -> bool:
    """Whether both builds count the firings of named rules."""
    return all(each and each.compiler.detail is Detail.RULES for each in (target, target.baseline))


def _measured(target: Toolchain, ttnn: Module, options: CompileOptions) -> Measurement:
    # An outside compiler's profile is inferred from the syntax of its output.
    profile = options.profile if target.compiler.detail is Detail.RULES else ttnn.profile
    return measure(ttnn, PROFILES[profile], chip_for(ttnn, replace(options, l1_bytes=None)))


def structure(module: Module) -> list[object]:
    """Equal for two modules that differ only in the names of values and in locations."""
    parts: list[object] = []
    for function in module.functions:
        numbers = {value: number for number, value in enumerate(function.walk_values())}
        parts += [[value.type for value in numbers], [numbers.get(value) for value in function.returns]]
        parts += [
            (op.name, op.attrs, [numbers.get(value) for value in op.operands]) for op in function.walk()
        ]
    return parts
