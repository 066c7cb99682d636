"""Recipes for TTIR's ops that draw random numbers."""

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import I32, UI32
from harness.generators.operands import fresh
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS
from harness.generators.values import DrawDomain


def _rand(program: ProgramBuilder, name: str, x: Value) -> Value:
    """A product with random numbers. Their range is narrow, because the oracle knows only that range."""
    low, seed = program.rng.pick((4.0, -8.0, 16.0)), program.rng.between(0, 9)
    drawn = program.op(name, size=x.shape, low=low, high=low + 0.125, seed=seed, result_dtype=x.dtype)
    return program.op("multiply", x, drawn)


def _dropout(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    return program.op(
        name, x, prob=rng.pick((0.0, 0.0, 1.0)), scale=rng.pick((1.0, 1.25, 2.0)), seed=rng.between(0, 9)
    )


def _sampling(program: ProgramBuilder, name: str, x: Value) -> Value:
    tokens = program.array_rng.permutation(x.type.size).reshape(x.shape).astype(np.int32)
    return sampled(program, x, program.argument_with(tokens, I32))


def sampled(program: ProgramBuilder, x: Value, tokens: Value) -> Value:
    """Sampling with k = 1, so that each user has one candidate left and the result is deterministic."""
    users = x.shape[0]
    k = program.argument_with(np.ones(users, np.uint32), UI32)
    p, temp = (fresh(program, (users,), x.dtype, DrawDomain(0.25, high)) for high in (1, 2))
    return program.op(
        "sampling",
        x,
        tokens,
        k,
        p,
        temp,
        seed=program.rng.pick((None, 1)),
        result_dtype=program.rng.pick((I32, UI32)),
    )


RECIPES = {
    "rand": Recipe(
        Group.FUNCTIONS, _rand, FLOATS, (1, 4), refit=lambda op, operands, wanted: {"size": wanted}
    ),
    "dropout": Recipe(Group.FUNCTIONS, _dropout, FLOATS, (2, 4)),
    "sampling": Recipe(Group.FUNCTIONS, _sampling, FLOATS, (2, 2)),
}
