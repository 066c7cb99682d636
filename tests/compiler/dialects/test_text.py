import numpy as np
import pytest

from benchmarks.parser_fuzz import corpus, fuzz, generated_modules
from compiler.dialects.text import parse_module, print_module, read_entries, read_known_ops
from compiler.ir import limits
from compiler.ir.errors import InvalidError, MissingAliasError, UnsupportedError
from compiler.ir.types import Layout, Memory
from tests.sampling import function_of, sample

RELU = '%0 = "ttir.relu"(%x) : (T) -> T'


def exactly(value):
    """Tells 1 from 1.0 and 0.0 from -0.0, but not one order of a set from another."""
    if isinstance(value, dict):
        return {key: exactly(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(exactly, value))
    return value if isinstance(value, frozenset) else repr(value)


def structure(module):
    """All that a module says, with values as numbers."""
    described = [module.chip]
    for function in module.functions:
        values = function.values()
        number = {value: index for index, value in enumerate(values)}
        ops = [(op.name, exactly(op.attrs), [number[v] for v in op.inputs]) for op in function.ops]
        typed = [(value.type, value.role) for value in values]
        described.append(
            (function.name, function.const_eval, typed, ops, [number[v] for v in function.returns])
        )
    return described


@pytest.fixture(scope="module")
def generated():
    return list(generated_modules(150, seed=3))


def test_generated_programs_round_trip(generated):
    for module in generated:
        assert structure(parse_module(print_module(module))) == structure(module)


def test_xdsl_reads_what_we_print(generated):
    parser = pytest.importorskip("xdsl.parser")
    from xdsl.context import Context
    from xdsl.dialects.builtin import Builtin
    from xdsl.dialects.func import Func

    for module in generated[:80]:
        context = Context(allow_unregistered=True)
        context.load_dialect(Builtin)
        context.load_dialect(Func)
        parsed = parser.Parser(context, print_module(module)).parse_module()
        parsed.verify()
        theirs = [op.op_name.data for op in parsed.walk() if op.name == "builtin.unregistered"]
        ours = [op.name for function in module.functions for op in function.ops]
        assert [name for name in theirs if name not in ("ttnn.get_device", "ttcore.device")] == ours


def test_mutants_give_a_module_or_a_located_error():
    counts = fuzz(corpus(20, seed=1), mutants=1000, seed=1)
    assert set(counts) - {"MissingAliasError"} == {"Module", "InvalidError", "UnsupportedError"}


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("func.func", "\x1b[1;32mfunc.func\x1b[0m"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(", ", ",\n").replace(" : ", "\n: ").replace(" -> ", " ->\n"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("<{", "{").replace("}>", "}"),
        lambda text: text.replace(">\n", '> loc("a.py":1:2)\n').replace('> loc("a.py":1:2)', ">", 2),
        lambda text: f"```mlir\n{text}```\n",
        lambda text: f"// -----\n{text}\n// -----\n",
        lambda text: text.replace("  func.func", "  // -----\n  func.func"),
        lambda text: f"// -----// IR Dump After A (a) //----- //\n{text}\n" * 2,
        lambda text: text.replace("module attributes {} {", "").rstrip().removesuffix("}"),
        lambda text: text[text.index("module") :] + text[: text.index("module")],
    ],
)
def test_ordinary_variants_read_like_the_clean_file(vary):
    clean = sample("destinations").partition("\n")[2]
    assert structure(parse_module(vary(clean))) == structure(parse_module(clean))


def test_a_destination_reads_as_its_result_once_written():
    _, first, _, second = parse_module(sample("destinations")).entry.ops
    assert second.operands == [first.result]
    assert second.dest.producer.name == "ttir.empty"


def test_an_empty_of_another_shape_is_an_operand_and_no_destination():
    concat = '%0 = "ttir.concat"(%x, %e) <{dim = 0 : si32}> : (T, T) -> tensor<8xf32>'
    empty, joined = parse_module(
        function_of("%e = ttir.empty() : T", concat, result="tensor<8xf32>")
    ).entry.ops
    assert joined.dest is None and joined.operands[1] is empty.result


def test_operand_constraints_are_decoded():
    module = parse_module(sample("destinations"))
    assert module.function("softmax_chain").ops[1].attrs["operand_constraints"][0] == {
        "l1",
        "tile",
        "block_sharded",
    }
    flags = module.entry.ops[1].attrs["operand_constraints"][1]
    assert {"dram", "interleaved", "width_sharded"} <= flags and flags.isdisjoint({"scalar", "system"})


def test_the_spelling_implies_the_profile():
    assert parse_module(sample("destinations")).profile == "ttnn-2025.01"
    assert parse_module("// #tt.layout\n" + function_of(RELU)).profile == "ttnn-0.81"


def test_a_generic_module_with_a_call():
    function = parse_module(sample("generic")).entry
    assert [op.name for op in function.ops] == ["ttir.constant", "ttir.multiply", "ttir.sum"]
    assert [arg.role for arg in function.args] == [None, "parameter"]
    assert function.ops[0].attrs["value"].array().tolist() == [[1, -2, 3], [16, 5, 6]]


def test_old_layouts_and_the_chip():
    module = parse_module(sample("faulty_ttnn"))
    assert module.chip.l1_unreserved_base == 100000
    assert module.function("to_device_twice").result_types[0].layout == Layout(
        True, Memory.BLOCK_SHARDED, (2, 2), (32, 32)
    )


@pytest.mark.parametrize("count", ["2147483648", "true"])
def test_a_chip_whose_channels_cannot_be_printed_is_refused(count):
    text = sample("faulty_ttnn").replace("l1_unreserved_base = 100000", f"num_dram_channels = {count}")
    with pytest.raises(InvalidError, match="num_dram_channels is out of range"):
        parse_module(text)


def test_old_forms_become_todays():
    module = parse_module(sample("old_forms"))
    shapes = {f.name: [(op.name[5:], op.result.shape) for op in f.ops] for f in module.functions}
    pool = module.function("pool").ops[0].attrs
    assert (pool["kernel"], pool["stride"], pool["padding"]) == ((2, 3), (2, 1), (1, 0, 0, 0))
    assert shapes["flattened"] == [
        ("reshape", (2, 4, 4, 3)),
        ("avg_pool2d", (2, 2, 2, 3)),
        ("reshape", (1, 1, 8, 3)),
    ]
    assert shapes["broadcast"] == [("reshape", (3, 1)), ("broadcast", (3, 4))]
    assert shapes["vectors"] == [("matmul", (1,))]
    assert [name for name, _ in shapes["converted"]] == ["slice_static", "empty", "to_layout"]


def test_an_old_reduction_is_padded_to_its_declared_tile():
    reduce = '%0 = "ttir.sum"(%x, %e) <{dim_arg = [-1 : i32], keep_dim = true}> : (tensor<4x9xf32>, T) -> T'
    text = function_of(
        "%e = tensor.empty() : T", reduce, args="%x: tensor<4x9xf32>", type_="tensor<4x32xf32>"
    )
    _, summed, padded = parse_module(text).entry.ops
    assert (summed.result.shape, padded.attrs["padding"]) == ((4, 1), (0, 0, 0, 31))
    with pytest.raises(InvalidError, match="is declared"):
        parse_module(text.replace("4x32", "5x32"))


def test_an_upgrade_adds_no_reshape_that_changes_nothing():
    text = function_of('%0 = "ttir.linear"(%x, %x, %x) : (T, T, T) -> T', type_="tensor<1xf32>")
    assert [op.name for op in parse_module(text).entry.ops] == ["ttir.linear"]


def test_known_ops_are_read_around_those_that_we_lack():
    ops = RELU, '%1 = "ttir.unheard_of"(%0) : (T) -> T', '%2 = "ttir.add"(%1, %x) : (T, T) -> T'
    cut_short = function_of(RELU, "%1 = tosa.abs %0 : T")
    first, second = (module.entry for module in read_known_ops(f"{function_of(*ops)}// -----\n{cut_short}"))
    relu, add = first.ops
    assert add.operands == first.args[::-1] and first.returns == [add.result, relu.result]
    assert [op.result for op in second.ops] == second.returns
    with pytest.raises(InvalidError):
        read_known_ops(function_of('%0 = "ttir.unheard_of"(%y) : (T) -> T'))


@pytest.mark.parametrize(
    ("value", "type_", "expected"),
    [
        ("dense<0xFF80>", "tensor<2xbf16>", [-np.inf] * 2),
        ("dense<[1.003, 0x3C00]>", "tensor<2xf16>", [1.0029296875, 1]),
        ('dense<"0x0000803F000000C0">', "tensor<2xf32>", [1, -2]),
        ('dense<"0x803F">', "tensor<2xbf16>", [1, 1]),
        ('dense<"0x05">', "tensor<3xi1>", [True, False, True]),
        ("dense<[255, -128]>", "tensor<2xi8>", [-1, -128]),
        ("dense<>", "tensor<0xi32>", []),
        ("dense_resource<blob>", "tensor<2xui16>", [1, 258]),
    ],
)
def test_constants(value, type_, expected):
    text = function_of(f'%0 = "ttir.constant"() <{{value = {value} : T}}> : () -> T', type_=type_)
    module = parse_module(text + '{-# dialect_resources: {builtin: {blob: "0x0200000001000201"}} #-}')
    assert module.entry.ops[0].attrs["value"].array().tolist() == expected
    assert structure(parse_module(print_module(module))) == structure(module)


def test_a_splat_stays_one_element_and_an_f32_attribute_is_rounded():
    constant = '%0 = "ttir.constant"() <{value = dense<0.1> : T}> : () -> T'
    leaky = '%1 = "ttir.leaky_relu"(%0) <{parameter = 0.1}> : (T) -> T'
    first, second = parse_module(function_of(constant, leaky, type_="tensor<4096x4096xf32>")).entry.ops
    assert first.attrs["value"].data.size == 1
    assert second.attrs["parameter"] == float(np.float32(0.1))


@pytest.mark.parametrize(
    ("op", "kind", "column", "cause"),
    [
        ('%0 = "ttir.relu"(%y) : (T) -> T', InvalidError, 18, "%y is not defined"),
        ('%0 = "ttir.relu"(%x : (T) -> T', InvalidError, 21, "expected ',' or ')'"),
        ('%x = "ttir.relu"(%x) : (T) -> T', InvalidError, 1, "defined twice"),
        ('%0 = "ttir.relu"(%x) : (tensor<5xf32>) -> T', InvalidError, 18, "is used as tensor<5xf32>"),
        ('%0 = "ttir.softmax"(%x) <{dimension = #any}> : (T) -> T', MissingAliasError, 39, "alias #any"),
        ('%0 = "ttir.softmax"(%x) : (T) -> T', InvalidError, 1, "needs the attribute dimension"),
        ('%0 = "ttir.softmax"(%x) <{dimension = "0"}> : (T) -> T', InvalidError, 1, "must be si32"),
        ('%0 = "ttir.softmax"(%x) <{dimension = 1 : si32}> : (T) -> T', InvalidError, 1, "out of range"),
        (
            '%0 = "ttir.constant"() <{value = dense<[[1.0], 2.0, 3.0, 4.0]> : T}> : () -> T',
            InvalidError,
            34,
            "shape",
        ),
        ('%0 = "ttir.right_shift"(%x, %x) : (T, T) -> T', InvalidError, 1, "integers only"),
        ('%0 = "ttnn.clamp"(%x, %x) {min = 0.0, max = 1.0} : (T, T) -> T', InvalidError, 1, "but has 2"),
        ('%0 = "ttir.unheard_of"(%x) : (T) -> T', UnsupportedError, 1, "ttir.unheard_of"),
        ("%0 = tosa.abs %x : T", UnsupportedError, 1, "tosa.abs"),
        ('%0 = "ttir.gelu"(%x) <{lookup_table = true}> : (T) -> T', UnsupportedError, 1, "lookup_table"),
        ('%0 = "ttir.relu"(%x) : (T) -> tensor<?xf32>', UnsupportedError, 43, "dynamic"),
        ('%0 = "ttir.relu"(%x) : (T) -> tensor<4xf80>', UnsupportedError, 43, "f80"),
    ],
)
def test_a_refusal_is_located_and_spares_the_other_functions(op, kind, column, cause):
    text = function_of(op) + function_of(RELU, name="other")
    refused, other = read_entries(text)
    assert type(refused.program) is kind
    assert refused.program.location == (2, column)
    assert cause in str(refused.program)
    assert other.program.entry.name == "other"


def test_lines_count_through_splits_and_a_broken_part_spoils_no_other():
    first, broken, last = read_entries(
        "// -----\n".join([function_of(RELU), "module {\n  ?\n", function_of(RELU)])
    )
    assert broken.program.location == (7, 3)
    assert [entry.program.entry.location.line for entry in (first, last)] == [1, 9]


def _doubling(step, first, count=40):
    return "".join([first, *(step.format(this=level + 1, last=level) for level in range(count))])


CALLS = "func.func @f{this}() {{\ncall @f{last}() : () -> ()\ncall @f{last}() : () -> ()\nreturn\n}}\n"


@pytest.mark.parametrize(
    "text",
    [
        function_of(type_=f"tensor<{2**30}xf32>"),
        function_of(type_=f"tensor<0x{2**70}xf32>"),
        function_of(type_=f"tensor<{'1x' * 70}f32>"),
        function_of(
            *(f'%{i} = "ttir.matmul"(%x, %x) : (T, T) -> T' for i in range(500)),
            type_="tensor<4096x4096xf32>",
        ),
        function_of(*[RELU] * (limits.MAX_OPS + 1)),
        function_of(f'%0 = "ttir.relu"(%x) {{a = {"[" * 9999}{"]" * 9999}}} : (T) -> T'),
        "module {" * 9999 + "}" * 9999,
        "#a = #a\n" + function_of('%0 = "ttir.relu"(%x) {a = #a} : (T) -> T'),
        _doubling("#a{this} = [#a{last}, #a{last}]\n", "#a0 = 1\n", 25)
        + function_of('%0 = "ttir.relu"(%x) {a = #a25} : (T) -> T'),
        _doubling(CALLS, "func.func @f0() { return }\n"),
    ],
    ids=["elements", "empty", "rank", "hours", "ops", "lists", "modules", "cycle", "aliases", "calls"],
)
def test_limits(text):
    with pytest.raises(InvalidError, match="limit"):
        parse_module(text)
