"""An optimiser of regular expressions. `--NAME PATTERN REPLACEMENT` is the second of its three passes."""

import re
import sys

words, text = sys.argv[1:], sys.stdin.read()
for name, pattern, replacement in [("--first", "$", ""), words[:3], ("--last", "$", "")]:
    text = re.sub(pattern, replacement, text)
    if "--mlir-print-ir-after-all" in words:
        print(f"// -----// IR Dump After Pass ({name[2:]}) //----- //\n{text}", file=sys.stderr)
print(text)
