import contextvars
import os
import select
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from multiprocessing import Pipe

import pytest

from harness.targets.process import worker as worker_module
from harness.targets.process.diagnosis import crashed, identifies_the_crash, rejected, stable_cause
from harness.targets.process.piped_worker import PipedWorker
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, TargetError
from tests.harness.campaign.running import PATIENCE

MODULE = "tests.harness.targets.bad_compiler"


@pytest.fixture(params=["plain", "forking"])
def worker(request, monkeypatch):
    if request.param == "forking":
        monkeypatch.setenv("FORKS", "1")
    with closing(Worker(MODULE, "sound")) as worker:
        yield worker


def failure_of(worker, deed, seconds=PATIENCE):
    with pytest.raises(CompilerError) as raised:
        worker.ask(seconds, deed)
    return raised.value.failure


@contextmanager
def ending(pid):
    """By a handle taken while the process lives: its files in /proc may vanish between two calls."""
    with open(os.pidfd_open(pid)) as handle:
        yield
        assert select.select([handle], [], [], PATIENCE)[0]


def test_one_process_serves_many_requests_and_leaves_nothing(worker, capfd):
    pid = worker.ask(PATIENCE, "work")
    assert worker.ask(PATIENCE, "work") == pid
    assert (worker.folder / "litter").exists()
    with ending(pid):
        worker.close()
    assert not worker.folder.exists()
    assert os.listdir() == []
    assert capfd.readouterr() == ("", "")


def test_a_crash_names_its_step_and_last_words_and_the_next_request_works(worker):
    failure = failure_of(worker, "crash")
    assert (failure.kind, failure.step) == ("compiler-crash", "lowering")
    assert failure.cause == "Segmentation fault: Assertion `rank == N' failed at N in PATH"
    assert worker.ask(PATIENCE, "work")


def test_a_crash_that_a_new_process_does_not_repeat_is_no_finding(worker):
    assert worker.ask(PATIENCE, "grow") != worker.ask(PATIENCE, "crash if grown")


def test_a_hang_is_ended_and_the_next_request_works(worker):
    pid = worker.ask(PATIENCE, "work")
    with ending(pid):
        assert failure_of(worker, "hang", 0.2).kind == "compiler-hang"
    assert worker.ask(PATIENCE, "work") != pid


def test_a_worker_that_has_grown_is_replaced(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "_GROWTH_BYTES", 16 << 20)
    first = worker.ask(PATIENCE, "work")
    # A new process inherits its parent's peak, and has to pass that first.
    assert any(worker.ask(PATIENCE, "grow") != first for _ in range(64))


def test_a_compiler_that_runs_away_with_memory_is_ended(monkeypatch):
    monkeypatch.setenv("TILEFUZZ_COMPILE_GB", "0.02")
    monkeypatch.setenv("FORKS", "1")
    with closing(Worker(MODULE, "sound")) as worker:
        failure = failure_of(worker, "run away")
        assert failure[:2] == ("compiler-crash", "Aborted: MemoryError: the compiler grew past its limit")
        assert worker.ask(PATIENCE, "work")


def test_a_refusal_is_no_finding_but_a_verifier_error_is(worker):
    assert failure_of(worker, "error: failed to legalize operation 'stablehlo.fft'") is None
    assert failure_of(worker, "error: 'stablehlo.fft' op needs a rank\nerror: failed to legalize") is None
    failure = failure_of(worker, "error: 'ttir.add' op has shape (3, 4), not (4, 3)")
    assert failure[:2] == ("verifier-error", "'ttir.add' op has shape N, not N")


METAL_CHECK = "TT_FATAL @ ttnn/device/binary_op.cpp:457: a == b\ninfo:\nNo broadcast at rank 7\n"


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        (
            f"MetalBackendError - Op constraint query failed with error: {METAL_CHECK}",
            "TT_FATAL in binary_op",
        ),
        ("MetalBackendError - Weights must be bf16.\n", "Weights must be bf16."),
        ("OutOfMemoryError - 12 B", "ttnn.add fails validation: OutOfMemoryError - N B"),
    ],
)
def test_the_cause_of_a_failed_validation_is_its_reason(reason, cause):
    start = "error: OperationValidationAndFallback: Operation ttnn.add failed validation (original error: "
    assert rejected(f"{start}{reason}). No fallback configuration worked").failure.cause.startswith(cause)
    assert rejected(f"{start}MetalBackendError - ttnn::conv3d is not linked in this build").failure is None


