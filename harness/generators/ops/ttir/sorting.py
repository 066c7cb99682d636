"""Recipes for TTIR's sort, top-k and mixture-of-experts router."""

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, UI16, Shape
from harness.generators.operands import RANKED, fresh, tensor
from harness.generators.ops.indices import index_dtype
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS, NUMBERS


def _ordered(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    axis = rng.axis(rank)
    if name == "sort":
        attrs: Attrs = {"descending": rng.chance(), "stable": rng.chance(0.7)}
    else:
        k = rng.pick((1, min(2, x.shape[axis]), rng.between(1, x.shape[axis]), x.shape[axis]))
        k = min(program.count((k,)), x.shape[axis])
        attrs = {"k": k, "largest": rng.chance(0.7), "sorted": k > 1 or rng.chance()}
    dtypes = x.dtype, index_dtype(program)
    return program.results(name, x, result_dtypes=dtypes, dim=rng.dim(axis, rank), **attrs)[0]


def _tokens(program: ProgramBuilder) -> Value:
    rng = program.rng
    return fresh(program, (rng.pick((1, 3, 32, 33)), rng.pick((32, 32, 64, 5))), program.dtype(FLOATS))


def _route(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, (tokens, hidden) = program.rng, x.shape
    experts = rng.pick((128, 128, 8, 33))
    weight, bias = (tensor(program, (rows, experts), x.dtype, weight=True) for rows in (hidden, tokens))
    dtypes = UI16 if UI16 in program.contract.dtypes else I32, x.dtype
    return program.results(
        name, x, weight, bias, result_dtypes=dtypes, k=rng.pick((1, 2, 4)), num_experts=experts
    )[1]


def _refit_k(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    dim = op.attrs["dim"]
    return {"k": max(min(wanted[dim], operands[0][dim]), 1)}


def _refit_router(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    return {"num_experts": operands[1][1], "k": min(wanted[1], operands[1][1])}


RECIPES = {
    "sort": Recipe(Group.SORTING, _ordered, NUMBERS, RANKED),
    "topk": Recipe(Group.SORTING, _ordered, NUMBERS, RANKED, refit=_refit_k),
    "topk_router_gpt": Recipe(Group.SORTING, _route, FLOATS, (2, 2), start=_tokens, refit=_refit_router),
}
