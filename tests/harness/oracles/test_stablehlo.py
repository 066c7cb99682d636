"""The reference on StableHLO as written: tight on what the specification defines, and open on the rest."""

import numpy as np
import pytest

from benchmarks import stablehlo_reference
from compiler.dialects import stablehlo
from compiler.dialects.contract import INTERPRETER
from compiler.dialects.text import parse_module
from compiler.ir.errors import InvalidError, UnsupportedError
from harness.oracles.compare import compare
from harness.oracles.reference import SEMANTICS, evaluate
from harness.targets.compilers.contracts import BUILTIN, IREE, TT_PLUGIN, XLA
from tests.data import DATA
from tests.harness.oracles.programs import IEEE

SHARED = stablehlo_reference.SHARED
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def test_every_record_has_a_meaning():
    # What concerns several chips is rewritten on whole tensors first, and complex numbers as pairs of reals.
    real = (op for op in stablehlo.OPS if op.family != "complex")
    alone = {op.name for op in real if not op.communicates and not op.name.startswith("tilefuzz.")}
    assert not alone - SEMANTICS.keys()


@needs_shared
def test_a_sample_of_stablehlos_own_programs_gives_its_expected_values():
    outcomes = [
        stablehlo_reference.outcome_of_test(path.read_text())
        for path in sorted(SHARED.glob("stablehlo/*.mlir"))[::5]
    ]
    assert "wrong" not in outcomes
    assert outcomes.count("expected values") >= 0.95 * len(outcomes) > 0


def test_a_sample_of_recordings_agrees(recordings):
    folders = sorted(path.parent for path in recordings.glob("tt-mlir/compiled/*/data.npz"))
    folders = folders if recordings == DATA else folders[::5]
    assert set(map(stablehlo_reference.outcome_of_recording, folders)) == {"agrees"}


def bounds_of(text, *inputs, contract=IEEE):
    """`text` is bare ops, whose free values are the inputs."""
    function = parse_module(text).entry
    arrays = [np.array(x, arg.dtype.carrier) for x, arg in zip(inputs, function.args, strict=True)]
    return evaluate(function, arrays, contract)


def ends(bounds):
    return bounds.lo.tolist(), bounds.hi.tolist()


def reduce(function, dtype="i32"):
    return f"""%0 = stablehlo.reduce(%x init: %s) applies stablehlo.{function} across dimensions = [0]
        : (tensor<3x{dtype}>, tensor<{dtype}>) -> tensor<{dtype}>"""


@pytest.mark.parametrize(
    ("function", "start", "defined", "interpreted"),
    [
        ("add", 0, (7, 7), 7),
        ("add", 5, None, 12),
        ("maximum", 3, (4, 4), 4),
        ("maximum", 5, (4, 5), 5),
        ("subtract", 0, None, -7),
        ("or", 8, (7, 15), 15),
    ],
)
def test_a_reduction_is_open_where_order_or_initial_value_decides(function, start, defined, interpreted):
    (bounds,) = bounds_of(reduce(function), [1, 2, 4], start)
    assert bounds.where_unbounded() if defined is None else ends(bounds) == defined
    assert bounds_of(reduce(function), [1, 2, 4], start, contract=INTERPRETER)[0].lo == interpreted


def test_a_narrow_reduction_may_round_each_partial_sum():
    (bounds,) = bounds_of(reduce("add", "bf16"), [256, 1, -256], 0)
    assert bounds.lo <= 0 and bounds.hi >= 1


def scatter(returned, flags="", window=1):
    return f"""%0 = "stablehlo.scatter"(%x, %i, %u) <{{scatter_dimension_numbers = #stablehlo.scatter<
          update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>{flags}}}> ({{
        ^bb0(%a: tensor<i32>, %b: tensor<i32>):
          %sum = stablehlo.add %a, %b : tensor<i32>
          %rest = stablehlo.subtract %b, %a : tensor<i32>
          stablehlo.return {returned} : tensor<i32>
        }}) : (tensor<3xi32>, tensor<3x1xi32>, tensor<3x{window}xi32>) -> tensor<3xi32>"""


