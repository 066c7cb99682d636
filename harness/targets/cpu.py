"""XLA and IREE: compilers that take StableHLO and run it themselves, on the CPU."""

from collections.abc import Sequence
from importlib.metadata import version

from compiler.dialects.contract import Contract, Loss, Precision
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import F64, Array, DType
from compiler.options import CompileOptions
from harness.targets.diagnosis import CompilerError, time_limit
from harness.targets.protocol import Execution, Stage
from harness.targets.stablehlo.export import export
from harness.targets.worker import Worker

# XLA divides by a constant through its reciprocal, which it rounds to the dtype.
XLA_CONTRACT = Contract(reassociates=True, spells_out=True)
IREE_CONTRACT = Contract(
    reassociates=True,
    losses=(
        Loss(
            ("ttir.atan2", "ttir.sin", "ttir.cos", "ttir.tan"),
            Precision.BF16,
            "polynomials stand in for them",
        ),
    ),
    # IREE links no f64 mathematics into its CPU kernels.
    dtypes=tuple(dtype for dtype in Contract.dtypes if dtype is not F64),
)


class CpuTarget:
    """`worker` is a module in `workers/`, and `package` the distribution that holds its compiler.

    A program with the `tainting` spelling may corrupt the worker's memory, so no other runs after it.
    """

    def __init__(self, worker: str, package: str, contract: Contract, tainting: str | None = None) -> None:
        self._tainting = tainting
        self.build = f"{package} {version(package)}"
        self._contract = contract
        self._seconds = time_limit()
        self._worker = Worker(f"harness.targets.workers.{worker}")

    def contract(self, options: CompileOptions) -> Contract:
        return self._contract

    def run(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        function = module.entry
        arrays = [array.astype(arg.dtype.storage) for arg, array in zip(function.args, inputs, strict=True)]
        try:
            text, coverage = export(function, options.spelling)
            results = self._worker.ask(self._seconds, text, arrays)
        except UnsupportedError as error:
            return Execution(unsupported=str(error))
        except CompilerError as error:
            return error.execution(coverage)
        if self._tainting in coverage["spellings"]:
            self._worker.retire()
        outputs = [
            _carried(array, value.dtype) for array, value in zip(results, function.returns, strict=True)
        ]
        return Execution(outputs, coverage=coverage)

    def stages(self, module: Module, options: CompileOptions) -> list[Stage]:
        return [Stage("export", export(module.entry, options.spelling).text)]

    def close(self) -> None:
        self._worker.close()


def _carried(bits: Array, dtype: DType) -> Array:
    return bits.view(dtype.storage).astype(dtype.carrier)


def xla_target() -> CpuTarget:
    return CpuTarget("xla", "jaxlib", XLA_CONTRACT)


def iree_target() -> CpuTarget:
    return CpuTarget("iree", "iree-base-compiler", IREE_CONTRACT, tainting="dropped-index")
