"""Inputs for a user's function: which input classes it is run on, and how many of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.analysis import only_moves
from compiler.ir.graph import Function
from compiler.ir.loops import ops_run
from compiler.ir.types import Array
from harness.generators.module_inputs.constants import constants_of
from harness.generators.module_inputs.constraints import argument_constraints
from harness.generators.module_inputs.input_classes import (
    GENERAL,
    MODEL_LIKE,
    SPECIALS,
    STRAYS,
    TAME,
    InputClass,
    along_long_axes,
    beyond_constants,
    draw_argument,
    under_constants,
)

# The number of elements that all runs of one function may compute together. That takes a few seconds.
BUDGET = 2**24
# Past this many computing ops a function is deep.
_DEEP = 8
# The fixed cost of evaluating an op, counted in elements.
_OVERHEAD = 2**11
# Small arguments get further rounds of every class, until each class has given about this many values.
_SAMPLES = 32
_MOST_ROUNDS = 4


def work(function: Function) -> int:
    """The cost of one run: the number of elements in the function's arguments and in its ops' results."""
    computed = sum(times * value.type.size for op, times in ops_run(function) for value in op.results)
    return computed + sum(arg.type.size for arg in function.args)


def is_deep(function: Function) -> bool:
    """Whether it computes in so many steps that bounds from end to end are likely to be wide."""
    return sum(times for op, times in ops_run(function) if not only_moves(op)) > _DEEP


def is_costly(function: Function) -> bool:
    """Whether the budget pays for only a few of the classes."""
    return work(function) >= BUDGET // 8


class Inputs:
    """Draws sets of one array for each argument. They suit the constants of the `related` functions too.

    `held` has the arrays, by index, of the arguments that are the same in every set.
    """

    def __init__(
        self,
        function: Function,
        seed: int,
        related: Iterable[Function] = (),
        held: Mapping[int, Array] | None = None,
    ) -> None:
        self.function = function
        self._held = held or {}
        self._rng = np.random.default_rng(seed)
        self._constants = constants_of((function, *related))
        self.constraints = argument_constraints(function)
        # Even the largest function gets these classes, or some of its constants would never affect a result.
        self._for_constants = [
            *beyond_constants(self._constants, self.constraints),
            *under_constants(self._constants, self.constraints),
        ]
        self._for_long_axes = along_long_axes(function)

    def sets(self, contract: Contract, budget: int = BUDGET, mixtures: int = 0) -> Iterator[list[Array]]:
        return chain(self.essential(contract), self.further(contract, budget, mixtures))

    def essential(self, contract: Contract) -> Iterator[list[Array]]:
        """The sets that every function gets. Their weights are like a model's."""
        return (self._draw([each] * len(self.constraints)) for each in self._essential_classes(contract))

    def further(self, contract: Contract, budget: int = BUDGET, mixtures: int = 0) -> Iterator[list[Array]]:
        """As many more sets as `budget` pays for.

        In the last `mixtures` of them, each argument has a class of its own.
        """
        args, essential = self.function.args, self._essential_classes(contract)
        classes = [*essential, *GENERAL[1:], *[SPECIALS] * (STRAYS in essential)]
        rounds = min(-(-_SAMPLES // max([1, *(arg.type.size for arg in args)])), _MOST_ROUNDS)
        plans = [[input_class] * len(args) for input_class in classes] * rounds
        plans += (self._mixture(classes) for _ in range(mixtures))
        return map(self._draw, plans[len(essential) : self._affordable(budget) if args else 0])

    def _essential_classes(self, contract: Contract) -> list[InputClass]:
        args = self.function.args
        classes = [MODEL_LIKE] * is_deep(self.function) + [
            GENERAL[0],
            *self._for_constants,
            *self._for_long_axes,
        ]
        if contract.defines_specials and any(arg.dtype.is_float for arg in args):
            # Some kernels lose a NaN only in long reductions, so the largest functions get one too.
            classes.append(STRAYS)
        return classes if args else classes[:1]

    def spare(self) -> Iterator[list[Array]]:
        """Sets of positive and of small exact numbers, on which most functions are defined."""
        return (self._draw([each] * len(self.constraints)) for each in cycle(TAME))

    def _affordable(self, budget: int) -> int:
        ops = sum(times for _, times in ops_run(self.function))
        return budget // (1 + work(self.function) + _OVERHEAD * ops)

    def _mixture(self, classes: Sequence[InputClass]) -> list[InputClass]:
        return [classes[index] for index in self._rng.integers(len(classes), size=len(self.constraints))]

    def _draw(self, plan: Sequence[InputClass]) -> list[Array]:
        with np.errstate(all="ignore"):
            return [
                self._held[index]
                if index in self._held
                else draw_argument(arg.type, constraint, input_class, self._constants, self._rng)
                for index, (arg, constraint, input_class) in enumerate(
                    zip(self.function.args, self.constraints, plan, strict=True)
                )
            ]


def input_sets(
    function: Function, contract: Contract, seed: int, budget: int = BUDGET
) -> Iterator[list[Array]]:
    return Inputs(function, seed).sets(contract, budget)
