"""Decides what a free worker does next, and what becomes of the task of a worker that is lost."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from harness.campaign.plan import CampaignPlan
from harness.campaign.spans import Span, gaps
from harness.targets.protocol import Failure, FailureKind

_SMALLEST_BATCH = 4
_LARGEST_BATCH = 1024
_SECONDS_BEFORE_GRIDS = 10


@dataclass(frozen=True)
class SearchTask:
    """Runs a batch of cases. A `retry` is a single case on which a worker has already died or hung."""

    span: Span
    retry: bool = False


@dataclass(frozen=True)
class ReplayTask:
    """Replays the repro of a known finding, or of a finding from an earlier run in the same folder."""

    signature: str
    text: str
    is_known: bool
    retry: bool = False


@dataclass(frozen=True)
class DescribeTask:
    """Records a finding for a case that has killed or hung two workers, without running it again.

    If there is a baseline, the case is run on that. If it kills two more workers, the failure is old.
    """

    span: Span
    failure: Failure
    variant: int = 0
    retry: bool = False


@dataclass(frozen=True)
class GridsTask:
    """Work out which cells of the coverage grids are legal."""

    retry: bool = False


Task = SearchTask | ReplayTask | DescribeTask | GridsTask


class Scheduler:
    """`waiting` tasks come before new cases, and are done even when the time is up."""

    def __init__(self, plan: CampaignPlan) -> None:
        self._plan = plan
        self.waiting: deque[Task] = deque()
        self._has_grids_task = False

    def seconds_left(self) -> float:
        summary = self._plan.summary
        return (
            float("inf")
            if summary["time_limit"] is None
            else summary["time_limit"] - summary["search_seconds"]
        )

    def has_work(self, running: Iterable[Task]) -> bool:
        return bool(self.waiting or self._free(running))

    def add_grids_task_once(self) -> None:
        """Queues the building of the coverage grids. Called after each batch.

        A campaign that is to stop on its first finding puts that off, so as not to delay an early one.
        """
        is_early = self._plan.summary["search_seconds"] < _SECONDS_BEFORE_GRIDS and self._free(())
        if not self._has_grids_task and not (self._plan.stop_on_first and is_early):
            self._has_grids_task = True
            self.waiting.append(GridsTask())

    def must_wait(self, running: Iterable[Task]) -> bool:
        """The search waits for replays, which decide which failures the stored findings silence."""
        return not self.waiting and any(isinstance(task, ReplayTask) for task in running)

    def next_task(self, running: Iterable[Task], last_batch: int) -> Task | None:
        """Batches grow to suit a worker's pace, and shrink near the end so that all finish together."""
        if self.waiting:
            return self.waiting.popleft()
        free = self._free(running)
        if not free:
            return None
        fair_share = -(-sum(stop - start for start, stop in free) // (2 * self._plan.summary["workers"]))
        size = min(max(2 * last_batch, _SMALLEST_BATCH), _LARGEST_BATCH, fair_share)
        start, stop = free[0]
        return SearchTask((start, min(start + size, stop)))

    def try_again(self, task: Task, number: int | None, loss: Failure, variant: int = 0) -> bool:
        """Queues a follow-up for the task of a worker that died or hung. Returns False if no try is left.

        A case is blamed only after it takes down a second worker, since the first may have been killed from
        outside.
        """
        if isinstance(task, SearchTask) and number is not None:
            position = self._plan.position(number)
            span = (position, position + 1)
            # To wait for a hang a second time would overrun the campaign's time by as much again.
            is_last = task.retry or (loss.kind == FailureKind.HANG and self.seconds_left() <= 0)
            self.waiting.append(
                DescribeTask(span, loss, variant) if is_last else SearchTask(span, retry=True)
            )
        elif isinstance(task, SearchTask):
            self.waiting.append(task)
        elif task.retry:
            return False
        else:
            self.waiting.append(replace(task, retry=True))
        return True

    def _free(self, running: Iterable[Task]) -> list[Span]:
        if self.seconds_left() <= 0:
            return []
        taken = [
            task.span for task in (*running, *self.waiting) if isinstance(task, SearchTask | DescribeTask)
        ]
        return gaps([*self._plan.summary["done"], *taken], self._plan.positions)
