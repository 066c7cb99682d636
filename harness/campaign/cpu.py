"""Counts each CPU second of a process once, however many campaigns, coordinators and workers it hosts."""

import os
from threading import Lock

from harness.targets.process.sandbox import unreaped_seconds

_lock = Lock()
_counted = {"own": 0.0, "children": 0.0}


def uncounted_seconds(*, children: bool) -> float:
    """The time used since the last call; with `children`, also by its compilers and other child processes."""
    with _lock:
        times = os.times()
        used = {"own": times.user + times.system}
        if children:
            used["children"] = times.children_user + times.children_system + unreaped_seconds()
        # The total can fall if a process ends while it is being read.
        fresh = sum(max(0.0, seconds - _counted[name]) for name, seconds in used.items())
        _counted.update(used)
        return fresh
