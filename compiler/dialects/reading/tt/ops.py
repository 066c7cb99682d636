"""Makes TTIR and TTNN ops from their text: destinations, writes in place, and older forms."""

from typing import Any

from compiler.dialects import OPS
from compiler.dialects.builder import infer_op
from compiler.dialects.reading.block import Block, conformed
from compiler.dialects.reading.tt import older_forms
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attrs
from compiler.ir.definition import OpDef
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from compiler.ir.parsing.ops import ParsedOp
from compiler.ir.types import Shape, TensorType


def _is_scratch(value: Value) -> bool:
    """Whether a value is an `empty` op's, perhaps moved since."""
    op = value.producer
    while op is not None and "layout" in op.definition.traits:
        op = op.operands[0].producer
    return op is not None and "empty" in op.definition.traits


def _of_tensors(definition: OpDef, segments: tuple[Any, ...]) -> tuple[Any, ...]:
    """`operandSegmentSizes` counts the device and semaphores too, but the graph has no value for them."""
    names = definition.operands
    if definition.takes_device and segments[len(names) :] == (1,):
        segments = segments[:-1]
    held = (0 if name.endswith("semaphore?") else size for name, size in zip(names, segments, strict=False))
    return (*held, *segments[len(names) :])


def _has_destination(definition: OpDef, operands: list[Value], segments: Any, result: Shape) -> bool:
    least, most = definition.operand_range
    if (
        definition.results != 1
        or definition.writes is not None
        or len(operands) <= max(least, most == float("inf"))
        or not most
    ):
        return False
    if "operandSegmentSizes" in definition.attrs and type(segments) is tuple:
        return len(segments) > len(definition.operands)
    if len(operands) == most + 1:
        return segments is not None or _is_scratch(operands[-1])
    # An `empty` of another shape is an operand like any other, such as the last of a concat.
    return _is_scratch(operands[-1]) and operands[-1].shape == result


class TTOpReader:
    """Appends one op of the text to a block, with the ops around it that its older form needs."""

    def __init__(self, block: Block, parsed: ParsedOp) -> None:
        self._block = block
        self._parsed = parsed

    def read(self, operands: list[Value], attrs: Attrs, types: list[TensorType]) -> list[Value]:
        parsed, block = self._parsed, self._block
        definition = OPS[older_forms.RENAMED.get(parsed.name, parsed.name)]
        segments = attrs.pop("operand_segment_sizes", None) or attrs.pop("operandSegmentSizes", None)
        if type(segments) is tuple:
            segments = _of_tensors(definition, segments)
        declared = types[0].shape if types else ()
        may_have_dest = parsed.name not in older_forms.WITHOUT_DESTINATION
        has_dest = may_have_dest and _has_destination(
            definition, list(map(self._filled, operands)), segments, declared
        )
        dest = operands.pop() if has_dest else None
        operands = list(map(block.latest, operands))
        if "operandSegmentSizes" in definition.attrs and segments is not None:
            attrs["operandSegmentSizes"] = segments[:-1] if dest and type(segments) is tuple else segments
        shapes = [value.shape for value in operands]
        written = older_forms.OpToUpgrade(definition.name, attrs, shapes, declared, has_dest)
        older_forms.upgrade(written)
        attrs = conformed(definition, written.attrs)
        operands = list(map(self._reshape, operands, written.operand_shapes))
        if definition.writes is not None:
            return self._write(Op(definition, operands, attrs, []), definition.writes, types)
        op = Op(definition, operands, attrs, types, dest)
        adapt = self._reshape if written.reshapes_result else self._pad if written.pads_result else None
        if adapt and len(types) == 1 and len(operands) >= definition.operand_range[0]:
            op = infer_op(op.name, operands, attrs, types[0].dtype, layout=types[0].layout)
            op.dest = dest if dest and dest.type == op.result.type else None
            results = [adapt(self._append(op).result, written.result_shape)]
        else:
            results = self._append(op).results
        if dest is not None:
            block.written[dest] = results[0]
        return results

    def _filled(self, value: Value) -> Value:
        """The value after any in-place write. An `empty` that was written to is data, not a destination."""
        latest = self._block.latest(value)
        return value if latest.producer is None or latest.producer.definition.writes is None else latest

    def _write(self, op: Op, position: int, declared: list[TensorType]) -> list[Value]:
        """An op that works in place. Older versions gave it a result, which names the same memory."""
        require(position < len(op.operands), f"takes operands ({', '.join(op.definition.operands)})")
        target = op.operands[position]
        op.results = [Value(type_, op) for type_ in declared or [target.type]]
        self._block.written[target] = self._append(op).result
        return op.results[: len(declared)]

    def _reshape(self, value: Value, shape: Shape) -> Value:
        return value if value.shape == shape else self._moved("reshape", value, {"shape": shape})

    def _pad(self, value: Value, shape: Shape) -> Value:
        """Pads a reduction's result to its declared shape, along the one axis that was reduced."""
        grown = [whole - part for whole, part in zip(shape, value.shape, strict=False) if whole != part]
        if len(shape) != value.type.rank or len(grown) != 1:
            raise InvalidError(f"the result has shape {list(value.shape)}, but is declared {list(shape)}")
        widths = (
            width for whole, part in zip(shape, value.shape, strict=True) for width in (0, whole - part)
        )
        return self._moved("pad", value, {"padding": tuple(widths), "value": 0.0})

    def _moved(self, mnemonic: str, value: Value, attrs: Attrs) -> Value:
        name = f"{self._parsed.name.partition('.')[0]}.{mnemonic}"
        return self._append(infer_op(name, [value], attrs, layout=value.type.layout)).result

    def _append(self, op: Op) -> Op:
        return self._block.append(op, self._parsed.location)
