"""Checks that a run overwrote exactly the arguments that its source program writes in place."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from compiler.ir.graph import Function, Value
from compiler.ir.types import Array
from harness.targets.protocol import Failure, FailureKind


def last_writes(source: Function) -> dict[int, Value]:
    """By position, what each argument that is overwritten holds in the end."""
    last = {op.result.storage: op.result for op in source.ops if op.definition.writes is not None}
    return {index: last[arg] for index, arg in enumerate(source.args) if arg in last}


def unreturned_writes(source: Function) -> list[int]:
    """The positions of the overwritten arguments whose last contents are not among the results."""
    return [index for index, value in last_writes(source).items() if value not in source.returns]


def returning_writes(source: Function, arguments: Container[int] | None = None) -> Function:
    """With one more result for each overwritten argument, or each of those named, in their order."""
    written = [
        value for index, value in last_writes(source).items() if arguments is None or index in arguments
    ]
    returns = [*source.returns, *written]
    return replace(source, returns=returns, result_types=[*source.result_types, *(x.type for x in written)])


def with_writes(
    source: Function, outputs: Sequence[Array], written: Mapping[int, Array] | None
) -> tuple[Function, list[Array], list[int]]:
    """Treats each in-place write of a run as one more result.

    Gives the extended function, the extended outputs, and the positions of the overwritten arguments.
    """
    if not written or not (arguments := [index for index in last_writes(source) if index in written]):
        return source, list(outputs), []
    return (
        returning_writes(source, arguments),
        [*outputs, *(written[index] for index in arguments)],
        arguments,
    )


def wrong_writes(
    source: Function, outputs: Sequence[Array], written: Mapping[int, Array]
) -> Iterator[Failure]:
    """The failures for in-place writes that are missing or that the source does not make.

    A write that goes to a copy returns the right tensor, but the caller's next call would not see it.
    Where the source returns what it wrote, the argument must equal that output.
    """
    last = last_writes(source)
    returned = dict(zip(source.returns, outputs, strict=False))
    for index in sorted({*last, *written}):
        if index not in last:
            yield Failure(
                FailureKind.WRONG_VALUES, "stray-write", f"argument {index} is overwritten, and must not be"
            )
        elif index not in written or (
            last[index] in returned
            and not np.array_equal(written[index], returned[last[index]], equal_nan=True)
        ):
            yield Failure(
                FailureKind.WRONG_VALUES,
                "lost-write",
                f"argument {index} does not hold what is written to it",
            )
