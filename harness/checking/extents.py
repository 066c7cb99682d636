"""Chooses the extents of a function with dynamic shapes, and gives its static forms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle
from math import prod
from random import Random

from compiler.dialects.reading.dynamic.symbols import Extents, Signature, spelled
from compiler.dialects.text import Dynamic, Entry
from compiler.ir.errors import InvalidError, IRError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import Shape
from harness.checking.outcome import Outcome
from harness.judging.verdict import Status
from harness.targets.toolchain import Toolchain

# One set of extents is drawn from each range: small, up to a tile, and past a tile.
_RANGES = (range(2, 8), range(8, 33), range(33, 66))
# A refinement that fails an assertion of jax.export stops in its first ops. Others may read much further.
_TRIES_WITH_SYMBOLS, _TRIES_WITHOUT = 150, 16
_WAYS = 5
_CONSTRAINT = re.compile(r"symbolic shape constraint (.*?)\. Expected")
_STATIC_SHAPE = re.compile(r"tensor<([\dx?]*)")
_NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)")
_WORST_FIRST = (Status.FINDING, Status.INVALID, Status.UNSUPPORTED, Status.UNCHECKED, Status.OLD, Status.PASS)


def require_known(dims: Extents, entries: Sequence[Entry]) -> None:
    """Raises InvalidError if `dims` names an extent that none of the functions has."""
    signatures = [entry.dynamic.signature for entry in entries if entry.dynamic]
    known = {name for signature in signatures for name in signature.naming(dims).names}
    unknown = [name for name in dims if name not in known]
    # A function that cannot be read may have any extents, and its own error says more.
    if unknown and all(entry.dynamic or isinstance(entry.program, Module) for entry in entries):
        names = ", ".join(dict.fromkeys(name for signature in signatures for name in signature.names))
        hint = f"the dynamic extents are {names}" if names else "no argument has a dynamic extent"
        raise InvalidError(f"--dim {unknown[0]}: there is no such extent; {hint}")


def refined(entry: Entry, dims: Extents, shapes: Sequence[Shape] | None = None) -> Entry:
    """The static form for the inputs' `shapes`, or else for `dims`. Raises an IRError if there is none."""
    if entry.dynamic is None:
        return entry
    signature = entry.dynamic.signature.naming(dims)
    extents = {name: dims[name] for name in signature.names if name in dims}
    if shapes is not None:
        extents, stated = signature.extents(shapes), extents
        if any(extents.get(name) != extent for name, extent in stated.items()):
            raise InvalidError(f"--dim gives {spelled(stated)}, but the inputs have {spelled(extents)}")
    elif missing := [name for name in signature.names if name not in extents]:
        flags = " ".join(f"--dim {name}=N" for name in missing)
        raise InvalidError(f"@{entry.name} has dynamic shapes: give {flags}")
    static = entry.dynamic.refined(extents)
    if isinstance(error := static.program, IRError):
        raise type(error)(f"{error.cause} (with {spelled(extents)})", error.location, error.op)
    return _in_place_of(entry, static)


def _in_place_of(entry: Entry, static: Entry) -> Entry:
    return static._replace(scope=entry.scope, dump=entry.dump)


def refinements(entry: Entry, dims: Extents, shapes: Sequence[Shape] | None, seed: int) -> list[Entry]:
    """As `refined`, but draws a few values for the extents that are not given."""
    if (dynamic := entry.dynamic) is None:
        return [entry]
    signature = dynamic.signature.naming(dims)
    given = {name: dims[name] for name in signature.names if name in dims}
    if shapes is not None or len(given) == len(signature.names):
        return [refined(entry, dims, shapes)]
    tried: dict[str, Entry] = {}
    for candidates in _candidates(dynamic, signature, given, Random(seed)):
        for extents in (each for each in candidates if spelled(each) not in tried):
            static = tried[spelled(extents)] = dynamic.refined(extents)
            if isinstance(static.program, UnsupportedError):
                raise static.program
            if isinstance(static.program, Module):
                break
    if found := [_in_place_of(entry, each) for each in tried.values() if isinstance(each.program, Module)]:
        return found
    label, error = next((key, each.program) for key, each in tried.items())
    assert isinstance(error, IRError)
    cause = f"{error.cause} (with {label}); no other drawn extents fit either, so give them with --dim"
    raise (InvalidError if given else UnsupportedError)(cause, error.location, error.op)


