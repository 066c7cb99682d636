"""Turns a parsed function into a graph of the ops that we know."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from compiler.dialects import OPS
from compiler.dialects.reading.argument_names import names_of, result_names
from compiler.dialects.reading.block import Block
from compiler.dialects.reading.mesh_fit import assume_mesh
from compiler.dialects.reading.scope import Scope
from compiler.dialects.reading.stablehlo.attributes import read_attributes
from compiler.dialects.reading.stablehlo.captures import close_regions
from compiler.dialects.reading.stablehlo.manual_regions import outline_manual_regions
from compiler.dialects.reading.stablehlo.normal_form import FORMS, WrittenOp, append_stablehlo
from compiler.dialects.reading.stablehlo.sharding_ops import TO_FULL, TO_SHARD, ShardedReader
from compiler.dialects.reading.tt import older_forms
from compiler.dialects.reading.tt.ops import TTOpReader
from compiler.dialects.reading.tt.traces import traced_call
from compiler.dialects.shapes import require
from compiler.dialects.tt.external import EXTERNAL_CALL
from compiler.dialects.tt.memory import REPLAY, TRACED_CALL
from compiler.ir.attributes import ROLES, Attrs, word_of
from compiler.ir.dynamic import types_fit
from compiler.ir.errors import ElidedError, InvalidError, IRError, MissingAliasError, UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.limits import MAX_NESTING, MAX_OPS
from compiler.ir.locations import Location, Origins, call_site
from compiler.ir.loops import CONTROL_FLOW, WHILE, ops_run
from compiler.ir.mesh import Mesh
from compiler.ir.parsing.attributes import AttributeParser, flattened
from compiler.ir.parsing.modules import ParsedFunction
from compiler.ir.parsing.ops import Argument, Dictionary, ParsedOp, ParsedRegion
from compiler.ir.parsing.scanner import Span
from compiler.ir.printing.stablehlo import BRANCHING, OUTLINED
from compiler.ir.shardings import MANUAL, SHARD_OF, WHOLE_OF
from compiler.ir.types import TensorType

_RETURNS = ("func.return", "stablehlo.return", "sdy.return")
# Each op that stands for a function's body, and the attribute that names it.
_CALLS = {"func.call": "callee", "ttcore.composite": "decomposition"}
# Each op on a global semaphore, and the attribute with the value that it sets.
_SEMAPHORE_OPS = {
    "ttnn.create_global_semaphore": "initial_value",
    "ttnn.allocate_moe_compute_semaphore": "initial_value",
    "ttnn.reset_global_semaphore": "value",
}
_TUPLE_OPS = ("stablehlo.tuple", "stablehlo.get_tuple_element")
_CHECKS = [f"check.expect_{name}" for name in ("eq", "almost_eq", "close", "eq_const", "almost_eq_const")]
_KNOWN_OPS = {
    *OPS,
    *older_forms.RENAMED,
    *FORMS,
    *_RETURNS,
    *_TUPLE_OPS,
    *_CHECKS,
    *_CALLS,
    *_SEMAPHORE_OPS,
    "ttnn.get_device",
    "ttnn.dump_tensor",
    TRACED_CALL,
    REPLAY,
} - {OUTLINED, SHARD_OF, WHOLE_OF}
_TOO_MANY_OPS = f"with its calls inlined, the module is past the limit of {MAX_OPS:,} ops"
_ARGUMENT_NAME = re.compile(r"%arg(\d{1,9})")


def name_of(op: ParsedOp) -> str:
    """MHLO's ops are StableHLO's under another prefix, and front ends mix in other dialects' constants."""
    if op.name in ("arith.constant", "sdy.constant"):
        return "stablehlo.constant"
    return f"stablehlo.{op.name[5:]}" if op.name.startswith("mhlo.") else op.name


def is_known(op: ParsedOp) -> bool:
    return name_of(op) in _KNOWN_OPS


def is_const_eval(parsed: ParsedFunction, attributes: AttributeParser) -> bool:
    span = parsed.attrs.get("tt.function_type")
    return "const_eval" in parsed.attrs or (span is not None and attributes.read(span) == "const_eval")


class InlineCheck(NamedTuple):
    """A `check.expect_*` of StableHLO's own tests: `actual` should equal `expected`, or be near it."""

    check: str
    actual: Value
    expected: Value
    location: Location


@dataclass
class Reading:
    """A function, with what else its text held.

    `stand_ins` are extra arguments, at the end of the list, that replace what the text lacks, such as the
    data of the constants at `elided`. The `dropped` attributes used an alias that the text lacks.
    """

    function: Function
    stand_ins: list[Value] = field(default_factory=list)
    elided: list[Location] = field(default_factory=list)
    dropped: set[str] = field(default_factory=set)
    expectations: list[InlineCheck] = field(default_factory=list)


