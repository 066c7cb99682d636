"""`tilefuzz run`: execute StableHLO, TTIR or TTNN on inputs from a file."""

import argparse
import sys

import numpy as np

from compiler.dialects.contract import INTERPRETER
from compiler.dialects.text import Entry, join, read_entries
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Function, Module
from compiler.ir.parsing.blobs import Source
from compiler.ir.types import Array
from harness.checking.extents import refined, require_known
from harness.checking.functions import sharded_over, without_layouts
from harness.checking.outcome import OUT_OF_MEMORY, listed
from harness.commands.programs import add_dim_argument, dims_of, mesh_for, options_for, refuse
from harness.judging.target_under_test import opened
from harness.oracles.reference import evaluate, nominal
from harness.targets.executors.by_reference import Rewritten
from harness.targets.protocol import Execution
from harness.targets.simulator import run_on_device
from harness.usage.arguments import add_compile_arguments, add_target_arguments, target_spec
from harness.usage.files import read_program
from harness.usage.npz import write_results
from harness.usage.status import FINDING, INCOMPLETE, OK, UsageError
from harness.usage.tensors import INPUTS_HELP, argument_shapes, read_arguments
from harness.usage.writing import require_output
from reports.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="StableHLO, TTIR or TTNN, or - for standard input")
    parser.add_argument("--inputs", metavar="IN", help=INPUTS_HELP)
    parser.add_argument("--output", required=True, metavar="OUT.npz", help="gets out0, out1...")
    parser.add_argument("--function", metavar="NAME", help="by default @main, or else the first")
    parser.add_argument("--reference", action="store_true", help="evaluate with numpy, not on a target")
    add_dim_argument(parser)
    add_target_arguments(parser)
    add_compile_arguments(parser)


def run(args: argparse.Namespace) -> int:
    require_output(args.output, [args.file, args.inputs])
    try:
        module = _static(_chosen(read_program(args.file), args.function), args)
        taken = module.entry.args
        if taken and args.inputs is None:
            raise UsageError(f"@{module.entry.name} takes {len(taken)} argument(s): give them with --inputs")
        execution = _execute(module, read_arguments(args.inputs, taken) if taken else [], args)
    except IRError as error:
        return refuse(args.file, error)
    except MemoryError:
        execution = Execution(unsupported=OUT_OF_MEMORY)
    if execution.outputs is not None:
        write_results(args.output, execution.outputs)
    if said := listed(execution.failures) or execution.unsupported or execution.unchecked:
        print(f"{args.file}: {printable(said)}", file=sys.stderr)
    return FINDING if execution.failures else INCOMPLETE if execution.outputs is None else OK


def _chosen(text: Source, name: str | None) -> Entry:
    entries = read_entries(text)
    wanted = "main" if name is None else name.removeprefix("@")
    entry = next((entry for entry in entries if entry.name in (wanted, None)), None)
    if entry is None and name is not None:
        raise InvalidError(f"there is no function @{wanted}")
    entry = entry or entries[0]
    others = [f"only the first of several functions @{wanted} is run"]
    is_one_of_several = entry.dump is None and sum(each.name == wanted for each in entries) > 1
    for note in (*entry.notes, *others * is_one_of_several):
        print(f"note: {printable(note)}", file=sys.stderr)
    return entry


def _static(entry: Entry, args: argparse.Namespace) -> Module:
    dims = dims_of(args)
    require_known(dims, [entry])
    if entry.dynamic is None:
        return join([entry])
    if args.inputs is None:
        raise UsageError(
            f"@{entry.name} takes {len(entry.dynamic.args)} argument(s): give them with --inputs"
        )
    return join([refined(entry, dims, argument_shapes(args.inputs, entry.dynamic.args))])


def _execute(module: Module, inputs: list[Array], args: argparse.Namespace) -> Execution:
    options, function = options_for(module, args), module.entry
    if function.dialect == "ttnn":
        if args.reference or target_spec(args).name != "builtin":
            raise UsageError(f"{args.file} is TTNN, which runs on the built-in device only")
        return run_on_device(module, inputs, options, keeps_history=False)
    if args.reference:
        return _evaluated(function, inputs)
    with opened(target_spec(args)) as target:
        target.executor.keeps_history = False
        execution = target.run(sharded_over(without_layouts(module), mesh_for(args), 0), inputs, options)
    if isinstance(execution, Rewritten):
        return _evaluated(execution.rewrite.output.entry, inputs)
    if execution.outputs is not None:
        # A target may hold a type in another, as i1 in bf16.
        pairs = zip(execution.outputs, function.result_types, strict=False)
        execution.outputs = [np.asarray(array).astype(type_.dtype.carrier) for array, type_ in pairs]
    return execution


def _evaluated(function: Function, inputs: list[Array]) -> Execution:
    dtypes = [type_.dtype for type_ in function.result_types]
    return Execution(list(map(nominal, evaluate(function, inputs, INTERPRETER), dtypes)))