def test_duplicate_indices_of_a_scatter_come_in_any_order():
    inputs = [10, 20, 30], [[1], [1], [7]], [[1], [4], [9]]
    assert ends(*bounds_of(scatter("%sum"), *inputs)) == ([10, 25, 30],) * 2
    assert ends(*bounds_of(scatter("%b"), *inputs)) == ([10, 1, 30], [10, 4, 30])
    for text in (scatter("%rest"), scatter("%sum", ", unique_indices = true")):
        assert bounds_of(text, *inputs)[0].where_unbounded().tolist() == [False, True, False]


def test_a_scatter_window_that_is_partly_outside_is_open():
    inputs = [10, 20, 30], [[0], [2], [7]], [[1, 2], [3, 4], [5, 6]]
    assert ends(*bounds_of(scatter("%b", window=2), *inputs)) == ([1, 2, -np.inf], [1, 2, np.inf])


def sort(stable, less="%lt"):
    return f"""%0:2 = "stablehlo.sort"(%x, %y) <{{dimension = 0 : i64, is_stable = {stable}}}> ({{
        ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
          %lt = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
          %eq = stablehlo.compare EQ, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
          %gt = stablehlo.compare GT, %c, %d : (tensor<i32>, tensor<i32>) -> tensor<i1>
          %both = stablehlo.select %eq, %gt, %lt : tensor<i1>, tensor<i1>
          stablehlo.return {less} : tensor<i1>
        }}) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)"""


def test_ties_of_a_sort_are_open_unless_it_is_stable_or_breaks_them():
    inputs = [5, 3, 5, 1], [0, 1, 2, 3]
    keys, payload = bounds_of(sort("false"), *inputs)
    assert ends(keys) == ([1, 3, 5, 5],) * 2 and ends(payload) == ([3, 1, 0, 0], [3, 1, 2, 2])
    assert ends(bounds_of(sort("true"), *inputs)[1]) == ([3, 1, 0, 2],) * 2
    assert ends(bounds_of(sort("false", "%both"), *inputs)[1]) == ([3, 1, 2, 0],) * 2


def test_a_loss_holds_for_the_op_that_becomes_its_op():
    def window(size, padding, count):
        return f"""%0 = "stablehlo.reduce_window"(%x, %s) <{{window_dimensions = array<i64: {size}>,
              padding = dense<[[{padding}, 0]]> : tensor<1x2xi64>}}> ({{
            ^bb0(%a: tensor<f32>, %b: tensor<f32>):
              %c = stablehlo.add %a, %b : tensor<f32>
              stablehlo.return %c : tensor<f32>
            }}) : (tensor<3xf32>, tensor<f32>) -> tensor<{count}xf32>"""

    inputs = [1001, 0, 0], 0
    assert ends(*bounds_of(window(2, 0, 2), *inputs, contract=XLA)) == ([1001, 0],) * 2
    assert bounds_of(window(2, 0, 2), *inputs, contract=BUILTIN)[0].lo[0] <= 1000
    assert ends(*bounds_of(window(3, 2, 3), *inputs, contract=BUILTIN)) == ([1001] * 3,) * 2


def test_a_custom_call_means_its_ttir_op():
    def call(target, offset):
        return f"""%0 = stablehlo.custom_call @{target}(%c, %x)
            {{mhlo.frontend_attributes = {{batch_offset = "{offset}"}}}}
            : (tensor<2x1x2x1xf32>, tensor<1x1x2x1xf32>) -> tensor<2x1x2x1xf32>"""

    inputs = np.zeros((2, 1, 2, 1)), [[[[7], [8]]]]
    assert bounds_of(call("tt.fill_cache", 1), *inputs)[0].lo.ravel().tolist() == [0, 0, 7, 8]
    with pytest.raises(InvalidError, match=r"do not fit @tt\.fill_cache"):
        bounds_of(call("tt.fill_cache", "one"), *inputs)
    with pytest.raises(UnsupportedError, match=r"@tt\.other"):
        bounds_of(call("tt.other", 1), *inputs)


