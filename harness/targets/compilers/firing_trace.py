"""The single rewrites of a built-in pass, as stages."""

from compiler.firings import Firings
from harness.targets.protocol import Stage
from harness.targets.trace import Trace


class FiringTrace(Trace):
    """Each stage is named for its rule, and made only when asked for. A rule that `crashed` left none."""

    def __init__(self, firings: Firings, crashed: str | None) -> None:
        last = [] if crashed is None else [Stage(crashed, "", "the rule failed")]
        super().__init__([*(Stage(rule, "") for rule in firings.rules), *last])
        self._firings = firings

    def __getitem__(self, index: int) -> Stage:
        if index == self.first_broken:
            return super().__getitem__(index)
        return Stage(self.names[index], self._firings.module_after(index))
