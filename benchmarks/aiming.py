"""How often an aimed search hits, and what plain `@given(cases(target))` makes of a user's wrong rules."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings
from tabulate import tabulate

import tilefuzz
from benchmarks.campaigns import run_campaign
from compiler.dialects.builder import Builder
from compiler.pipeline import PASSES
from tilefuzz import Op, Rewriter, Value

_AIMS = {
    "builtin": (
        *(("--op", name) for name in ("cumsum", "conv2d", "stablehlo.scatter", "update_cache", "all_gather")),
        ("--op", "matmul", "--dtype", "bf16"),
        *(("--pass", name) for name in dict.fromkeys(step.name for step in PASSES)),
    ),
    "tt-mlir": (
        *(("--op", name) for name in ("cumsum", "update_cache")),
        *(("--pass", name) for name in ("ttir-fusing", "ttnn-prepare-conv3d-weights")),
        ("--pass", "ttnn-rm-layout-propagation"),
    ),
}

Wrong = Callable[[Op, Op, Rewriter], Value]


def _skip_inner(op: Op, inner: Op, b: Rewriter) -> Value:
    return b.op(op.name, inner.operands[0], *op.operands[1:], result_dtype=op.result.dtype, **op.attrs)


def _skip_outer(op: Op, inner: Op, b: Rewriter) -> Value:
    return inner.result


def _cancel(op: Op, inner: Op, b: Rewriter) -> Value:
    return inner.operands[0]


def _commute(op: Op, inner: Op, b: Rewriter) -> Value:
    return b.op(inner.name, _skip_inner(op, inner, b), *inner.operands[1:], **inner.attrs)


def _merge_slices(op: Op, inner: Op, b: Rewriter) -> Value:
    """It forgets the inner step."""
    pairs = list(zip(inner.attrs["begins"], op.attrs["begins"], op.attrs["ends"], strict=True))
    if min(min(map(min, pairs)), *inner.attrs["step"]) < 0:
        raise ValueError
    begins, ends = (tuple(pair[0] + pair[side] for pair in pairs) for side in (1, 2))
    return b.op(op.name, inner.operands[0], begins=begins, ends=ends, step=op.attrs["step"])


# The outer op, the inner one, and what is wrongly done with them.
_RULES: tuple[tuple[str, str, Wrong], ...] = (
    ("slice_static", "slice_static", _merge_slices),
    ("relu", "neg", _commute),
    ("abs", "relu", _skip_inner),
    ("cumsum", "reverse", _commute),
    ("transpose", "transpose", _cancel),
    ("typecast", "typecast", _cancel),
    ("softmax", "softmax", _skip_outer),
    ("max", "neg", _commute),
    ("exp", "clamp_scalar", _skip_inner),
    ("sum", "pad", _skip_inner),
)


def _target_with(outer: str, inner: str, wrong: Wrong) -> tilefuzz.Target:
    rules = tilefuzz.Rules()

    @rules.rule(f"ttir.{outer}")
    def wrong_rule(op: Op, b: Rewriter) -> Value | None:
        producer = op.operands[0].producer
        if producer is None or producer.name != f"ttir.{inner}":
            return None
        # Only a replacement of the right type is offered, so that wrong values alone can show the rule.
        with suppress(ValueError, tilefuzz.InvalidError):
            if wrong(op, producer, Builder()).type == op.result.type:  # type: ignore[arg-type]
                return wrong(op, producer, b)
        return None

    return tilefuzz.target_with_pass(tilefuzz.Pass("mine", rules.run, rules.names), after="stablehlo-to-ttir")


def user_rule(outer: str, inner: str, wrong: Wrong, run: int) -> tuple[Any, ...]:
    """The example that caught the rule, and the ops that Hypothesis and the reducer each leave."""
    target = _target_with(outer, inner, wrong)
    outcomes: list[tilefuzz.Case | None] = []

    @seed(run)
    @settings(
        phases=(Phase.generate, Phase.shrink),
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(tilefuzz.cases(target))
    def test(case: tilefuzz.Case) -> None:
        outcomes.append(case)
        tilefuzz.check(case, target)
        outcomes[-1] = None

    with suppress(tilefuzz.FindingError):
        test()
    if not any(outcomes):
        return None, None, None
    first, *_, smallest = filter(None, outcomes)
    try:
        tilefuzz.check(first, target, shrink=True)
    except tilefuzz.FindingError as error:
        reduced = tilefuzz.parse_module(error.repro).entry.op_count
    return outcomes.index(first) + 1, smallest.module.entry.op_count, reduced


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=(*_AIMS, "rules"), help="a target to aim on, or the users' rules")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=100)
    args = parser.parse_args()
    if args.part == "rules":
        rows = [(f"{rule[0]}({rule[1]})", *user_rule(*rule, args.seed)) for rule in _RULES]
        print(tabulate(rows, ("rule", "caught by example", "ops left", "by the reducer"), missingval="-"))
        return
    for aim in _AIMS[args.part]:
        summary, _ = run_campaign(
            "--target", args.part, "--seed", args.seed, "-n", 1, "--cases", args.cases, *aim
        )
        print(*aim, summary["aim"], flush=True)


if __name__ == "__main__":
    main()
