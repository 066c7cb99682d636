"""Elementwise algebra that canonicalisers fold, and the types that compilers store as other types."""

from compiler.dialects.ttir import COMPARISONS
from compiler.ir.graph import Value
from compiler.ir.types import I1
from harness.generators.constants import arange, constant, number, scalar, splat
from harness.generators.draft import Draft
from harness.generators.operands import confined, fresh, partner, tensor
from harness.generators.ops import RECIPES, apply, apply_any, follow
from harness.generators.ops.elementwise import (
    ARITHMETIC,
    BITWISE,
    LOGICAL,
    SHIFTS,
    cast,
    result_dtype,
    second_domain,
)
from harness.generators.patterns.spelling import combine, source, with_number
from harness.generators.style import BITS, FLOATS, NUMBERS
from harness.generators.values import NONZERO, scalar_attribute

_BINARY = (*ARITHMETIC, *ARITHMETIC, *COMPARISONS, *LOGICAL, *LOGICAL, *BITWISE, *SHIFTS)
_REPEATABLE = (
    *("abs", "ceil", "floor", "round", "relu", "relu6", "sign", "leaky_relu"),
    *("neg", "reciprocal", "bitwise_not", "logical_not"),
)
_UNARY_PAIRS = (
    *(("exp", "log"), ("expm1", "log1p"), ("sqrt", "reciprocal"), ("rsqrt", "reciprocal")),
    *(
        ("neg", "abs"),
        ("relu", "abs"),
        ("relu", "relu6"),
        ("floor", "ceil"),
        ("sign", "abs"),
        ("neg", "relu"),
    ),
)
_CLAMPS = ("clamp_scalar", "clamp_scalar", "clamp_tensor", "relu", "relu6", "minimum", "maximum")
_CHEAP_TO_FOLD = ("reshape", "permute", "slice_static", "repeat", "typecast", "sum", "pad", "concat")


def _source_for(draft: Draft, name: str) -> Value:
    return confined(draft, source(draft, RECIPES[name].kinds), RECIPES[name].domain)


def unary_pair(draft: Draft) -> Value:
    """Idempotent ops, self-inverse ops, and pairs that cancel or merge on part of their domain."""
    dice = draft.dice
    first, second = (
        (dice.pick(_REPEATABLE),) * 2 if dice.chance(0.7) else dice.shuffled(dice.pick(_UNARY_PAIRS))
    )
    return apply(draft, second, apply(draft, first, _source_for(draft, first)))


def same_operands(draft: Draft) -> Value:
    name = draft.dice.pick(_BINARY)
    x = _source_for(draft, name)
    x = confined(draft, x, second_domain(name, x.dtype))
    return draft.op(name, x, x, result_dtype=result_dtype(draft, name, x))


def notable_operand(draft: Draft) -> Value:
    """A binary op with a splat on either side: a neutral or absorbing element, or a scalar form's operand."""
    name = draft.dice.pick(_BINARY)
    x = _source_for(draft, name)
    domain = second_domain(name, x.dtype)
    if draft.dice.chance(0.7):
        operands = x, scalar(draft, x, number(draft, x.dtype, domain))
    else:
        operands = scalar(draft, x, number(draft, x.dtype, RECIPES[name].domain)), confined(draft, x, domain)
    return draft.op(name, *operands, result_dtype=result_dtype(draft, name, x))


def reassociation(draft: Draft) -> Value:
    """Two ops with constants, or with one shared operand, which could merge or cancel."""
    dice = draft.dice
    x = source(draft, NUMBERS)
    names = dice.pick((("add", "subtract"), ("multiply", "div"), ("add", "multiply"), ("div", "remainder")))
    shared = partner(draft, x, NONZERO) if dice.chance(0.4) else None
    for name in (dice.pick(names), dice.pick(names)):
        x = (
            combine(draft, name, x, shared)
            if shared
            else with_number(draft, name, x, number(draft, x.dtype, NONZERO))
        )
    return x


