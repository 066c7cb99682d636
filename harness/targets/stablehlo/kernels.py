"""The composites and custom calls by which a frontend asks tt-mlir for one kernel."""

from functools import partial

from compiler.ir.graph import Value
from compiler.ir.kinds import properties
from harness.targets.stablehlo.rows import RULES
from harness.targets.stablehlo.site import Site
from harness.targets.stablehlo.tracing import emit

_ATTENTION = "scaled_dot_product_attention"
# For each op with a custom call: the call's name, and the fewest operands with which tt-mlir takes it.
_CALLS = {
    **{f"ttir.{name}": (name, 0) for name in ("update_cache", "fill_cache", "paged_fill_cache")},
    **{f"ttir.{name}": (name, 0) for name in (_ATTENTION, f"{_ATTENTION}_decode")},
    **{f"ttir.{name}": (name, 0) for name in (f"paged_{_ATTENTION}_decode", f"chunked_{_ATTENTION}")},
    "ttir.paged_update_cache": ("paged_update_cache", 4),
    "ttir.paged_flash_multi_latent_attention_decode": ("paged_flash_mla_decode", 0),
}
# For each op with a composite, the attributes that the composite carries. It can say no others.
_COMPOSITES = {
    f"ttir.{_ATTENTION}": ("is_causal", "scale"),
    "ttir.topk": ("k", "dim", "largest", "sorted"),
    "ttir.gather": ("dim",),
}
_IMPLIED = ("operandSegmentSizes", "operand_constraints")


def translated(site: Site, *operands: Value) -> Value | list[Value]:
    """The site's op as its row writes it, unless a spelling names its kernel."""
    op = site.op
    if (
        site.for_tt
        and op.name in _CALLS
        and len(operands) >= _CALLS[op.name][1]
        and site.spelled("kernel-call")
    ):
        return _call(site, operands)
    if op.name in _COMPOSITES and _fits_composite(site) and site.spelled("kernel-composite"):
        attributes = {name: op.attrs[name] for name in _COMPOSITES[op.name] if op.attrs[name] is not None}
        return site.named(op.name.removeprefix("ttir."), attributes, partial(RULES[op.name], site), *operands)
    return RULES[op.name](site, *operands)


def _fits_composite(site: Site) -> bool:
    op, said = site.op, (*_COMPOSITES[site.op.name], *_IMPLIED)
    names = op.definition.operand_names(len(op.operands), op.attrs)
    return "attention_sink" not in names and all(
        op.attrs[name] is None for name in op.attrs if name not in said
    )


def _call(site: Site, operands: tuple[Value, ...]) -> list[Value]:
    """Frontends write every attribute as a string, and say by `has_` which optional operands are there."""
    op, declared = site.op, site.op.definition.operands
    given = dict(zip(op.definition.operand_names(len(operands), op.attrs), operands, strict=True))
    given.pop("output", None)
    texts = {
        name: str(value) for name, value in op.attrs.items() if value is not None and name not in _IMPLIED
    }
    texts |= {f"has_{name[:-1]}": str(name[:-1] in given) for name in declared if name.endswith("?")}
    order = sorted(given, key=lambda name: name not in declared) if "cur_pos_tensor" in declared else given
    return emit(
        "custom_call",
        [given[name] for name in order],
        [op.result.type],
        call_target_name=f"tt.{_CALLS[op.name][0]}",
        api_version=0,
        frontend_attributes=properties(**texts),
    )
