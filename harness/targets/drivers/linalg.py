"""Interprets IREE's IR between its early phases, one element at a time, to tell which phase is wrong."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
from iree.compiler import ir, passmanager

from harness.targets.drivers.scalars import compute, rounded, signed, storage, width

# About a second of work. Shrunk programs need far less.
_MOST_OPS = 50_000
_DYNAMIC = -(1 << 63)
# The elements of `tensor.empty`. Zero would too often be right by accident.
_GARBAGE = 77
_RETURNS = ("linalg.yield", "tensor.yield", "scf.yield", "scf.condition", "util.return", "flow.return")
_UNCHANGED = (
    "tensor.cast",
    "hal.tensor.import",
    "hal.tensor.export",
    "util.optimization_barrier",
    "flow.tensor.clone",
    "iree_tensor_ext.compute_barrier.start",
    "iree_tensor_ext.compute_barrier.end",
)
_RESHAPES = ("tensor.expand_shape", "tensor.collapse_shape", "flow.tensor.reshape")


class UndefinedError(Exception):
    """The program reads outside a tensor."""


def run_linalg(text: str, inputs: Sequence[Any]) -> list[Any]:
    """Runs `main`. Raises NotImplementedError for a program that is too long, or has an op that we lack."""
    with ir.Context(), ir.Location.unknown(), np.errstate(all="ignore"):
        try:
            module = ir.Module.parse(text)
            pipeline = "builtin.module(util.func(linalg-generalize-named-ops))"
            passmanager.PassManager.parse(pipeline).run(module.operation)
            (main,) = (op for op in module.body.operations if str(op.attributes["sym_name"]) == '"main"')
            arguments = [x.view(f"u{x.itemsize}") if x.dtype.kind in "biu" else x for x in inputs]
            return [np.array(x) for x in _Interpreter().block(main.regions[0], arguments)]
        except (ir.MLIRError, LookupError, ValueError, TypeError, AttributeError) as error:
            # The handlers assume the common form of each op, such as static shapes.
            raise NotImplementedError(str(error)) from None


def _element(value: Any) -> str:
    return str(getattr(value.type, "element_type", value.type))


def _shape(value: Any) -> tuple[int, ...]:
    return tuple(value.type.shape)


def _scalar(element: Any) -> Any:
    return int(element) if element.dtype.kind == "u" else np.float64(element)


def _affine(expression: Any, point: Sequence[int]) -> int:
    """Takes sums of dimensions, each times a constant, which is what convolutions and reversals have."""
    total = 0
    for term in str(expression).replace(" - ", " + -").split(" + "):
        if not (found := re.fullmatch(r"(-?)(?:d(\d+)(?: \* (-?\d+))?|(\d+))", term)):
            raise NotImplementedError(term)
        value = int(found[4]) if found[4] else point[int(found[2])] * int(found[3] or 1)
        total += -value if found[1] else value
    return total


def _box(starts: Sequence[int], sizes: Sequence[int]) -> tuple[Any, ...]:
    return (*(slice(start, start + size) for start, size in zip(starts, sizes, strict=True)), ...)


class _Interpreter:
    def __init__(self) -> None:
        self._values: dict[Any, Any] = {}
        self._point: Sequence[int] = ()
        self._ops_left = _MOST_OPS
        self._handlers: dict[str, Callable[[Any, list[Any]], Any]] = {
            **dict.fromkeys(_UNCHANGED, lambda op, operands: operands[: len(op.results)]),
            **dict.fromkeys(_RESHAPES, lambda op, operands: [operands[0].reshape(_shape(op.result))]),
            "tensor.empty": lambda op, _: [self._filled(op, _GARBAGE if _element(op.result) != "i1" else 1)],
            "tensor.splat": lambda op, operands: [self._filled(op, operands[0])],
            "flow.tensor.splat": lambda op, operands: [self._filled(op, operands[0])],
            "tensor.from_elements": lambda op, operands: [
                np.array(operands, storage(_element(op.result))).reshape(_shape(op.result))
            ],
            "tensor.bitcast": lambda op, operands: [operands[0].view(storage(_element(op.result)))],
            "flow.tensor.bitcast": lambda op, operands: [operands[0].view(storage(_element(op.result)))],
            "tensor.concat": lambda op, operands: [np.concatenate(operands, op.attributes["dim"].value)],
            "linalg.index": lambda op, _: [self._point[op.attributes["dim"].value]],
            "scf.if": lambda op, operands: self.block(op.regions[0 if operands[0] else 1], []),
            "arith.constant": self._constant,
            "linalg.generic": self._generic,
            "scf.while": self._while,
            "tensor.extract": self._extract,
            "tensor.extract_slice": self._load,
            "tensor.insert_slice": lambda op, operands: [self._store(op, operands, operands[1].copy())],
            "tensor.pad": self._pad,
            "flow.tensor.slice": self._slice,
            "flow.tensor.update": self._update,
            "flow.dispatch.workgroups": self._dispatch,
            "iree_tensor_ext.dispatch.tensor.load": self._load,
            "iree_tensor_ext.dispatch.tensor.store": self._store_in_place,
        }

    def block(self, region: Any, arguments: Sequence[Any]) -> list[Any]:
        (block,) = region.blocks
        self._values.update(zip(block.arguments, arguments, strict=True))
        for view in block.operations:
            op = view.operation
            self._ops_left -= 1
            if self._ops_left < 0:
                raise NotImplementedError("the program is too long")
            operands = [self._values[value] for value in op.operands]
            if op.name in _RETURNS:
                return operands
            results = (self._handlers.get(op.name) or self._scalar_op)(op, operands)
            self._values.update(zip(op.results, results, strict=True))
        raise NotImplementedError("a block ends in a branch")

    def _scalar_op(self, op: Any, operands: list[Any]) -> list[Any]:
        dialect, _, name = op.name.partition(".")
        if dialect not in ("arith", "math") or any(isinstance(x, np.ndarray) for x in operands):
            raise NotImplementedError(op.name)
        predicate = op.attributes["predicate"].value if name.startswith("cmp") else None
        return [compute(name, operands, str(op.operands[0].type), str(op.result.type), predicate)]

    def _filled(self, op: Any, value: Any) -> Any:
        return np.full(_shape(op.result), value, storage(_element(op.result)))

    def _constant(self, op: Any, operands: list[Any]) -> list[Any]:
        value, type_ = op.attributes["value"], _element(op.result)
        if not isinstance(value, ir.DenseElementsAttr):
            return [rounded(value.value, type_)]
        if value.is_splat:
            return [self._filled(op, rounded(value.get_splat_value().value, type_))]
        elements = [rounded(x, type_) for x in value] if width(type_) else list(value)
        return [np.array(elements, storage(type_)).reshape(_shape(op.result))]

    def _generic(self, op: Any, operands: list[Any]) -> list[Any]:
        maps = [each.value for each in op.attributes["indexing_maps"]]
        indices = [[str(expression) for expression in each.results] for each in maps]
        extents = {
            index: extent
            for operand, own in zip(operands, indices, strict=True)
            for index, extent in zip(own, np.shape(operand), strict=True)
        }
        first = len(operands) - len(op.results)
        tensors = [*operands[:first], *(x.copy() for x in operands[first:])]
        for point in product(*(range(extents[f"d{axis}"]) for axis in range(maps[0].n_dims))):
            self._point = point
            places = [tuple(_affine(index, point) for index in own) for own in indices]
            elements = [
                _scalar(x[place]) if isinstance(x, np.ndarray) else x
                for x, place in zip(tensors, places, strict=True)
            ]
            results = self.block(op.regions[0], elements)
            for tensor, place, result in zip(tensors[first:], places[first:], results, strict=True):
                tensor[place] = result
        return tensors[first:]

    def _while(self, op: Any, operands: list[Any]) -> list[Any]:
        while (state := self.block(op.regions[0], operands))[0]:
            operands = self.block(op.regions[1], state[1:])
        return state[1:]

    def _extract(self, op: Any, operands: list[Any]) -> list[Any]:
        tensor, *place = operands
        if any(index >= extent for index, extent in zip(place, tensor.shape, strict=True)):
            raise UndefinedError
        return [_scalar(tensor[tuple(place)])]

    def _window(self, op: Any, dynamic: list[Any]) -> tuple[Any, ...]:
        given = iter(dynamic)
        offsets, sizes, strides = (
            [signed(next(given), "index") if x == _DYNAMIC else x for x in op.attributes[f"static_{name}"]]
            for name in ("offsets", "sizes", "strides")
        )
        if min(offsets, default=0) < 0:
            raise NotImplementedError("a negative offset")
        return (*(slice(at, at + n * by, by) for at, n, by in zip(offsets, sizes, strides, strict=True)), ...)

    def _load(self, op: Any, operands: list[Any]) -> list[Any]:
        return [operands[0][self._window(op, operands[1:])].reshape(_shape(op.result)).copy()]

    def _store(self, op: Any, operands: list[Any], into: Any) -> Any:
        window = into[self._window(op, operands[2:])]
        window[...] = operands[0].reshape(window.shape)
        return into

    def _store_in_place(self, op: Any, operands: list[Any]) -> list[Any]:
        self._store(op, operands, operands[1])
        return []

    def _slice(self, op: Any, operands: list[Any]) -> list[Any]:
        tensor, *numbers = operands
        return [tensor[_box(numbers[: tensor.ndim], numbers[tensor.ndim :])].reshape(_shape(op.result))]

    def _update(self, op: Any, operands: list[Any]) -> list[Any]:
        target, *starts, update = operands
        result = target.copy()
        result[_box(starts, update.shape)] = update
        return [result]

    def _pad(self, op: Any, operands: list[Any]) -> list[Any]:
        (tensor,) = operands
        if any(list(each.uses) for each in op.regions[0].blocks[0].arguments):
            raise NotImplementedError("padding that depends on its place")
        (value,) = self.block(op.regions[0], [0] * tensor.ndim)
        edges = list(zip(op.attributes["static_low"], op.attributes["static_high"], strict=True))
        return [np.pad(tensor, edges, constant_values=value)]

    def _dispatch(self, op: Any, operands: list[Any]) -> list[Any]:
        """The region gets the operands, and then a buffer for each result that is not written over one."""
        workload, count, *_ = op.attributes["operandSegmentSizes"]
        arguments = [
            x.copy() if isinstance(x, np.ndarray) else x for x in operands[workload : workload + count]
        ]
        ties = (
            [each.value for each in op.attributes["tied_operands"]]
            if "tied_operands" in op.attributes
            else []
        )
        results = []
        for index, value in enumerate(op.results):
            if not ties or (tied := ties[index]) < 0:
                garbage = 1 if _element(value) == "i1" else _GARBAGE
                arguments.append(np.full(_shape(value), garbage, storage(_element(value))))
                tied = -1
            results.append(arguments[tied])
        self.block(op.regions[0], arguments)
        return results
