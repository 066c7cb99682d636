"""The passes from TTIR as users write it to TTIR that has a one-to-one lowering."""

from compiler.passes import align_dtypes, decompose, normalise_types
from compiler.passes.rewrite import Pass

PASSES = (
    Pass("align-dtypes", align_dtypes.RULES.run, align_dtypes.RULES.names),
    Pass("normalise-types", normalise_types.run, normalise_types.RULE_NAMES),
    Pass("decompose", decompose.RULES.run, decompose.RULES.names),
)
