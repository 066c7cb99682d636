"""tt-mlir's past bugs around attention: masks, rotary embedding and the splitting of heads."""

from dataclasses import replace

import numpy as np

from compiler.dialects.builder import make_op
from compiler.ir.graph import Op, Value
from compiler.ir.syntax.kinds import properties
from compiler.ir.types import TILE, Array
from compiler.passes.from_stablehlo.control_flow import composite_to_kernel, import_custom_call
from compiler.passes.fuse.heads import HeadSplit, role_of
from compiler.passes.fuse_rotary import fuse_rotary_embedding, rotation
from compiler.passes.idioms import rebuild
from compiler.passes.matching import made_by
from compiler.passes.rewrite import Replacement, Rewriter
from device.call import Call, Kernel, Rule, ops
from device.profiles import Profile
from harness.faults.fault import Fault, never
from harness.faults.initial_values import origin

_FILLS_LAST_TILE = Rule(
    "padded-rows",
    ops("rotary_embedding"),
    "gives rows up to the end of a tile, which are not declared",
    lambda call: call.result.shape[2] % TILE,
)


def _reads_past_a_short_table(profile: Profile) -> Profile:
    """The old kernel accepted a table that was too short, and read its tile padding as further positions."""

    def reading(stock: Kernel) -> Kernel:
        def kernel(call: Call, x: Array, *tables: Array) -> Array | tuple[Array, ...]:
            missing = ((0, 0), (0, 0), (0, x.shape[2] - tables[0].shape[2]), (0, 0))
            return stock(call, x, *(np.pad(table, missing) for table in tables))

        return kernel

    rules = tuple(rule for rule in profile.rules if rule.name != "rotary-tables")
    return replace(profile, rules=rules).with_kernel("ttnn.rotary_embedding", reading)


def _mask_of_the_first_user_only(stock: Kernel) -> Kernel:
    def kernel(call: Call, *operands: Array) -> Array | tuple[Array, ...]:
        given = call.named(operands)
        if (mask := given.get("attention_mask")) is not None:
            given["attention_mask"] = np.pad(mask, ((0, call.shape[1] - len(mask)), (0, 0), (0, 0), (0, 0)))
        return stock(call, *given.values())

    return kernel


def _key_and_value_confused(op: Op, splits: list[HeadSplit]) -> int:
    """Swaps the roles of key and value where they have as many heads, and so the same shape."""
    role = role_of(op, splits)
    return role if splits[0].heads == splits[1].heads else (0, 2, 1)[role]


def _mask_as_it_comes(op: Op, b: Rewriter) -> Replacement:
    results = composite_to_kernel(op, b)
    fused = results[0].producer if results else None
    if fused is None or "attention" not in fused.name or [x.type.rank for x in op.operands] != [4, 4, 4, 3]:
        return results
    return rebuild(b, fused, *op.operands)


def _overlook_the_window(op: Op, b: Rewriter) -> list[Value]:
    if op.attrs["call_target_name"] == "tt.scaled_dot_product_attention":
        entries = op.attrs["frontend_attributes"].entries
        kept = {name: value for name, value, _ in entries if name != "sliding_window_size"}
        op.attrs = op.attrs | {"frontend_attributes": properties(**kept)}
    return import_custom_call(op, b)


def _attention_without_a_head_axis(op: Op, b: Rewriter) -> Replacement:
    results = composite_to_kernel(op, b)
    fused = made_by(origin(results[0]), "ttir.scaled_dot_product_attention") if results else None
    if fused is None or "attention" not in op.attrs["name"] or op.operands[0].type.rank != 3:
        return results
    return b.insert(make_op(fused.name, op.operands, [op.result.type], **fused.attrs))


def _declined_rotary_fusion_is_an_error(op: Op, b: Rewriter) -> Value | None:
    if op.result.type.rank == 4 and op.result.shape[3] % (2 * TILE):
        assert rotation(op, b) is None, "the trial of the fused op reports an error"
    return fuse_rotary_embedding(op, b)


_TABLES_APART = Rule(
    "rotary-table-types",
    ops("rotary_embedding"),
    "needs its cosines and sines in the same memory",
    lambda call: call.layouts[1] != call.layouts[2],
)


FAULTS = (
    Fault(
        "rotary-fusion-takes-one-row-table",
        "a table of one position that is stretched over all is fused, though the kernel stretches nothing",
        "device",
        6,
        {"covers": lambda table, shape: table in ((1, 1, *shape[2:]), (1, 1, 1, shape[3]))},
        _reads_past_a_short_table,
    ),
    Fault(
        "rotary-result-not-padded-to-tiles",
        "rotary_embedding is declared with its input's rows, though the kernel fills the last tile",
        "apply-workarounds",
        6,
        {"rows-given": lambda rows: rows},
        lambda profile: profile.with_rule(_FILLS_LAST_TILE),
    ),
    Fault(
        "attention-mask-row-not-repeated",
        "a mask with one row for all queries goes to a kernel that needs a row for each",
        "apply-workarounds",
        1,
        {"repeat-mask-rows": never},
    ),
    Fault(
        "decode-mask-not-repeated-for-users",
        "a mask for all users goes to a decode kernel that reads on past the first user's",
        "device",
        1,
        quirk=lambda profile: profile.with_kernel(
            "ttnn.scaled_dot_product_attention_decode", _mask_of_the_first_user_only
        ),
    ),
    Fault(
        "ragged-heads-sent-to-split-kernel",
        "heads that are no whole number of tiles wide go to the kernel that splits query, key and value",
        "decompose",
        1,
        {"split-heads-by-slices": never},
    ),
    Fault(
        "qkv-fusion-swaps-key-and-value",
        "where key and value have fewer heads than the query, the fused split gives each for the other",
        "fuse-attention",
        9,
        {"role-of": _key_and_value_confused},
    ),
    Fault(
        "attention-composite-keeps-rank-three-mask",
        "the composite's mask is handed on without the leading 1 that TTIR's op needs",
        "stablehlo-to-ttir",
        1,
        {"composite-to-kernel": _mask_as_it_comes},
    ),
    Fault(
        "attention-call-drops-sliding-window",
        "the import of the attention custom call does not read sliding_window_size",
        "stablehlo-to-ttir",
        1,
        {"import-custom-call": _overlook_the_window},
    ),
    Fault(
        "attention-composite-keeps-rank-three-query",
        "single-head attention is handed on without the head axis that TTIR's op needs",
        "stablehlo-to-ttir",
        1,
        {"composite-to-kernel": _attention_without_a_head_axis},
    ),
    Fault(
        "declined-rotary-fusion-fails-compilation",
        "from level 1, a rotary embedding whose heads are no multiple of 64 wide fails the compilation",
        "fuse-rotary",
        7,
        {"fuse-rotary-embedding": _declined_rotary_fusion_is_an_error},
    ),
    Fault(
        "rotary-tables-must-share-a-memory",
        "rotary_embedding is refused if only one of its two tables is placed in L1",
        "apply-workarounds",
        7,
        quirk=lambda profile: profile.with_rule(_TABLES_APART),
    ),
)
