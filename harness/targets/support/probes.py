"""Which ops a compiler takes, by element type and rank.

An op is probed when a generator first asks about it. The probe is built from the op's form and rank alone,
so its answer does not depend on what was asked before, and a case depends only on its seed, number and build.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from compiler.dialects.contract import Contract
from compiler.dialects.text import print_module
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import I1, Array, DType
from harness.targets.export.translate import export
from harness.targets.protocol import TargetError
from harness.targets.support.cache import ProbeCache
from harness.targets.support.samples import Form, form_of, sample

# A compiler that takes an op at this rank is assumed to take it at the lower ones.
_USUAL_RANK = 4
# Campaigns compute in an element type if the compiler takes it in at least half of these ops.
_ARITHMETIC = ("add", "multiply", "maximum", "subtract")
_LOGIC = ("and", "or", "not", "select")
# These ops run the ops of their regions as they are written.
_NESTING = ("if", "case", "while", "map", "composite", "outlined")


class Support:
    """`ask` runs a program on inputs. It says whether the compiler takes it, or None if that fails."""

    def __init__(self, ask: Callable[[str, list[Array]], bool | None], stored: ProbeCache) -> None:
        self._ask, self._stored = ask, stored
        self._probe = cache(self._run_probe)

    def with_usual_dtypes(self, contract: Contract) -> Contract:
        """The contract, in which the element types that few ops take have become rare ones."""
        usual = tuple(filter(self._is_usual, contract.dtypes))
        if not usual:
            raise TargetError("the compiler refuses add, multiply and the like in every element type")
        rare = [dtype for dtype in contract.dtypes if dtype not in usual]
        return replace(contract, dtypes=usual, rare_dtypes=(*contract.rare_dtypes, *rare))

    def takes(self, declared: Callable[[Op], bool], spelling: int, op: Op) -> bool:
        """Whether the contract has `declared` the op, and the compiler takes all that it is exported to."""
        if not declared(op):
            return False
        if not op.name.startswith("ttir."):
            return self._takes_stablehlo(op)
        operands = {value: Value(value.type) for value in op.inputs}
        arguments, alone = list(operands.values()), op.clone(operands)
        function = Function("main", arguments, [alone], alone.results, [value.type for value in op.results])
        try:
            return all(map(self._takes_stablehlo, export(function, spelling).module.entry.ops))
        except UnsupportedError:
            return False

    def _is_usual(self, dtype: DType) -> bool:
        forms = [Form(f"stablehlo.{name}", dtype, dtype) for name in (_LOGIC if dtype is I1 else _ARITHMETIC)]
        return 2 * sum(self._takes_form(form, 2) for form in forms) >= len(forms)

    def _takes_stablehlo(self, op: Op) -> bool:
        if op.name == "stablehlo.custom_call":
            return False
        if op.name.removeprefix("stablehlo.") in _NESTING and not all(
            self._takes_stablehlo(inner) for region in op.regions for inner in region.ops
        ):
            return False
        form, rank = form_of(op), max((x.type.rank for x in (*op.operands, *op.results)), default=0)
        return form is None or self._takes_form(form, rank)

    def _takes_form(self, form: Form, rank: int) -> bool:
        return (rank <= _USUAL_RANK and self._probe(form, _USUAL_RANK)) or self._probe(form, rank)

    def _run_probe(self, form: Form, rank: int) -> bool:
        function = sample(form, rank)
        text = print_module(Module([function]))
        inputs = [np.ones(arg.shape, arg.dtype.storage) for arg in function.args]
        # Only a refusal counts against an op. A crash is a bug, which a campaign must get to find.
        return self._stored.answer(text, lambda: self._ask(text, inputs)) is not False
