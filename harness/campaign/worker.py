"""A worker: opens the target, then does as the coordinator says. It touches no file."""

import signal
import sys
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import inf
from queue import SimpleQueue
from typing import Any, NamedTuple

from compiler.ir.errors import IRError
from harness.campaign.cpu import uncounted_seconds
from harness.campaign.garbage import collect_after_case, seldom_collecting
from harness.campaign.messages import HELLO, Message, Send, decode, decode_spec, encode
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.findings.costs import replay_cost
from harness.findings.known import shipped_known
from harness.findings.record import Duplicate, Finding
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.findings.stored import load, rerun
from harness.judging.verdict import Status
from harness.targets.drivers.cluster import partitions
from harness.targets.process.worker import while_waiting
from harness.targets.protocol import Failure, FailureKind
from harness.targets.toolchain import Toolchain
from harness.usage.status import UsageError
from reports.records import WITHIN_LIMIT, Counts, ErrorEntry, add_counts

_HEARTBEAT_SECONDS = 0.2


class _Halted(BaseException):
    """Aborts the current work. It is not an Exception, so that it is never mistaken for a compiler crash."""


class _CaseResult(NamedTuple):
    tally: Tally
    result: Finding | Duplicate | None
    error: ErrorEntry | None


class CampaignWorker:
    """Runs the coordinator's orders, which start once it has received HELLO.

    Any thread may call `receive`.
    """

    def __init__(self, send: Send) -> None:
        self._send = send
        self._orders: SimpleQueue[tuple[str, dict[str, Any]]] = SimpleQueue()
        self._triaged: deque[tuple[str, tuple[str, str | None]]] = deque()
        self._halted = self._interrupted = False
        self._number, self._variant = -1, 0
        self._cases_done = 0
        self._last_heartbeat = 0.0
        self._searcher: Searcher | None = None
        self._shipped: set[str | None] = set()

    def receive(self, message: Message) -> None:
        name, arguments = decode(message) if isinstance(message, str) else ("quit", {})
        if name == "triaged":
            self._triaged.extend(arguments["findings"].items())
        else:
            self._halted = self._halted or name == "halt" or message is None
            if name != "halt":
                self._orders.put((name, arguments))

    def run(self) -> None:
        # Numpy warns about casts of undefined values, and pytest would keep every warning until the campaign
        # ends.
        with warnings.catch_warnings(action="ignore"), seldom_collecting(), ExitStack() as ending:
            # A Ctrl-C that a finaliser drops still ends the campaign, so its traceback is noise.
            ending.callback(setattr, sys, "unraisablehook", report := sys.unraisablehook)
            sys.unraisablehook = lambda dropped: (
                None if dropped.exc_type is KeyboardInterrupt else report(dropped)
            )
            ending.callback(self._report, "goodbye")
            ending.callback(self._close)
            ending.callback(while_waiting.reset, while_waiting.set(self._heartbeat))
            with suppress(_Halted):
                while (order := self._orders.get())[0] != "quit":
                    getattr(self, f"_{order[0]}")(**order[1])

    def interrupt(self, *_: object) -> None:
        """A signal handler. It also sets a flag, since Python discards an exception raised inside a
        finaliser.
        """
        self._interrupted = True
        raise KeyboardInterrupt

    def _close(self) -> None:
        searcher, self._searcher = self._searcher, None
        if searcher is not None:
            searcher.close()

    def _report(self, name: str, **arguments: Any) -> None:
        self._tell(encode(name, cpu=uncounted_seconds(children=True), **arguments))

    def _tell(self, message: Message) -> None:
        # If the coordinator is gone, `receive` hears of it.
        with suppress(OSError):
            self._send(message)

    def _heartbeat(self) -> None:
        self._last_heartbeat = time.monotonic()
        self._tell((self._number, self._variant) if self._variant else self._number)

    def _begin_variant(self, variant: int) -> None:
        self._variant = variant
        self._heartbeat()

    def _open(self, target: dict[str, Any], sources: list[str], **settings: Any) -> None:
        try:
            searcher = Searcher(SearchSettings(decode_spec(target), sources=tuple(sources), **settings))
        except UsageError as error:
            self._report("refused", reason=str(error))
            return
        self._searcher = searcher
        searcher.target.before_run = self._check_in
        searcher.before_variant = self._begin_variant
        shipped = shipped_known(searcher.spec.name, searcher.build)
        self._shipped = {one.repro for one in shipped}
        self._report("opened", setup=searcher.setup(), shipped=shipped)

    def _check_in(self) -> None:
        """Runs before each compilation, so that a long shrink keeps sending heartbeats and can be halted."""
        if self._interrupted:
            raise KeyboardInterrupt
        if self._halted:
            raise _Halted
        if time.monotonic() - self._last_heartbeat > _HEARTBEAT_SECONDS:
            self._heartbeat()

    def _search(self, numbers: list[int], seconds: float, seconds_left: float = inf) -> None:
        """Report after `seconds`, or once something is found. Even after Ctrl-C, only whole cases count."""
        assert self._searcher is not None
        deadline, end_of_campaign = time.monotonic() + seconds, time.monotonic() + seconds_left
        outcomes: list[_CaseResult] = []
        try:
            for position, number in enumerate(batch := range(*numbers)):
                self._number, self._variant = number, 0
                self._heartbeat()
                while self._triaged:
                    name, (signature, repro) = self._triaged.popleft()
                    self._searcher.triage.learn(name, Signature.parse(signature), repro)
                tally, result, entry = Tally(), None, None
                try:
                    self._searcher.prepare(batch[position:])
                    result = self._searcher.test(number, tally, end_of_campaign)
                except Exception as error:
                    entry = _error_entry(error, number)
                # In one step, so that Ctrl-C cannot leave a case half counted.
                outcomes.append(_CaseResult(tally, result, entry))
                self._cases_done += 1
                collect_after_case(self._cases_done)
                # Cases that are compiled already would go to another worker if the batch ended now.
                is_due = time.monotonic() > (end_of_campaign if self._searcher.prepared else deadline)
                if self._halted or is_due or (result is not None and "files" in result):
                    break
        except BaseException:
            self._report_batch(outcomes, last=True)
            raise
        self._report_batch(outcomes, last=False)

    def _report_batch(self, outcomes: list[_CaseResult], last: bool) -> None:
        coverage: Counts = {}
        for outcome in outcomes:
            add_counts(coverage, outcome.tally.record())
        found = [outcome.result for outcome in outcomes if outcome.result is not None]
        errors = [outcome.error for outcome in outcomes if outcome.error is not None]
        self._report(
            "searched", count=len(outcomes), coverage=coverage, found=found, errors=errors, last=last
        )

    def _replay(self, name: str, text: str) -> None:
        """Report the status of a stored finding's repro, and the signature that the finding has today."""
        assert self._searcher is not None
        target, signature = self._searcher.target, Signature.parse(name)
        status: str = Status.UNSUPPORTED
        is_foreign = False
        with suppress(IRError, UsageError):
            if text not in self._shipped:
                repro = read_repro(text)
                is_foreign = repro.target != target.spec.name
                if signature.kind == FailureKind.COST:
                    cost = replay_cost(target, repro.case)
                    status = WITHIN_LIMIT if cost.change and cost.status == Status.PASS else cost.status
                else:
                    status, signature = load(target, repro, signature)
            elif _needs_replay(target, text):
                status = rerun(target, read_repro(text), signature).status
        self._report("replayed", status=status, signature=str(signature), is_foreign=is_foreign)

    def _build_grids(self) -> None:
        assert self._searcher is not None
        self._report("grids_built", grids=self._searcher.grids())

    def _describe(self, number: int, failure: list[Any], variant: int = 0) -> None:
        assert self._searcher is not None
        finding = self._searcher.lost(number, Failure(*failure), variant)
        self._report("searched", count=1, coverage={}, found=[finding], errors=[])


def work_here(connect: Callable[[str, Send], Send]) -> None:
    """Be the only worker of a coordinator in this process."""
    worker = CampaignWorker(lambda message: send(message))
    send = connect("main", worker.receive)
    with ExitStack() as handlers:
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) is signal.default_int_handler:
                handlers.callback(signal.signal, number, signal.signal(number, worker.interrupt))
        send(HELLO)
        worker.run()


def _needs_replay(target: Toolchain, repro: str) -> bool:
    """Whether a shipped repro may pass here, although it was found in exactly this build.

    That takes a compiler which runs its code on this machine's processor. A mesh is too slow to start.
    """
    return not target.executor.is_simulated and partitions(repro) == 1


def _error_entry(error: Exception, number: int) -> ErrorEntry:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__} in {frame.name}, line {frame.lineno}"
    return {"cause": cause, "count": 1, "first_case": number, "traceback": traceback.format_exc()}
