"""Where the device's knowledge of an op comes from, for one build of the runtime."""

from collections.abc import Callable, Collection
from enum import Enum
from typing import NamedTuple

from compiler.ir.types import DType
from device.call import Call


class Source(Enum):
    RECORDING = "recordings of the real ttnn"
    UPSTREAM = "the source of tt-mlir's runtime and of ttnn"
    PATCHES = "the build's own patches"
    NONE = "none"


class Claim(NamedTuple):
    """The `source` for the calls of `ops` that `covers` picks."""

    ops: Collection[str]
    source: Source
    covers: Callable[[Call], object] = lambda call: True


class Sources(NamedTuple):
    """The first of the `claims` that covers a call decides. For any other, the source is upstream's."""

    build: str
    claims: tuple[Claim, ...]

    def of(self, call: Call, usual: DType) -> Source:
        """Neither recordings nor upstream's source tell of a result that does not have the `usual` dtype."""
        name = call.op.name
        source = next((c.source for c in self.claims if name in c.ops and c.covers(call)), Source.UPSTREAM)
        return source if call.result.dtype is usual or source is Source.PATCHES else Source.NONE

    def gap(self, call: Call, usual: DType) -> str | None:
        if self.of(call, usual) is not Source.NONE:
            return None
        given = ", ".join(operand.dtype.spelling for operand in call.operands)
        what = f"{call.op.name} ({given}) -> {call.result.dtype}"
        return f"the device has no source for how {what} behaves in {self.build}"
