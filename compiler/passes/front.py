"""The passes from TTIR as users write it to TTIR that has a one-to-one lowering."""

from compiler.ir.graph import Module
from compiler.passes import (
    align_dtypes,
    canonicalize,
    eliminate,
    erase_inverse_ops,
    fold_broadcasts,
    fuse,
    lowering,
    normalize_types,
    unroll_quantization,
)
from compiler.passes.fuse import attention, heads
from compiler.passes.rewrite import Context, Pass, Rewriter, Rules


def _of_rules(name: str, rules: Rules) -> Pass:
    return Pass(name, rules.run, rules.names)


DECOMPOSE = _of_rules("decompose", lowering.DECOMPOSE)
_CANONICALIZE = _of_rules("canonicalize", canonicalize.RULES)
_FUSE = _of_rules("fuse", fuse.RULES)
_ATTENTION = Rules(attention.RULES, heads.RULES)

PASSES = (
    eliminate.DCE,
    unroll_quantization.PASS,
    _of_rules("align-dtypes", align_dtypes.RULES),
    Pass("normalize-types", normalize_types.run, normalize_types.RULE_NAMES),
    DECOMPOSE,
    _CANONICALIZE,
    _of_rules("fold-broadcasts", fold_broadcasts.RULES),
    _FUSE,
    Pass("fuse-attention", _ATTENTION.run, _ATTENTION.names, lambda options: options.optimizes),
    Pass("erase-inverse-ops", erase_inverse_ops.run, erase_inverse_ops.RULE_NAMES),
    _FUSE,
    _CANONICALIZE,
    eliminate.CSE,
)

_LEGALIZING = Rules(align_dtypes.RULES, lowering.DECOMPOSE)


def not_lowerable(module: Module, context: Context) -> str | None:
    """The postcondition of `DECOMPOSE` and every later TTIR pass: no op needs aligning or decomposing."""
    for function in module.functions:
        scratch = Rewriter(function, _LEGALIZING, context)
        for op in function.ops:
            for rule in _LEGALIZING.by_root.get(op.name, ()):
                if rule.apply(op, scratch) is not None:
                    return f"'{op.name}' has no TTNN counterpart as it stands: it needs {rule.name}"
    return None
