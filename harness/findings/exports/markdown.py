"""A finding as a bug report."""

import re

from harness.findings.record import Finding

_BUG_REPORT_FILES = (
    ("before.mlir", "IR before the guilty pass", "mlir"),
    ("after.mlir", "IR after the guilty pass", "mlir"),
    ("script.py", "Script that shows it with the compiler's own package", "python"),
    ("confirm.py", "Script that confirms it on a card", "python"),
)


def as_markdown(finding: Finding, target: str, device: str | None) -> str:
    """`device` is what ran the compiled program, if it got that far."""
    files = finding["files"]
    compiler = target + (f" ({finding['build']})" if finding["build"] else "")
    parts = [
        f"# {_code(finding['signature'])}",
        f"Compiler: {_code(compiler)}. Guilty pass: {_code(finding['pass'])}.",
        f"The result came from {_code(device)}." if device else "No device ran the program.",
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
