"""Elementwise functions that a compiler must expand, and ops that draw random numbers."""

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import I32, UI32
from harness.generators.operands import fresh, tensor
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS, NUMBERS
from harness.generators.values import Domain


def _plain(program: ProgramBuilder, name: str, x: Value) -> Value:
    return program.op(name, x)


def _selu(program: ProgramBuilder, name: str, x: Value) -> Value:
    return program.op(name, x) if program.dice.chance() else program.op(name, x, scale=1.5, alpha=0.25)


def _gelu_gradient(program: ProgramBuilder, name: str, x: Value) -> Value:
    gradient = tensor(program, x.shape, x.dtype)
    return program.op(name, gradient, x, approximate=program.dice.pick(("none", "tanh")))


def _rand(program: ProgramBuilder, name: str, x: Value) -> Value:
    """Only a narrow range leaves a draw checked."""
    low, seed = program.dice.pick((4.0, -8.0, 16.0)), program.dice.between(0, 9)
    drawn = program.op(name, size=x.shape, low=low, high=low + 0.125, seed=seed, result_dtype=x.dtype)
    return program.op("multiply", x, drawn)


def _dropout(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice = program.dice
    return program.op(
        name, x, prob=dice.pick((0.0, 0.0, 1.0)), scale=dice.pick((1.0, 1.25, 2.0)), seed=dice.between(0, 9)
    )


def _sampling(program: ProgramBuilder, name: str, x: Value) -> Value:
    """With one candidate left for each user, the draw is defined."""
    users, candidates = x.shape
    tokens = program.given(program.rng.permutation(users * candidates).reshape(x.shape).astype(np.int32), I32)
    k = program.given(np.ones(users, np.uint32), UI32)
    p, temp = (fresh(program, (users,), x.dtype, Domain(0.25, high)) for high in (1, 2))
    return program.op(name, x, tokens, k, p, temp, seed=program.dice.pick((None, 1)))


FUNCTIONS = {
    **dict.fromkeys(("frac", "trunc", "softsign", "signbit"), Recipe(_plain, FLOATS)),
    "square": Recipe(_plain, NUMBERS),
    "exp2": Recipe(_plain, FLOATS, domain=Domain(-12, 12)),
    "selu": Recipe(_selu, FLOATS),
    "gelu_bw": Recipe(_gelu_gradient, FLOATS, (2, 4), Domain(-8, 8)),
    "rand": Recipe(_rand, FLOATS, (1, 4), refit=lambda op, operands, aim: {"size": aim}),
    "dropout": Recipe(_dropout, FLOATS, (2, 4)),
    "sampling": Recipe(_sampling, FLOATS, (2, 2)),
}