def _jax_functions(jax):
    lax, jnp, nn = jax.lax, jax.numpy, jax.nn

    def pooled(x):
        return lax.reduce_window(x, -np.inf, lax.max, (3, 2), (2, 1), "SAME").sum()

    def positive(x):
        return x @ x.T / 8 + 2 * jnp.eye(len(x))

    return {
        "softmax": (nn.softmax, "softmax"),
        "rms norm": (lambda x: x * lax.rsqrt((x * x).mean(-1, keepdims=True) + 1e-5), "rms-norm"),
        "gelu": (nn.gelu, "gelu-tanh"),
        "attention": (lambda x: nn.softmax(x @ x.T / 8) @ x, "attention"),
        "log softmax": (nn.log_softmax, None),
        "argmax": (lambda x: x.argmax(0), None),
        "argsort": (lambda x: jnp.argsort(-abs(x)), None),
        "lexsort": (lambda x: jnp.lexsort((x[0], jnp.floor(x[1]))), None),
        "top k": (lambda x: lax.top_k(x, 3)[1], None),
        "take": (lambda x: jnp.take_along_axis(x, (x[:, :3] * 2).astype(int) % 8, 1), None),
        "scatter": (lambda x: x.at[jnp.array([1, 1, 4]), 2:5].multiply(x[:3, :3]), None),
        "pool gradient": (jax.grad(pooled), None),
        "running norm": (
            lambda x: lax.reduce_window(
                abs(x), 0.0, lambda a, b: jnp.sqrt(a * a + b * b), (1, 8), (1, 1), ((0, 0), (7, 0))
            ),
            None,
        ),
        "convolution": (
            lambda x: lax.conv_general_dilated(
                x[None], x[:4, :6].reshape(4, 3, 2), (2,), ((3, -1),), (2,), (3,), None, 2
            ),
            None,
        ),
        "bits": (
            lambda x: lax.clz(lax.bitcast_convert_type(x, np.uint8)) + lax.population_count(np.uint8(5)),
            None,
        ),
        "reduce precision": (lambda x: lax.reduce_precision(x, 3, 2), None),
        "switch": (lambda x: lax.switch(x[0, 0].astype(int), [jnp.sin, jnp.arcsinh], x), None),
        "specials": (lambda x: lax.lgamma(abs(x) + 3) + lax.erf_inv(jnp.tanh(x)) * lax.bessel_i1e(x), None),
        "remainder": (lambda x: lax.rem(x, 0.75) + lax.round(x), None),
        "solve": (
            lambda x: lax.linalg.triangular_solve(positive(x), x.T, lower=False, transpose_a=True),
            None,
        ),
        "cholesky": (lambda x: lax.linalg.cholesky(positive(x)), None),
    }


def test_functions_as_jax_spells_them_are_held_tightly_and_get_their_allowances():
    jax = pytest.importorskip("jax")
    jax.config.update("jax_platforms", "cpu")
    x = np.random.default_rng(0).normal(size=(6, 8)).astype(np.float32)
    for name, (function, allowance) in _jax_functions(jax).items():
        # For the CPU, JAX writes the solvers as calls of LAPACK.
        platform = "tpu" if name in ("solve", "cholesky") else "cpu"
        module = parse_module(
            jax.jit(function).trace(x).lower(lowering_platforms=(platform,)).as_text()
        ).entry
        (bounds,), actual = evaluate(module, [x], XLA), np.asarray(jax.jit(function)(x))
        comparison = compare(bounds, actual, module.result_types[0], XLA)
        assert comparison.wrong is None and comparison.checked == actual.size, name
        fused = evaluate(module, [x], TT_PLUGIN)[0].allowances - {"mean", "bias"}
        assert allowance in fused if allowance else not fused, name


def test_a_pools_gradient_may_choose_among_what_ties_in_bf16():
    text = """%0 = "stablehlo.select_and_scatter"(%x, %g, %s) <{window_dimensions = array<i64: 2>,
          window_strides = array<i64: 2>}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %c = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
          stablehlo.return %c : tensor<i1>
        }, {
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %c = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %c : tensor<f32>
        }) : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>"""
    inputs = [1000, 1001, 1, 2], [5, 1001], 0
    assert ends(*bounds_of(text, *inputs)) == ([0, 5, 0, 1001],) * 2
    assert bounds_of(text, *inputs, contract=TT_PLUGIN)[0].lo.tolist() == [-np.inf, -np.inf, 0, 1001]
    # As in any `reduce`, a start that is not neutral may go in several times.
    assert bounds_of(text, *inputs[:2], 1)[0].where_unbounded().all()


