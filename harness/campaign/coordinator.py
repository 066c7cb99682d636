"""The coordinator: one thread that hears the workers, keeps the ledger and gives out tasks."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from harness.campaign.agenda import Agenda, Describe, Replay, Search, Task
from harness.campaign.console import Console
from harness.campaign.ledger import Ledger
from harness.campaign.messages import Message, Send, cpu_seconds, decode, encode
from harness.campaign.plan import Plan
from harness.commands.common import replay_command
from harness.findings.record import Finding
from harness.status import UsageError
from harness.targets.protocol import Failure
from reports.records import Counts, ErrorEntry, State

_TICK_SECONDS = 0.1
_BATCH_SECONDS = 0.5
_SAVE_SECONDS = 1.0
# How long a halted worker has to report and close its target.
_GRACE_SECONDS = 2.0
# A longer gap between two ticks means that we were suspended, and the workers with us.
_LONGEST_TICK = 2.0
_FRUITLESS_LOSSES_A_WORKER = 8


@dataclass(eq=False)
class Peer:
    """The coordinator's view of a worker. One with no `cut_off` runs in this process."""

    name: str
    send: Send
    cut_off: Callable[[], None] | None
    task: Task | None = None
    number: int = -1
    heard: float = 0.0
    cpu: float = 0.0
    last_batch: int = 0

    def order(self, name: str, **arguments: Any) -> None:
        # If the worker is gone, its channel says so by itself.
        with suppress(OSError):
            self.send(encode(name, **arguments))


