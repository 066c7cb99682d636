"""The messages between the coordinator and its workers.

A message is JSON, with a name and arguments. A bare number is a worker's heartbeat, and gives the case that
it is running; a pair of numbers gives the case and its variant. None means that the other side is gone.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict

from harness.targets.protocol import TargetSpec

Message = str | int | tuple[int, int] | None
Send = Callable[[Message], None]


class Setup(TypedDict):
    """What a worker has opened. All workers of a campaign must agree on it."""

    build: str | None
    baseline_build: str | None
    generator: str
    reachable: dict[str, list[str]]


class Triaged(NamedTuple):
    """A finding that needs no shrinking: its signature as this release prints it, and its repro."""

    signature: str
    repro: str | None


def encode(name: str, /, **arguments: Any) -> str:
    return json.dumps([name, arguments])


def decode(message: str) -> tuple[str, dict[str, Any]]:
    name, arguments = json.loads(message)
    return name, arguments


def decode_spec(fields: dict[str, Any]) -> TargetSpec:
    """The inverse of `asdict` and JSON."""
    baseline = fields["baseline"] and decode_spec(fields["baseline"])
    pins, own_options = (tuple(map(tuple, fields[name])) for name in ("pins", "own_options"))
    return replace(TargetSpec(**fields), pins=pins, own_options=own_options, baseline=baseline)


HELLO = encode("hello")
