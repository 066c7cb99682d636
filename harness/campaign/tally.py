"""What a run of cases reached."""

from collections import Counter, defaultdict
from functools import lru_cache

from compiler.ir.shardings import CONSTRAINT
from compiler.ir.types import TILE, Shape, physical_extent
from harness.campaign.coverage_cells import count_cells
from harness.generators.case import Case
from harness.judging.verdict import Status, Verdict
from harness.targets.process.diagnosis import stable_cause

_JUDGED = (Status.PASS, Status.FINDING, Status.OLD)


@lru_cache(maxsize=4096)
def spans_tiles(shape: Shape) -> bool:
    return max(physical_extent(shape, tiled=True)) > TILE


class Tally:
    """Tables of counts, which add up over batches, workers and campaigns.

    "totals" has cases, ops, multi_tile (cases), elements, checked, later_calls, a count for each status, and
    the cases that a failure has stopped before there were outputs. Its checked_compilations are those of the
    cases and their variants that passed or failed. "old" and "stopped" are by symptom.
    "families", "family_elements" and "family_checked" are by family, "ops" by op, "allowances" (cases) by
    name, and "unsupported" and "unchecked" by reason. A target adds its own: "rules" by `pass/rule`,
    "spellings" by name, "kernels" by `op|dtype|layout|memory`. With a baseline, "costs" counts the
    compilations by their trend, and with a cost limit "totals" counts them as with_cost_limit, and
    those that were compared as limit_applied. The grids are explained in `cells`.
    """

    def __init__(self) -> None:
        self.tables: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, case: Case, verdict: Verdict) -> None:
        """`verdict` is that of the variant that failed, or else of the case itself."""
        tables, function = self.tables, case.module.entry
        totals = tables["totals"]
        totals["cases"] += 1
        totals[verdict.status.value] += 1
        # A sharding computes nothing, and `--max-ops` does not count it.
        totals["ops"] += function.op_count - sum(op.name == CONSTRAINT for op in function.ops)
        totals["elements"] += verdict.elements
        totals["checked"] += verdict.checked
        totals["later_calls"] += verdict.later_calls
        shapes = {value.shape for op in function.ops for value in (*op.operands, *op.results)}
        totals["multi_tile"] += any(map(spans_tiles, shapes))
        tables["families"][case.family] += 1
        tables["family_elements"][case.family] += verdict.elements
        tables["family_checked"][case.family] += verdict.checked
        tables["ops"].update(op.name for op in function.ops)
        if failures := verdict.failures or verdict.old:
            symptom = str(failures[0].symptom)
            if verdict.status == Status.OLD:
                tables["old"][symptom] += 1
            if verdict.execution.outputs is None:
                totals["stopped"] += 1
                tables["stopped"][symptom] += 1
        tables["allowances"].update(verdict.allowances)
        if verdict.status in (Status.UNSUPPORTED, Status.UNCHECKED):
            # Shapes and numbers are removed from the reason, or the table would grow for as long as the
            # campaign runs.
            tables[verdict.status.value][stable_cause(verdict.message.partition("\n")[0])] += 1
        else:
            count_cells(tables, function)

    def add_compilation(self, verdict: Verdict) -> None:
        """A case has one compilation, and one more for each of its variants."""
        self.tables["totals"]["checked_compilations"] += verdict.status in _JUDGED
        for name, rows in verdict.execution.coverage.items():
            self.tables[name].update(rows)

    def add_passes(self, fired: Counter[str]) -> None:
        """Counts the passes of a traced case. A pass that ran without changing the IR gets a row with count
        0.
        """
        self.tables["totals"]["traced"] += bool(fired)
        self.tables["passes"].update(fired)

    def record(self) -> dict[str, dict[str, int]]:
        return {name: dict(rows) for name, rows in self.tables.items()}
