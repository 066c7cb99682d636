"""Sort, top-k and the router."""

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, I64, UI16, UI32, DType, Shape
from harness.generators.operands import fresh, tensor
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import MAX_RANK, ProgramBuilder
from harness.generators.style import FLOATS, NUMBERS


def index_dtype(program: ProgramBuilder) -> DType:
    dtype = program.dice.pick((I32, I32, I32, UI32, I64))
    return dtype if dtype in program.contract.dtypes else I32


def _ordered(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, rank = program.dice, x.type.rank
    axis = dice.axis(rank)
    if name == "sort":
        attrs: Attrs = {"descending": dice.chance(), "stable": dice.chance(0.7)}
    else:
        k = dice.pick((1, min(2, x.shape[axis]), dice.between(1, x.shape[axis]), x.shape[axis]))
        attrs = {"k": k, "largest": dice.chance(0.7), "sorted": k > 1 or dice.chance()}
    dtypes = x.dtype, index_dtype(program)
    return program.results(name, x, result_dtypes=dtypes, dim=dice.dim(axis, rank), **attrs)[0]


def _tokens(program: ProgramBuilder) -> Value:
    dice = program.dice
    return fresh(program, (dice.pick((1, 3, 32, 33)), dice.pick((32, 32, 64, 5))), program.dtype(FLOATS))


def _route(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, (tokens, hidden) = program.dice, x.shape
    experts = dice.pick((128, 128, 8, 33))
    weight, bias = (tensor(program, (rows, experts), x.dtype, weight=True) for rows in (hidden, tokens))
    dtypes = UI16 if UI16 in program.contract.dtypes else I32, x.dtype
    return program.results(
        name, x, weight, bias, result_dtypes=dtypes, k=dice.pick((1, 2, 4)), num_experts=experts
    )[1]


def _refit_k(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    dim = op.attrs["dim"]
    return {"k": max(min(aim[dim], operands[0][dim]), 1)}


def _refit_router(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"num_experts": operands[1][1], "k": min(aim[1], operands[1][1])}


ORDERING = {
    "sort": Recipe(_ordered, NUMBERS, (1, MAX_RANK)),
    "topk": Recipe(_ordered, NUMBERS, (1, MAX_RANK), refit=_refit_k),
    "topk_router_gpt": Recipe(_route, FLOATS, (2, 2), start=_tokens, refit=_refit_router),
}
