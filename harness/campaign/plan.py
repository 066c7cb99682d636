"""Works out what a campaign is to do from its options, the project's settings and the folder it resumes."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.campaign.diff_file import read_touched, stored_programs
from harness.campaign.folder import Folder, latest_folder, source_name
from harness.campaign.options import (
    DEFAULT_KNOWN,
    DEFAULT_PARENT,
    DEFAULT_SECONDS,
    GivenOptions,
    spec_of,
)
from harness.campaign.source_files import read_sources
from harness.judging.fatal_failures import DEFAULT_CASE_TIMEOUT
from harness.targets.protocol import TargetSpec
from harness.usage.arguments import target_of_baseline_command
from harness.usage.status import UsageError
from reports.folder import LostFileError, read_file, read_summary
from reports.records import FORMAT, AimEntry, Baseline, Summary, aim_of, no_results

# The signature, note and repro of a known finding.
Accepted = tuple[str, str, str | None]

_LIMITS = ("time", "cases")
_AIMS = {"op": "ops", "dtype": "dtypes", "pass": "passes"}
# The options that decide the cases, and so cannot change on resuming, with their fields in the summary.
_IDENTITY = {
    name: name.replace("-", "_") for name in ("seed", "target", "fault", "family", "max-ops", "shard")
}


@dataclass(frozen=True)
class CampaignPlan:
    """`summary` is where the campaign starts; `earlier` has the repros of its findings, by signature."""

    folder: Folder
    summary: Summary
    resumed: bool
    target: TargetSpec
    sources: list[str]
    earlier: dict[str, str]
    known: Sequence[Accepted]
    shipped_findings: bool
    stop_on_first: bool
    case_timeout: float
    diff_programs: Sequence[str] = ()

    @property
    def positions(self) -> int:
        """How many of the campaign's cases fall to this shard."""
        index, count = self.summary["shard"]
        return len(range(index % count, self.summary["case_limit"] or sys.maxsize, count))

    def case_number(self, position: int) -> int:
        index, count = self.summary["shard"]
        return position * count + index % count

    def position(self, number: int) -> int:
        return number // self.summary["shard"][1]


def make_plan(given: GivenOptions, settings: GivenOptions) -> CampaignPlan:
    """Lock the folder and write its summary. Given options win over the folder's, and those over settings."""
    options = _overlaid(settings, given)
    texts = read_sources(options.get("from", ()))
    sources = {source_name(position, path): text for position, (path, text) in enumerate(texts)}
    diff, diff_files = read_touched(given["diff"]) if "diff" in given else (None, {})
    known = _read_known(options.get("known-findings", DEFAULT_KNOWN), is_demanded="known-findings" in given)
    with ExitStack() as on_error:
        folder = _open_folder(options)
        on_error.callback(folder.release)
        if resumed := folder.has_campaign:
            if "resume" not in given:
                raise UsageError(f"{folder.path} holds a campaign; add --resume, or choose another --out")
            summary = _resumed_summary(folder.path, given, sources)
            if diff and diff["digest"] != (summary.get("diff") or {"digest": None})["digest"]:
                raise UsageError(
                    f"--diff would change the cases of {folder.path}; leave it out, or choose another --out"
                )
        else:
            on_error.callback(folder.discard)
            summary = _first_summary(options, list(sources))
            summary["diff"] = diff
            if spec_of(options).ttnn_python is not None:
                summary["executor"] = "ttnn"
            folder.write(sources | diff_files)
        if "no-fault" in given:
            summary["fault"] = None
        target = _target(folder.path, summary, options)
        plan = CampaignPlan(
            folder,
            summary,
            resumed,
            target,
            [read_file(folder.path / name) for name in summary["sources"]],
            _earlier_repros(folder.path, summary),
            known,
            # What only the new build shows is a regression, whether or not we have met it.
            shipped_findings=target.baseline is None and not options.get("no-shipped-findings", False),
            stop_on_first=options.get("stop-on-first", False),
            case_timeout=options.get("case-timeout", DEFAULT_CASE_TIMEOUT),
            diff_programs=stored_programs(folder.path, summary.get("diff")),
        )
        if not resumed:
            folder.write_summary(summary)
        on_error.pop_all()
    return plan


def _target(folder: Path, summary: Summary, options: GivenOptions) -> TargetSpec:
    """Builds the target's spec.

    Commands, plugins, interpreters and the baseline come only from the options, so that resuming an
    untrusted folder cannot run a program that it names.
    """
    pins, baseline = tuple(summary.get("pins", {}).items()), spec_of(options).baseline
    if baseline is None and summary.get("baseline"):
        raise UsageError(f"{folder} compares with a baseline; give its --baseline- options again")
    summary["baseline"] = None
    if baseline is not None:
        name, fault = (
            (baseline.name, baseline.fault) if baseline.name else (summary["target"], summary["fault"])
        )
        name = target_of_baseline_command(summary["target"]) if name == "command" else name
        entry = summary["baseline"] = Baseline(target=name, fault=fault, build=None)
        if baseline.own_options:
            entry["options"] = dict(baseline.own_options)
        if baseline.cost_limit is not None:
            entry["cost_limit"] = baseline.cost_limit
    python = spec_of(options).ttnn_python
    if (python is None) == bool(summary.get("executor")):
        was = summary.get("executor") or "device"
        raise UsageError(f"{folder} runs on --executor {was}; give that again, or choose another --out")
    programs = options.get("command"), options.get("plugin")
    return TargetSpec(
        summary["target"],
        summary["fault"],
        *programs,
        pins,
        baseline and replace(baseline, pins=pins),
        ttnn_python=python,
    )


