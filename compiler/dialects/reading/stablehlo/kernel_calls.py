"""The `tt.*` custom calls. They have no decomposition: each is defined by TTIR ops."""

from typing import Any

from compiler.dialects import OPS
from compiler.dialects.builder import Builder, default_attrs
from compiler.dialects.tt.attention import operands_of
from compiler.ir.attributes import REQUIRED, Kind
from compiler.ir.definition import OpDef
from compiler.ir.errors import InvalidError, IRError, UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.verifier import verify_op

_ATTENTION = "scaled_dot_product_attention"
# TTIR has no op for this kernel.
_LATENT_PREFILL = "ttnn.flash_mla_prefill"
_NAMED_ALIKE = (
    *("update_cache", "fill_cache", "paged_update_cache", "paged_fill_cache"),
    *(_ATTENTION, f"{_ATTENTION}_decode", f"paged_{_ATTENTION}_decode", f"chunked_{_ATTENTION}"),
)
_TARGETS = {
    **{f"tt.{name}": f"ttir.{name}" for name in _NAMED_ALIKE},
    "tt.paged_flash_mla_decode": "ttir.paged_flash_multi_latent_attention_decode",
    "tt.flash_mla_prefill": _LATENT_PREFILL,
}
_DESTINATION = "output"


def _parsed(text: object, kind: Kind) -> Any:
    """An attribute's value from its text, since front ends write every attribute as a string."""
    if kind is Kind.BOOL:
        return {"true": True, "false": False}[str(text).lower()]
    return float(str(text)) if kind is Kind.F32 else int(str(text))


def _operands(call: Op, declared: tuple[str, ...]) -> list[Value | None]:
    """The call's operands in the TTIR op's order, with None for each optional one that is absent.

    A `has_NAME` attribute says whether one is present. Without that, it is if any operand is left.
    """
    given, frontend = list(call.operands), call.attrs["frontend_attributes"]
    order = list(declared)
    if "cur_pos_tensor" in order:
        order.insert(3, order.pop(order.index("cur_pos_tensor")))
    found: dict[str, Value] = {}
    for name in order:
        flag = frontend.get(f"has_{name.removesuffix('?')}")
        if name == _DESTINATION:
            found[name] = call.operands[0]
        elif not name.endswith("?") or (given if flag is None else _parsed(flag, Kind.BOOL)):
            found[name] = given.pop(0)
    if given:
        raise ValueError
    return [found.get(name) for name in declared]


def called_op(call: Op) -> Op:
    """The op that a custom call stands for, on the call's operands. It is in no function."""
    target = call.attrs["call_target_name"]
    if target not in _TARGETS:
        raise UnsupportedError(f"@{target} is not supported", call.location, call.name)
    return _as_op(call, OPS[_TARGETS[target]])


def called_ops(call: Op) -> list[Op]:
    """The TTIR ops that compute a custom call. The last gives its results."""
    if (latent := called_op(call)).name != _LATENT_PREFILL:
        return [latent]
    b = Builder()
    given = operands_of(latent)
    value, mask = given.get("value", given["key"]), given.get("attention_mask")
    # TTIR's attention wants values as wide as the keys. The extra features are cut off the result.
    if (missing := given["key"].shape[3] - value.shape[3]) < 0:
        raise UnsupportedError("a value wider than the key is not supported", call.location, call.name)
    if missing:
        value = b.op("ttir.pad", value, padding=(0,) * 7 + (missing,), value=0.0)
    attended = b.op(
        f"ttir.{_ATTENTION}",
        *filter(None, (given["query"], given["key"], value, mask)),
        is_causal=latent.attrs["is_causal"],
        scale=latent.attrs["scale"],
        operandSegmentSizes=(1, 1, 1, int(mask is not None), 0),
    )
    b.op("ttir.slice_static", attended, begins=(0,) * 4, ends=call.result.shape, step=(1,) * 4)
    for op in b.ops:
        op.location = call.location
    return b.ops


def _as_op(call: Op, definition: OpDef) -> Op:
    target, frontend = call.attrs["call_target_name"], call.attrs["frontend_attributes"]
    attrs = dict(default_attrs(definition))
    try:
        operands = _operands(call, definition.operands)
        for name, attr in definition.attrs.items():
            if name == "operandSegmentSizes":
                attrs[name] = tuple(int(value is not None) for value in operands)
            elif attr.default is REQUIRED or frontend.get(name) is not None:
                attrs[name] = _parsed(frontend.get(name), attr.kind)
    except (IndexError, KeyError, ValueError):
        cause = f"the operands or frontend attributes do not fit @{target}"
        raise InvalidError(cause, call.location, call.name) from None
    types = [result.type for result in call.results]
    op = Op(definition, [value for value in operands if value], attrs, types, location=call.location)
    try:
        verify_op(op)
    except IRError as error:
        raise type(error)(f"@{target}: {error.cause}", call.location, call.name) from None
    return op
