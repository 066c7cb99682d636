"""Known bugs that can be switched on, to test the fuzzer itself. `FAULTS` holds them all by name."""

from functools import reduce
from typing import Any

from harness.faults import (
    attention,
    caches,
    clamps,
    complex_numbers,
    front_fusions,
    front_rewrites,
    importer,
    initial_values,
    kernel_limits,
    large_sizes,
    layouts,
    local_memory,
    lookups,
    lowering,
    memory,
    mesh,
    multichip,
    operands,
    optimiser,
    scalars,
    seeds,
    sharded_kernels,
    shards,
    sorting,
    workarounds,
)
from harness.faults.fault import Fault
from harness.targets.simulator import Quirk
from harness.usage.status import UsageError

FAULTS: dict[str, Fault] = {
    fault.name: fault
    for source in (
        *(lookups, operands, local_memory, multichip),
        *(seeds, front_rewrites, front_fusions, lowering, workarounds, layouts, memory),
        *(attention, caches, sorting, optimiser, mesh),
        *(importer, kernel_limits, scalars, shards, clamps),
        *(initial_values, complex_numbers, sharded_kernels, large_sizes),
    )
    for fault in source.FAULTS
}


def switched_on(names: str | None) -> tuple[dict[str, Any], Quirk | None]:
    """The swaps and the quirk of all the faults in a list like "a,b"."""
    swaps: dict[str, Any] = {}
    quirks: list[Quirk] = []
    for name in dict.fromkeys((names or "").replace(",", " ").split()):
        if name not in FAULTS:
            raise UsageError(f"there is no fault {name!r}; `tilefuzz faults` lists them")
        fault = FAULTS[name]
        if shared := sorted(swaps.keys() & fault.swaps.keys()):
            raise UsageError(f"the fault {name} swaps the rule {shared[0]}, as another of these faults does")
        swaps |= fault.swaps
        quirks += [fault.quirk] if fault.quirk else []
    if not quirks:
        return swaps, None
    return swaps, lambda profile: reduce(lambda changed, quirk: quirk(changed), quirks, profile)
