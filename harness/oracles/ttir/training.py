"""Gradients, the statistics of a batch, and an optimiser's step."""

from collections.abc import Sequence

import numpy as np

from compiler.ir.attributes import word_of
from compiler.ir.graph import Op
from compiler.ir.types import Array
from harness.oracles import folds, intervals
from harness.oracles.bounds import Bounds
from harness.oracles.meaning import Arithmetic, Meaning
from harness.oracles.norms import batch_norm
from harness.oracles.softmax import softmax
from harness.oracles.steps import Term
from harness.oracles.ttir.indexing import sure_indices


def _table_gradient(
    op: Op, arithmetic: Arithmetic, indices: Bounds, weight: Bounds, gradient: Bounds
) -> Bounds:
    shape = op.result.shape
    rows, sure = sure_indices(indices.moved(np.ravel), 0, shape[0])
    if not sure.all():
        return Bounds.unbounded(shape)

    def add(end: Array) -> Array:
        table = np.zeros(shape)
        np.add.at(table, rows, end.reshape(len(rows), shape[1]))
        return table

    # The kernel adds each row into the table, which has the gradient's dtype.
    return folds.total(add, int(np.bincount(rows).max(initial=0)), arithmetic.narrow(), gradient)


def _batch_norm(op: Op, arithmetic: Arithmetic, x: Bounds, *features: Bounds) -> Sequence[Bounds]:
    """tt-mlir documents the batch's statistics as the results, but gives the running ones. Both pass."""
    axis, momentum = op.attrs["dimension"] % x.lo.ndim, op.attrs["momentum"]
    term, *running = Term.of(arithmetic, x, *features[2:])
    moments = [each.moved(np.ravel) for each in term.moments(tuple(np.delete(range(x.lo.ndim), axis)))]
    normalised = batch_norm(
        axis, op.attrs["epsilon"], arithmetic, x, *features[:2], *(each.bounds for each in moments)
    )
    statistics = [
        new.result().hull((old.moved(np.ravel) * (1 - momentum) + new * momentum).result())
        for old, new in zip(running, moments, strict=True)
    ]
    return normalised, *(
        each.reshaped(result.shape) for each, result in zip(statistics, op.results[1:], strict=True)
    )


def _adamw(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Sequence[Bounds]:
    attrs = op.attrs
    parameter, gradient, mean, power, *peaks = Term.of(arithmetic, *operands)
    mean = mean * attrs["beta1"] + gradient * (1 - attrs["beta1"])
    power = power * attrs["beta2"] + gradient * gradient * (1 - attrs["beta2"])
    peaks = [Term(intervals.rising(np.maximum, peak.bounds, power.bounds), arithmetic) for peak in peaks]
    root = ((peaks or [power])[0] / (1 - attrs["beta2_pow"])).apply("sqrt")
    step = mean / (1 - attrs["beta1_pow"]) / (root + attrs["epsilon"]) * attrs["lr"]
    stepped = parameter * (1 - attrs["lr"] * attrs["weight_decay"]) - step
    if attrs["stochastic_rounding"]:
        stepped = stepped.widened(2 * arithmetic.format.unit * stepped.bounds.magnitude())
    return [each.result() for each in (stepped, mean, power, *peaks)]


def _shared(x: Term, heads: int) -> Term:
    return x.moved(lambda end: end.repeat(heads // end.shape[1], 1))


def _scores(op: Op, query: Term, key: Term, masks: Sequence[Bounds]) -> tuple[Term, Array]:
    """Also gives where a key is hidden."""
    _, heads, length, size = query.bounds.lo.shape
    scores = query @ _shared(key, heads).moved(np.matrix_transpose) * size**-0.5
    if not masks:
        return scores, ~np.tri(length, dtype=bool) & (word_of(op.attrs["mask_type"]) == "causal")
    hidden = masks[0].hi == -np.inf
    return scores + Term.of(query.arithmetic, masks[0].map(lambda end: np.where(hidden, 0, end)))[0], hidden


def _forward(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Sequence[Bounds]:
    query, key, value = Term.of(arithmetic, *operands[:3])
    scores, hidden = _scores(op, query, key, operands[3:])
    logits = scores.bounds.map(lambda end: np.where(hidden, -np.inf, end))
    weights = Term(softmax(logits, 3, arithmetic.stepwise()), arithmetic)
    output = (weights @ _shared(value, op.results[0].shape[1])).result()
    if not op.attrs["return_intermediates"]:
        return [output]
    sums = logits.map(lambda end: np.logaddexp.reduce(end, 3, keepdims=True))
    error = (4 + 2 * sums.magnitude() + 2 * np.log(hidden.shape[-1])) * max(
        arithmetic.step, 8 * arithmetic.inner.unit
    )
    return output, arithmetic.rounded(sums.widened(error)).spread(op.results[1].shape)


def _backward(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Sequence[Bounds]:
    gradient, output, query, key, value, sums = Term.of(
        arithmetic, *operands[:5], operands[5].at(np.s_[..., :1])
    )
    (batch, heads, length, size), groups = op.results[0].shape, op.results[1].shape[1]
    scores, hidden = _scores(op, query, key, operands[6:])
    weights = (scores - sums).apply("exp").moved(lambda end: np.where(hidden, 0, end))
    of_weights = gradient @ _shared(value, heads).moved(np.matrix_transpose)
    of_scores = weights * (of_weights - (gradient * output).sum((3,))) * size**-0.5

    def over_queries(a: Term, b: Term) -> Bounds:
        a, b = (x.moved(lambda end: end.reshape(batch, groups, heads // groups * length, -1)) for x in (a, b))
        return (a.moved(np.matrix_transpose) @ b).result()

    return (
        (of_scores @ _shared(key, heads)).result(),
        over_queries(of_scores, query),
        over_queries(weights, gradient),
    )


_ATTENTION = ("ttir.matmul", "ttir.softmax", "ttir.scaled_dot_product_attention")
MEANINGS = {
    "embedding_backward": Meaning(_table_gradient, real_only=True, like=("ttir.embedding",)),
    "batch_norm_training": Meaning(_batch_norm, real_only=True, like=("ttir.batch_norm_inference",)),
    "adamw": Meaning(_adamw, real_only=True),
    "sdpa_fw": Meaning(_forward, real_only=True, like=_ATTENTION),
    "sdpa_bw": Meaning(_backward, real_only=True, like=_ATTENTION[:1]),
}
