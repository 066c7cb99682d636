"""`tilefuzz fuzz`: run a campaign."""

import argparse
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from harness.campaign.console import Console
from harness.campaign.coordinator import Coordinator
from harness.campaign.folder import campaign_files
from harness.campaign.garbage import seldom_collecting
from harness.campaign.options import (
    DEFAULT_KNOWN,
    DEFAULT_PARENT,
    GivenOptions,
    add_options,
    given_options,
    read_settings,
    spec_of,
    worker_count,
)
from harness.campaign.outcome import closing_text, exit_status, failure_text, junit_of
from harness.campaign.plan import make_plan
from harness.usage.status import UsageError
from harness.usage.writing import require_output, write_text
from reports.folder import FolderError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser.add_argument)
    parser.add_argument(
        "-n",
        "--workers",
        type=worker_count,
        metavar="WORKERS",
        help="how many processes search (default: auto, one a core); 0 stays in this one",
    )
    parser.add_argument(
        "--junitxml", "--junit-xml", type=Path, metavar="FILE", help="write JUnit XML, as pytest does"
    )
    for flag, text in (
        ("--tx", "add an xdist gateway as a worker, such as ssh=HOST or 4*popen"),
        ("--px", "add an xdist proxy gateway, for workers to name in via="),
    ):
        parser.add_argument(flag, action="append", default=[], metavar="SPEC", help=text)


def run(args: argparse.Namespace) -> int:
    if args.tx and args.workers is not None:
        raise UsageError("-n and --tx both say where the workers run; add local ones with --tx 'N*popen'")
    if args.px and not args.tx:
        raise UsageError("--px only adds a proxy; start workers behind it with --tx 'N*popen//via=ID'")
    settings = read_settings(Path.cwd())
    # Only one process can hold a card.
    is_on_card = spec_of(given_options(args)).ttnn_python and not os.environ.get("TT_METAL_SIMULATOR")
    workers = args.workers or ("1" if is_on_card else settings.get("workers", "auto"))
    if args.junitxml is not None and args.junitxml.exists():
        require_output(args.junitxml, _inputs(settings | given_options(args)))
    try:
        plan = make_plan(given_options(args), settings)
    except FolderError as error:
        raise UsageError(str(error)) from None
    # A CI job that is cancelled ends as after Ctrl-C.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    coordinator = Coordinator(plan, 1, Console(sys.stdout, sys.stderr))
    try:
        with suppress(KeyboardInterrupt):
            if not args.tx and workers.strip("0") == "":
                with seldom_collecting():
                    from harness.campaign.worker import work_here

                work_here(coordinator.connect)
            else:
                from harness.campaign.engine import run_workers

                run_workers(coordinator, _gateway_arguments(args.tx, args.px) or [f"-n{workers}"])
    finally:
        coordinator.finish()
        signal.signal(signal.SIGTERM, handler)
    if coordinator.began:
        print(f"\n{closing_text(coordinator)}")
    if (text := failure_text(coordinator)) is not None:
        print(f"tilefuzz: {text}", file=sys.stderr)
    if args.junitxml is not None:
        args.junitxml.parent.mkdir(parents=True, exist_ok=True)
        write_text(args.junitxml, junit_of(coordinator))
    return exit_status(coordinator)


def _inputs(options: GivenOptions) -> list[Path]:
    sources = [file for path in options.get("from", ()) for file in (path, *path.rglob("*.mlir"))]
    known = options.get("known-findings", DEFAULT_KNOWN)
    sources += [options["diff"]] if "diff" in options else []
    return [*sources, known, *campaign_files([options.get("out", DEFAULT_PARENT)])]


def _gateway_arguments(workers: list[str], proxies: list[str]) -> list[str]:
    # A proxy relays for several workers at once, which xdist's usual thread model refuses.
    threaded = [spec if "execmodel=" in spec else f"execmodel=thread//{spec}" for spec in proxies]
    return [*(f"--px={spec}" for spec in threaded), *(f"--tx={spec}" for spec in workers)]
