"""Passes, named rules, and the driver that applies rules until none fires."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from compiler.dialects.builder import Builder
from compiler.ir.chip import Chip
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import TensorType
from compiler.options import CompileOptions

_MAX_SWEEPS = 100

Hook = TypeVar("Hook", bound=Callable[..., Any])


def name_of(function: Callable[..., Any]) -> str:
    """A rule or a hook is known by its function's name, with dashes."""
    return function.__name__.replace("_", "-")


class Signature(NamedTuple):
    args: list[TensorType]
    results: list[TensorType]


@dataclass(slots=True)
class Context:
    """One compilation. `swaps` maps the names of rules and hooks to functions that stand in for them.

    `signatures` are those of the source's functions: the TTIR passes drop the layouts that they declare.
    """

    options: CompileOptions
    chip: Chip
    swaps: dict[str, Callable[..., Any]] = field(default_factory=dict)
    fired: Counter[str] = field(default_factory=Counter)
    signatures: dict[str, Signature] = field(default_factory=dict)

    def hook(self, function: Hook) -> Hook:
        """`function`, or what stands in for it: for the steps of a pass that are no rewrite of one op."""
        return cast(Hook, self.swaps.get(name_of(function), function)) if self.swaps else function


Rewrite = Callable[[Op, "Rewriter"], Value | None]


class Rule(NamedTuple):
    """`apply` gives the value that replaces the root op's result, or None to leave the op alone."""

    name: str
    roots: tuple[str, ...]
    apply: Rewrite


class Rules:
    """A table of rules, indexed by root op. Earlier rules go first."""

    def __init__(self, *included: "Rules") -> None:
        self.all: list[Rule] = [rule for table in included for rule in table.all]

    def rule(self, *roots: str) -> Callable[[Rewrite], Rewrite]:
        """Decorates a rule."""

        def add(apply: Rewrite) -> Rewrite:
            self.all.append(Rule(name_of(apply), roots, apply))
            return apply

        return add

    @cached_property
    def by_root(self) -> dict[str, list[Rule]]:
        table: dict[str, list[Rule]] = {}
        for rule in self.all:
            for root in rule.roots:
                table.setdefault(root, []).append(rule)
        return table

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(rule.name for rule in self.all)

    def run(self, module: Module, context: Context) -> None:
        for function in module.functions:
            for _ in range(_MAX_SWEEPS):
                if not any(op.name in self.by_root for op in function.ops):
                    break
                if not Rewriter(function, self, context).sweep():
                    break
            else:
                raise RuntimeError(f"the rules did not settle in {_MAX_SWEEPS} sweeps")


class Rewriter(Builder):
    """One sweep over a function. What a rule builds goes just before the op that it replaces.

    A rule builds nothing until it is sure to fire, and looks only from its root towards the operands.
    """

    def __init__(self, function: Function, rules: Rules, context: Context) -> None:
        super().__init__()
        self.context = context
        self.options = context.options
        self.parent = function
        self._rules = rules.by_root
        self._uses = Counter([value for op in function.ops for value in op.operands] + function.returns)

    def uses(self, value: Value) -> int:
        """How many operands and returns read `value`."""
        return self._uses[value]

    def insert(self, op: Op) -> Value:
        uses = self._uses
        for value in op.operands:
            uses[value] = uses.get(value, 0) + 1
        self.ops.append(op)
        return op.results[0]

    def sweep(self) -> bool:
        function = self.parent
        replaced: dict[Value, Value] = {}
        for op in function.ops:
            if replaced:
                op.operands = [replaced.get(value, value) for value in op.operands]
            replacement = self._rewrite(op) if op.name in self._rules else None
            if replacement is None:
                self.ops.append(op)
            else:
                replaced[op.result] = replacement
                self._uses[replacement] += self._uses.pop(op.result, 0)
                self._release(op.operands)
        if replaced:
            function.ops = self.ops
            function.returns = [replaced.get(value, value) for value in function.returns]
            function.remove_dead_ops()
        return bool(replaced)

    def _rewrite(self, op: Op) -> Value | None:
        swaps = self.context.swaps
        for rule in self._rules[op.name]:
            replacement: Value | None = swaps.get(rule.name, rule.apply)(op, self)
            if replacement is not None:
                self.context.fired[rule.name] += 1
                return replacement
        return None

    def _release(self, values: Iterable[Value]) -> None:
        pending = list(values)
        while pending:
            value = pending.pop()
            self._uses[value] -= 1
            op = value.producer
            if op is not None and not any(self._uses[result] for result in op.results):
                pending.extend(op.operands)


def _always(options: CompileOptions) -> bool:
    return True


@dataclass(frozen=True)
class Pass:
    """`run` changes the module in place. `rules` names all that it may count in `Context.fired`."""

    name: str
    run: Callable[[Module, Context], None]
    rules: tuple[str, ...] = ()
    enabled: Callable[[CompileOptions], bool] = _always
