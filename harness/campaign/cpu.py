"""Counts each CPU second of a process once, however many campaigns, coordinators and workers it hosts."""

import os
from threading import Lock

_lock = Lock()
_counted = {"own": 0.0, "children": 0.0}


def uncounted_seconds(*, children: bool) -> float:
    """The time used since the last call; with `children`, also by processes that have ended since."""
    with _lock:
        times = os.times()
        used = {"own": times.user + times.system}
        if children:
            used["children"] = times.children_user + times.children_system
        fresh = sum(seconds - _counted[name] for name, seconds in used.items())
        _counted.update(used)
        return fresh
