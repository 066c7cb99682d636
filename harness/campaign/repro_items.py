"""Repro files as pytest items that fail while the finding is there: a folder is a regression suite."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest

from compiler.ir.errors import IRError, UnsupportedError
from harness.campaign.options import OPTION_PREFIX, given_options, spec_of
from harness.findings.replay import Replayer
from harness.findings.repro import is_repro
from harness.judging.verdict import Status
from harness.usage.arguments import replay_command
from harness.usage.files import read_text
from harness.usage.status import UsageError
from reports.text import printable

_REPLAYER = pytest.StashKey[Replayer]()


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
        try:
            text = read_text(str(self.path))
            spec, outcome = _replayer(self.config).replay(text)
        except UnsupportedError as error:
            pytest.skip(printable(error.in_file(str(self.path))))
        except IRError as error:
            return error.in_file(str(self.path))
        except UsageError as error:
            return f"{self.path}: {error}"
        if outcome.status == Status.FINDING:
            return f"{outcome.message}\n\n{text.rstrip()}\nReplay: {replay_command(self.path, spec)}"
        if outcome.status != Status.PASS:
            pytest.skip(printable(f"{outcome.status}: {outcome.message}"))
        return None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"replay of {self.nodeid.partition('::')[0] or self.path.name}"


def _replayer(config: pytest.Config) -> Replayer:
    if _REPLAYER not in config.stash:
        given = given_options(config.option, OPTION_PREFIX)
        config.stash[_REPLAYER] = replayer = Replayer(
            target=given.get("target"),
            command=given.get("command"),
            plugin=given.get("plugin"),
            fault="no-fault" not in given,
            timeout=given.get("case-timeout"),
            baseline=spec_of(given).baseline,
            ttnn_python=spec_of(given).ttnn_python,
        )
        config.add_cleanup(replayer.close)
    return config.stash[_REPLAYER]
