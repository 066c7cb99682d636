"""`replay --bisect`, by itself and under a real `git bisect run`."""

import shlex
import subprocess
from pathlib import Path

import pytest

from tests.harness.targets.test_command import COMPILE, MODEL

GOOD = f"#!/bin/sh\nexec {COMPILE} $1\n"
BAD = "#!/bin/sh\necho 'LLVM ERROR: out of slots' >&2; exit 1\n"
CANNOT_BE_JUDGED = {
    "another crash": "#!/bin/sh\nkill -SEGV $$\n",
    "a refusal": "#!/bin/sh\necho 'error: not supported' >&2; exit 1\n",
    "no library": "#!/bin/sh\necho 'error while loading shared libraries' >&2; exit 127\n",
    "no program": "\0",
    "no file": None,
}
REPLAY = "replay", "repro.mlir", "--bisect", "--command", "./opt"


def build(text):
    Path("opt").unlink(missing_ok=True)
    if text is not None:
        Path("opt").write_text(text)
        Path("opt").chmod(0o755)


@pytest.fixture(autouse=True)
def repro(tilefuzz):
    build(BAD)
    assert tilefuzz("reduce", "model.mlir", "--command", "./opt", "-o", "repro.mlir", model=MODEL).status == 1


def git(*words):
    settings = "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
    return subprocess.check_output(["git", *settings, *words], text=True)


def test_git_finds_the_first_bad_commit_past_builds_that_cannot_be_judged():
    git("init", "-q")
    Path(".git/info/exclude").write_text("*.mlir\n")
    for number, text in enumerate([GOOD, None, CANNOT_BE_JUDGED["another crash"], GOOD, BAD, BAD]):
        build(text)
        git("add", "-A")
        git("commit", "-q", "--allow-empty", "-m", f"build {number}")
    git("bisect", "start", "HEAD", "HEAD~5")
    git("bisect", "run", *shlex.split(COMPILE)[:-1], *REPLAY)
    assert git("log", "-1", "--format=%s", "refs/bisect/bad") == "build 4\n"
    assert "git bisect skip" in git("bisect", "log")


@pytest.mark.parametrize("why", CANNOT_BE_JUDGED)
def test_a_build_that_cannot_be_judged_is_skipped(tilefuzz, why):
    build(CANNOT_BE_JUDGED[why])
    ended = tilefuzz(*REPLAY)
    assert (ended.status, ended.out.split(": ")[1]) == (125, "skip")
    plain = tilefuzz(*(word for word in REPLAY if word != "--bisect"))
    assert plain.status == {"a refusal": 3, "no program": 2, "no file": 2}.get(why, 1)


@pytest.mark.parametrize(
    "words",
    [
        ("repro.mlir",),
        ("absent.mlir", "--command", "./opt"),
        ("model.mlir", "--command", "./absent"),
        ("repro.mlir", "--command", "./opt 'x"),
        ("repro.mlir", "--comand", "./opt"),
        ("repro.mlir", "--target", "nothing"),
        ("repro.mlir", "--plugin", "x.so"),
        ("repro.mlir", "--command", "./opt", "--baseline-command", "./opt"),
        ("-", "--command", "./opt"),
    ],
)
def test_bad_usage_stops_the_bisection(tilefuzz, words):
    ended = tilefuzz("replay", "--bisect", *words)
    assert ended.status == 128
    assert ended.err
    assert "Traceback" not in ended.err


def test_a_file_that_is_no_program_is_bad_usage_outside_a_bisection(tilefuzz):
    build(CANNOT_BE_JUDGED["no program"])
    for command, file in (("check", "model.mlir"), ("reduce", "model.mlir"), ("export", "repro.mlir")):
        ended = tilefuzz(command, file, "--command", "./opt")
        assert ended.status == 2 and "Exec format error" in ended.err
