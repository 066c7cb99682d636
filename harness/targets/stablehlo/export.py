"""Gives a function as the StableHLO module that an outside compiler is handed."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from compiler.dialects.text import print_module
from compiler.ir.attributes import Attrs
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.kinds import properties
from compiler.ir.types import TensorType
from harness.targets.protocol import Coverage
from harness.targets.stablehlo import ops
from harness.targets.stablehlo.rows import RULES
from harness.targets.stablehlo.site import Rule, Site
from harness.targets.stablehlo.tracing import append, emit, trace


def _top_k(site: Site, x: Value) -> list[Value]:
    loose: Attrs = {"mhlo.attributes": properties(k=site.attrs["k"], largest=True), "mhlo.version": 1}
    return emit("custom_call", (x,), [y.type for y in site.op.results], call_target_name="mhlo.topk", **loose)


# JAX rewrites these before it hands a module to a plugin, and tt-mlir knows them in no other form.
_AS_JAX_SENDS: dict[str, Rule] = {
    "chlo.erf": RULES["ttir.erf"],
    "chlo.square": lambda site, x: ops.apply("multiply", x, x),
    "chlo.tan": lambda site, x: ops.apply("tan", x),
    "chlo.top_k": _top_k,
}


@dataclass(frozen=True)
class Export:
    """`coverage` has the table "spellings", with those that the module uses."""

    module: Module
    coverage: Coverage

    @property
    def text(self) -> str:
        return print_module(self.module)

    def __iter__(self) -> Any:
        return iter((self.text, self.coverage))


def export(function: Function, spelling: int = 0, *, for_tt: bool = False) -> Export:
    """TTIR is translated, and StableHLO kept. Raises UnsupportedError for what StableHLO has no word for."""
    site = Site(spelling, for_tt)
    main = _translated(site, function, "main")
    if for_tt:
        for arg, source in zip(main.args, function.args, strict=True):
            arg.role = source.role
    return Export(Module([main]), {"spellings": Counter(sorted(site.used))})


def _translated(site: Site, function: Function, name: str) -> Function:
    return trace(partial(_body, site, function), map(_plain_type, function.args), name)


def _body(site: Site, function: Function, *args: Value) -> list[Value]:
    values = dict(zip(function.args, args, strict=True))
    for op in function.ops:
        rule = RULES.get(op.name) or (_AS_JAX_SENDS.get(op.name) if site.for_tt else None)
        if rule is None:
            _keep(site, op, values)
            continue
        site.op = op
        results = site.typed(rule(site, *(values[value] for value in op.operands)))
        assert [x.type for x in results] == list(map(_plain_type, op.results)), f"{op} is exported wrongly"
        values.update(zip(op.results, results, strict=True))
    return [values[value] for value in function.returns]


def _keep(site: Site, op: Op, values: dict[Value, Value]) -> None:
    if op.name.startswith(("ttir.", "ttnn.", "ttcore.")):
        raise UnsupportedError("has no StableHLO form", op.location, op.name)
    copy = op.clone(values)
    if site.for_tt:
        copy.regions = tuple(_translated(site, region, region.name) for region in op.regions)
    append(copy)


def _plain_type(value: Value) -> TensorType:
    if value.dtype.is_block_float:
        raise UnsupportedError(f"StableHLO has no {value.dtype}")
    return value.type.with_layout(None)