def test_a_written_out_erf_may_underflow_early():
    (bounds,) = bounds_of("%0 = chlo.erf %x : tensor<f32> -> tensor<f32>", 2.0**-126, contract=TT_PLUGIN)
    assert bounds.lo <= 1.3264002e-38 <= bounds.hi < 1e-36


def test_a_batchs_variance_may_cancel_in_its_own_dtype():
    text = """%0:3 = "stablehlo.batch_norm_training"(%x, %w, %w)
        {epsilon = 0.25 : f32, feature_index = 1 : i64} : (tensor<3x1xf16>, tensor<1xf16>, tensor<1xf16>)
        -> (tensor<3x1xf16>, tensor<1xf16>, tensor<1xf16>)"""
    variance = bounds_of(text, [[3.0625], [2.8105469], [2.8417969]], [1], contract=XLA)[2]
    assert variance.lo <= 0.0078125 and variance.hi < 0.1
    assert bounds_of(text, [[3.3]] * 3, [1], contract=XLA)[2].lo < 0


def test_narrow_sums_round_once_for_each_term_that_is_not_zero():
    text = """%0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0]
        : (tensor<2048xbf16>, tensor<2048xbf16>) -> tensor<bf16>"""
    inputs = np.pad([256, 1, 1, 1], (0, 2044)), np.ones(2048)
    assert bounds_of(text, *inputs, contract=XLA)[0].lo > 256
    (bounds,) = bounds_of(text, *inputs, contract=IREE)
    assert 250 < bounds.lo <= 256


def test_a_batch_norms_gradient_may_overflow_where_it_is_scaled_by_the_count():
    text = """%0:3 = "stablehlo.batch_norm_grad"(%x, %w, %w, %w, %g)
        {epsilon = 0.25 : f32, feature_index = 1 : i64}
        : (tensor<4x1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<4x1xf16>)
        -> (tensor<4x1xf16>, tensor<1xf16>, tensor<1xf16>)"""
    of_x = bounds_of(text, [[1]] * 4, [1], [[20000], [0], [0], [0]], contract=XLA)[0]
    assert of_x.where_unbounded().ravel().tolist() == [True, False, False, False]


def test_a_nan_equals_itself_in_the_total_order():
    text = "%0 = stablehlo.compare GE, %x, %x, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>"
    assert ends(bounds_of(text, [np.nan, 1], contract=XLA)[0]) == ([1, 1], [1, 1])


@pytest.mark.parametrize(
    ("shift", "expected"),
    [("left", [-16, 0, 0]), ("right_logical", [2**31 - 4, 0, 0]), ("right_arithmetic", [-4, -1, -1])],
)
def test_a_shift_past_the_width_is_defined_only_where_the_target_says_so(shift, expected):
    case = f"%0 = stablehlo.shift_{shift} %x, %n : tensor<3xi32>", [-8] * 3, [1, 32, -1]
    assert ends(bounds_of(*case, contract=XLA)[0]) == (expected, expected)
    assert bounds_of(*case, contract=IREE)[0].where_unbounded().tolist() == [False, True, True]


def test_the_high_half_of_a_small_counter_is_zero_on_a_target_of_32_bits():
    text = "%0 = stablehlo.shift_right_logical %x, %n : tensor<2xui64>"
    assert bounds_of(text, [6, 6], [1, 32], contract=BUILTIN)[0].lo.tolist() == [3, 0]
    assert bounds_of(text, [6, 2**40], [1, 32], contract=BUILTIN)[0].where_unbounded()[1]


def test_a_boolean_has_one_bit_to_invert():
    text = '%0 = "ttir.bitwise_not"(%x) : (tensor<2xi1>) -> tensor<2xi1>'
    assert bounds_of(text, [True, False], contract=BUILTIN)[0].lo.tolist() == [0, 1]


def test_the_interpreter_adds_a_small_product_in_order():
    dot = """%0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0]
        : (tensor<3xT>, tensor<3xT>) -> tensor<T>"""
    operands = [2**24, 1, -(2**24)], [1, 1, 1]
    assert bounds_of(dot.replace("T", "f32"), *operands, contract=INTERPRETER)[0].lo == 0
    assert bounds_of(dot.replace("T", "bf16"), *operands, contract=INTERPRETER)[0].lo == 1
