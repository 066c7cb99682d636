"""The prefill of multi-head latent attention. TTIR has no such op: it is a composite there."""

from compiler.dialects.shapes import require
from compiler.dialects.tt.declaring import ON, SEGMENTS, ttnn_op, with_facts
from compiler.ir.attributes import Attr, Kind
from compiler.ir.graph import Op


def _check(op: Op) -> None:
    given = dict(zip(op.definition.operand_names(len(op.operands), op.attrs), op.operands, strict=True))
    require(all(value.type.rank == 4 for value in op.operands), "each operand must have rank 4")
    (users, heads, length, size), width = given["query"].shape, op.attrs["head_dim_v"]
    shared = given["key"].shape[1]
    require(
        given["key"].shape == (users, shared, length, size), "the key may differ from the query only in heads"
    )
    require(shared and heads % shared == 0, "the key's heads must divide the query's")
    if "value" in given:
        shape = (users, shared, length, width)
        require(width and given["value"].shape == shape, f"the value must have shape {list(shape)}")
    else:
        require(0 < width <= size, "without a value, head_dim_v must be from 1 to the key's head size")
    if "attention_mask" in given:
        mask = given["attention_mask"].shape
        require(not op.attrs["is_causal"], "causal attention takes no mask")
        fits = mask[0] in (1, users) and mask[1] in (1, heads) and mask[2:] == (length, length)
        require(fits, "the mask does not broadcast to the scores")
    shape = (users, heads, length, width)
    require(op.result.shape == shape, f"the result has shape {list(shape)}, but is declared {op.result.type}")


OPS = (
    with_facts(
        ttnn_op(
            "flash_mla_prefill",
            "query key value? attention_mask?",
            None,
            head_dim_v=Attr(Kind.UI32),
            is_causal=ON,
            scale=Attr(Kind.F32, None),
            **SEGMENTS,
        ),
        _check,
    ),
)
