"""Holds the reference to programs whose right results are known from elsewhere.

`python -m benchmarks.stablehlo_reference` takes StableHLO's own test programs, which carry their expected
values, and the programs that XLA ran for `tt-mlir/compiled`, both from `../shared`. With `--checkout DIR` it
takes instead those tests of a clone of openxla/stablehlo that have loops, complex numbers or small types.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from compiler.dialects.contract import INTERPRETER
from compiler.dialects.text import parse_module, read_entries
from compiler.ir.errors import UnsupportedError
from compiler.ir.types import Array, DType, as_pairs
from harness.oracles.compare import compare
from harness.oracles.envelope import within_envelope
from harness.oracles.reference import evaluate, nominal
from harness.targets.compilers.contracts import XLA

SHARED = Path(__file__).parents[2] / "shared"
# The tolerances of StableHLO's own checks, and the one at which the recordings of XLA are fair.
_MOST_ULPS, _ALMOST, _FAIR = 3, 1e-3, 3e-2
_LOOP_OR_RARE_TYPE = re.compile(r"stablehlo\.while|complex<|[x<]f[468]E|[x<]u?i[24]>")


def _meets(check: str, actual: Array, expected: Array, dtype: DType) -> bool:
    if dtype.part:
        return _meets(check, as_pairs(actual), as_pairs(expected), dtype.part)
    if check.startswith("expect_eq") or not dtype.is_float:
        return np.array_equal(actual, expected, equal_nan=dtype.is_float)
    with np.errstate(all="ignore"):
        ulp = np.abs(np.spacing(expected.astype(dtype.storage))).astype(np.float64)
    reach = _MOST_ULPS * np.nan_to_num(ulp) if check == "expect_close" else _ALMOST
    return bool(np.isclose(actual, expected, rtol=0, atol=reach, equal_nan=True).all())


def outcome_of_test(text: str) -> str:
    """The expected values must lie in the bounds, and the interpreted ones must pass the file's own check."""
    outcome = "no check found"
    for entry in read_entries(text):
        if isinstance(entry.program, UnsupportedError):
            return f"unsupported: {entry.program}"
        for check, program, _ in entry.expected:
            function = program.entry
            try:
                bounds, _ = evaluate(function, [], XLA)
                actual, expected = (
                    nominal(x, function.returns[0].dtype) for x in evaluate(function, [], INTERPRETER)
                )
            except UnsupportedError as error:
                return f"unsupported: {error}"
            type_ = function.result_types[0]
            if compare(bounds, expected, type_, XLA).wrong is not None:
                is_near = within_envelope(function, [], XLA, [expected, expected])
                return "the expected values are imprecise" if is_near else "wrong"
            if not _meets(check.removeprefix("check."), actual, expected, type_.dtype):
                outcome = "within the bounds, but not the file's tolerance"
            elif outcome == "no check found":
                outcome = "expected values"
    return outcome


def outcome_of_recording(folder: Path) -> str:
    function, data = parse_module((folder / "stablehlo.mlir").read_text()).entry, np.load(folder / "data.npz")
    inputs = [data[f"arg{index}"] for index in range(len(function.args))]
    results = zip(evaluate(function, inputs, XLA), evaluate(function, inputs, INTERPRETER), strict=True)
    for index, (bounds, point) in enumerate(results):
        type_ = function.result_types[index]
        recorded = data[f"out{index}"].astype(type_.dtype.carrier)
        if compare(bounds, recorded, type_, XLA).wrong is not None:
            return "wrong"
        if not np.allclose(nominal(point, type_.dtype), recorded, _FAIR, _FAIR, equal_nan=True):
            return "within the bounds, but not 3e-2"
    return "agrees"


def _outcomes(shared: Path) -> Iterator[tuple[str, str, str]]:
    for path in sorted((shared / "stablehlo").glob("*.mlir")):
        yield "StableHLO's tests", path.stem, outcome_of_test(path.read_text())
    for path in sorted((shared / "tt-mlir" / "compiled").glob("*/data.npz")):
        yield "XLA's recordings", path.parent.name, outcome_of_recording(path.parent)


def _outcomes_in_checkout(root: Path) -> Iterator[tuple[str, str, str]]:
    for path in sorted(
        (*root.glob("stablehlo/testdata/*.mlir"), *root.glob("stablehlo/tests/interpret/**/*.mlir"))
    ):
        for index, text in enumerate(path.read_text().split("// -----")):
            if _LOOP_OR_RARE_TYPE.search(text):
                yield "loops, complex numbers and small types", f"{path.stem}#{index}", outcome_of_test(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=SHARED)
    parser.add_argument("--checkout", type=Path)
    chosen = parser.parse_args()
    outcomes = _outcomes_in_checkout(chosen.checkout) if chosen.checkout else _outcomes(chosen.shared)
    counts: Counter[tuple[str, str]] = Counter()
    for corpus, name, outcome in outcomes:
        counts[corpus, outcome] += 1
        if outcome not in ("expected values", "agrees"):
            print(f"{name}: {outcome}")
    for (corpus, outcome), count in sorted(counts.items()):
        print(f"{corpus}: {count} {outcome}")


if __name__ == "__main__":
    main()
