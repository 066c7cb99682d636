"""Makes a target of a compiler that takes StableHLO and runs it, from the functions that call it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from compiler.dialects.contract import Contract
from compiler.options import CompileOptions
from harness.targets.compilers.compiler_file import CompilerFile
from harness.targets.compilers.from_functions import FunctionCompiler
from harness.targets.executors.own_runtime import OwnRuntime
from harness.targets.toolchain import Toolchain

_LOSSLESS = Contract()


class _Probed(Toolchain):
    """With a probed baseline, campaigns draw what either build takes, or a lost op would go unseen."""

    def contract(self, options: CompileOptions) -> Contract:
        own = super().contract(options)
        return _either(own, self.baseline.contract(options)) if isinstance(self.baseline, _Probed) else own


@lru_cache(16)
def _either(own: Contract, baseline: Contract) -> Contract:
    dtypes = (*own.dtypes, *(dtype for dtype in own.rare_dtypes if dtype in baseline.dtypes))
    return replace(
        own,
        dtypes=dtypes,
        rare_dtypes=tuple(dtype for dtype in own.rare_dtypes if dtype not in dtypes),
        supports=lambda op: own.supports(op) or baseline.supports(op),
    )


def stablehlo_target(
    compile: Callable[[str], Any],
    run: Callable[[Any, list[Any]], Sequence[Any]],
    *,
    packages: Sequence[str] = (),
    build: str | None = None,
    contract: Contract = _LOSSLESS,
    refusal: str | re.Pattern[str] | None = None,
    show: Callable[[str], str] | None = None,
    dump_passes: Callable[[str], object] | None = None,
) -> Toolchain:
    """A target for any compiler that takes StableHLO and runs it. What it supports is probed.

    `compile` takes the text of a module with a function `main`. `run` takes what that returned, and a numpy
    array for each argument, and returns one for each result. `show` returns the compiler's output as text,
    and `dump_passes` compiles with MLIR's dumps before and after each pass. All stand at the top level of
    one file, and are called in a process of their own.

    They raise NotImplementedError, or an error that matches `refusal`, for what the compiler lacks, and
    SyntaxError for text that it cannot parse. Any other error is a finding.

    The versions of `packages` name the build, unless `build` does. Probes are cached for a named build.
    """
    file = CompilerFile.of(compile=compile, run=run, show=show, dump_passes=dump_passes)
    names = [packages] if isinstance(packages, str) else list(packages)
    compiler = FunctionCompiler(file, names, build, contract, re.compile(refusal) if refusal else None)
    return _Probed(compiler, OwnRuntime(compiler.worker, "the compiler's own runtime"))
