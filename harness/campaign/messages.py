"""What coordinator and workers say to each other.

A message is JSON: a name and its arguments. A bare number is a worker's pulse: the case that it is on.
None means that the other side is gone.
"""

import json
from collections.abc import Callable
from typing import Any

Message = str | int | None
Send = Callable[[Message], None]


def encode(name: str, **arguments: Any) -> str:
    return json.dumps([name, arguments])


def decode(message: str) -> tuple[str, dict[str, Any]]:
    name, arguments = json.loads(message)
    return name, arguments


HELLO = encode("hello")