class Coordinator:
    """Runs from its making until `finish`. `failure` is what ended it early, if anything did."""

    def __init__(self, plan: Plan, workers: int, console: Console) -> None:
        self.plan, self.summary = plan, plan.summary
        self.failure: Exception | None = None
        self.unsaved: list[str] = []
        self._console = console
        self._ledger = Ledger(plan)
        self._agenda = Agenda(plan)
        self._inbox: SimpleQueue[tuple[Peer, Message]] = SimpleQueue()
        self._peers: set[Peer] = set()
        self._ending: State | None = None
        self.began = self._searching = self._finishing = False
        self._fruitless_losses = 0
        self._clock = self._saved_at = self._own_cpu = 0.0
        self.summary["workers"] = workers
        verb = "Resuming" if plan.resumed else "Starting"
        console.say(f"{verb} {plan.folder.path}: target {plan.target.name}, seed {self.summary['seed']}")
        self._thread = Thread(target=self._serve, name="coordinator", daemon=True)
        self._thread.start()

    def connect(self, name: str, send: Send, cut_off: Callable[[], None] | None = None) -> Send:
        """Take on a worker. Its messages go to the function returned, from any thread."""
        peer = Peer(name, send, cut_off)

        def receive(message: Message) -> None:
            peer.heard = self._clock
            if isinstance(message, int):
                peer.number = message
            else:
                self._inbox.put((peer, message))

        return receive

    def finish(self) -> None:
        """Halt what still runs, hear the last reports, and close the folder. A second call does nothing."""
        if self._finishing:
            return
        self._finishing = True
        self._inbox.put((Peer("", lambda _: None, None), None))
        self._thread.join()
        self._console.close()
        complete = self.began and not self._agenda.has_work(())
        self.summary["state"] = self._ending or ("finished" if complete else "interrupted")
        if self.began or self.plan.resumed:
            self._guarded(self._save)
        else:
            self.plan.folder.discard()
        self.plan.folder.release()

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self._ending = "failed"

    def how_to_replay(self, repro: Path) -> str:
        return f"Replay: {replay_command(repro, self.plan.target)}"

    def _serve(self) -> None:
        last, halted = time.monotonic(), False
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
            if (self._ending or self._finishing) and not halted:
                halted = True
                for peer in self._peers:
                    peer.heard = self._clock
                    peer.order("halt")
            self._guarded(self._keep_watch)

    def _guarded(self, step: Callable[..., None], *arguments: Any) -> None:
        try:
            step(*arguments)
        except Exception as error:
            self.fail(error)

    def _advance(self, seconds: float) -> None:
        self.summary["wall_seconds"] += seconds
        self._clock += min(seconds, _LONGEST_TICK)
        if self._searching and self._running():
            self.summary["search_seconds"] += min(seconds, _LONGEST_TICK)

    def _running(self) -> list[Task]:
        return [peer.task for peer in self._peers if peer.task is not None]

    def _keep_watch(self) -> None:
        halting = self._ending or self._finishing
        patience = _GRACE_SECONDS if halting else self.plan.case_timeout
        for peer in list(self._peers):
            if peer.cut_off and (peer.task or halting) and self._clock - peer.heard > patience:
                self._lose(peer, Failure("compiler-hang", "worker hung", f"was silent for {patience:g} s"))
                peer.cut_off()
        summary = self.summary
        by_time = summary["search_seconds"] / (summary["time_limit"] or float("inf"))
        by_cases = summary["cases"] / max(self.plan.positions, 1)
        self._console.show(summary, min(max(by_time, by_cases), 1.0), len(self._peers))
        if self._clock - self._saved_at > _SAVE_SECONDS and self._running() and self.failure is None:
            self._save()

    def _save(self) -> None:
        self._saved_at = self._clock
        counted, self._own_cpu = self._own_cpu, cpu_seconds()
        self.summary["cpu_seconds"] += self._own_cpu - counted
        self.plan.folder.write_summary(self.summary)

    def _hear(self, peer: Peer, message: Message) -> None:
        name, arguments = decode(message) if isinstance(message, str) else ("gone", {"cpu": peer.cpu})
        if name == "hello":
            self._peers.add(peer)
        if peer not in self._peers:
            return
        counted, peer.cpu = peer.cpu, arguments.pop("cpu")
        if peer.cut_off is not None:
            self.summary["cpu_seconds"] += peer.cpu - counted
        last = arguments.pop("last", False)
        self._guarded(lambda: getattr(self, f"_on_{name}")(peer, **arguments))
        peer.task = None
        if (
            name == "hello"
            and not self._ending
            and (not self.began or self._agenda.has_work(self._running()))
        ):
            identity = {field: self.summary.get(field) for field in ("seed", "family", "max_ops")}
            peer.order("open", target=asdict(self.plan.target), sources=self.plan.sources, **identity)
        elif name in ("hello", "refused"):
            peer.order("quit")
        elif peer in self._peers and not last:
            self._assign(peer)

    def _assign(self, peer: Peer) -> None:
        halting = self._ending or self._finishing
        peer.task = task = None if halting else self._agenda.next_task(self._running(), peer.last_batch)
        peer.number = -1
        if isinstance(task, Search):
            self._searching = True
            numbers = [*map(self.plan.case_number, task.span), self.summary["shard"][1]]
            peer.order("search", numbers=numbers, seconds=min(_BATCH_SECONDS, self._agenda.seconds_left()))
        elif isinstance(task, Describe):
            peer.order("describe", number=self.plan.case_number(task.span[0]), failure=task.failure)
        elif isinstance(task, Replay):
            peer.order("replay", text=task.text)
        else:
            peer.order("quit")

    def _share_settled(self) -> None:
        for peer in self._peers:
            peer.order("settled", signatures=list(self._ledger.settled))

    def _on_hello(self, peer: Peer) -> None:
        peer.order("settled", signatures=list(self._ledger.settled))

    def _on_refused(self, peer: Peer, reason: str) -> None:
        if not self.began:
            raise UsageError(reason)
        self._note(f"worker {peer.name} could not start: {reason}")

    def _on_opened(
        self, peer: Peer, build: str | None, reachable: dict[str, list[str]], shipped: list[Any]
    ) -> None:
        if self.began:
            return
        self.began = True
        self.summary["build"], self.summary["reachable"] = build, reachable
        known = [*(shipped if self.plan.shipped_findings else ()), *self.plan.known]
        self._ledger.accept(known)
        repros = self.plan.earlier | {signature: repro for signature, _, repro in known if repro}
        self._agenda.chores.extend(Replay(signature, text) for signature, text in repros.items())
        self._share_settled()

    def _on_replayed(self, peer: Peer, fails: bool | None) -> None:
        assert isinstance(peer.task, Replay)
        if fails is not None and (news := self._ledger.add_replay(peer.task.signature, fails)):
            self._console.say(news)
            self._share_settled()

    def _on_searched(
        self, peer: Peer, count: int, coverage: Counts, found: list[Any], errors: list[ErrorEntry]
    ) -> None:
        assert isinstance(peer.task, Search | Describe)
        start = peer.task.span[0]
        peer.last_batch = count
        self._fruitless_losses = 0
        self._ledger.add_batch((start, start + count), coverage)
        for error in errors:
            self._ledger.add_error(error)
        for result in found:
            if "files" in result:
                self._announce(result)
            else:
                self._ledger.add_sighting(result["signature"], result["first_case"])

    def _announce(self, finding: Finding) -> None:
        try:
            repro = self._ledger.add_finding(finding)
        except UsageError:
            self.unsaved.append(finding["files"]["repro.mlir"])
            raise
        if repro is not None:
            self._share_settled()
            if self.plan.stop_on_first:
                self._ending = self._ending or "stopped on first finding"
            message = finding["message"].rstrip()
            self._console.say(f"\nFinding {finding['id']}: {message}\n{self.how_to_replay(repro)}\n")

    def _on_goodbye(self, peer: Peer) -> None:
        self._peers.remove(peer)

    def _on_gone(self, peer: Peer) -> None:
        self._lose(peer, Failure("compiler-crash", "worker died", "died"))

    def _lose(self, peer: Peer, failure: Failure) -> None:
        """A task is blamed only when it has cost a second worker: a kill from outside is no finding."""
        self._peers.remove(peer)
        if self._ending or self._finishing:
            return
        task, chores = peer.task, self._agenda.chores
        where = f" on case {peer.number}" if isinstance(task, Search) and peer.number >= 0 else ""
        self._note(f"worker {peer.name} {failure.message}{where}")
        self._fruitless_losses += 1
        if self._fruitless_losses > _FRUITLESS_LOSSES_A_WORKER * self.summary["workers"]:
            raise UsageError("workers keep dying before they finish a case")
        if isinstance(task, Search) and where:
            position = peer.number // self.summary["shard"][1]
            span = (position, position + 1)
            verdict = failure._replace(message=f"the worker that ran this case {failure.message}, twice")
            chores.append(Describe(span, verdict) if task.retry else Search(span, retry=True))
        elif task is not None and (isinstance(task, Search) or not task.retry):
            chores.append(task if isinstance(task, Search) else replace(task, retry=True))
        elif isinstance(task, Replay):
            self._on_replayed(peer, fails=True)
        elif isinstance(task, Describe):
            number = self.plan.case_number(task.span[0])
            error: ErrorEntry = {
                "cause": "drawing it costs a worker",
                "count": 1,
                "first_case": number,
                "traceback": "",
            }
            self._on_searched(peer, 1, {}, [], [error])

    def _note(self, incident: str) -> None:
        self._ledger.add_incident(incident)
        self._console.say(incident.capitalize())
