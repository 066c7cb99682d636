"""The coordinator: one thread that receives the workers' reports, updates the ledger and hands out tasks."""

import time
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from harness.campaign.console import Console
from harness.campaign.cpu import uncounted_seconds
from harness.campaign.folder import FolderGoneError
from harness.campaign.ledger import Ledger, repro_name
from harness.campaign.messages import Message, Send, Setup, Triaged, decode
from harness.campaign.peer import Peer
from harness.campaign.plan import CampaignPlan
from harness.campaign.scheduler import DescribeTask, ReplayTask, Scheduler, SearchTask, Task
from harness.findings.record import Finding
from harness.judging.fatal_failures import DIED, HUNG
from harness.targets.protocol import Failure
from harness.usage.arguments import replay_command
from harness.usage.status import UsageError
from reports.records import Counts, ErrorEntry, Grid, State, add_counts

_TICK_SECONDS = 0.1
_SAVE_SECONDS = 1.0
# A disk may be full only briefly, so periodic saves may fail this often. Saving a finding may not fail.
_MOST_FAILED_SAVES = 10
# How long a halted worker has to report and close its target. It is short after Ctrl-C, as the user waits.
_GRACE_SECONDS = 60.0
_INTERRUPTED_GRACE_SECONDS = 2.0
# A longer gap between two ticks means that we were suspended, and the workers with us.
_LONGEST_TICK = 2.0
_MOST_DEATHS_IN_A_ROW = 8


def _counts_of_old_fatal_case(loss: Failure) -> Counts:
    """The counts of a case that takes a worker down on both builds."""
    row = {f"{loss.kind}: {loss.cause}": 1}
    return {"totals": {"cases": 1, "old": 1, "stopped": 1}, "old": row, "stopped": row}


