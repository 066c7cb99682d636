"""Prints a module for today's tt-mlir and StableHLO. Ops take the generic form, which any MLIR tool reads."""

from collections.abc import Iterable, Iterator
from itertools import count

from compiler.ir.attributes import Dense
from compiler.ir.chip import WORMHOLE
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.loops import WHILE
from compiler.ir.mesh import Mesh
from compiler.ir.printing.shardings import mesh_op, sharding, shardy_attributes
from compiler.ir.printing.stablehlo import BRANCHING, DIALECTS, OUTLINED, spelled_attributes
from compiler.ir.programs import programs_of
from compiler.ir.shardings import MANUAL, boundary, mesh_of
from compiler.ir.syntax.chips import format_device_op, format_system_desc
from compiler.ir.syntax.kinds import CODECS, spell_dense, symbol
from compiler.ir.syntax.layouts import buffer_name, element_type, format_layout
from compiler.ir.types import TensorType

_GET_DEVICE = (
    '"ttnn.get_device"() <{mesh_offset = #ttnn<mesh_offset 0x0>, mesh_shape = #ttnn<mesh_shape %s>}>'
    " : () -> !ttnn.device"
)


def print_module(module: Module) -> str:
    return _Printer(module).text()


def _takes_device(op: Op) -> bool:
    """Whether the op takes a device operand. One that creates a tensor on the host does not."""
    if not op.definition.takes_device:
        return False
    layout = op.results[0].type.layout if op.results else None
    return bool(op.operands) or layout is None or layout.memory.on_device


def _attributes(op: Op) -> str:
    entries = []
    for name, attr in sorted(op.definition.attrs.items()):
        value = op.attrs.get(name)
        if value is None:
            continue
        if name == "operandSegmentSizes" and (op.dest is not None or _takes_device(op)):
            value = (*value, 1)
        if isinstance(value, Dense):
            entries.append(f"{name} = {spell_dense(value, signed=op.result.type.layout is not None)}")
        else:
            entries.append(f"{name} = {CODECS[attr.kind].spell(value)}")
    return f" <{{{', '.join(entries)}}}>" if entries else ""


