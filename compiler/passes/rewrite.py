"""Passes, named rules, and the driver that applies rules until none fires."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, TypeVar, cast

from compiler.dialects.builder import Builder
from compiler.ir.chip import Chip
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import TensorType
from compiler.ir.verifier import verify_op
from compiler.options import CompileOptions
from compiler.passes.in_place import copy_of, overwritten

_MAX_SWEEPS = 100
_SEQUENCES = list, tuple

Answer = TypeVar("Answer")
Hook = TypeVar("Hook", bound=Callable[..., Any])


def name_of(function: Callable[..., Any]) -> str:
    """A rule or a hook is known by its function's name, with dashes."""
    return function.__name__.replace("_", "-")


class FunctionType(NamedTuple):
    args: list[TensorType]
    results: list[TensorType]


@dataclass(slots=True)
class Context:
    """One compilation. `swaps` maps the names of rules and hooks to functions that stand in for them.

    `signatures` are those of the source's functions: the TTIR passes drop the layouts that they declare.
    `after_firing` is told of each rewrite, by the rule's name and the sweep that it happened in.
    """

    options: CompileOptions
    chip: Chip
    swaps: dict[str, Callable[..., Any]] = field(default_factory=dict)
    fired: Counter[str] = field(default_factory=Counter)
    signatures: dict[str, FunctionType] = field(default_factory=dict)
    after_firing: "Callable[[str, Rewriter], None] | None" = None

    def hook(self, function: Hook) -> Hook:
        """`function`, or what stands in for it: for the steps of a pass that are no rewrite of one op."""
        return cast(Hook, self.swaps.get(name_of(function), function)) if self.swaps else function


# A value for each of the root op's results, or None to leave the op alone.
Replacement = Value | Sequence[Value] | None
Rewrite = Callable[[Op, "Rewriter"], Replacement]
AnyRewrite = TypeVar("AnyRewrite", bound=Rewrite)


class RuleError(Exception):
    """`rule` crashed with `error`, or gave a replacement that does not fit."""

    def __init__(self, rule: str, error: Exception, *, crashed: bool) -> None:
        super().__init__(f"{rule}: {error}")
        self.rule = rule
        self.error = error
        self.crashed = crashed


class RewriteRule(NamedTuple):
    name: str
    roots: tuple[str, ...]
    apply: Rewrite


