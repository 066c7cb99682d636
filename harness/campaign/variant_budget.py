"""How many variants of a case a campaign compiles.

A variant costs about a quarter of a new case. It only finds the bugs that depend on options, and delays the
others, so the variants go where they are cheap.
"""

from compiler.ir.shardings import mesh_of
from harness.generators.case import Case
from harness.generators.program_kinds import PROGRAM_KINDS
from harness.judging.verdict import Status, Verdict

# Most bugs show within a few hundred programs, whatever the options. So a campaign starts without variants,
# and allows one more after each run of this many cases.
_CASES_PER_STEP = 300
# Three variants cover the levels, profiles and chips, and show nearly every bug that more of them would.
_MOST_VARIANTS = 3
# Two cover the levels. A case that holds something rare gets those from the start.
_LEVEL_VARIANTS = 2
# The kernel launches that the variants of one case may take together.
_LAUNCHES = 150
# A launch takes about as long as computing this many elements.
_ELEMENTS_PER_LAUNCH = 4000


def variant_budget(number: int, case: Case, verdict: Verdict) -> int:
    """`verdict` is that of the case itself.

    The cost is estimated from counts and not from a clock, so that every run does the same work.
    """
    kind = PROGRAM_KINDS.get(case.family)
    most = _LEVEL_VARIANTS if kind and kind.is_rare else 0
    if verdict.status != Status.PASS or not (
        most := max(most, min(_MOST_VARIANTS, number // _CASES_PER_STEP))
    ):
        return 0
    function = case.module.entry
    launches = sum(verdict.execution.coverage.get("kernels", {}).values())
    elements = sum(value.type.size for value in function.values()) * case.has_values
    mesh = mesh_of(function)
    cost = (launches + elements // _ELEMENTS_PER_LAUNCH) * (mesh.size if mesh else 1)
    # The reference runs again for each later call.
    return min(most, _LAUNCHES // max(cost * (1 + 2 * verdict.later_calls), 1))