class Coordinator:
    """Runs in its own thread from construction until `finish`.

    `failure` is the error that ended it, if any.
    """

    def __init__(self, plan: CampaignPlan, workers: int, console: Console) -> None:
        self.plan, self.summary = plan, plan.summary
        self.failure: Exception | None = None
        self.unsaved: list[str] = []
        self._console = console
        self._ledger = Ledger(plan)
        self._scheduler = Scheduler(plan)
        self._inbox: SimpleQueue[tuple[Peer, Message] | None] = SimpleQueue()
        self._peers: set[Peer] = set()
        self._ending: State | None = None
        self._setup: Setup | None = None
        self.began = self._finishing = self._halted = False
        self._lost_since_a_case = self._failed_saves = 0
        self._clock = self._saved_at = 0.0
        self.summary["workers"] = workers
        verb = "Resuming" if plan.resumed else "Starting"
        console.say(f"{verb} {plan.folder.path}: target {plan.target.name}, seed {self.summary['seed']}")
        self._thread = Thread(target=self._serve, name="coordinator", daemon=True)
        self._thread.start()

    def connect(self, name: str, send: Send, cut_off: Callable[[], None] | None = None) -> Send:
        """Registers a worker, and returns the function that takes its messages. Any thread may call that."""
        peer = Peer(name, send, cut_off)

        def receive(message: Message) -> None:
            peer.heard = self._clock
            if isinstance(message, int):
                peer.number, peer.variant = message, 0
            elif isinstance(message, tuple):
                peer.number, peer.variant = message
            else:
                self._inbox.put((peer, message))

        return receive

    def finish(self) -> None:
        """Halts the workers, waits for their last reports, and closes the folder.

        A second call does nothing.
        """
        if self._finishing:
            return
        self._finishing = True
        self._inbox.put(None)
        self._thread.join()
        self._console.close()
        self.summary["state"] = self._ending or "interrupted"
        if self.began:
            self._guarded(self._ledger.restore_repros)
            self._guarded(self._save)
            self.unsaved = self._ledger.unsaved()
            if self.failure is not None:
                self.summary["state"] = "failed"
        elif not self.plan.resumed:
            self.plan.folder.discard()
        self.plan.folder.release()

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self._ending = "failed"

    def say(self, text: str) -> None:
        self._console.say(text)

    def how_to_replay(self, repro: Path) -> str:
        return f"Replay: {replay_command(repro, self.plan.target)}"

    @property
    def _halting(self) -> bool:
        return self._finishing or self._ending is not None

    def _serve(self) -> None:
        last = time.monotonic()
        while not self._finishing or self._peers or not self._inbox.empty():
            try:
                event = self._inbox.get(timeout=_TICK_SECONDS)
            except Empty:
                event = None
            now = time.monotonic()
            self._advance(now - last)
            last = now
            if event is not None:
                self._guarded(self._hear, *event)
            self._guarded(self._keep_watch)
            if self._halting and not self._halted:
                self._halted = True
                for peer in self._peers:
                    peer.heard = self._clock
                    peer.order("halt")

    def _guarded(self, step: Callable[..., None], *arguments: Any) -> None:
        try:
            step(*arguments)
        except Exception as error:
            self.fail(error)

    def _advance(self, seconds: float) -> None:
        self.summary["wall_seconds"] += seconds
        self._clock += min(seconds, _LONGEST_TICK)
        if any(isinstance(task, SearchTask) for task in self._running()):
            self.summary["search_seconds"] += min(seconds, _LONGEST_TICK)

    def _running(self) -> list[Task]:
        return [peer.task for peer in self._peers if peer.task is not None]

    def _keep_watch(self) -> None:
        for peer in self._peers:
            if peer.is_idle:
                self._assign(peer)
        if self.began and not self._running() and not self._scheduler.has_work(()):
            self._ending = self._ending or "finished"
        self._cut_off_the_silent()
        self._show_progress()
        if self._clock - self._saved_at > _SAVE_SECONDS and self._running() and self.failure is None:
            try:
                self._save()
                self._failed_saves = 0
            except UsageError as error:
                self._failed_saves += 1
                if self._failed_saves > _MOST_FAILED_SAVES or isinstance(error, FolderGoneError):
                    raise

    def _cut_off_the_silent(self) -> None:
        timeout = self.plan.case_timeout
        if self._halted:
            timeout = min(timeout, _INTERRUPTED_GRACE_SECONDS if self._finishing else _GRACE_SECONDS)
        for peer in list(self._peers):
            if peer.cut_off and (peer.task or self._halted) and self._clock - peer.heard > timeout:
                peer.cut_off()
                self._lose(peer, HUNG, f"was silent for {timeout:g} s")

    def _show_progress(self) -> None:
        summary = self.summary
        by_time = summary["search_seconds"] / (summary["time_limit"] or float("inf"))
        by_cases = summary["cases"] / max(self.plan.positions, 1)
        self._console.show(summary, min(max(by_time, by_cases), 1.0), len(self._peers))

    def _save(self) -> None:
        self._saved_at = self._clock
        # Child processes are left out, because the workers report their own CPU time.
        self.summary["cpu_seconds"] += uncounted_seconds(children=False)
        self._ledger.save()

    def _hear(self, peer: Peer, message: Message) -> None:
        """Passes a message to its `_on_` handler, which returns True if the worker can take another task."""
        name, arguments = decode(message) if isinstance(message, str) else ("gone", {})
        self.summary["cpu_seconds"] += arguments.pop("cpu", 0.0)
        if name != "hello" and peer not in self._peers:
            return
        ready = False
        try:
            ready = getattr(self, f"_on_{name}")(peer, **arguments)
        finally:
            peer.task = None
            if ready:
                self._assign(peer)
            elif name != "hello" and peer in self._peers:
                peer.order("quit")

    def _assign(self, peer: Peer) -> None:
        peer.is_idle = not self._halting and self._scheduler.must_wait(self._running())
        if not peer.is_idle:
            task = None if self._halting else self._scheduler.next_task(self._running(), peer.last_batch)
            peer.heard = self._clock
            peer.start(task, self.plan, self._scheduler.seconds_left())

    def _share_triaged(self) -> None:
        for peer in self._peers:
            peer.tell_of(self._ledger.triaged)

    def _on_hello(self, peer: Peer) -> None:
        self._peers.add(peer)
        if self._halting or (self.began and not self._scheduler.has_work(self._running())):
            peer.order("quit")
        else:
            peer.open(self.plan)
            self._share_triaged()

    def _on_refused(self, peer: Peer, reason: str) -> None:
        if not self.began:
            raise UsageError(reason)
        self._note(f"worker {peer.name} could not start: {reason}")

    def _on_opened(self, peer: Peer, setup: Setup, shipped: list[Any]) -> bool:
        if self._setup is None:
            self._begin(setup, shipped)
        elif setup != self._setup:
            self._note(f"worker {peer.name} is left out: its generator or its compiler is another version")
            return False
        return True

    def _begin(self, setup: Setup, shipped: list[Any]) -> None:
        self.began, self._setup = True, setup
        if news := self._ledger.add_setup(setup):
            self._console.say(news)
        known = [*(shipped if self.plan.shipped_findings else ()), *self.plan.known]
        self._ledger.accept(known)
        replays = [ReplayTask(signature, repro, is_known=True) for signature, _, repro in known if repro]
        replays += [
            ReplayTask(signature, repro, is_known=False) for signature, repro in self.plan.earlier.items()
        ]
        self._scheduler.waiting.extend(dict.fromkeys(replays))
        self._share_triaged()

    def _on_grids_built(self, peer: Peer, grids: dict[str, Grid]) -> bool:
        self.summary["grids"] = grids
        return True

    def _on_replayed(self, peer: Peer, status: str, signature: str, is_foreign: bool = False) -> bool:
        task = peer.task
        assert isinstance(task, ReplayTask)
        if task.is_known:
            news = self._ledger.add_known_replay(
                task.signature, Triaged(signature, task.text), status, is_foreign
            )
            # A shipped bug may need another processor, and its entry is not the user's to delete.
            news = news if any(task.signature == own for own, _, _ in self.plan.known) else None
        else:
            news = self._ledger.add_replay(task.signature, Triaged(signature, task.text), status)
        if news:
            self._console.say(news)
        self._share_triaged()
        return True

    def _on_searched(
        self,
        peer: Peer,
        count: int,
        coverage: Counts,
        found: list[Any],
        errors: list[ErrorEntry],
        last: bool = False,
    ) -> bool:
        assert isinstance(peer.task, SearchTask | DescribeTask)
        if isinstance(peer.task, SearchTask) and peer.task.retry and count and self.plan.target.baseline:
            add_counts(coverage, {"totals": {"lost_once": 1}})
        peer.last_batch, self._lost_since_a_case = count, 0
        fresh = [one for one in found if "files" in one and self._ledger.is_fresh(one)]
        # Store the findings first. If that fails, their cases must not be recorded as done.
        for finding in fresh:
            self._ledger.store(finding)
        self._ledger.add_batch(peer.name, peer.task.span[0], count, coverage, errors)
        self._scheduler.add_grids_task_once()
        for result in found:
            (self._ledger.add_finding if result in fresh else self._ledger.add_duplicate)(result)
        if fresh:
            self._save()
        for finding in fresh:
            self._announce(finding)
        return not last

    def _announce(self, finding: Finding) -> None:
        self._share_triaged()
        is_open = self._ledger.is_open(finding)
        if not is_open and not finding.get("is_within_limit"):
            return
        if is_open and self.plan.stop_on_first:
            self._ending = self._ending or "stopped on first finding"
        replay = self.how_to_replay(self.plan.folder.path / repro_name(finding))
        self._console.say(
            f"\n{'Finding' if is_open else 'Cost'} {finding['id']}: {finding['message'].rstrip()}\n{replay}\n"
        )

    def _on_goodbye(self, peer: Peer) -> None:
        self._peers.remove(peer)

    def _on_gone(self, peer: Peer) -> None:
        self._lose(peer, DIED, "died")

    def _lose(self, peer: Peer, loss: Failure, how: str) -> None:
        self._peers.remove(peer)
        if self._halting:
            return
        task, number = peer.task, peer.number
        where = f" on case {number}" if isinstance(task, SearchTask) and number is not None else ""
        self._note(f"worker {peer.name} {how}{where}")
        self._lost_since_a_case += 1
        if self._lost_since_a_case > _MOST_DEATHS_IN_A_ROW * self.summary["workers"]:
            raise UsageError("workers keep dying before they finish a case")
        if task is None or self._scheduler.try_again(task, number, loss, peer.variant):
            return
        if isinstance(task, ReplayTask):
            self._on_replayed(peer, "finding", task.signature)
        elif isinstance(task, DescribeTask) and self.plan.target.baseline is not None:
            self._on_searched(peer, 1, _counts_of_old_fatal_case(loss), [], [])
        elif isinstance(task, DescribeTask):
            number = self.plan.case_number(task.span[0])
            cause = "generating the case killed or hung its worker"
            error = ErrorEntry(cause=cause, count=1, first_case=number, traceback="")
            self._on_searched(peer, 1, {}, [], [error])

    def _note(self, incident: str) -> None:
        self._ledger.add_incident(incident)
        self._console.say(incident[0].upper() + incident[1:])
