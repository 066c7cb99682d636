"""A finding in the forms that other people's tools take."""

import re

from compiler.dialects.text import print_module
from compiler.options import CompileOptions
from harness.findings.record import Finding
from harness.findings.repro import Repro, write_repro

_BUG_REPORT_FILES = (
    ("before.mlir", "IR before the guilty pass", "mlir"),
    ("after.mlir", "IR after the guilty pass", "mlir"),
    ("confirm.py", "Script that confirms it on a card", "python"),
)


def as_lit_test(repro: Repro) -> str:
    """A test in the form of tt-mlir's suite. It checks that the program compiles, and is still a repro."""
    function, options = repro.case.module.entry, repro.case.options
    flags = {
        f"optimization-level={options.optimization_level}": options.optimization_level > 0,
        f"mock-system-desc-arch={options.arch}": options.arch != CompileOptions().arch,
        "experimental-weight-dtype=bfp_bf8": options.bfp8_weights,
    }
    chosen = " ".join(flag for flag, applies in flags.items() if applies)
    pipeline = "--ttir-to-ttnn-backend-pipeline" + (f'="{chosen}"' if chosen else "")
    header = write_repro(repro).removesuffix(print_module(repro.case.module))
    label = f"@{function.name}(" if function.name.isidentifier() else "func.func"
    checks = [f"// CHECK-LABEL: {label}", '// CHECK-NOT: "ttir.', "// CHECK: return"]
    checks += [
        f"// CHECK-SAME: tensor<{''.join(f'{extent}x' for extent in result.shape)}"
        for result in function.result_types
    ]
    runs = [f"// RUN: ttmlir-opt {pipeline} -o %t %s", "// RUN: FileCheck %s --input-file=%t"]
    if options.optimization_level:
        runs.insert(0, "// REQUIRES: opmodel")
    return "\n".join([*runs, _inert(header), *checks, _inert(print_module(repro.case.module))])


def _inert(text: str) -> str:
    """lit and FileCheck obey their keywords wherever they stand, and a signature may quote anything."""
    return re.sub(r"(RUN|REQUIRES|XFAIL|UNSUPPORTED|DEFINE|ALLOW_RETRIES|CHECK[-A-Z0-9]*):", r"\1 :", text)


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
