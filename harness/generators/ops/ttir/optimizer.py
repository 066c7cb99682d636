"""The recipe for TTIR's optimiser step."""

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import F32
from harness.generators.operands import tensor
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.style import FLOATS
from harness.generators.values import DrawDomain, scalar_attribute


def _adamw(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    signed = [tensor(program, x.shape, x.dtype, DrawDomain(-8, 8)) for _ in range(2)]
    powers = [tensor(program, x.shape, x.dtype, DrawDomain(0.25, 8)) for _ in range(rng.between(1, 2))]
    return program.results(name, x, *signed, *powers, **adamw_rates(rng))[0]


def adamw_rates(rng: Rng) -> Attrs:
    steps, betas = rng.between(1, 3), {"beta1": rng.pick((0.9, 0.5)), "beta2": rng.pick((0.999, 0.75))}
    rates = {
        **betas,
        **{f"{key}_pow": beta**steps for key, beta in betas.items()},
        "lr": rng.pick((1e-3, 0.25, 1)),
        "epsilon": rng.pick((1e-8, 0.5)),
        "weight_decay": rng.pick((0, 0.01, 0.5)),
    }
    return {key: scalar_attribute(rate, F32) for key, rate in rates.items()}


RECIPES = {
    "adamw": Recipe(Group.TRAINING, _adamw, FLOATS),
}
