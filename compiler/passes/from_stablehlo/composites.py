"""The composites by which front ends ask for one of the device's kernels."""

from collections.abc import Callable

from compiler.dialects.builder import Builder
from compiler.ir.attributes import Attrs, Dense, Properties
from compiler.ir.graph import Value
from compiler.passes.idioms import attention

# Gives the results, or none where the kernel does not apply.
Kernel = Callable[[Builder, str, list[Value], Properties], list[Value]]


def _gelu(b: Builder, name: str, operands: list[Value], given: Properties) -> list[Value]:
    return b.results("ttir.gelu", *operands)


def _norm(b: Builder, name: str, operands: list[Value], given: Properties) -> list[Value]:
    extents, epsilon = given.get("normalized_shape"), given.get("epsilon", given.get("eps"))
    extents = tuple(extents.array().ravel().tolist()) if isinstance(extents, Dense) else extents
    if not isinstance(extents, tuple) or not isinstance(epsilon, float):
        return []
    segments = tuple(int(position < len(operands)) for position in range(3))
    attrs: Attrs = {"normalized_shape": extents, "epsilon": epsilon, "operandSegmentSizes": segments}
    return b.results(f"ttir.{name}", *operands, **attrs)


def _top_k(b: Builder, name: str, operands: list[Value], given: Properties) -> list[Value]:
    attrs = {"k": given.get("k"), "dim": given.get("dim", -1), "largest": given.get("largest", True)}
    if given.get("sorted", True) is not True or list(map(type, attrs.values())) != [int, int, bool]:
        return []
    values, indices = b.results("ttir.topk", *operands, sorted=True, **attrs)
    return {"topk_values": [values], "topk_indices": [indices]}.get(name, [values, indices])


def _argmax(b: Builder, name: str, operands: list[Value], given: Properties) -> list[Value]:
    dim, keep = given.get("dim"), given.get("keepdim", False) is True
    return b.results("ttir.argmax", *operands, dim_arg=(dim,), keep_dim=keep) if type(dim) is int else []


def _gather(b: Builder, name: str, operands: list[Value], given: Properties) -> list[Value]:
    fits = type(given.get("dim")) is int and len(operands) == 2
    return b.results("ttir.gather", *operands, dim=given.get("dim")) if fits else []


def _attention(b: Builder, name: str, operands: list[Value], given: Properties) -> list[Value]:
    causal, scale = given.get("is_causal"), given.get("scale")
    if not isinstance(causal, bool) or not isinstance(scale, float | None) or len(operands) not in (3, 4):
        return []
    query, key, value, *mask = operands
    if any(x.dtype is not query.dtype for x in operands):
        return []
    return [attention(b, query, key, value, mask=mask[0] if mask else None, scale=scale, is_causal=causal)]


KERNELS: dict[str, Kernel] = {
    **dict.fromkeys(("gelu", "gelu_tanh"), _gelu),
    "argmax": _argmax,
    "scaled_dot_product_attention": _attention,
    **dict.fromkeys(("rms_norm", "layer_norm"), _norm),
    **dict.fromkeys(("topk", "topk_values", "topk_indices"), _top_k),
    **dict.fromkeys(("gather", "gather_dim"), _gather),
}
