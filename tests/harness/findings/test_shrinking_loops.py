"""The reducer removes a loop that a bug does not need, and shrinks one that it does."""

import numpy as np

from compiler.dialects.text import parse_module
from compiler.ir.loops import has_loop, is_loop
from compiler.options import CompileOptions
from harness.findings.features import features_of_case
from harness.generators.case import Case
from harness.judging.stepwise import by_reference
from harness.oracles.trips import trips_within
from harness.shrinking.reducer import reduced
from harness.targets.compilers.compiler import Compilation, Compiler
from harness.targets.compilers.contracts import XLA
from harness.targets.executors.executor import Executor
from harness.targets.protocol import Execution
from harness.targets.toolchain import Toolchain
from tests.harness.findings.helpers import failing_of, op_names

PROGRAM = """
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %start = stablehlo.constant dense<START> : tensor<i32>
  %r:3 = stablehlo.while(%i = %start, %a = %x, %b = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %limit = stablehlo.constant dense<12> : tensor<i32>
    %go = stablehlo.compare LT, %i, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %next = stablehlo.add %i, %one : tensor<i32>
    %c = "stablehlo.case"(%i) ({
      %n = stablehlo.negate %a : tensor<4xf32>
      stablehlo.return %n : tensor<4xf32>
    }, {
      %m = stablehlo.abs %a : tensor<4xf32>
      stablehlo.return %m : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    %d = stablehlo.maximum %b, %c : tensor<4xf32>
    stablehlo.return %next, %d, %c : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1, %r#2 : tensor<4xf32>, tensor<4xf32>
}"""


class Unchanged(Compiler):
    dialects = ("stablehlo",)

    def contract(self, options):
        return XLA

    def compile(self, module, options):
        return Compilation(module)


class WrongIf(Executor):
    """Runs the reference, and adds one to the first result of the programs that `is_hit` picks."""

    def __init__(self, is_hit):
        self.is_hit = is_hit

    def execute(self, module, inputs, options):
        trips = trips_within(module.entry, inputs, XLA, 32)
        assert trips is not None, "the reducer must not run a long or endless loop"
        first, *rest = by_reference(XLA)(module.entry, inputs)
        return Execution(outputs=[np.asarray(first + self.is_hit(module.entry, trips), first.dtype), *rest])


def shrunk(is_hit, start=0):
    inputs = [np.arange(4, dtype=np.float32)] * 2
    module = parse_module(PROGRAM.replace("START", str(start)))
    target = Toolchain(Unchanged(), WrongIf(is_hit))
    return reduced(failing_of(target, Case(module, inputs, CompileOptions(), "stablehlo-loops")))


def has(function, name):
    return any(op.name == f"stablehlo.{name}" for op in function.walk())


def test_an_op_that_is_wrong_anywhere_leaves_its_loop_and_its_branch():
    assert op_names(shrunk(lambda function, trips: has(function, "abs"))) == ["stablehlo.abs"]


def test_a_loop_that_the_bug_needs_keeps_only_that():
    case = shrunk(lambda function, trips: trips >= 2 and has(function, "abs")).case
    (loop,) = filter(is_loop, case.module.entry.ops)
    assert len(loop.results) == 2
    assert trips_within(case.module.entry, case.inputs, XLA, 32) == 2
    assert features_of_case(case).ops == {"while"}


def test_the_signature_says_that_a_loop_makes_no_trip():
    case = shrunk(lambda function, trips: has_loop(function) and not trips, start=20).case
    assert features_of_case(case).ops == {"while-no-trip"}


def test_a_loop_loses_the_axes_that_its_bug_does_not_need():
    module = parse_module(PROGRAM.replace("START", "0").replace("4xf32", "1x2x1x2x1xf32"))
    inputs = [np.ones((1, 2, 1, 2, 1), np.float32)] * 2
    target = Toolchain(Unchanged(), WrongIf(lambda function, trips: has_loop(function)))
    small = reduced(failing_of(target, Case(module, inputs, CompileOptions(), "stablehlo-loops")))
    assert has_loop(small.case.module.entry) and not features_of_case(small.case).high_rank
