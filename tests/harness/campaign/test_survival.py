"""Kills, hangs and full disks: nothing that was announced is lost."""

import errno
import os
import resource
import signal
import subprocess
import time
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import execnet
import pytest
from execnet.gateway_io import popen_args

from compiler.dialects.text import print_module
from harness.campaign.engine import start_quietly
from harness.campaign.search import Searcher
from harness.findings.replay import replay
from harness.findings.repro import read_repro
from tests.harness.campaign.running import (
    ENDLESS,
    SMALL,
    announced,
    arm_hazard,
    assert_counts_agree,
    busy_workers,
    fuzz,
    read_until,
    rest_of,
    run,
    started,
    summary_of,
    tilefuzz,
    wait_for,
)

PICKY = (*SMALL, "--target", "picky")
HAZARD = (*SMALL, "--target", "hazard", "--out", "out")


@cache
def replayed_signature(text):
    return replay(text).signature


def assert_nothing_is_lost(printed, folder="out"):
    if not Path(folder, "summary.json").exists():
        assert not announced(printed)
        return
    summary = summary_of(folder)
    assert_counts_agree(summary)
    assert announced(printed) <= {finding["id"] for finding in summary["findings"]}
    for finding in summary["findings"]:
        assert replayed_signature(Path(folder, finding["repro"]).read_text()) == finding["signature"]
    on_disk = any(Path(folder).glob("findings/*/repro.mlir"))
    assert tilefuzz("report", folder, "-o", "page.html") == on_disk


@pytest.mark.slow
def test_sigkill_at_20_random_moments_loses_nothing():
    random, printed = Random(1), ""
    for kill in range(20):
        workers = 2 if kill % 4 == 1 else 0
        with started("fuzz", *PICKY, *ENDLESS, "-n", workers, "--resume", "--out", "out") as process:
            # Most kills fall among the findings, however slow the machine; the others while it starts.
            among_findings = kill % 5 != 0
            printed += read_until(process, "^Finding " if among_findings else "^Starting|^Resuming")
            time.sleep(random.uniform(0, 0.04 if among_findings else 0.4))
            process.kill()
            printed += process.stdout.read()
        assert "Traceback" not in printed, printed
        assert_nothing_is_lost(printed)
    assert len(announced(printed)) >= 16
    cases = summary_of()["done"][-1][1]
    assert fuzz("--resume", "--out", "out", "--cases", cases) == 1
    assert summary_of()["done"] == [[0, cases]]
    assert sum(finding["count"] for finding in summary_of()["findings"]) == cases


@pytest.mark.parametrize("writes", range(10))
def test_a_disk_that_fills_at_any_write_loses_nothing(writes, monkeypatch, capsys):
    def fsync(_, calls=count()):  # noqa: B008
        if next(calls) >= writes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        status = fuzz(*PICKY, *ENDLESS, "--out", "out")
    printed = capsys.readouterr()
    assert "No space left on device" in printed.err
    assert_nothing_is_lost(printed.out)
    if status == 1:
        assert replay(printed.out.partition("could not be saved")[2] or printed.out).status == "finding"
    else:
        assert status == 2
    assert fuzz(*PICKY, "--cases", 6, "--resume", "--out", "out") == 1
    assert sum(finding["count"] for finding in summary_of()["findings"]) == summary_of()["cases"]


def test_a_file_size_limit_ends_the_workers_and_loses_nothing(monkeypatch, capsys):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9216, 9216))

    # Python would cache a truncated module.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    status, printed = run("fuzz", *PICKY, *ENDLESS, "-n", 1, "--out", "out", preexec_fn=limit_files)
    assert status == 1
    assert "cannot write out/summary.json: File too large" in printed
    assert_nothing_is_lost(printed)
    assert tilefuzz("report", "out") == 1
    assert "The summary of out is behind" in capsys.readouterr().out


@pytest.mark.parametrize("first_line", ["", repr("import sys; sys.stdout.write('1')") + "\n"])
def test_a_worker_whose_campaign_is_gone_before_it_starts_says_nothing(first_line):
    spec = execnet.XSpec("popen")
    start_quietly(spec)
    gone, output = os.pipe()
    os.close(gone)
    done = subprocess.run(popen_args(spec), input=first_line.encode(), stdout=output, stderr=subprocess.PIPE)
    os.close(output)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize(
    ("workers", "send", "number"),
    [(0, os.killpg, signal.SIGINT), (2, os.killpg, signal.SIGINT), (1, os.kill, signal.SIGTERM)],
)
def test_ctrl_c_prints_the_tables_so_far(workers, send, number):
    with started("fuzz", *SMALL, *ENDLESS, "-n", workers, "--out", "out") as process:
        wait_for(process, lambda: busy_workers() == max(workers, 1))
        send(process.pid, number)
        printed = rest_of(process)
    summary = summary_of()
    # `python -m` ends by the signal itself if it fell inside an `exec`; a shell shows 130 for both.
    assert process.returncode in (130, -signal.SIGINT)
    assert (summary["state"], summary["incidents"]) == ("interrupted", [])
    assert f"No findings in {summary['cases']:,} cases" in printed
    assert "Coverage" in printed
    assert_counts_agree(summary)


@pytest.mark.usefixtures("interruptible")
def test_ctrl_c_ends_a_campaign_even_if_its_exception_is_dropped(monkeypatch):
    test = Searcher.test

    def dropping(self, number, *rest):
        if number == 2:
            with suppress(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
        return test(self, number, *rest)

    monkeypatch.setattr(Searcher, "test", dropping)
    assert fuzz(*SMALL, "--cases", 20, "--out", "out") == 130
    assert summary_of()["state"] == "interrupted"


@pytest.mark.slow
def test_a_worker_killed_from_outside_is_replaced_and_is_no_finding(monkeypatch):
    Path("pids").mkdir()
    monkeypatch.setenv("HAZARD_PIDS", "pids")
    with started("fuzz", *HAZARD, *ENDLESS, "-n", 2) as process:
        wait_for(process, lambda: busy_workers() == 2)
        os.kill(int(os.listdir("pids")[0]), signal.SIGKILL)
        wait_for(process, lambda: busy_workers() == 3)
        process.terminate()
        rest_of(process)
    summary = summary_of()
    assert summary["findings"] == []
    assert len(summary["incidents"]) == 1
    assert_counts_agree(summary)


@pytest.mark.parametrize(
    ("name", "kind", "workers", "timeout"), [("SIGKILL", "crash", 2, 100), ("SIGSTOP", "hang", 1, 4)]
)
@pytest.mark.slow
def test_a_case_that_takes_its_worker_down_becomes_a_finding(
    name, kind, workers, timeout, monkeypatch, capsys
):
    program = arm_hazard(monkeypatch, 5, name)
    status, printed = run("fuzz", *HAZARD, "--cases", 12, "-n", workers, "--case-timeout", timeout)
    summary = summary_of()
    assert (status, summary["state"], summary["done"]) == (1, "finished", [[0, 12]]), printed
    [finding] = summary["findings"]
    assert (finding["kind"], finding["first_case"]) == (f"compiler-{kind}", 5)
    repro = Path("out", finding["repro"])
    assert print_module(read_repro(repro.read_text()).case.module) == program
    assert tilefuzz("replay", repro, "--case-timeout", timeout / 2) == 1
    assert finding["signature"] in capsys.readouterr().out
    assert tilefuzz("export", repro) == 0
    monkeypatch.delenv("HAZARD_PROGRAM")
    assert tilefuzz("replay", repro) == 0
