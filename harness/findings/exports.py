"""A finding in the forms that other people's tools take."""

import re

from compiler.dialects.text import print_module
from harness.findings.record import Finding
from harness.findings.repro import Repro, write_repro

_BUG_REPORT_FILES = (
    ("before.mlir", "IR before the guilty pass", "mlir"),
    ("after.mlir", "IR after the guilty pass", "mlir"),
    ("confirm.py", "Script that confirms it on a card", "python"),
)


def as_lit_test(repro: Repro) -> str:
    """A test in the form of tt-mlir's suite. It checks that the program compiles, and is still a repro."""
    function, level = repro.case.module.entry, repro.case.options.optimization_level
    pipeline = "--ttir-to-ttnn-backend-pipeline" + (f'="optimization-level={level}"' if level else "")
    header = write_repro(repro).removesuffix(print_module(repro.case.module))
    checks = [f"// CHECK-LABEL: @{function.name}(", '// CHECK-NOT: "ttir.', "// CHECK: return"]
    checks += [
        f"// CHECK-SAME: tensor<{''.join(f'{extent}x' for extent in result.shape)}"
        for result in function.result_types
    ]
    runs = [f"// RUN: ttmlir-opt {pipeline} -o %t %s", "// RUN: FileCheck %s --input-file=%t"]
    if level:
        runs.insert(0, "// REQUIRES: opmodel")
    # lit runs whatever follows its keywords, wherever they stand, and a signature may quote anything.
    header = re.sub(r"\b(RUN|REQUIRES|XFAIL|UNSUPPORTED|DEFINE|REDEFINE|CHECK[-A-Z]*):", r"\1 :", header)
    return "\n".join([*runs, header, *checks, print_module(repro.case.module)])


def as_markdown(repro: Repro, finding: Finding) -> str:
    files = finding["files"]
    compiler = repro.target + (f" ({finding['build']})" if finding["build"] else "")
    parts = [
        f"# {_code(finding['signature'])}",
        f"Compiler: {_code(compiler)}. Guilty pass: {_code(finding['pass'])}.",
        _block(files["mismatch.txt"], "text"),
        "Save this as `repro.mlir`; `tilefuzz replay repro.mlir` reruns it.",
        _block(files["repro.mlir"], "mlir"),
    ]
    for name, title, language in _BUG_REPORT_FILES:
        if name in files:
            parts.append(
                f"<details><summary>{title}</summary>\n\n{_block(files[name], language)}\n\n</details>"
            )
    return "\n\n".join(parts) + "\n"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    fence, space = _fence(text, 1), " " * ("`" in text)
    return f"{fence}{space}{text}{space}{fence}"


def _block(text: str, language: str) -> str:
    return f"{_fence(text, 3)}{language}\n{text.rstrip()}\n{_fence(text, 3)}"
