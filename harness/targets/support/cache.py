"""Keeps the answers to probes in the user's cache folder, for one build of one compiler."""

import inspect
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import Distribution
from pathlib import Path

from harness.targets.process import diagnosis

_TAKEN, _REFUSED = b"taken\n", b"refused\n"


class ProbeCache:
    """Each answer has a file of its own, named by the probe's text.

    Workers need no lock: all write the same bytes, and a file that is cut short or damaged holds no answer.
    `calls` is the code that calls the compiler. Nothing is kept if one build cannot be told from the next.
    """

    def __init__(self, build: str | None, packages: Sequence[Distribution], calls: str) -> None:
        # An editable package changes while its version stays.
        are_fixed = packages and not any(map(_is_editable, packages))
        self._folder: Path | None = None
        if build or are_fixed:
            # RECORD has the hash of each installed file. Our diagnosis decides what counts as a refusal.
            records = [f"{one.name} {one.version} {one.read_text('RECORD')}" for one in packages]
            identity = _digest(repr((build, records, calls, inspect.getsource(diagnosis))))
            root = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
            self._folder = Path(root, "tilefuzz", "probes", identity)

    def answer(self, probe: str, ask: Callable[[], bool | None]) -> bool | None:
        """None is no answer, and is not kept."""
        if self._folder is None:
            return ask()
        path = self._folder / _digest(probe)
        with suppress(OSError):
            if (stored := path.read_bytes()) in (_TAKEN, _REFUSED):
                return stored == _TAKEN
        if (is_taken := ask()) is None:
            return None
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_TAKEN if is_taken else _REFUSED)
        return is_taken


def _is_editable(package: Distribution) -> bool:
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    return bool(origin.get("dir_info", {}).get("editable"))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
