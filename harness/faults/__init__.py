"""Known bugs that can be switched on, to test the fuzzer itself. `FAULTS` holds them all by name."""

from harness.faults.fault import Fault

FAULTS: dict[str, Fault] = {}
