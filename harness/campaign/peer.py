"""A worker as the coordinator sees it, and the orders that it is given."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from harness.campaign.messages import Send, Triaged, encode
from harness.campaign.plan import CampaignPlan
from harness.campaign.scheduler import DescribeTask, GridsTask, ReplayTask, SearchTask, Task
from reports.records import aim_of

_BATCH_SECONDS = 0.5


@dataclass(eq=False)
class Peer:
    """`number` and `variant` say which case the worker is running.

    `cut_off` stops it, and is None if it is in-process.
    """

    name: str
    send: Send
    cut_off: Callable[[], None] | None
    task: Task | None = None
    number: int | None = None
    variant: int = 0
    heard: float = 0.0
    last_batch: int = 0
    is_idle: bool = False
    # How many of the triaged findings have been sent to this worker.
    _told: int = 0

    def order(self, name: str, /, **arguments: Any) -> None:
        # A failed send can be ignored, because the channel reports the worker's death separately.
        with suppress(OSError):
            self.send(encode(name, **arguments))

    def open(self, plan: CampaignPlan) -> None:
        settings = {field: plan.summary.get(field) for field in ("seed", "family", "max_ops", "diff")}
        settings["diff_programs"] = plan.diff_programs
        self.order(
            "open", target=asdict(plan.target), sources=plan.sources, aim=aim_of(plan.summary), **settings
        )

    def tell_of(self, triaged: Mapping[str, Triaged]) -> None:
        news = dict(islice(triaged.items(), self._told, None))
        self._told += len(news)
        self.order("triaged", findings=news)

    def start(self, task: Task | None, plan: CampaignPlan, seconds_left: float) -> None:
        """Sends the worker its next task, or tells it to quit if `task` is None."""
        self.task, self.number = task, None
        if isinstance(task, SearchTask):
            numbers = [*map(plan.case_number, task.span), plan.summary["shard"][1]]
            self.order(
                "search",
                numbers=numbers,
                seconds=min(_BATCH_SECONDS, seconds_left),
                seconds_left=seconds_left,
            )
        elif isinstance(task, DescribeTask):
            self.order(
                "describe", number=plan.case_number(task.span[0]), failure=task.failure, variant=task.variant
            )
        elif isinstance(task, ReplayTask):
            self.order("replay", name=task.signature, text=task.text)
        else:
            self.order("build_grids" if isinstance(task, GridsTask) else "quit")