def test_the_time_and_thread_of_a_log_line_are_no_part_of_a_cause():
    line = "2026-01-02 13:37:02.321 (  19.393s) [        BA40CB80]  module_builder.cc:1290   ERR| It failed"
    assert rejected(line).failure.cause == "It failed"
    logged = "2026-01-02 13:37:02.321 | critical | Always | TT_FATAL: No broadcast at rank 7 (assert.hpp:104)"
    assert (
        rejected(f"{logged}\n{METAL_CHECK}").failure.cause == "TT_FATAL in binary_op: No broadcast at rank N"
    )
    warned = "W0102 07:01:44.950789    5401 spmd.cc:656] Slow\n"
    line = "0102 07:03:11.890267    6032 status.cc:58] It failed"
    assert rejected(f"{warned}E{line}").failure.cause == "It failed"
    assert crashed(-6, f"{warned}F{line}").failure.cause == "Aborted: Check failed: It failed"


def test_a_crash_in_tt_metal_names_its_check():
    cause = crashed(-signal.SIGABRT, f"terminate called\n  what():  {METAL_CHECK}").failure.cause
    assert cause == "Aborted: TT_FATAL in binary_op: No broadcast at rank N"
    assert identifies_the_crash(cause)


def test_a_crash_with_a_message_of_its_own_names_its_check_and_a_bare_assertion_does_not():
    said = ("LLVM ERROR: no constraints for op ttcore.barrier", "Assertion `isa<To>(Val)' failed")
    assert [identifies_the_crash(crashed(-signal.SIGABRT, log).failure.cause) for log in said] == [
        True,
        False,
    ]


def test_a_compiler_at_work_keeps_its_asker_alive(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "_POLL_SECONDS", 0.01)
    pulses = []
    context = contextvars.copy_context()
    context.run(worker_module.while_waiting.set, lambda: pulses.append(1))
    assert context.run(worker.ask, PATIENCE, "dawdle")
    assert pulses


def test_a_compiler_that_cannot_start_says_why():
    with pytest.raises(TargetError, match="does not start: no firmware"):
        Worker(MODULE, "broken")


def test_two_sightings_of_one_error_have_one_cause():
    first = "/tmp/a/x.cpp: 'tensor<3x4xf32>' against [3, 4] at 0x7f00"
    assert stable_cause(first) == stable_cause("/b/x.cpp: 'tensor<7xbf16>' against [7] at 0x55aa")
    assert stable_cause("Tensor 0 has shape f32[1,2]") == stable_cause("Tensor 1 has shape bf16[4]")


def test_a_renewed_worker_has_a_new_process(worker):
    pid = worker.ask(PATIENCE, "work")
    worker.renew()
    assert worker.ask(PATIENCE, "work") != pid


@pytest.mark.parametrize("style", ["sound", "broken"])
def test_a_worker_whose_asker_has_gone_ends_in_silence(style):
    ours, theirs = Pipe()
    ours.send((style,))
    ours.close()
    command = [sys.executable, "-m", MODULE, str(theirs.fileno())]
    ended = subprocess.run(command, pass_fds=[theirs.fileno()], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_compiler_that_waits_for_a_busy_machine_is_not_hung(worker, monkeypatch):
    monkeypatch.setattr(os, "getloadavg", lambda: (1e6, 0, 0))
    assert worker.ask(0.01, "dawdle")


def test_each_named_fork_keeps_its_process_until_that_dies(monkeypatch):
    monkeypatch.setenv("FORKS", "1")

    def ask(fork, deed="work"):
        worker.fork = fork
        return worker.ask(PATIENCE, deed)

    with closing(Worker(MODULE, "sound")) as worker:
        first, second, third = map(ask, "abc")
        with pytest.raises(CompilerError, match="Segmentation fault"):
            ask("b", "crash")
        assert (ask("c"), ask("a")) == (third, first)
        os.kill(third, signal.SIGKILL)
        pids = {first, second, third, ask("b"), ask("c")}
        assert len(pids) == 5
    assert not any(os.path.exists(f"/proc/{pid}") for pid in pids)


def test_a_pipe_loses_nothing_of_a_long_log_that_ends_in_a_crash():
    with closing(PipedWorker(MODULE, "sound")) as worker:
        assert failure_of(worker, "babble and crash").kind == "compiler-crash"
        assert worker.log.endswith(f"{'x' * (3 << 20)} last words\n")
        worker.ask(PATIENCE, "work")
        assert worker.log == "chatter on standard output\n"