class Rules:
    """A table of rules, indexed by root op. Earlier rules go first."""

    def __init__(self, *included: "Rules") -> None:
        self.all: list[RewriteRule] = [rule for table in included for rule in table.all]

    def rule(self, *roots: str) -> Callable[[AnyRewrite], AnyRewrite]:
        """Decorates a rule."""

        def add(apply: AnyRewrite) -> AnyRewrite:
            self.all.append(RewriteRule(name_of(apply), roots, apply))
            return apply

        return add

    @cached_property
    def by_root(self) -> dict[str, list[RewriteRule]]:
        table: dict[str, list[RewriteRule]] = {}
        for rule in self.all:
            for root in rule.roots:
                table.setdefault(root, []).append(rule)
        return table

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule.name for rule in self.all))

    def run(self, module: Module, context: Context) -> None:
        for function in module.functions:
            if not self.settle(function, context, _MAX_SWEEPS):
                raise RuntimeError(f"the rules did not settle in {_MAX_SWEEPS} sweeps")

    def settle(self, function: Function, context: Context, sweeps: int) -> bool:
        """Sweep until no rule fires, and say whether so many `sweeps` were enough."""
        roots = self.by_root
        for _ in range(sweeps):
            for op in function.ops:
                if op.name in roots:
                    break
            else:
                return True
            if not Rewriter(function, self, context).sweep():
                return True
        return False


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
        self._replaced: dict[Value, Value] = {}
        self._position = 0
        self._answers: dict[object, object] = {}
        # Few sweeps ask, so uses are counted at the first question and kept up to date from then on.
        self._uses: dict[Value, int] | None = None

    def analysis(self, question: Callable[[Function], Answer]) -> Answer:
        """The result of an analysis of the whole function, which is computed once in each sweep."""
        if question not in self._answers:
            self._answers[question] = question(self.parent)
        return cast(Answer, self._answers[question])

    def uses(self, value: Value) -> int:
        """How many operands and returns read `value`."""
        if self._uses is None:
            self._uses = self._count_uses()
        return self._uses.get(value, 0)

    def _count_uses(self) -> dict[Value, int]:
        ahead = [value for op in self.parent.ops[self._position :] for value in op.operands]
        uses: dict[Value, int] = {}
        for value in ahead + self.parent.returns:
            current = self._replaced.get(value, value)
            uses[current] = uses.get(current, 0) + 1
        for op in reversed(self.ops):
            if not uses.keys().isdisjoint(op.results) or op.is_observable:
                for value in op.operands:
                    uses[value] = uses.get(value, 0) + 1
        return uses

    def append(self, op: Op) -> list[Value]:
        if (uses := self._uses) is not None:
            for value in op.operands:
                uses[value] = uses.get(value, 0) + 1
        self.ops.append(op)
        return op.results

    def sweep(self) -> bool:
        function, replaced, rules, swaps = self.parent, self._replaced, self._rules, self.context.swaps
        changed, outdated = False, replaced.keys()
        for self._position, op in enumerate(function.ops):
            if changed and not outdated.isdisjoint(op.operands):
                op.operands = list(map(replaced.get, op.operands, op.operands))
            for name, _, apply in rules.get(op.name, ()):
                try:
                    replacement = (swaps.get(name, apply) if swaps else apply)(op, self)
                except UnsupportedError:
                    raise
                except Exception as error:
                    raise RuleError(name, error, crashed=True) from error
                if replacement is not None:
                    self._replace(name, op, replacement)
                    changed = True
                    break
            else:
                self.ops.append(op)
        if changed:
            function.ops = self.ops
            function.returns = [replaced.get(value, value) for value in function.returns]
            function.remove_dead_ops()
        return changed

    def _replace(self, rule: str, op: Op, replacement: Value | Sequence[Value]) -> None:
        self.context.fired[rule] += 1
        values: list[Any] = list(replacement) if isinstance(replacement, _SEQUENCES) else [replacement]
        try:
            if len(values) != len(op.results) or not all(map(isinstance, values, repeat(Value))):
                raise InvalidError(f"has {len(op.results)} result(s), but is replaced by {replacement!r}")
            for index, old in enumerate(op.results):
                new = self._replaced[old] = values[index] = self._apart_from_arguments(old, values[index])
                if new.type != old.type:
                    self._check_readers(old, new)
        except InvalidError as error:
            named = InvalidError(error.cause, op.location, error.op or op.name)
            raise RuleError(rule, named, crashed=False) from None
        if self._uses is not None:
            _hand_over_uses(self._uses, op, values)
        if self.context.after_firing is not None:
            self.context.after_firing(rule, self)

    def _apart_from_arguments(self, old: Value, new: Value) -> Value:
        """Copies an argument that would replace a tensor which is written in place.

        Otherwise the write would overwrite the argument, and no later pass could tell that this is wrong.
        """
        if new.storage.producer is None and old.storage.producer and old in self.analysis(overwritten):
            return self.append(copy_of(new, is_lowered=new.type.layout is not None))[0]
        return new

    def snapshot(self) -> Function:
        """A copy of the function as the sweep has left it so far."""
        mapping = dict(self._replaced)
        ops = [*self.ops, *(op.clone(mapping) for op in self.parent.ops[self._position + 1 :])]
        returns = [mapping.get(value, value) for value in self.parent.returns]
        function = replace(self.parent, ops=ops, returns=returns).clone()
        function.remove_dead_ops()
        return function

    def _check_readers(self, old: Value, new: Value) -> None:
        """A replacement may have another type only if all that reads it can take that."""
        for returned, declared in zip(self.parent.returns, self.parent.result_types, strict=True):
            if returned is old and new.type != declared:
                cause = f"returns {new.type}, but the function declares {declared}"
                raise InvalidError(cause, op="func.return")
        for reader in self.parent.ops[self._position + 1 :]:
            if old in reader.operands:
                operands = {value: self._replaced.get(value, value) for value in reader.operands}
                try:
                    verify_op(reader.clone(operands))
                except InvalidError as error:
                    raise InvalidError(error.cause, op=reader.name) from None


def _hand_over_uses(uses: dict[Value, int], op: Op, replacements: Sequence[Value]) -> None:
    """`op` is gone, and so is each op that only it read."""
    for old, new in zip(op.results, replacements, strict=True):
        uses[new] = uses.get(new, 0) + uses.pop(old, 0)
    pending = list(op.operands)
    while pending:
        value = pending.pop()
        uses[value] = uses.get(value, 0) - 1
        source = value.producer
        if source is not None and not any(map(uses.get, source.results)) and not source.is_observable:
            pending.extend(source.operands)


def _always(options: CompileOptions) -> bool:
    return True


@dataclass(frozen=True)
class Pass:
    """`run` changes the module in place. `rules` names all that it may count in `Context.fired`."""

    name: str
    run: Callable[[Module, Context], None]
    rules: tuple[str, ...] = ()
    enabled: Callable[[CompileOptions], bool] = _always
