"""Shares a campaign out among several sources of cases."""

from collections.abc import Callable, Mapping
from functools import cache

from hypothesis import strategies as st

from harness.generators.case import Case
from harness.generators.schedule import Schedule
from harness.generators.strategies import CaseSource, Plan, Slot

# A plan has about this many numbers and flags.
_USUAL_PLAN_SIZE = 100


class Mixture:
    """To a campaign's schedule each part is one family. Within its turns, a part schedules its own families.

    A part is made when its first case is drawn, so that its probing does not delay the others.
    """

    def __init__(self, parts: Mapping[str, tuple[int, Callable[[], CaseSource]]]) -> None:
        self.weights = {name: weight for name, (weight, _) in parts.items()}
        self._source = cache(lambda name: parts[name][1]())
        self._schedule = cache(lambda name, seed: Schedule(self._source(name).weights, seed))

    def draw(self, draw: st.DrawFn, slot: Slot) -> Plan:
        part, turn, seed = slot
        plan = self._source(part).draw(draw, Slot(*self._schedule(part, seed)[turn], seed))
        return plan._replace(family=f"{part}:{plan.family}")

    def plan_size(self, family: str) -> int:
        return _USUAL_PLAN_SIZE

    def build(self, plan: Plan) -> Case:
        part, _, family = plan.family.rpartition(":")
        return self._source(part).build(plan._replace(family=family))
