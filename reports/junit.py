"""A report as test results: a failed test for each thing that makes its campaigns fail."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

from reports.coverage import why_hardly_tested
from reports.folder import LostFileError, read_details
from reports.records import FindingEntry, Results, costs_within_limit, is_open
from reports.text import printable


def finding_text(finding: FindingEntry) -> str:
    """The message with the repro, of a finding whose path starts with its folder."""
    try:
        return read_details(Path(finding["repro"]))["message"].rstrip()
    except LostFileError as error:
        return f"{finding['signature']}\n{error}"


def failed_tests(results: Results, replays: Mapping[str, str] = {}) -> dict[str, str]:
    """By name. `replays` has the lines that say how to replay findings, by their ids."""
    failures = {
        f"finding-{finding['id']}": f"{finding_text(finding)}\n{replays.get(finding['id'], '')}".rstrip()
        for finding in filter(is_open, results["findings"])
    }
    if results["errors"]:
        failures["unjudged-cases"] = "\n".join(
            f"{one['cause']}\n{one['traceback']}" for one in results["errors"]
        )
    if not failures and (reason := why_hardly_tested(results)):
        failures["hardly-tested"] = reason
    return failures


def cost_notes(results: Results) -> dict[str, str]:
    """The text of each cost regression that fails nothing, by the name of its test."""
    return {f"cost-{finding['id']}": finding_text(finding) for finding in costs_within_limit(results)}


def as_junit(failures: Mapping[str, str], seconds: float, notes: Mapping[str, str] = {}) -> str:
    """In the form that pytest writes. With no failure, one test passes. A note is a passed test's output."""
    tests: dict[str, str | None] = {**(failures or {"campaign": None}), **dict.fromkeys(notes)}
    totals = {"errors": "0", "failures": str(len(failures)), "skipped": "0", "tests": str(len(tests))}
    root = ElementTree.Element("testsuites", name="tilefuzz")
    suite = ElementTree.SubElement(root, "testsuite", totals, name="tilefuzz", time=f"{seconds:.3f}")
    for name, text in tests.items():
        test = ElementTree.SubElement(suite, "testcase", classname="tilefuzz", name=printable(name), time="0")
        if text is not None:
            message = printable(text.partition("\n")[0])
            ElementTree.SubElement(test, "failure", message=message).text = printable(text)
        elif name in notes:
            ElementTree.SubElement(test, "system-out").text = printable(notes[name])
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
