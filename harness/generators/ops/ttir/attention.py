"""Recipes for TTIR's attention ops, and for the splitting and joining of heads."""

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.builder import infer_op
from compiler.dialects.tt.attention import mask_type
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, TILE, DType, Shape
from harness.generators.operands import fresh, tensor
from harness.generators.ops.extents import (
    divisors,
)
from harness.generators.ops.indices import below, page_table
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import MODERATE, DrawDomain, scalar_attribute

_SDPA = "scaled_dot_product_attention"
_LATENT = "paged_flash_multi_latent_attention_decode"
_SMALL = DrawDomain(-1, 1)


def _head_size(program: ProgramBuilder) -> int:
    return program.rng.pick((4, 8, 8, TILE, TILE, TILE, 40, 2 * TILE))


def _sequences(program: ProgramBuilder) -> Value:
    rng = program.rng
    shape = rng.pick((1, 1, 2)), rng.pick((1, 2, 4)), rng.pick((1, 3, 8, TILE, 33)), _head_size(program)
    return fresh(program, shape, program.dtype(FLOATS), MODERATE)


def _tokens(program: ProgramBuilder) -> Value:
    shape = 1, program.rng.pick((1, 2, 3)), program.rng.pick((1, 2, 4, 6)), _head_size(program)
    return fresh(program, shape, program.dtype(FLOATS), MODERATE)


def _mask(program: ProgramBuilder, scores: Shape, dtype: DType) -> Value:
    """A bias, or a constant that hides some keys but never the first."""
    rng = program.rng
    shape = (*(rng.pick((1, extent)) for extent in scores[:3]), scores[3])
    if rng.chance():
        return tensor(program, shape, dtype, MODERATE)
    hidden = program.data(shape, F32) > 0
    hidden[..., 0] = False
    numbers = np.where(hidden, -np.inf, 0).astype(dtype.carrier)
    return program.op("constant", value=Dense(shape, dtype, numbers), result_dtype=dtype)


