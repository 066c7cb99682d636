"""Counts how much of tt-mlir's own tests the reader takes. DIR is `test/ttmlir` in a checkout of tt-mlir.

A `.mlir` file counts unless one of these holds:

- It is a negative test: its path has `negative` or `invalid`, a RUN line starts with `not`, or it expects a
  diagnostic.
- It is for another back end or front end: its path or a RUN line names one of `OTHER_PATHS`.
- Outside its comments, it has no op of TTNN, TTIR or StableHLO.

A file belongs to the lowest of these dialects that it has an op of. An entry is a function that is not
another's helper, or a part of the file that cannot be parsed. It is read if it gives a verified module,
whatever its size. The exit status is 1 if a dialect has under 97% read.
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

from compiler.dialects.text import read_entries
from compiler.ir.errors import InvalidError, IRError

OTHER_PATHS = ("d2m", "ttmetal", "ttkernel", "emitc", "emitpy", "linalg", "llvm", "nvvm", "sfpi", "tosa")
TARGET = 0.97
_OTHER_PATH = re.compile("|".join(OTHER_PATHS), re.IGNORECASE)
_NEGATIVE = re.compile(r"RUN:\s*not\s|verify-diagnostics|expected-error")
_DIALECTS = {
    name: re.compile(rf'(=\s*|^\s*)"?{name}\.\w', re.MULTILINE) for name in ("ttnn", "ttir", "stablehlo")
}


def dialect_of(path: str, text: str) -> str | None:
    """The dialect under which a file counts, or None if it does not count."""
    runs = " ".join(re.findall(r"RUN:.*", text))
    if re.search("negative|invalid", path) or _NEGATIVE.search(text) or _OTHER_PATH.search(f"{path} {runs}"):
        return None
    code = re.sub(r"//.*", "", text)
    return next((name for name, op in _DIALECTS.items() if op.search(code)), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dir", type=Path, metavar="DIR")
    parser.add_argument("--misses", action="store_true", help="list each entry that is not read")
    args = parser.parse_args()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(args.dir.rglob("*.mlir")):
        name, text = str(path.relative_to(args.dir)), path.read_text(encoding="utf-8")
        if (dialect := dialect_of(name, text)) is None:
            continue
        tallies[dialect]["files"] += 1
        for entry in read_entries(text, oversized=True):
            outcome = "read"
            if isinstance(entry.program, IRError):
                outcome = "invalid" if isinstance(entry.program, InvalidError) else "unsupported"
                if args.misses:
                    print(dialect, outcome, entry.program.in_file(name))
            tallies[dialect].update((outcome, "entries"))
    if not tallies:
        parser.error(f"{args.dir} holds no test that counts")
    columns = ("files", "read", "unsupported", "invalid")
    print(f"{'':10}", *(f"{column:>11}" for column in (*columns, "share read")))
    for dialect, tally in sorted(tallies.items()):
        counts = (f"{tally[column]:11,}" for column in columns)
        print(f"{dialect:10}", *counts, f"{tally['read'] / tally['entries']:11.1%}")
    return any(tally["read"] < TARGET * tally["entries"] for tally in tallies.values())


if __name__ == "__main__":
    raise SystemExit(main())
