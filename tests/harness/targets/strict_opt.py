"""Stands in for `ttmlir-opt`. It refuses what tt-mlir's source refuses, and else runs the built-in compiler.

STRICT_OPT_LACKS names a build flag that is off, and STRICT_OPT_LOG a file that gets each call's arguments.
"""

import json
import os
import re
import shlex
import sys
from pathlib import Path

BOOL = ("true", "false")
BLOCK_FLOAT = ("none", "bfp_bf8", "bfp_bf4")
TTNN = "--ttir-to-ttnn-runtime-pipeline"
# The options of each pipeline, with their values where those are few.
PIPELINES = {
    "--stablehlo-pipeline": {"result-presharded": None, "mesh-shape": None},
    "--stablehlo-to-ttir-pipeline": {"enable-cpu-fallback": BOOL},
    TTNN: {
        "optimization-level": ("0", "1", "2"),
        "experimental-weight-dtype": BLOCK_FLOAT,
        "experimental-kv-cache-dtype": BLOCK_FLOAT,
        "compute-cfg-math-fidelity": ("lofi", "hifi2", "hifi3", "hifi4", "undefined"),
        **dict.fromkeys(("mesh-shape", "system-desc-path", "tensor-l1-usage-cap")),
        **dict.fromkeys(
            (
                "enable-const-eval",
                "enable-cpu-hoisted-const-eval",
                "enable-trace",
                "compute-cfg-fp32-dest-acc-en",
                "enable-permute-matmul-fusion",
                "enable-fusing-conv2d-with-multiply-pattern",
                "enable-dram-space-saving-optimization-pass",
            ),
            BOOL,
        ),
    },
}


def pipelines_in(flags, lacks):
    given = {}
    for flag, _, text in (word.partition("=") for word in flags if not word.startswith("--mlir-")):
        if flag not in PIPELINES or (lacks == "STABLEHLO" and "stablehlo" in flag):
            sys.exit(f"ttmlir-opt: Unknown command line argument '{flag}'.  Try: 'ttmlir-opt --help'")
        given[flag] = dict(word.split("=", 1) for word in shlex.split(text))
        for name, value in given[flag].items():
            if name not in PIPELINES[flag]:
                sys.exit(f"<Pass-Options-Parser>: no such option {name}")
            assert value in (PIPELINES[flag][name] or [value])
    return given


def check(given, text, lacks):
    ttnn = given[TTNN]
    assert ttnn["enable-cpu-hoisted-const-eval"] == "false"
    assert os.path.isfile(ttnn.get("system-desc-path", __file__))
    if ttnn.get("optimization-level", "0") != "0" and lacks == "OPMODEL":
        print("TTNN optimizer passes require OpModel support to be enabled.", file=sys.stderr, flush=True)
        os.abort()
    if "stablehlo." in text or "sdy." in text:
        assert list(given) == list(PIPELINES)
        assert "ttir." not in text
        assert given["--stablehlo-to-ttir-pipeline"] == {"enable-cpu-fallback": "false"}
        results = re.findall(r"^ {0,4}(?:func\.)?return (.*) :", text, re.MULTILINE)[0].count("%")
        assert len(given["--stablehlo-pipeline"]["result-presharded"].split(",")) == results
    if mesh := re.search(r"sdy\.mesh @\w+ = <(.*)>", text):
        shape = ["1", *re.findall(r"=(\d+)", mesh[1])][-2:]
        if shape[0] != "1" and shape[1] == "1":
            sys.exit("case.mlir:1:1: error: Mesh is not valid")
        assert ttnn["mesh-shape"] == ",".join(shape)


if __name__ == "__main__":
    words, lacking = sys.argv[1:], os.environ.get("STRICT_OPT_LACKS")
    [file] = [word for word in words if not word.startswith("--")]
    pipelines = pipelines_in([word for word in words if word != file], lacking)
    check(pipelines, Path(file).read_text(), lacking)
    with open(os.environ.get("STRICT_OPT_LOG", os.devnull), "a") as log:
        print(json.dumps(pipelines), file=log)
    level = pipelines[TTNN].get("optimization-level", "0")
    os.execv(sys.executable, [sys.executable, "-m", "harness.cli", "compile", "-O", level, file])
