"""Ops that only upstream's compiler emits, each through `check --compiled` on a right and a wrong TTNN."""

import json
from math import prod

import numpy as np
import pytest

from compiler.dialects.text import parse_module, print_module, read_entries
from compiler.ir.errors import UnsupportedError
from compiler.ir.mesh import Mesh
from compiler.options import CompileOptions
from compiler.pipeline import compile_module
from harness.cli import main

DEVICE = "%device", "!ttnn.device"
ALONG_ROW = "cluster_axis = 1 : ui32"
RING = "cluster_axis = 1 : i64, num_devices = 2 : i64"


def segments(*sizes):
    return f"operandSegmentSizes = array<i32: {', '.join(map(str, sizes))}>"


class Program:
    """Writes a function as text. A value is its name and its type, which is as `1x32xbf16` for a tensor."""

    def __init__(self, dialect, chips=2):
        self.dialect, self.chips, self.args, self.lines, self.spelled = dialect, chips, [], [], {}
        if dialect == "ttnn":
            shape = f"mesh_shape = #ttnn<mesh_shape 1x{chips}>"
            self.lines.append(f'%device = "ttnn.get_device"() <{{{shape}}}> : () -> !ttnn.device')

    def value(self, name, type_, place):
        self.spelled[name] = type_ if type_[0] == "!" else f"tensor<{type_}{self.layout(type_, place)}>"
        return name, type_

    def layout(self, type_, place):
        if self.dialect != "ttnn":
            return ""
        *shape, dtype = type_.split("x")
        *outer, width = map(int, shape)
        dims = [f"d{axis}" for axis in range(len(shape))]
        memref = f"{prod(outer)}x{width}x{dtype}"
        if place == "tiles":
            outer[-1:] = [-(-extent // 32) * 32 for extent in outer[-1:] or [1]]
            memref = f"{prod(outer) // 32}x{-(-width // 32)}x!ttcore.tile<32x32, {dtype}>"
        row = " + ".join(f"{dim} * {prod(outer[at + 1 :])}" for at, dim in enumerate(dims[:-1])) or "0"
        memory = "system_memory>>" if place == "host" else "dram>>, <interleaved>"
        grid = f"({', '.join(dims)}) -> ({row}, {dims[-1]}), <1x1>"
        return f", #ttnn.ttnn_layout<{grid}, memref<{memref}, #ttnn.buffer_type<{memory}>"

    def types(self, values):
        return ", ".join(self.spelled.get(name, type_) for name, type_ in values)

    def arg(self, type_, place="tiles"):
        self.args.append(self.value(f"%arg{len(self.args)}", type_, place))
        return self.args[-1]

    def op(self, name, operands, types, attrs="", place="tiles"):
        results = [self.value(f"%v{len(self.spelled)}", type_, place) for type_ in types.split()]
        names, given = (", ".join(name for name, _ in values) for values in (results, operands))
        signature = f"({self.types(operands)}) -> ({self.types(results)})"
        call = f'"{self.dialect}.{name}"({given}) <{{{attrs}}}> : {signature}'
        self.lines.append(f"{names} = {call}" if results else call)
        return results[0] if len(results) == 1 else results

    def shard(self, type_, dim=None, place="tiles"):
        """An argument, cut along `dim` or replicated."""
        whole = self.arg(type_, "host")
        part = type_ if dim is None else resized(type_, dim, 1 / 2)
        if self.dialect == "ttir":
            return whole if dim is None else self.op("mesh_shard", [whole], part, cut(dim, "full_to_shard"))
        placement = "replicate" if dim is None else f"shard, {dim}"
        config = f"mapper_config = #ttnn.mesh_mapper_config<placements = [<replicate>, <{placement}>]>"
        rows = self.op("distribute_tensor", [whole, DEVICE], part, config, "host")
        rows = self.op("to_device", [rows, DEVICE], part, place="rows")
        return self.op("to_layout", [rows], part) if place == "tiles" else rows

    def join(self, value, dim):
        whole = resized(value[1], dim, 2)
        if self.dialect == "ttir":
            return self.op("mesh_shard", [value], whole, cut(dim, "shard_to_full"))
        if "tile<" in self.spelled[value[0]]:
            value = self.op("to_layout", [value], value[1], place="rows")
        value = self.op("from_device", [value], value[1], place="host")
        lists = f"dims = [-1 : i32, {dim} : i32], mesh_shape_override = [1 : ui32, 2 : ui32]"
        config = f"composer_config = #ttnn.mesh_composer_config<{lists}>"
        return self.op("aggregate_tensor", [value, DEVICE], whole, config, "host")

    def text(self, *results):
        args = ", ".join(f"{name}: {self.spelled[name]}" for name, _ in self.args)
        mesh = f'attributes {{ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x{self.chips}>]>}}'
        returned = f"return {', '.join(name for name, _ in results)} : {self.types(results)}"
        head = f"module {mesh * (self.chips > 1)} {{\nfunc.func @main({args}) -> ({self.types(results)}) {{"
        return "\n".join([head, *self.lines, returned, "}\n}"])


def resized(type_, dim, factor):
    parts = type_.split("x")
    parts[dim] = str(int(int(parts[dim]) * factor))
    return "x".join(parts)


def cut(dim, direction):
    return (
        f"shard_type = #ttcore.shard_type<devices>, shard_direction = #ttcore.shard_direction<{direction}>, "
        f"shard_shape = array<i64: 1, 2>, shard_dims = array<i64: -1, {dim}>"
    )


@pytest.fixture
def check(tmp_path, capsys):
    def run(source, compiled, *inputs, seed=0):
        (tmp_path / "source.mlir").write_text(source)
        (tmp_path / "ttnn.mlir").write_text(compiled)
        np.savez(tmp_path / "in.npz", **{f"arg{index}": array for index, array in enumerate(inputs)})
        given = ["--inputs", str(tmp_path / "in.npz")] if inputs else ["--seed", str(seed)]
        files = [str(tmp_path / "source.mlir"), "--compiled", str(tmp_path / "ttnn.mlir")]
        main(["check", *files, "--runtime", "upstream", "--json", *given])
        out, error = capsys.readouterr()
        assert out, error
        outcome = json.loads(out)
        return outcome["message"].partition(":")[0] if outcome["status"] == "finding" else outcome["status"]

    return run


WHOLE, PART, EPSILON = "1x1x32x128xbf16", "1x1x32x64xbf16", "epsilon = 1.0e-05 : f32"


def norm_operands(p):
    return p.shard(WHOLE, 3), p.shard("128xbf16", 0), p.shard(WHOLE, 3)


def norm_source(name):
    p = Program("ttir")
    sizes = segments(1, 1, 1) if name == "rms" else segments(1, 1, 0, 1)
    normed = p.op(f"distributed_{name}_norm", norm_operands(p), PART, f"{ALONG_ROW}, {sizes}")
    return p.text(p.join(normed, 3))


def fused_rms_norm(axis=1, start=0):
    p = Program("ttnn")
    x, weight, residual = norm_operands(p)
    weight = p.op("reshape", [weight], "2x32xbf16", "shape = [2 : i32, 32 : i32]")
    stats = p.op("empty", [DEVICE], "1x1x32x32xbf16", "shape = #ttnn.shape<1x1x32x32>")
    cores = "core_range_set = #ttnn.core_range_set<[#ttnn.core_range<(0,0), (1,0)>]>"
    attrs = f"{cores}, initial_value = {start} : ui32"
    semaphore = p.op("create_global_semaphore", [DEVICE], "!ttnn.global_semaphore", attrs)
    attrs = f"cluster_axis = {axis} : ui32, {EPSILON}, {segments(1, 1, 1, 1, 1, 1)}"
    normed = p.op("distributed_rms_norm", [x, weight, residual, stats, semaphore, DEVICE], PART, attrs)
    p.op("reset_global_semaphore", [semaphore], "", "value = 0 : ui32")
    return p.text(p.join(normed, 3))


def fused_layer_norm(is_right):
    p = Program("ttnn")
    attrs = f"cluster_axis = {int(is_right)} : ui32, {EPSILON}, {segments(1, 1, 0, 1, 1)}"
    return p.text(p.join(p.op("distributed_layer_norm", [*norm_operands(p), DEVICE], PART, attrs), 3))


def split_layer_norm(is_right):
    """The wrong one leaves the residual out of the statistics."""
    p = Program("ttnn")
    x, weight, residual = norm_operands(p)
    summed = [x, residual] if is_right else [x]
    stats = p.op("layer_norm_pre_all_gather", summed, PART, segments(1, int(is_right), 0))
    stats = p.op("all_gather", [stats], WHOLE, f"all_gather_dim = 3 : si32, {ALONG_ROW}")
    operands = [p.op("add", [x, residual], PART), stats, weight]
    normed = p.op("layer_norm_post_all_gather", operands, PART, f"{EPSILON}, {segments(1, 1, 1, 0)}")
    return p.text(p.join(normed, 3))


def split_rms_norm(is_right):
    """The wrong one takes each chip's statistic for a mean."""
    p, column = Program("ttnn"), "1x1x32x1xbf16"

    def filled(number):
        return p.op("full", [DEVICE], column, f"shape = #ttnn.shape<1x1x32x1>, fill_value = {number:e} : f32")

    x, weight, residual = norm_operands(p)
    x = p.op("add", [x, residual], PART)
    stats = p.op("rms_norm_pre_all_gather", [x], "1x1x32x32xbf16")
    stats = p.op("all_gather", [stats], PART, f"all_gather_dim = 3 : si32, {ALONG_ROW}")
    total = p.op("sum", [stats], column, "dim_arg = [3 : i32], keep_dim = true")
    mean = p.op("multiply", [total, filled(1 / 128 if is_right else 1 / 2)], column)
    factor = p.op("rsqrt", [p.op("add", [mean, filled(1e-5)], column)], column)
    return p.text(p.join(p.op("multiply", [p.op("multiply", [x, factor], PART), weight], PART), 3))


@pytest.mark.parametrize(
    ("name", "compiled"),
    [
        ("rms", fused_rms_norm),
        ("rms", split_rms_norm),
        ("layer", fused_layer_norm),
        ("layer", split_layer_norm),
    ],
)
def test_each_form_of_a_distributed_norm_is_judged(check, name, compiled):
    assert [check(norm_source(name), compiled(is_right)) for is_right in (1, 0)] == ["pass", "wrong-values"]


def test_the_printed_segment_sizes_count_the_device():
    printed = print_module(parse_module(fused_rms_norm()))
    assert segments(1, 1, 1, 1, 0, 1) in printed and print_module(parse_module(printed)) == printed


def test_a_semaphore_that_does_not_start_at_zero_is_declined():
    with pytest.raises(UnsupportedError, match="semaphore"):
        parse_module(fused_rms_norm(start=1))


QUERY, KEY, MASK, NARROW = "1x4x32x64xbf16", "1x2x32x64xbf16", "1x1x32x32xbf16", "1x4x32x32xbf16"


def latent_prefill(attrs, masked=False):
    p = Program("ttnn", 1)
    operands = [p.arg(QUERY), p.arg(KEY), *[p.arg(MASK) for _ in range(masked)]]
    attrs = f"{attrs}, head_dim_v = 32 : ui32, {segments(1, 1, 0, int(masked))}"
    return p.text(p.op("flash_mla_prefill", operands, NARROW, attrs))


def latent_source(attrs, masked=False):
    p = Program("ttir", 1)
    query, key = p.arg(QUERY), p.arg(KEY)
    operands = [query, key, key, *[p.arg(MASK) for _ in range(masked)]]
    wide = p.op(
        "scaled_dot_product_attention", operands, QUERY, f"{attrs}, {segments(1, 1, 1, int(masked), 0)}"
    )
    return p.text(
        p.op(
            "slice_static",
            [wide],
            NARROW,
            "begins = [0, 0, 0, 0], ends = [1, 4, 32, 32], step = [1, 1, 1, 1]",
        )
    )


def test_latent_prefill_takes_its_values_from_its_keys(check):
    source, forms = latent_source("is_causal = true"), ("is_causal = true", "is_causal = false")
    assert [check(source, latent_prefill(attrs)) for attrs in forms] == ["pass", "wrong-values"]


@pytest.mark.parametrize(("scale", "verdict"), [(1.0, "pass"), (0.125, "wrong-values")])
def test_latent_prefill_scales_its_mask_too(check, scale, verdict):
    attrs, rng = f"is_causal = false, scale = {scale} : f32", np.random.default_rng(0)
    inputs = [rng.integers(-2, 3, shape) / 4 for shape in ((1, 4, 32, 64), (1, 2, 32, 64))]
    mask = rng.integers(-8, 1, (1, 1, 32, 32)) * 1.0
    assert check(latent_source(attrs, True), latent_prefill(attrs, True), *inputs, mask) == verdict


def sampling(dialect, negated=False):
    p = Program(dialect, 1)
    values, indices = p.arg("4x32xbf16"), p.arg("4x32xsi32", "rows")
    each = [p.arg(f"4x{dtype}", "rows") for dtype in ("ui32", "bf16", "bf16")]
    if dialect == "ttir":
        return p.text(p.op("sampling", [values, indices, *each], "4xsi32"))
    values = p.op("neg", [values], values[1]) if negated else values
    lifted = [
        p.op("reshape", [x], f"1x1x{x[1]}", "shape = [1 : i32, 1 : i32, 4 : i32, 32 : i32]", place)
        for x, place in ((values, "tiles"), (indices, "rows"))
    ]
    drawn = p.op("sampling", [*lifted, *each], "1x1x1x4xsi32", place="rows")
    return p.text(p.op("reshape", [drawn], "4xsi32", "shape = [4 : i32]", "rows"))


def test_sampling_at_the_kernels_rank(check):
    ranks = np.random.default_rng(0).permuted(np.tile(np.arange(32), (4, 1)), axis=1)
    inputs = ranks / 4, np.arange(128).reshape(4, 32), np.ones(4, int), np.ones(4), np.ones(4)
    verdicts = [check(sampling("ttir"), sampling("ttnn", negated), *inputs) for negated in (False, True)]
    assert verdicts == ["pass", "wrong-values"]


# Eight tokens choose two each of four experts. The first chip holds experts 1 and 2.
TOKENS = np.arange(1, 129.0).reshape(2, 1, 4, 16)
CHOICES = np.array([[0, 1], [2, 1], [3, 0], [3, 2], [0, 3], [0, 3], [2, 0], [1, 2]]).reshape(2, 1, 4, 2)
OWNERS = np.array([1, 0, 0, 1])
MAPPING = np.eye(2, dtype=int)[OWNERS][None, None]


def mapping_of(p, is_right):
    """The wrong program reads a second mapping, in which the chips have changed places."""
    mapping = p.shard("1x1x4x2xui16", place="rows")
    other = p.shard("1x1x4x2xui16", place="rows")
    return mapping if is_right else other


def dispatch(dialect, is_right=True, combines=False):
    p = Program(dialect)
    tokens, choices = p.shard("2x1x4x16xbf16", 0, "rows"), p.shard("2x1x4x2xui16", 0, "rows")
    mapping = mapping_of(p, is_right)
    types = "1x2x4x16xbf16 1x2x4x2xui16"
    sent, metadata = p.op("all_to_all_dispatch", [tokens, choices, mapping], types, RING, "rows")
    if not combines:
        return p.text(p.join(sent, 0), p.join(metadata, 0))
    outputs = p.op("concat", [sent, sent], "2x2x4x16xbf16", "dim = 0 : si32", "rows")
    return p.text(combined(p, outputs, metadata, mapping))


def combined(p, *operands):
    attrs = f"{RING}, num_experts_per_tok = 2 : i64, output_shard_dim = 1 : i64"
    return p.join(p.op("all_to_all_combine", operands, "2x1x4x16xbf16", attrs, "rows"), 1)


def combine(dialect, is_right=True):
    p = Program(dialect)
    outputs, metadata = p.shard("4x2x4x16xbf16", 0, "rows"), p.shard("1x2x4x2xui16", place="rows")
    return p.text(combined(p, outputs, metadata, mapping_of(p, is_right)))


def remap(dialect, is_right=True):
    p = Program(dialect)
    scores, metadata = p.shard("1x2x4x4xbf16", place="rows"), p.shard("1x2x4x2xui16", place="rows")
    operands, types = [scores, mapping_of(p, is_right), metadata], "1x2x4x2xbf16 1x1x4x2xui16"
    results = p.op("moe_expert_token_remap", operands, types, "reduction_size = 2 : i64", "rows")
    return p.text(*(p.join(result, 3) for result in results))


OUTPUTS = np.random.default_rng(0).integers(1, 200, (4, 2, 4, 16)) * 1.0
METADATA = CHOICES.reshape(1, 2, 4, 2)


@pytest.mark.parametrize(
    ("program", "inputs"),
    [
        (dispatch, (TOKENS, CHOICES)),
        (combine, (OUTPUTS, METADATA)),
        (remap, (TOKENS[None, :, 0, :, :4], METADATA)),
    ],
)
def test_each_expert_op_is_judged(check, program, inputs):
    verdicts = [
        check(program("ttir"), program("ttnn", is_right), *inputs, MAPPING, 1 - MAPPING)
        for is_right in (1, 0)
    ]
    # The rows that a dispatch does not send are undefined.
    assert verdicts == ["unchecked" if program is dispatch else "pass", "wrong-values"]


def test_tokens_come_back_from_experts_that_change_nothing(check):
    p = Program("ttir")
    tokens, *_ = map(p.arg, ("2x1x4x16xbf16", "2x1x4x2xui16", "1x1x4x2xui16", "1x1x4x2xui16"))
    row = p.op("reshape", [tokens], "1x2x4x16xbf16", "shape = [1 : i32, 2 : i32, 4 : i32, 16 : i32]")
    source = p.text(p.op("concat", [row, row], "2x2x4x16xbf16", "dim = 0 : si32"))
    assert check(source, dispatch("ttnn", combines=True), TOKENS, CHOICES, MAPPING, MAPPING) == "pass"


def test_a_mapping_that_no_kernel_defines_is_unchecked(check):
    lopsided = np.eye(2, dtype=int)[[0, 0, 0, 1]][None, None]
    assert check(combine("ttir"), combine("ttnn"), OUTPUTS, METADATA, lopsided, lopsided) == "unchecked"


@pytest.mark.parametrize("program", [dispatch, combine, remap])
def test_drawn_inputs_raise_no_false_alarm(check, program):
    assert check(program("ttir"), program("ttnn")) in ("pass", "unchecked")


@pytest.mark.parametrize("program", [dispatch, combine, remap])
def test_the_built_in_compiler_declines_to_route_tokens(program):
    with pytest.raises(UnsupportedError, match="does not route tokens to experts"):
        compile_module(parse_module(program("ttir")), CompileOptions())


def scored_dispatch(dialect, is_right=True):
    p = Program(dialect)
    operands = [p.shard(f"1x1x8x{row}", 2, "rows") for row in ("16xbf16", "2xui16", "2xbf16")]
    owners = [p.shard("1x1x2x4xui16", place="rows") for _ in "ab"][not is_right]
    attrs, types = RING, "1x8x16xbf16 1x8x2xui16 1x8x2xbf16"
    if dialect == "ttnn":
        owners = p.op("reshape", [owners], "2x4xui16", "shape = [2 : i32, 4 : i32]", "rows")
        attrs += f", {segments(1, 1, 1, 1, 0, 0, 0, 0)}"
    results = p.op("all_to_all_dispatch_metadata", [*operands, owners], types, attrs, "rows")
    return p.text(*(p.join(result, 0) for result in results))


def test_dispatch_with_scores_reads_a_list_of_owners(check):
    owners = np.tile(OWNERS, (1, 1, 2, 1))
    inputs = [x.reshape(1, 1, 8, -1) for x in (TOKENS, CHOICES, TOKENS[..., :2])] + [owners, 1 - owners]
    verdicts = [check(scored_dispatch("ttir"), scored_dispatch("ttnn", right), *inputs) for right in (1, 0)]
    assert verdicts == ["unchecked", "wrong-values"]


@pytest.mark.parametrize(("shape", "mesh"), [("1,2", Mesh((1, 2))), ("1,4", None)])
def test_a_lit_test_takes_its_mesh_from_its_run_line_if_that_fits(shape, mesh):
    p = Program("ttir", 1)
    text = p.text(p.op("all_gather", [p.arg(PART)], WHOLE, f"all_gather_dim = 3 : si32, {ALONG_ROW}"))
    (entry,) = read_entries(f'// RUN: ttmlir-opt --pipeline="mesh-shape={shape}" %s\n{text}')
    assert entry.program.entry.mesh == mesh if mesh else isinstance(entry.program, UnsupportedError)


def latent_call(has_value):
    p = Program("stablehlo", 1)
    operands = [p.arg(QUERY), p.arg(KEY), *[p.arg("1x2x32x32xbf16") for _ in range(has_value)]]
    flags = f'head_dim_v = "32", is_causal = "True", has_value = "{has_value}", has_attention_mask = "False"'
    attrs = f'call_target_name = "tt.flash_mla_prefill", mhlo.frontend_attributes = {{{flags}}}'
    return p.text(p.op("custom_call", operands, NARROW, attrs))


@pytest.mark.parametrize("has_value", [False, True])
def test_the_custom_call_of_latent_prefill_is_a_source(check, tmp_path, has_value):
    def compiled(scale):
        p = Program("ttnn", 1)
        operands = [p.arg(QUERY), p.arg(KEY), *[p.arg("1x2x32x32xbf16") for _ in range(has_value)]]
        attrs = f"head_dim_v = 32 : ui32, scale = {scale} : f32, {segments(1, 1, int(has_value), 0)}"
        return p.text(p.op("flash_mla_prefill", operands, NARROW, attrs))

    verdicts = [check(latent_call(has_value), compiled(size**-0.5)) for size in (64, 32)]
    assert verdicts == ["pass", "wrong-values"]
    assert main(["check", str(tmp_path / "source.mlir")]) == 0


def test_a_hoisted_function_without_a_body_is_unchecked(check):
    source, p = Program("ttir", 1), Program("ttnn", 1)
    x, y = p.arg("4x8xf32", "host"), p.value("%y", "4x8xf32", "host")
    signature = f"({p.types([x])}) -> {p.types([y])}"
    p.lines.append(f"%y = func.call @hoisted(%arg0) : {signature}")
    compiled = p.text(y).replace("func.func @main", f"func.func private @hoisted{signature}\nfunc.func @main")
    assert check(source.text(source.op("neg", [source.arg("4x8xf32")], "4x8xf32")), compiled) == "unchecked"


def test_a_tensor_from_a_file_is_unchecked(check):
    source, p, path = Program("ttir", 1), Program("ttnn", 1), 'file_path = "x.tensorbin"'
    p.op("dump_tensor", [p.arg("4x8xf32")], "", path)
    compiled = p.text(p.op("load_tensor", [DEVICE], "4x8xf32", path))
    assert check(source.text(source.arg("4x8xf32")), compiled) == "unchecked"
