"""What makes two failures one finding.

A target that reports its rules has passes fine enough to tell bugs apart. An outside compiler's steps are
coarse, so unless its own message names the cause, the ops and dtypes that the shrunk program needs do.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import combinations

from compiler.dialects import ttir
from compiler.ir.graph import Function
from compiler.ir.types import F32, DType
from harness.findings.blame import Failing
from harness.findings.edits import SIMPLER_DTYPES
from harness.targets.protocol import Target

_USUAL_RANK = 4
_ALIKE = {
    **dict.fromkeys(("full", "zeros", "ones"), "constant"),
    **dict.fromkeys(("squeeze", "unsqueeze"), "reshape"),
    **dict.fromkeys(ttir.COMPARISONS, "compare"),
    "transpose": "permute",
    "index": "slice_static",
}


def finding_id(signature: str) -> str:
    return sha256(signature.encode()).hexdigest()[:8]


def depends_on_program(target: Target, failing: Failing) -> bool:
    failure = failing.failure
    says_little = not failure.cause or failure.kind in ("compiler-crash", "compiler-hang")
    return says_little and not hasattr(target, "rules")


def signature_of(target: Target, failing: Failing) -> str:
    if not depends_on_program(target, failing):
        return symptom(failing.failure.kind, failing.step, failing.failure.cause)
    return _with_program(failing, _needs(failing, _dtypes(failing.case.module.entry)))


def possible_signatures(target: Target, failing: Failing) -> Iterator[str]:
    """Those that a case could have once it is shrunk. Where they depend on its ops, these must be minimal."""
    if not depends_on_program(target, failing):
        # One mistake often breaks several of an op's rules.
        alike = (one for one in failing.verdict.failures if one.kind == failing.failure.kind)
        yield from (symptom(one.kind, failing.step, one.cause) for one in alike)
        return
    dtypes = _dtypes(failing.case.module.entry)
    needs = _needs(failing, dtypes.union(*(SIMPLER_DTYPES.get(dtype, ()) for dtype in dtypes)))
    for count in range(len(needs), -1, -1):
        for subset in combinations(needs, count):
            yield _with_program(failing, subset)


def symptom(kind: str, step: str, cause: str) -> str:
    return " ".join(f"{kind} in {step}{': ' if cause else ''}{cause}".split())


def _dtypes(function: Function) -> set[DType]:
    return {value.dtype for op in function.ops for value in (*op.operands, *op.results)}


def _needs(failing: Failing, dtypes: set[DType]) -> list[str]:
    function = failing.case.module.entry
    needs = sorted(dtype.spelling for dtype in dtypes - {F32})
    if any(value.type.rank > _USUAL_RANK for op in function.ops for value in (*op.operands, *op.results)):
        needs.append(f"rank>{_USUAL_RANK}")
    return needs + sorted(failing.verdict.execution.coverage.get("spellings", ()))


def _with_program(failing: Failing, needs: Iterable[str]) -> str:
    names = {op.name.removeprefix("ttir.") for op in failing.case.module.entry.ops} - {"empty"}
    ops = "+".join(sorted({_ALIKE.get(name, name) for name in names})) or "return"
    head = symptom(failing.failure.kind, failing.step, failing.failure.cause)
    return f"{head} [{' '.join((ops, *needs))}]"
