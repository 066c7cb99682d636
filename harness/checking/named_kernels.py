"""The TTIR op that a `tenstorrent.*` composite names, as tt-mlir's importer reads it.

The built-in importer's table is not used, since a mistake there would then excuse itself.
"""

from compiler.dialects.builder import Builder
from compiler.ir.errors import IRError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.verifier import verify_op
from compiler.passes.idioms import attention, cast
from harness.oracles.stablehlo.replacing_kernels import replacing_kernel

_TOP_K_RESULTS = {"topk": slice(0, 2), "topk_values": slice(0, 1), "topk_indices": slice(1, 2)}


def named_kernel(op: Op) -> Function | None:
    """A function with the composite's signature, or None if `op` names no kernel that fits it."""
    if op.name != "stablehlo.composite" or not op.attrs["name"].startswith("tenstorrent."):
        return None
    if kernel := replacing_kernel(op):
        return kernel
    b = Builder()
    operands = [b.argument(value.shape, value.dtype) for value in op.operands]
    try:
        results = _kernel_results(b, op, operands)
        for step in b.ops:
            verify_op(step)
    except IRError:
        return None
    if not results or [value.shape for value in results] != [value.shape for value in op.results]:
        return None
    return b.function(*(cast(b, x, wanted.dtype) for x, wanted in zip(results, op.results, strict=True)))


def _kernel_results(b: Builder, op: Op, operands: list[Value]) -> list[Value]:
    name, given = op.attrs["name"].removeprefix("tenstorrent."), op.attrs["composite_attributes"].get
    # A composite's attributes have a free form, so each pattern tests their types.
    match name, operands:
        case "gelu", [x]:
            return b.results("ttir.gelu", x)
        case "topk" | "topk_values" | "topk_indices", [x]:
            match given("k"), given("dim", -1), given("largest", True):
                case int(k), int(dim), bool(largest):
                    both = b.results("ttir.topk", x, k=k, dim=dim, largest=largest, sorted=True)
                    return both[_TOP_K_RESULTS[name]]
        case "argmax", [x]:
            match given("dim"), given("keepdim", False):
                case int() | None as along, bool(keep):
                    return b.results(
                        "ttir.argmax", x, dim_arg=None if along is None else (along,), keep_dim=keep
                    )
        case "gather" | "gather_dim", [table, indices] if isinstance(given("dim", 0), int):
            return b.results("ttir.gather", table, indices, dim=given("dim", 0))
        case "scaled_dot_product_attention", [query, key, value, *masks] if len(masks) <= 1:
            match given("is_causal"), given("scale"):
                case bool(causal), float() | None as scale:
                    mask = next(iter(masks), None)
                    return [attention(b, query, key, value, mask=mask, scale=scale, is_causal=causal)]
    return []