def _candidates(
    dynamic: Dynamic, signature: Signature, given: Extents, rng: Random
) -> Iterator[Iterator[Extents]]:
    """Groups of extents, of each of which the first that the function takes is checked."""
    if not signature.is_positional:
        # PyTorch exports an extent of 1 as a static one, so only JAX's symbols may be 1.
        yield iter([{name: given.get(name, 1) for name in signature.names}])
    # The numbers in a constraint, or else the static extents, suggest what a dynamic extent must be.
    texts = (_STATIC_SHAPE if signature.is_positional else _CONSTRAINT).findall(dynamic.body)
    hints = sorted({int(number) for text in texts for number in _NUMBER.findall(text)} - {0, 1})
    count = _TRIES_WITHOUT if signature.is_positional else _TRIES_WITH_SYMBOLS
    for sizes in _RANGES:
        plain = [_drawn(signature.names, given, rng.choice(sizes), way, rng) for way in range(_WAYS)]
        hinted = [
            _drawn(signature.names, given, _near(rng.choice(hints), rng.choice(sizes), rng), way % _WAYS, rng)
            for way in range(count if hints else 0)
        ]
        yield iter(plain + sorted(hinted, key=lambda extents: prod(extents.values())))


def _near(hint: int, size: int, rng: Random) -> int:
    """An extent that may satisfy a bound at `hint`, or be a multiple of it."""
    return rng.choice([hint, hint + size, -(-size // hint) * hint, hint * rng.randint(2, 16)])


def _drawn(names: list[str], given: Extents, size: int, way: int, rng: Random) -> Extents:
    """One group of extents gets `size`. The others stay small, since the cost is their product.

    The file may not say which extents must be equal, so each `way` groups them differently: not at all, by
    their axis, at random, or all together. A group that has a given extent takes its value.
    """
    groups = {
        name: (name, name.partition(".")[2] or name, rng.choice("ab"), rng.choice("ab"), "")[way]
        for name in names
    }
    values = {groups[name]: extent for name, extent in given.items()}
    free = [group for group in dict.fromkeys(groups.values()) if group not in values]
    rng.shuffle(free)
    small = [extent for extent in _RANGES[0] if extent != size]
    rng.shuffle(small)
    values |= zip(free, chain([size], cycle(small)), strict=False)
    return {name: given.get(name, values[groups[name]]) for name in names}


def as_compiled_by(target: Toolchain, module: Module) -> Module:
    """Drops the dynamic text of a refined module, unless that is what the target's compiler will get."""
    if module.refinement is None or target.compiler.takes_dynamic(module):
        return module
    return replace(module, refinement=replace(module.refinement, text=None))


def combined(outcomes: Sequence[tuple[Extents, Outcome]]) -> Outcome:
    """The outcome for several sets of extents is the worst of theirs."""
    extents, worst = min(outcomes, key=lambda each: (_WORST_FIRST.index(each[1].status), each[1].checked))
    if worst.status == Status.PASS:
        if costlier := next((each for each in outcomes if each[1].cost), None):
            where = f"that cost is for the extents {spelled(costlier[0])}"
            worst = costlier[1].noting(where)._replace(checked=worst.checked)
        allowances = frozenset().union(*(outcome.allowances for _, outcome in outcomes))
        tried = "; ".join(spelled(each) for each, _ in outcomes)
        return worst._replace(allowances=allowances).noting(f"extents tried: {tried}")
    others = [f"{spelled(each)}: {outcome.status}" for each, outcome in outcomes if each is not extents]
    return worst.noting(f"with the extents {spelled(extents)}" + f" ({'; '.join(others)})" * bool(others))
