import os
from contextlib import closing, suppress

import pytest

from harness.targets.process import worker as worker_module
from harness.targets.process.diagnosis import stable_cause
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, TargetError
from tests.harness.campaign.running import PATIENCE, wait_for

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


def has_ended(pid):
    with suppress(FileNotFoundError), open(f"/proc/{pid}/stat") as status:
        return status.read().rpartition(")")[2].split()[0] == "Z"
    return True


def test_one_process_serves_many_requests_and_leaves_nothing(worker, capfd):
    pid = worker.ask(PATIENCE, "work")
    assert worker.ask(PATIENCE, "work") == pid
    assert (worker.folder / "litter").exists()
    worker.close()
    wait_for(lambda: has_ended(pid))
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
    assert failure_of(worker, "hang", 0.2).kind == "compiler-hang"
    wait_for(lambda: has_ended(pid))
    assert worker.ask(PATIENCE, "work") != pid


def test_a_worker_that_has_grown_is_replaced(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "_GROWTH_BYTES", 16 << 20)
    first = worker.ask(PATIENCE, "work")
    # A new process inherits its parent's peak, and has to pass that first.
    assert any(worker.ask(PATIENCE, "grow") != first for _ in range(64))


def test_a_refusal_is_no_finding_but_a_verifier_error_is(worker):
    assert failure_of(worker, "error: failed to legalize operation 'stablehlo.fft'") is None
    failure = failure_of(worker, "error: 'ttir.add' op has shape (3, 4), not (4, 3)")
    assert failure[:2] == ("verifier-error", "'ttir.add' op has shape N, not N")


def test_a_compiler_that_cannot_start_says_why():
    with pytest.raises(TargetError, match="does not start: no firmware"):
        Worker(MODULE, "broken")


def test_two_sightings_of_one_error_have_one_cause():
    first = "/tmp/a/x.cpp: 'tensor<3x4xf32>' against [3, 4] at 0x7f00"
    assert stable_cause(first) == stable_cause("/b/x.cpp: 'tensor<7xbf16>' against [7] at 0x55aa")