def _earlier_repros(folder: Path, summary: Summary) -> dict[str, str]:
    """A finding that has lost its repro is not replayed. It gets a new one if the search meets it again."""
    repros = {}
    for finding in summary["findings"]:
        with suppress(LostFileError):
            repros[finding["signature"]] = read_file(folder / finding["repro"])
    return repros


def _overlaid(settings: GivenOptions, given: GivenOptions) -> GivenOptions:
    """Merges the command line over the project's settings.

    A limit or an aim on the command line replaces all limits or aims in the settings. A command or plugin
    replaces the settings' target.
    """
    outdated = [name for group in (_LIMITS, _AIMS) if given.keys() & group for name in group]
    for prefix in ("", "baseline-"):
        if given.keys() & {f"{prefix}command", f"{prefix}plugin"}:
            outdated.append(f"{prefix}target")
    if not any(name.startswith("baseline-") for name in (*settings, *given)):
        # A project's limit is for its gate, and must not stop its campaigns that have no baseline.
        outdated.append("cost-limit")
    return (
        {name: value for name, value in settings.items() if name not in outdated}
        | given
        | _pins(settings, given)
    )


def _pins(settings: GivenOptions, given: GivenOptions) -> GivenOptions:
    """The settings' `--option` values are kept, unless the command line sets the same option."""
    return {"option": [*settings.get("option", ()), *given.get("option", ())]}


def _open_folder(options: GivenOptions) -> Folder:
    if "out" in options:
        return Folder(options["out"])
    return (
        Folder(latest_folder(DEFAULT_PARENT)) if "resume" in options else Folder.named_for_now(DEFAULT_PARENT)
    )


def _read_known(path: Path, *, is_demanded: bool) -> Sequence[Accepted]:
    """The settings may name a file that `accept` has yet to write."""
    if not is_demanded and not path.exists():
        return []
    # Imported only when needed, since it is slow, and no worker can start until the plan is made.
    from harness.findings.known import load_known

    return load_known(path)


def _first_summary(options: GivenOptions, sources: list[str]) -> Summary:
    target = spec_of(options)
    return {
        "format": FORMAT,
        "state": "unfinished",
        "seed": options.get("seed", secrets.randbelow(2**32)),
        "target": target.name,
        "build": None,
        "baseline": None,
        "executor": None,
        "fault": target.fault,
        "family": options.get("family"),
        "max_ops": options.get("max-ops"),
        "shard": options.get("shard", (1, 1)),
        "sources": sources,
        "aim": _first_aim(options),
        "diff": None,
        "pins": dict(target.pins),
        "generators": [],
        "workers": 0,
        "case_limit": options.get("cases"),
        "time_limit": options.get("time", None if "cases" in options else DEFAULT_SECONDS),
        **no_results(),
        "done": [],
        "worker_cases": {},
        "timeline": [],
    }


def _first_aim(options: GivenOptions) -> AimEntry | None:
    ops, dtypes, passes = (sorted(set(options.get(name, ()))) for name in _AIMS)
    return (
        {"ops": ops, "dtypes": dtypes, "passes": passes, "cases": 0, "hits": 0}
        if ops or dtypes or passes
        else None
    )


def _resumed_summary(folder: Path, given: GivenOptions, sources: dict[str, str]) -> Summary:
    summary = read_summary(folder)
    summary["shard"] = (summary["shard"][0], summary["shard"][1])
    for name, field in _IDENTITY.items():
        if given.get(name, summary.get(field)) != summary.get(field):
            raise UsageError(
                f"--{name} {_spelled(given[name])} would change the cases of {folder}, "
                f"whose {name} is {_spelled(summary.get(field))}; leave it out, or choose another --out"
            )
    pins, aim = summary.get("pins", {}), aim_of(summary)
    given_pins = spec_of(given | {"cost-limit": None}).pins
    changes = [f"{name}={value}" for name, value in given_pins if pins.get(name) != value]
    changes += [
        f"--{name}" for name, key in _AIMS.items() if name in given and {*given[name]} != {*aim.get(key, ())}
    ]
    if "from" in given and [*sources.values()] != [read_file(folder / name) for name in summary["sources"]]:
        changes.append("--from")
    if changes:
        raise UsageError(
            f"{changes[0]} would change the cases of {folder}; leave it out, or choose another --out"
        )
    if any(name in given for name in _LIMITS):
        summary["case_limit"] = given.get("cases")
        summary["time_limit"] = summary["search_seconds"] + given["time"] if "time" in given else None
    summary["state"] = "unfinished"
    return summary


def _spelled(value: object) -> str:
    return "{}/{}".format(*value) if isinstance(value, tuple) else "not set" if value is None else str(value)
