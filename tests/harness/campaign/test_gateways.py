"""Two socket gateways on loopback, each in a folder of its own, stand for two machines."""

import os
import re
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.harness.campaign.running import (
    CHECKOUT,
    ENDLESS,
    FAULT,
    SMALL,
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


@pytest.fixture
def gateway():
    with ExitStack() as servers:

        def start(folder, **environment):
            Path(folder).mkdir()
            options = {
                "module": "execnet.script.socketserver",
                "cwd": folder,
                "env": os.environ | environment,
            }
            server = servers.enter_context(started("127.0.0.1:0", **options))
            port = re.search(r"(\d+)\)", read_until(server, "Accept loop"))[1]
            return server, f"--tx=socket=127.0.0.1:{port}"

        yield start


@pytest.mark.slow
def test_two_gateways_give_one_report_and_outlive_the_loss_of_one(gateway):
    (doomed, first), (_, second) = gateway("one"), gateway("two")
    with started("fuzz", *SMALL, *ENDLESS, "--fault", FAULT, first, second, "--out", "out") as process:
        wait_for(process, lambda: busy_workers() == 2)
        doomed.kill()
        read_until(process, "Worker gw0 died")
        so_far = summary_of()["worker_cases"]["gw1"]
        wait_for(process, lambda: summary_of()["worker_cases"]["gw1"] > so_far)
        process.terminate()
        rest_of(process)
    summary = summary_of()
    assert_counts_agree(summary)
    assert [finding["pass"] for finding in summary["findings"]] == ["decompose-layouts"]
    assert tilefuzz("replay", Path("out", summary["findings"][0]["repro"])) == 1
    assert [*Path("one").rglob("*.mlir"), *Path("two").rglob("*.mlir"), *Path("two").rglob("*.json")] == []


@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP"])
@pytest.mark.slow
def test_a_campaign_that_loses_a_gateway_midway_still_runs_every_case(gateway, name):
    (doomed, first), (_, second) = gateway("one"), gateway("two")
    settings = (*SMALL, "--cases", 300)
    with started("fuzz", *settings, first, second, "--case-timeout", 5, "--out", "out") as process:
        read_until(process, r"cases? in \d+ s")
        doomed.send_signal(signal.Signals[name])
        printed = rest_of(process)
    summary = summary_of()
    assert (process.returncode, summary["state"], summary["done"]) == (0, "finished", [[0, 300]]), printed
    fuzz(*settings, "--out", "alone")
    assert summary["coverage"] == summary_of("alone")["coverage"]


@pytest.mark.slow
def test_several_workers_share_a_proxy_and_go_on_here_when_it_is_lost(gateway):
    server, spec = gateway("one")
    proxy = (spec.replace("--tx=", "--px=id=far//"), "--tx=2*popen//via=far")
    with started("fuzz", *SMALL, *ENDLESS, *proxy, "--out", "out") as process:
        wait_for(process, lambda: busy_workers() == 2)
        os.killpg(server.pid, signal.SIGKILL)
        wait_for(process, lambda: busy_workers() == 4)
        process.terminate()
        rest_of(process)
    assert summary_of()["findings"] == []
    assert_counts_agree(summary_of())


def test_pytest_runs_the_campaigns_on_a_gateway_that_lacks_the_checkout(gateway):
    _, spec = gateway("one", PYTEST_ADDOPTS="-v")
    words = (CHECKOUT / "tests/campaigns", "-pno:cacheprovider", "--dist=load", spec)
    status, printed = run(*words, "--fuzz-cases=10", "--fuzz-out=out", module="pytest")
    assert status == 0, printed
    assert summary_of()["worker_cases"] == {"gw0": 10}


def test_a_gateway_runs_whatever_pytest_options_its_machine_sets(gateway):
    _, spec = gateway("one", PYTEST_ADDOPTS="-v", PYTEST_PLUGINS="not_installed")
    status, printed = run("fuzz", *SMALL, "--cases", 10, spec, "--out", "out")
    assert (status, summary_of()["worker_cases"]) == (0, {"gw0": 10}), printed


def test_a_gateway_that_cannot_load_tilefuzz_is_named(gateway):
    Path("broken").mkdir()
    Path("broken/xdist.py").write_text("raise ImportError('half installed')")
    _, spec = gateway("one", PYTHONPATH=str(Path("broken").resolve()))
    status, printed = run("fuzz", *SMALL, "--cases", 10, spec, "--out", "out")
    assert status == 0
    assert re.search("A local worker takes over from gw0: .*xdist", printed), printed


def test_a_gateway_with_another_build_is_left_out(gateway):
    specs = [gateway(build, HAZARD_BUILD=build)[1] for build in ("one", "two")]
    with started("fuzz", *SMALL, *ENDLESS, "--target", "hazard", *specs, "--out", "out") as process:
        read_until(process, "is left out")
        wait_for(process, busy_workers)
        process.terminate()
        rest_of(process)
    assert busy_workers() == 1


def test_a_gateway_that_is_not_there_is_a_clear_error():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, printed = run("fuzz", f"--tx=socket=127.0.0.1:{deaf.getsockname()[1]}")
    assert status == 2
    assert re.search("tilefuzz: a worker cannot be started: .*refused", printed)
    assert os.listdir() == []