def clamp_chain(draft: Draft) -> Value:
    """Limits in a row, whose ranges nest, overlap or are disjoint."""
    dice = draft.dice
    x = source(draft, NUMBERS)
    name = dice.pick(_CLAMPS)
    for _ in range(dice.pick((1, 2, 2, 2, 3))):
        low = dice.pick((0, 0, 1, 2, 3) if x.dtype.kind == "unsigned" else (-3, -1, 0, 0, 1, 2))
        high = low + dice.pick((1, 2, 6))
        if name == "clamp_scalar":
            x = draft.op(name, x, min=scalar_attribute(low, x.dtype), max=scalar_attribute(high, x.dtype))
        elif name == "clamp_tensor":
            x = draft.op(name, x, scalar(draft, x, low), scalar(draft, x, high))
        elif name.startswith("relu"):
            x = apply(draft, name, x)
        else:
            x = with_number(draft, name, x, high if name == "minimum" else low)
        name = dice.pick((name, dice.pick(_CLAMPS)))
    return x


def selection(draft: Draft) -> Value:
    """A where with a constant, negated or comparing condition, or with equal branches."""
    dice = draft.dice
    x = source(draft)
    y = partner(draft, x) if dice.chance(0.6) else scalar(draft, x, number(draft, x.dtype))
    truth = result_dtype(draft, "eq", x)
    roll = dice.random()
    if roll < 0.35:
        condition = splat(draft, x.shape, truth, 0 if dice.chance(0.4) else number(draft, truth))
    else:
        condition = draft.op(dice.pick(COMPARISONS), x, y, result_dtype=truth)
        condition = draft.op("logical_not", condition) if roll > 0.75 else condition
    result = draft.op("where", condition, *dice.pick(((x, y), (x, y), (y, x), (y, y))))
    return draft.op("where", condition, result, partner(draft, x)) if dice.chance(0.15) else result


def position_mask(draft: Draft) -> Value:
    """Triangular masks, and one-hot rows of an argmax: comparisons with an arange."""
    x = source(draft, NUMBERS, (2, 4))
    positions = arange(draft, x.shape, draft.dtype(("signed",)))
    if draft.dice.chance():
        other = arange(draft, x.shape, positions.dtype)
    else:
        other = draft.op("argmax", x, dim_arg=(x.type.rank - 1,), keep_dim=True, result_dtype=positions.dtype)
    mask = draft.op(draft.dice.pick(COMPARISONS), positions, other, result_dtype=I1)
    return draft.op("where", mask, x, scalar(draft, x, number(draft, x.dtype)))


def cast_chain(draft: Draft) -> Value:
    """Casts in a row, often there and back, with now and then a move between them."""
    dice = draft.dice
    x = source(draft, FLOATS if dice.chance() else (*FLOATS, *BITS))
    between = dice.pick(draft.contract.dtypes) if dice.chance() else draft.other_dtype(x.dtype)
    y = cast(draft, x, between)
    if dice.chance(0.2):
        y = apply_any(draft, ("reshape", "permute", "slice_static", "typecast"), y)
    return cast(draft, y, x.dtype if dice.chance(0.6) else draft.other_dtype(y.dtype))


def stored_type(draft: Draft) -> Value:
    """Ops on a type that is stored as another, then an op that shows the stored value, not just its truth."""
    dice = draft.dice
    if dice.chance(0.3):
        x = fresh(draft, draft.shape(), draft.other_dtype(None, BITS))
    else:
        x = source(draft)
        x = (
            cast(draft, x, I1)
            if dice.chance()
            else draft.op(dice.pick(COMPARISONS), x, partner(draft, x), result_dtype=I1)
        )
    for _ in range(dice.pick((0, 1, 1, 2))):
        x = (
            follow(draft, x)
            if dice.chance(0.6)
            else apply_any(draft, ("add", "pad", "bitwise_not", "prod"), x)
        )
    if dice.chance():
        return cast(draft, x, draft.other_dtype(x.dtype, NUMBERS))
    return draft.op(dice.pick(COMPARISONS), x, tensor(draft, x.shape, x.dtype), result_dtype=I1)


def constant_expression(draft: Draft) -> Value:
    """Ops on constants alone, which the compiler evaluates itself."""
    dice = draft.dice
    draft.origin = "constant"
    x = constant(draft, draft.shape(), draft.dtype())
    for _ in range(dice.pick((1, 1, 2))):
        x = follow(draft, x) if dice.chance(0.6) else apply_any(draft, (*_CHEAP_TO_FOLD, *ARITHMETIC), x)
    draft.origin = "any"
    return apply(draft, "add", x) if dice.chance(0.3) else x


PATTERNS = {
    unary_pair: 3,
    same_operands: 2,
    notable_operand: 4,
    reassociation: 1,
    clamp_chain: 3,
    selection: 2,
    position_mask: 1,
    cast_chain: 3,
    stored_type: 4,
    constant_expression: 4,
}