class FunctionReader:
    """Reads the functions of one module. Calls are inlined, as tt-mlir's pipeline does first of all."""

    def __init__(self, attributes: AttributeParser, siblings: Mapping[str, ParsedFunction]) -> None:
        self._attributes = attributes
        self._siblings = siblings
        self._shardings = ShardedReader(attributes.scanner)
        self._steps = 0
        # The mesh that a lit test's RUN line gives the pipeline.
        self.run_line_mesh: Mesh | None = None

    def read(self, parsed: ParsedFunction) -> Reading:
        self.admit(parsed)
        function = Function(parsed.name, [], [], [], [], location=parsed.location)
        self._reading, self._block = Reading(function), self._new_block(function.ops)
        self._callers, self._is_in_region = [parsed.name], False
        # Where the call that is being inlined came from.
        self._call_origins: Origins = ()
        scope = Scope(self._attributes, {} if parsed.is_excerpt else None)
        function.args = self._arguments(parsed.args, scope)
        for arg in (arg for arg in parsed.args if arg.name in scope.names):
            scope.names[arg.name] = self._constrained(
                scope.names[arg.name], arg.attrs, "argument", parsed.location
            )
        returns = self._body(parsed.ops, scope)
        if returns is not None and len(returns) == len(parsed.result_attrs):
            function.result_names = tuple(
                result_names(each, self._attributes) for each in parsed.result_attrs
            )
            pairs = zip(returns, parsed.result_attrs, strict=True)
            returns = [
                self._constrained([value], attrs, "result", parsed.location)[0] for value, attrs in pairs
            ]
        if returns is None and not parsed.is_excerpt:
            raise InvalidError(f"@{parsed.name} does not end with a return", parsed.location)
        function.args += [*_free_values(scope), *self._reading.stand_ins]
        function.returns = unread_results(function) if returns is None else returns
        function.const_eval = is_const_eval(parsed, self._attributes)
        if (mesh := self._shardings.mesh) and any(op.name in (SHARD_OF, WHOLE_OF) for op in function.ops):
            outline_manual_regions(function, mesh)
        self._place(function)
        stated = self._types(parsed.result_types)
        is_stated = returns is not None and (stated or not parsed.is_excerpt)
        function.result_types = stated if is_stated else [value.type for value in function.returns]
        return self._reading

    def _knows(self, op: ParsedOp) -> bool:
        return is_known(op)

    def _new_block(self, ops: list[Op]) -> Block:
        return Block(ops)

    def _place(self, function: Function) -> None:
        """Sets the mesh. A collective is refused if the text names none, since its meaning depends on it."""
        dialect = function.dialect
        function.mesh = None if dialect == "stablehlo" else self._shardings.compiled_mesh
        if dialect == "stablehlo" or (dialect == "ttir" and not self._shardings.states_compiled_mesh):
            where = "outside a manual computation" if dialect == "stablehlo" else "without ttcore.meshes"
            for op, _ in ops_run(function):
                if not op.definition.communicates:
                    continue
                if dialect == "stablehlo" or self.run_line_mesh is None:
                    raise UnsupportedError(f"is not supported {where}", op.location, op.name)
                assume_mesh(function, self.run_line_mesh)
                return

    def _constrained(
        self, values: list[Value], attrs: Dictionary, at: str, location: Location
    ) -> list[Value]:
        if self._is_in_region:
            return values
        return self._shardings.constrained(values, attrs, at, self._block, location)

    def admit(self, parsed: ParsedFunction) -> None:
        """Refuses an unreadable function. Unknown ops are named first, as they often cause other errors."""
        error = parsed.error
        if (
            isinstance(error, InvalidError)
            and error.op
            and error.op.replace("mhlo.", "stablehlo.") not in _KNOWN_OPS
        ):
            error = UnsupportedError("this op is not supported", error.location, error.op)
        if isinstance(error, InvalidError):
            raise error
        unknown = {op.name: op.location for op in reversed([*_all_ops(parsed.ops)]) if not self._knows(op)}
        if unknown:
            first, *others = sorted(unknown, key=unknown.__getitem__)
            others += [error.op] if error and error.op else []
            rest = f", nor {'is' if len(others) == 1 else 'are'} {', '.join(others)}" if others else ""
            raise UnsupportedError(f"this op is not supported{rest}", unknown[first], first)
        if error:
            raise error

    def _types(self, spans: Sequence[Span]) -> list[TensorType]:
        return [type_ for span in spans for type_ in self._attributes.tensors(span)]

    def _arguments(self, args: list[Argument], scope: Scope) -> list[Value]:
        require(len({arg.name for arg in args}) == len(args), "each argument needs a name of its own")
        return [value for arg in args for value in self._argument(arg, scope)]

    def _argument(self, arg: Argument, scope: Scope) -> list[Value]:
        span = arg.attrs.get("ttcore.argument_type") or arg.attrs.get("tt.argument_type")
        role = word_of(self._attributes.read(span)) if span else None
        values = [Value(type_, None, role if role in ROLES else None) for type_ in self._types([arg.type])]
        if len(values) == 1:
            values[0].names = names_of(arg, self._attributes)
        scope.bind(arg.name, values)
        return values

    def _body(self, ops: list[ParsedOp], scope: Scope) -> list[Value] | None:
        """What is returned; None if the ops end without a return."""
        for op in ops:
            self._steps += 1
            try:
                require(self._steps <= MAX_OPS, _TOO_MANY_OPS)
                if name_of(op) in _RETURNS:
                    require(op is ops[-1], "must be the function's last op")
                    return self._returned(op, scope)
                self._step(self._at_call_site(op), scope)
            except IRError as error:
                raise type(error)(error.cause, error.location or op.location, error.op or op.name) from None
        return None

    def _at_call_site(self, op: ParsedOp) -> ParsedOp:
        """An inlined op also comes from its call, which is often all that names the user's code."""
        if not self._call_origins:
            return op
        origins = call_site(op.location.origins, self._call_origins)
        return replace(op, location=op.location.with_origins(origins))

    def _returned(self, op: ParsedOp, scope: Scope) -> list[Value]:
        return list(map(self._block.latest, scope.operands(op)))

    def _step(self, op: ParsedOp, scope: Scope) -> None:
        operands, types = scope.operands(op), self._types(op.result_types)
        try:
            results = self._results(op, operands, types, scope)
        except ElidedError:
            if self._is_in_region or name_of(op) not in ("stablehlo.constant", "ttir.constant"):
                raise
            results = [Value(type_, None, "constant") for type_ in types]
            self._reading.stand_ins += results
            self._reading.elided.append(op.location)
        if not self._shardings.borders_manual_region(op):
            results = self._constrained(results, op.attrs, "value", op.location)
            self._shardings.remember(op, results)
        scope.define(op.results, op.result_types, results)

    def _results(
        self, op: ParsedOp, operands: list[Value], types: list[TensorType], scope: Scope
    ) -> list[Value]:
        name = name_of(op)
        if name in ("ttnn.get_device", "ttnn.dump_tensor", REPLAY):
            return []
        if name in _SEMAPHORE_OPS:
            # The simulated chips run in step, so a semaphore has no effect. The real kernels count from 0.
            span = op.attrs.get(_SEMAPHORE_OPS[name])
            if span is not None and self._attributes.read(span) != 0:
                raise UnsupportedError("a semaphore that is set to anything but 0 is not supported")
            return []
        if name.startswith(("stablehlo.", "chlo.", "sdy.", "check.")):
            attrs = {} if name.startswith("sdy.") else read_attributes(op, name, self._attributes)
            written = WrittenOp(
                name, list(map(self._block.latest, operands)), attrs, types, self._block, op.location
            )
            return self._stablehlo(op, written, scope)
        if op.regions:
            raise UnsupportedError("this op, with its regions, is not supported")
        attrs = self._attrs(op)
        if name == TRACED_CALL:
            return traced_call(self._block, attrs, operands, types, partial(self._inlined, op))
        if name not in _CALLS:
            return TTOpReader(self._block, op).read(operands, attrs, types)
        callee = attrs.get(_CALLS[name])
        declared = self._siblings.get(callee) if isinstance(callee, str) else None
        if declared and not declared.has_body and types and all(type_.layout for type_ in types):
            external = replace(op, name=EXTERNAL_CALL)
            return TTOpReader(self._block, external).read(operands, {"function": declared.name}, types)
        returns = self._inlined(op, callee, operands)
        require(types_fit([value.type for value in returns], types), f"the results do not match @{callee}")
        return returns

    def _attrs(self, op: ParsedOp) -> Attrs:
        """A name with a dialect's prefix marks an annotation, which by MLIR's rules may be discarded."""
        attrs: Attrs = {}
        for name, span in op.attrs.items():
            try:
                if "." not in name:
                    attrs[name] = True if span is None else self._attributes.read(span)
            except MissingAliasError:
                if name not in older_forms.PLACEMENT_HINTS:
                    raise
                self._reading.dropped.add(name)
        return attrs

    def _inlined(self, call: ParsedOp, name: object, operands: list[Value]) -> list[Value]:
        callee = self._siblings.get(name) if isinstance(name, str) else None
        if callee is None:
            raise InvalidError(f"there is no function @{name}")
        if not callee.has_body or callee.name in self._callers:
            raise UnsupportedError(f"a call of @{name}, which is external or recursive, is not supported")
        self.admit(callee)
        spans, scope = [arg.type for arg in callee.args], Scope(self._attributes)
        require(
            types_fit([value.type for value in operands], self._types(spans)),
            f"the operands do not match @{name}",
        )
        scope.define([arg.name for arg in callee.args], spans, operands)
        with self._deeper(callee.name, call.location.origins):
            returns = self._body(callee.ops, scope)
        if returns is None:
            raise InvalidError(f"@{name} does not end with a return", callee.location)
        return returns

    @contextmanager
    def _deeper(self, name: str, call_origins: Origins) -> Iterator[None]:
        require(len(self._callers) < MAX_NESTING, f"calls nest deeper than the limit of {MAX_NESTING} levels")
        self._callers.append(name)
        outer, self._call_origins = self._call_origins, call_origins
        try:
            yield
        finally:
            self._callers.pop()
            self._call_origins = outer

    def _stablehlo(self, parsed: ParsedOp, op: WrittenOp, scope: Scope) -> list[Value]:
        called = op.attrs.get("call_target_name", op.name)
        if called in _CHECKS:
            self._expect(called, op)
            return []
        if called in (TO_SHARD, TO_FULL):
            if self._is_in_region:
                raise UnsupportedError(f"@{called} inside a region is not supported")
            return self._shardings.manual_border(parsed, op)
        if op.name in _TUPLE_OPS:
            return self._tuple_part(parsed, op)
        op.regions = [self._region(region, scope) for region in parsed.regions]
        require(op.name != WHILE or len(op.operands) == len(op.types), "needs a result for each operand")
        op.operands += close_regions(op.regions, may_capture=op.name in (*BRANCHING, WHILE))
        if op.name in CONTROL_FLOW and any(x.name == MANUAL for region in op.regions for x in region.walk()):
            raise UnsupportedError("a manual computation inside a loop or a branch is not supported")
        if op.name == MANUAL:
            return self._shardings.manual_computation(parsed, op)
        if op.name == "stablehlo.composite":
            args = [Value(value.type) for value in op.operands]
            with self._inner_block() as block:
                returns = self._inlined(parsed, op.attrs.pop("decomposition", None), args)
            op.regions = [Function("", args, block.ops, returns, [value.type for value in returns])]
        return append_stablehlo(op)

    def _expect(self, check: str, op: WrittenOp) -> None:
        values = op.operands
        if "value" in op.attrs:
            op.attrs, op.types = {"value": op.attrs["value"]}, [value.type for value in values]
            values = values + op.become("stablehlo.constant", [])
        require(len(values) == 2 and values[0].type == values[1].type, "compares two tensors of one type")
        if not self._is_in_region:
            self._reading.expectations.append(InlineCheck(check, values[0], values[1], op.location))

    def _tuple_part(self, parsed: ParsedOp, op: WrittenOp) -> list[Value]:
        """A tuple is held as the list of its tensors, so making one changes nothing."""
        start, index = 0, op.attrs.get("index")
        if op.name == "stablehlo.get_tuple_element":
            parts = self._attributes.read(parsed.operand_types[0]) if parsed.operand_types else None
            if type(parts) is not tuple or type(index) is not int or not 0 <= index < len(parts):
                raise InvalidError("needs a tuple, and an index within it")
            start = len(flattened(parts[:index]))
        values = op.operands[start : start + len(op.types)]
        require(
            types_fit([value.type for value in values], op.types), "the result does not match the operands"
        )
        return values

    def _region(self, region: ParsedRegion, outer: Scope) -> Function:
        scope = outer.nested()
        args = self._arguments(region.args, scope)
        with self._inner_block() as block:
            returns = self._body(region.ops, scope)
        if returns is None:
            raise InvalidError("a region does not end with a return")
        return Function("", args, block.ops, returns, [value.type for value in returns])

    @contextmanager
    def _inner_block(self) -> Iterator[Block]:
        outer = self._block, self._is_in_region
        self._block, self._is_in_region = self._new_block([]), True
        try:
            with self._deeper("", self._call_origins):
                yield self._block
        finally:
            self._block, self._is_in_region = outer


def unread_results(function: Function) -> list[Value]:
    read = {*function.users(), *function.returns}
    return [value for op in function.ops for value in op.results if value not in read]


def _all_ops(ops: list[ParsedOp]) -> Iterator[ParsedOp]:
    for op in ops:
        yield op
        for region in op.regions:
            yield from _all_ops(region.ops)


def _free_values(scope: Scope) -> list[Value]:
    """The values that an excerpt uses but does not define. `%arg0`, `%arg1` and so on come first."""

    def rank(name: str) -> float:
        return int(number[1]) if (number := _ARGUMENT_NAME.fullmatch(name)) else float("inf")

    free = scope.free or {}
    return [value for name in sorted(free, key=rank) for value in free[name]]