def _keys(
    program: ProgramBuilder, name: str, query: Value, users: int, heads: int, length: int
) -> dict[str, Value]:
    """Keys and values for `length` positions of each user.

    In a paged cache that is rounded up to whole pages.
    """
    rng, by_role = program.rng, {}
    shared = 1 if name == _LATENT else rng.pick((1, heads, divisors(heads)[0]))
    shape = users, shared, length, query.shape[3]
    if "page_table" in OPS[f"ttir.{name}"].operands:
        pages = -(-length // TILE)
        shape = users * pages + rng.between(0, 1), shared, TILE, query.shape[3]
        by_role["page_table"] = page_table(program, users, pages, shape[0])
    # A paged cache may be kept in another type than the query that decodes from it.
    may_differ = name == f"paged_{_SDPA}_decode" and rng.chance(0.3)
    dtype = (F32 if query.dtype is BF16 else BF16) if may_differ else query.dtype
    by_role["key"] = tensor(program, shape, dtype, MODERATE)
    if name != _LATENT or rng.chance():
        by_role["value"] = tensor(program, shape, dtype)
    return by_role


def _attend(program: ProgramBuilder, name: str, query: Value) -> Value:
    rng, definition, decodes = program.rng, OPS[f"ttir.{name}"], name.endswith("_decode")
    if decodes and query.shape[0] != 1:
        raise DoesNotFit
    users, heads = query.shape[1:3] if decodes else query.shape[:2]
    rows, causal = 1 if decodes else query.shape[2], rng.chance(0.6)
    length = rows if name == _SDPA and causal else rows + rng.pick((0, 3, 7, 40))
    by_role = {"query": query} | _keys(program, name, query, users, heads, length)
    if "page_table" in by_role:
        length = by_role["page_table"].shape[1] * TILE
    attrs: Attrs = {"scale": rng.pick((None, None, 0.125, 0.25, scalar_attribute(0.3, F32), 1.0))}
    if "output" in definition.operands:
        by_role["output"] = program.op("empty", result_shape=query.shape, result_dtype=query.dtype)
    if "chunk_start_idx" in definition.operands:
        by_role["chunk_start_idx"] = below(program, (1,), length - rows + 1)
    else:
        attrs["is_causal"] = causal
        if not causal and (decodes or rng.chance(0.7)):
            scores = (users, 1, heads, length) if decodes else (users, heads, rows, length)
            by_role["attention_mask"] = _mask(program, scores, query.dtype)
        if name != _LATENT and rng.chance(0.25):
            by_role["attention_sink"] = tensor(
                program, (heads, TILE) if decodes else (1, heads, 1, 1), query.dtype, MODERATE
            )
    if decodes:
        by_role["cur_pos_tensor"] = below(program, (users,), length)
    if "sliding_window_size" in definition.attrs and (causal or not decodes) and rng.chance(0.45):
        attrs["sliding_window_size"] = program.count((1, 2, 3, 4, 32))
    if name == _LATENT:
        # ttnn's kernel needs values of whole tiles, which half of a head seldom is.
        size = query.shape[3]
        attrs["head_dim_v"] = (
            size if "value" in by_role else rng.pick((size, size // 2 or 1, min(size, TILE)))
        )
    return program.append(op_by_roles(name, by_role, attrs))[0]


def op_by_roles(name: str, by_role: dict[str, Value], attrs: Attrs) -> Op:
    """The TTIR op on operands that are given by their names. Optional ones may be missing."""
    definition = OPS[f"ttir.{name}"]
    roles = [operand.rstrip("?") for operand in definition.operands]
    if "operandSegmentSizes" in definition.attrs:
        attrs = attrs | {"operandSegmentSizes": tuple(int(role in by_role) for role in roles)}
    return infer_op(definition.name, [by_role[role] for role in roles if role in by_role], attrs)


def _features(program: ProgramBuilder) -> Value:
    rng = program.rng
    shape = rng.pick((1, 2)), rng.pick((1, 5, TILE)), rng.pick((3, 4, 6)) * rng.pick((2, TILE, TILE))
    return fresh(program, shape, program.dtype(FLOATS))


def _split(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, (batch, length, features) = program.rng, x.shape
    apart = rng.chance(0.3)
    choices = [
        (queries, keys)
        for keys in (1, 2)
        for queries in (keys, 2 * keys, 4 * keys)
        if features % (queries + 2 * keys * (not apart)) == 0
    ]
    if not choices:
        raise DoesNotFit
    queries, keys = rng.pick(choices)
    kv = [tensor(program, (batch, length, features // queries * 2 * keys), x.dtype)] if apart else []
    heads: Attrs = {"num_heads": queries, "num_kv_heads": None if queries == keys and rng.chance() else keys}
    return program.results(name, x, *kv, result_dtypes=[x.dtype] * 3, transpose_key=rng.chance(), **heads)[0]


def _refit_latent(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    return {"head_dim_v": min(wanted[3], operands[0][3])}


def _queries(program: ProgramBuilder) -> Value:
    rng = program.rng
    shape = rng.between(1, 2), rng.pick((1, 2, 4)), rng.pick((2, 5, TILE)), rng.pick((4, 16, TILE))
    return fresh(program, shape, program.dtype(FLOATS), _SMALL)


def _training_attention(program: ProgramBuilder, name: str, query: Value) -> Value:
    rng, (batch, heads, length, size), dtype = program.rng, query.shape, query.dtype
    groups, width = rng.pick((heads, *divisors(heads))), rng.pick((size, size, 8))
    key, value = (tensor(program, (batch, groups, length, last), dtype, _SMALL) for last in (size, width))
    word = rng.pick(("none", "causal", "arbitrary"))
    masks = [fresh(program, (1, 1, length, length), dtype, DrawDomain(-2, 0))] if word == "arbitrary" else []
    if name == "sdpa_fw":
        keeps = rng.chance()
        dtypes = (dtype, F32) if keeps else (dtype,)
        attrs: Attrs = {"mask_type": mask_type(word), "return_intermediates": keeps}
        return program.results(name, query, key, value, *masks, result_dtypes=dtypes, **attrs)[0]
    gradient, output = (fresh(program, (batch, heads, length, width), dtype, _SMALL) for _ in range(2))
    sums = program.array_rng.integers(1, 4, (batch, heads, length, 1)).repeat(TILE, 3).astype(np.float32)
    operands = gradient, output, query, key, value, program.argument_with(sums, F32), *masks
    return program.results(name, *operands, mask_type=mask_type(word))[0]


_DECODING = Recipe(Group.ATTENTION, _attend, FLOATS, (4, 4), MODERATE, start=_tokens)


RECIPES = {
    **dict.fromkeys((_SDPA, f"chunked_{_SDPA}"), _DECODING._replace(start=_sequences)),
    **dict.fromkeys((f"{_SDPA}_decode", f"paged_{_SDPA}_decode"), _DECODING),
    _LATENT: _DECODING._replace(refit=_refit_latent),
    "concatenate_heads": Recipe(
        Group.ATTENTION, lambda program, name, x: program.op(name, x), ranks=(4, 4), start=_sequences
    ),
    "split_query_key_value_and_split_heads": Recipe(Group.ATTENTION, _split, ranks=(3, 3), start=_features),
    **dict.fromkeys(
        ("sdpa_fw", "sdpa_bw"), Recipe(Group.TRAINING, _training_attention, FLOATS, (4, 4), _SMALL, _queries)
    ),
}
