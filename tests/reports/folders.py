"""Campaign folders of format 1, written by hand. Later releases must read them: add, never change."""

import json
from pathlib import Path

REPRO = "// tilefuzz repro, format 1\nmodule {}\n"


def finding(signature="wrong-values in fuse", **changes):
    id_ = changes.get("id", "0a1b2c3d")
    return {
        "id": id_,
        "signature": signature,
        "kind": "wrong-values",
        "pass": "fuse",
        "ops": 2,
        "count": 3,
        "first_case": 17,
        "repro": f"findings/{id_}/repro.mlir",
        "status": "new",
        "found_seconds": 0.5,
        "shrink_seconds": 0.1,
        **changes,
    }


def write_campaign(folder, **changes):
    summary = {
        "format": 1,
        "state": "finished",
        "seed": 1,
        "target": "builtin",
        "build": None,
        "fault": None,
        "family": None,
        "max_ops": None,
        "shard": [1, 1],
        "sources": [],
        "workers": 2,
        "case_limit": 100,
        "time_limit": None,
        "cases": 100,
        "cpu_seconds": 2.0,
        "wall_seconds": 1.5,
        "search_seconds": 1.0,
        "coverage": {
            "totals": {"cases": 100, "ops": 500, "elements": 1000, "checked": 900},
            "families": {"graph": 100},
            "ops": {"ttir.add": 500},
            "rules": {"fuse/linear": 7},
            "kernels": {"add|f32|tile|dram": 400, "add|bf16|row_major|l1": 1},
        },
        "reachable": {
            "families": ["graph"],
            "ops": ["ttir.add", "ttir.exp"],
            "rules": ["fuse/linear", "fuse/silu"],
        },
        "findings": [],
        "known": [],
        "errors": [],
        "incidents": [],
        "done": [[0, 100]],
        "worker_cases": {"gw0": 50, "gw1": 50},
        "timeline": [{"seconds": 1.0, "cases": 100, "reached": {"ops": 1, "rules": 1, "kernels": 2}}],
        **changes,
    }
    Path(folder).mkdir(parents=True)
    Path(folder, "summary.json").write_text(json.dumps(summary))
    for entry in summary["findings"]:
        _write_finding(Path(folder, "findings", entry["id"]), entry["signature"])


def _write_finding(folder, name):
    details = {
        "build": name,
        "message": f"{name}\nguilty pass: fuse\nout0[0, 32] is 2.0, but must be 1.0\n\n{REPRO}",
        "graph": [
            {"label": "%arg0", "type": "tensor<40x70xf32>", "inputs": []},
            {"label": "ttir.neg", "type": name, "inputs": [0]},
            {"label": "ttir.add", "type": "tensor<40x70xf32>", "inputs": [1, 0]},
            {"label": "return", "type": "", "inputs": [2]},
        ],
        "wrong_map": {
            "result": 0,
            "planes": 2,
            "height": 40,
            "width": 70,
            "wrong": [[row, column] for row in range(40, 80) for column in range(32, 64)],
        },
    }
    files = {
        "finding.json": json.dumps(details),
        "repro.mlir": REPRO,
        "before.mlir": f"kept\nold {name}\n",
        "after.mlir": "kept\nnew\n",
    }
    folder.mkdir(parents=True)
    for file, text in files.items():
        (folder / file).write_text(text, errors="backslashreplace")


def write_hostile_campaign(folder, name):
    """`name` stands wherever a file's own words can."""
    write_campaign(
        folder,
        **dict.fromkeys(("target", "build", "fault", "family"), name),
        findings=[finding(name, kind=name, **{"pass": name})],
        known=[{"signature": name, "note": name, "count": 1, "status": "reproduces"}],
        errors=[{"cause": name, "count": 1, "first_case": 0, "traceback": name}],
        incidents=[name],
        reachable={"families": [name], "ops": [name], "rules": [f"{name}/{name}"]},
        coverage={
            **{table: {f"{name}2": 1} for table in ("families", "ops", "rules", "unsupported")},
            "kernels": {"|".join([name.replace("|", "")] * 4): 1},
        },
    )