class _Printer:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.mesh = next(filter(None, map(mesh_of, module.functions)), None)
        self.types: dict[TensorType, str] = {}
        self.layouts: dict[str, str] = {}
        self.buffers: set[str] = set()
        # The regions of composites, which are printed as private functions.
        self.decompositions: dict[Function, str] = {}
        self.programs = {name for each in module.functions for op in each.ops for name in programs_of(op)}
        self.functions = [(function, function.name) for function in module.functions]

    def text(self) -> str:
        chip = self.module.chip
        body = [f"  {line}" for function, name in self.functions for line in self.function(function, name)]
        lines = [f"#{name} = #ttnn.buffer_type<{name}>" for name in sorted(self.buffers)]
        if chip is not None:
            lines.append(f"#system_desc = {format_system_desc(chip)}")
        lines += [f"{alias} = {layout}" for layout, alias in self.layouts.items()]
        attrs = ["ttcore.system_desc = #system_desc"] * (chip is not None)
        if self.mesh and any(function.mesh for function in self.module.functions):
            attrs.insert(0, f'ttcore.meshes = #ttcore.meshes<[<"mesh" = {self.mesh}>]>')
        elif self.mesh:
            attrs[:0] = f"mhlo.num_partitions = {self.mesh.size} : i32", "mhlo.num_replicas = 1 : i32"
            body.insert(0, f"  {mesh_op(self.mesh)}")
        lines.append(f"module attributes {{{', '.join(attrs)}}} {{" if attrs else "module {")
        if chip is not None and self.layouts:
            lines.append(f"  {format_device_op(chip, self.mesh or Mesh())}")
        return "\n".join([*lines, *body, "}\n"])

    def type(self, type_: TensorType) -> str:
        if type_.layout is None:
            return str(type_)
        if type_ not in self.types:
            self.buffers.add(buffer_name(type_.layout.memory))
            layout = format_layout(type_, type_.layout, self.module.chip or WORMHOLE)
            alias = self.layouts.setdefault(layout, f"#ttnn_layout{len(self.layouts) or ''}")
            extents = "".join(f"{extent}x" for extent in type_.shape)
            self.types[type_] = f"tensor<{extents}{element_type(type_.dtype)}, {alias}>"
        return self.types[type_]

    def results(self, types: Iterable[TensorType]) -> str:
        spelled = [self.type(type_) for type_ in types]
        return spelled[0] if len(spelled) == 1 else f"({', '.join(spelled)})"

    def function(self, function: Function, name: str) -> Iterator[str]:
        names = {arg: f"%arg{index}" for index, arg in enumerate(function.args)}
        on_args, on_results = boundary(function) if self.mesh else ([None] * len(function.args), [])
        hoisted = {*on_args, *on_results}
        args = ", ".join(
            f"{names[arg]}: {self.argument(arg, op)}" for arg, op in zip(function.args, on_args, strict=True)
        )
        is_private = function.const_eval or function in self.decompositions or name in self.programs
        visibility = "private " if is_private else "public " * (function.dialect == "stablehlo")
        header = f"func.func {visibility}{symbol(name)}({args})"
        if any(on_results):
            results = (
                self.argument(Value(type_), op)
                for type_, op in zip(function.result_types, on_results, strict=True)
            )
            header += f" -> ({', '.join(results)})"
        elif function.result_types:
            header += f" -> {self.results(function.result_types)}"
        if function.const_eval:
            header += ' attributes {tt.function_type = "const_eval"}'
        elif any(type_.layout for type_ in function.result_types):
            header += ' attributes {tt.function_type = "forward_device"}'
        yield header + " {"
        numbers = count()
        if any(map(_takes_device, function.ops)):
            yield f"  %{next(numbers)} = {_GET_DEVICE % str((self.mesh or Mesh()).grid)}"
        for op in function.ops:
            if op in hoisted:
                names[op.result] = names.get(op.operands[0], "%undefined")
            else:
                yield from (f"  {line}" for line in self.op(op, names, numbers).split("\n"))
        yield f"  {self.terminator('return', function, names)}"
        yield "}"

    def terminator(self, word: str, function: Function, names: dict[Value, str]) -> str:
        returned = ", ".join(names.get(value, "%undefined") for value in function.returns)
        types = ", ".join(self.type(value.type) for value in function.returns)
        return f"{word} {returned} : {types}" if returned else word

    def region(self, op: Op, body: Function, captured: list[str], numbers: Iterator[int]) -> str:
        """`captured` are the outer names of the last arguments, which the region does not declare."""
        lines, own = ["{"], body.args[: len(body.args) - len(captured)]
        names = {arg: f"%in{next(numbers)}" for arg in own}
        if own:
            lines.append(f"^bb0({', '.join(f'{names[arg]}: {self.type(arg.type)}' for arg in own)}):")
        names.update(zip(body.args[len(own) :], captured, strict=False))
        lines += [f"  {line}" for op in body.ops for line in self.op(op, names, numbers).split("\n")]
        word = "sdy.return" if op.name == MANUAL else "stablehlo.return"
        return "\n".join([*lines, f"  {self.terminator(word, body, names)}", "}"])

    def decomposition(self, body: Function) -> str:
        if body not in self.decompositions:
            taken = {name for _, name in self.functions}
            candidates = (f"decomposition{number}" for number in count(len(self.decompositions)))
            self.decompositions[body] = next(name for name in candidates if name not in taken)
            self.functions.append((body, self.decompositions[body]))
        return symbol(self.decompositions[body])

    def stablehlo_tail(self, op: Op, captured: list[str], numbers: Iterator[int]) -> str:
        """The regions and the attributes."""
        attrs, regions = (
            dict(shardy_attributes(op) if op.name.startswith("sdy.") else spelled_attributes(op)),
            "",
        )
        if op.name == "stablehlo.composite":
            attrs["decomposition"] = self.decomposition(op.regions[0])
        elif op.name == OUTLINED:
            attrs["callee"] = self.decomposition(op.regions[0])
        elif op.regions:
            regions = f" ({', '.join(self.region(op, body, captured, numbers) for body in op.regions)})"
        entries = ", ".join(f"{name} = {value}" for name, value in sorted(attrs.items()))
        return f"{regions} {{{entries}}}" if entries else regions

    def argument(self, arg: Value, constraint: Op | None) -> str:
        attrs = [f"sdy.sharding = {sharding(constraint)}"] if constraint else []
        attrs += [f"ttcore.argument_type = #ttcore.argument_type<{arg.role}>"] if arg.role else []
        return f"{self.type(arg.type)} {{{', '.join(attrs)}}}" if attrs else self.type(arg.type)

    def op(self, op: Op, names: dict[Value, str], numbers: Iterator[int]) -> str:
        # A module that a wrong pass has broken must still print, to show what it did.
        operands = [names.get(value, "%undefined") for value in op.inputs]
        types = [self.type(value.type) for value in op.inputs]
        if _takes_device(op):
            operands.append("%0")
            types.append("!ttnn.device")
        stated = 1 if op.name in BRANCHING else len(op.results) if op.name == WHILE else len(operands)
        operands, types, captured = operands[:stated], types[:stated], operands[stated:]
        defined = ""
        results = op.results
        if op.definition.writes is not None:
            names[op.result], results = operands[op.definition.writes], []
        elif len(op.results) == 1:
            names[op.result] = f"%{next(numbers)}"
            defined = f"{names[op.result]} = "
        elif op.results:
            name = f"%{next(numbers)}"
            names.update((result, f"{name}#{index}") for index, result in enumerate(op.results))
            defined = f"{name}:{len(op.results)} = "
        signature = f"({', '.join(types)}) -> {self.results(result.type for result in results)}"
        tail = self.stablehlo_tail(op, captured, numbers) if op.name.startswith(DIALECTS) else _attributes(op)
        name = "func.call" if op.name == OUTLINED else op.name
        return f'{defined}"{name}"({", ".join(operands)}){tail} : {signature}'
