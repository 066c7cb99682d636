"""Repro files as pytest items that fail while the finding is there: a folder is a regression suite."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest

from compiler.ir.errors import IRError, UnsupportedError
from harness.campaign.options import OPTION_PREFIX, given_options
from harness.commands.common import replay_command
from harness.files import read_text
from harness.findings.replay import replay
from harness.findings.repro import is_repro, read_repro
from harness.opening import close_target, open_spec
from harness.status import UsageError
from harness.targets.protocol import Target, TargetSpec
from reports.formats import printable

# An outside compiler takes seconds to start, so a session opens each target once.
_TARGETS = pytest.StashKey[dict[TargetSpec, Target]]()


def collect_repro(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Other MLIR files are passed over in a folder; one that is named has to be a repro."""
    wanted = parent.session.isinitpath(path)
    with suppress(IRError):
        wanted = wanted or is_repro(read_text(str(path)))
    return ReproFile.from_parent(parent, path=path) if wanted else None


class ReproFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ReproItem.from_parent(self, name="replay")


class ReproItem(pytest.Item):
    def runtest(self) -> None:
        if (problem := self._replay()) is not None:
            pytest.fail(printable(problem), pytrace=False)

    def _replay(self) -> str | None:
        given = given_options(self.config.option, OPTION_PREFIX)
        try:
            text = read_text(str(self.path))
            repro = read_repro(text)
            name = given.get("target", repro.target)
            keeps_fault = name == repro.target and not self.config.option.fuzz_no_fault
            # One suite may hold repros of several targets, and each takes only its own program.
            spec = TargetSpec(
                name,
                repro.fault if keeps_fault else None,
                given.get("command") if name == "command" else None,
                given.get("plugin") if name == "tt-mlir" else None,
            )
            outcome = replay(text, target=self._open(spec))
        except UnsupportedError as error:
            pytest.skip(printable(error.in_file(str(self.path))))
        except IRError as error:
            return error.in_file(str(self.path))
        except UsageError as error:
            return f"{self.path}: {error}"
        if outcome.status == "finding":
            return f"{outcome.message}\n\n{text.rstrip()}\nReplay: {replay_command(self.path, spec)}"
        if outcome.status != "pass":
            pytest.skip(printable(f"{outcome.status}: {outcome.message}"))
        return None

    def _open(self, spec: TargetSpec) -> Target:
        targets = self.config.stash.setdefault(_TARGETS, {})
        if spec not in targets:
            target = targets[spec] = open_spec(spec)
            self.config.add_cleanup(lambda: close_target(target))
        return targets[spec]

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"replay of {self.nodeid.partition('::')[0] or self.path.name}"
