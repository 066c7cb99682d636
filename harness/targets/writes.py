"""Holds the arguments that a run overwrote to those that its source overwrites."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from compiler.ir.graph import Function
from compiler.ir.types import Array
from harness.targets.protocol import Failure


def wrong_writes(
    source: Function, outputs: Sequence[Array], written: Mapping[int, Array]
) -> Iterator[Failure]:
    """A write to a copy returns the right tensor, but the caller's next call would not see it.

    Where the source returns what it wrote, the argument must equal that output, which the oracle judges.
    """
    last = {op.result.storage: op.result for op in source.ops if op.definition.writes is not None}
    for index, arg in enumerate(source.args if last or written else ()):
        if arg not in last:
            if index in written:
                yield Failure(
                    "wrong-values", "stray-write", f"argument {index} is overwritten, and must not be"
                )
        elif index not in written or (
            last[arg] in source.returns
            and not np.array_equal(written[index], outputs[source.returns.index(last[arg])], equal_nan=True)
        ):
            yield Failure(
                "wrong-values", "lost-write", f"argument {index} does not hold what is written to it"
            )
