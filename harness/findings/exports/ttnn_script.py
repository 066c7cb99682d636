"""A standalone Python script that runs a TTNN module on the official ttnn, and holds it to the bounds."""

import textwrap
from collections.abc import Sequence
from importlib import resources

from compiler.ir.graph import Module
from compiler.ir.types import I1, Array, DType, as_pairs
from harness.oracles.bounds import Bounds
from harness.targets import standalone
from harness.targets.ttnn_api.calls import Code, elements, invoke
from harness.targets.ttnn_api.program import Program

_WIDTH = 110

_SCRIPT = '''\
"""Runs a compiled program on a Tenstorrent card or on ttsim, and holds it to the bounds of its source.

Needs only ttnn and numpy. Exit status: 1 if {symptom}, which confirms the finding; 0 if all is right;
2 if the program could not be run. Written by Tilefuzz.
"""

{helpers}

IS_REFUSED = {is_refused}


def program():
{program}


def check(results):
    return [
{checks}
    ]


def is_within(name, result, shape, low, high=None, boolean=False):
    got = values(result).reshape(shape)
    got = got != 0 if boolean else got
    low, high = (np.resize(np.array(end, float), shape) for end in (low, high or low))
    anything = (low == -inf) & (high == inf)
    wrong = ~((low <= got) & (got <= high) | anything | np.isnan(low) & np.isnan(got))
    print(f"{{name}}: {{wrong.sum()}} of {{wrong.size}} elements are wrong")
    for index in map(tuple, np.argwhere(wrong)[:10].tolist()):
        print(f"  {{list(index)}} is {{got[index]}}, but must be within [{{low[index]}}, {{high[index]}}]")
    return not wrong.any()


def is_right():
    open_device()
    try:
        if not (IS_REFUSED or computes()):
            raise SystemExit("A mocked cluster computes nothing.")
        return all(check(program()))
    except Exception as error:
        if not (IS_REFUSED and is_refusal(error)):
            raise
        print(str(error).partition("backtrace:")[0])
        return False
    finally:
        ttnn.close_device(device)


if __name__ == "__main__":
    # ttsim ends its process with status 1 when it lacks an instruction, so the program runs in a child.
    if not os.fork():
        raise SystemExit(0 if is_right() else 10)
    status = {{0: 0, 10: 1}}.get(os.waitstatus_to_exitcode(os.wait()[1]), 2)
    print(("The results are right.", "The finding is confirmed.", "The program could not be run.")[status])
    raise SystemExit(status)
'''


def confirmation_script(
    module: Module,
    inputs: Sequence[Array],
    expected: Sequence[Bounds],
    dtypes: Sequence[DType],
    *,
    is_refused: bool = False,
) -> str:
    """`expected` and `dtypes` are those of the source's results. `is_refused` expects an error of ttnn.

    Raises UnsupportedError for a module that ttnn's Python API cannot express.
    """
    program = Program(module, list(map(as_pairs, inputs)))
    checks = [
        invoke(
            "is_within",
            f"out{index}",
            Code(f"results[{index}]"),
            bounds.lo.shape,
            *map(elements, bounds.ends),
            boolean=dtype is I1 or None,
        )
        for index, (bounds, dtype) in enumerate(zip(expected, dtypes, strict=False))
    ]
    return _SCRIPT.format(
        symptom="ttnn refuses an op" if is_refused else "a result is wrong",
        helpers=resources.files(standalone).joinpath("official_ttnn.py").read_text(encoding="utf-8"),
        is_refused=is_refused,
        program=statements([*(each.code for each in program.statements), f"return {program.returns}"], 4),
        checks=statements([f"{check}," for check in checks], 8),
    )


def statements(lines: list[str], depth: int) -> str:
    """Indents and wraps statements. Wrapping is safe, since long statements only break inside brackets."""
    wrapper = textwrap.TextWrapper(
        _WIDTH, " " * depth, " " * (depth + 4), break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, lines))
