"""What coordinator and workers say to each other, and the clock that both read.

A message is JSON: a name and its arguments. A bare number is a worker's pulse: the case that it is on.
None means that the other side is gone.
"""

import json
import os
from collections.abc import Callable
from typing import Any

Message = str | int | None
Send = Callable[[Message], None]


def encode(name: str, **arguments: Any) -> str:
    return json.dumps([name, arguments])


def decode(message: str) -> tuple[str, dict[str, Any]]:
    name, arguments = json.loads(message)
    return name, arguments


def cpu_seconds() -> float:
    """Of this process and those of its children that have ended, such as an outside compiler."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
