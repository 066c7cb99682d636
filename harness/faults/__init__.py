"""Known bugs that can be switched on, to test the fuzzer itself. `FAULTS` holds them all by name."""

from harness.faults import front_fusions, front_rewrites, layouts, lowering, memory, seeds, workarounds
from harness.faults.fault import Fault

FAULTS: dict[str, Fault] = {
    fault.name: fault
    for source in (seeds, front_rewrites, front_fusions, lowering, workarounds, layouts, memory)
    for fault in source.FAULTS
}
