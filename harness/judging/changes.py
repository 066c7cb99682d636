"""Describes what a pass did by comparing the text before and after it.

Working on text means that this also works on IR that we cannot parse.
"""

import re
from collections import Counter

from compiler.dialects import OPS
from compiler.ir.graph import Function, Op
from compiler.ir.shardings import CONSTRAINT, MANUAL

LOST_CASTS = "casts-between-ops"

_OP = re.compile(r'^[ \t]*%[^=\n]*= "?((?!func|ttcore|sdy)[a-z]+\.\w+)"?(.*)', re.MULTILINE)
# Values and layouts are numbered anew in each dump.
_NUMBERED = re.compile(r"%[\w#]+|(?<=#ttnn_layout)\d+")
# Traits of ops that almost any rewrite adds or removes on the side. Those that say least about the rewrite
# come first.
_INCIDENTAL = ("empty", "creation", "layout", "flat", "movement", "cast")
_NO_MANUAL_AXES = "manual_axes={}"
# For these ops, each shard of the result depends only on the matching shard of the operands.
_KEEPING_AXES = (MANUAL, "stablehlo.transpose", "stablehlo.broadcast_in_dim")


def ops_in(text: str) -> list[tuple[str, str]]:
    """The name of each op that has results, and the rest of its line."""
    return _OP.findall(text)


def op_names(text: str) -> Counter[str]:
    return Counter(name for name, _ in ops_in(text))


def rewrite_between(before: str, after: str) -> str | None:
    """Names the rewrite that a pass made in a shrunk program.

    The name is `to-OP` if the pass introduced a new kind of op, and otherwise the op that it rewrote. It is
    None for a pass that converts or retypes every op, since that says nothing about the bug.
    """
    old, new = op_names(before), op_names(after)
    if old == new or (new and dialects_of(old).isdisjoint(dialects_of(new))):
        return None
    gone = {name for name, _ in _ops(before) - _ops(after)}
    made = {name for name in new if name not in old and _specificity(name) == len(_INCIDENTAL)}
    if not (names := made or gone):
        return None
    most = max(map(_specificity, names))
    most_specific = sorted(name.partition(".")[2] for name in names if _specificity(name) == most)
    if len(most_specific) > 1 and not made and all(name in new for name in names):
        # Several ops changed but none was replaced, so the pass changed the types that pass between them.
        return LOST_CASTS
    return "to-" * bool(made) + "+".join(most_specific)


def partitions(before: str, after: str) -> bool:
    """Whether the pass turned whole tensors into shards, which tt-mlir does in one manual computation."""
    return _NO_MANUAL_AXES in before and _NO_MANUAL_AXES not in after and "manual_axes" in after


def computing_ops(function: Function) -> str | None:
    """Names the ops of a shrunk program that are hardest to partition.

    These are the likely cause of a partitioning bug. The other ops only pass shardings on to them.
    """
    ops = [op for op in function.ops if op.name != CONSTRAINT and op.name != "stablehlo.constant"]
    most = max(map(_difficulty, ops), default=0)
    names = (
        op.attrs.get("call_target_name") or op.attrs.get("name") or op.name.partition(".")[2]
        for op in ops
        if _difficulty(op) == most
    )
    return "+".join(sorted(set(names))) or None


def _difficulty(op: Op) -> int:
    if "elementwise" in op.definition.traits or op.name in _KEEPING_AXES:
        return 0
    return 1 if "flat" in op.definition.traits else 2


def _ops(text: str) -> Counter[tuple[str, str]]:
    return Counter((name, _NUMBERED.sub("", rest)) for name, rest in ops_in(text))


def dialects_of(names: Counter[str]) -> set[str]:
    return {name.partition(".")[0] for name in names}


def _specificity(name: str) -> int:
    traits = OPS[name].traits if name in OPS else frozenset()
    return next((weight for weight, trait in enumerate(_INCIDENTAL) if trait in traits), len(_INCIDENTAL))
