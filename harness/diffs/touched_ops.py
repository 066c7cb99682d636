"""Ranks the ops that a diff mentions by how likely the change is about them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from harness.diffs.changed_files import ChangedFile
from harness.diffs.definitions import changed_definitions
from harness.diffs.op_names import STABLEHLO_FIRST, TTIR_FIRST, key_of, ops_named

# What a mention counts for in each place. A place counts once for each op in a file, however long it is.
_FILE_NAME, _DEFINITION, _CHANGED_CODE, _NEARBY_CODE, _COMMENT = 5.0, 4.0, 3.0, 1.0, 1.0
_TEST_NAME, _TEST_PROGRAM = 3.0, 1.5
# An op's name as a mere word of an identifier, such as `sliceSizes`, counts for this much of a mention.
_UNCERTAIN = 0.5
# Code and tests for any op use these to move data, so in a body they count for less.
_GLUE = re.compile(
    r"constant|full|reshape|broadcast(indim)?|typecast|convert|permute|transpose|add|multiply|slice(static)?"
    r"|concat(enate)?"
)
_GLUE_WEIGHT = 0.5
# Runtimes, bindings and unit tests follow a change of the compiler more often than they are the change.
_AUXILIARY = re.compile(r"(^|/)(runtime|tools|python|tests?|unittests|benchmarks|Target)/|_test\.")
_AUXILIARY_WEIGHT = 0.4
_COMMENT_LINE = re.compile(r"\s*(//|#|\*|/\*)")
_LEAST_SCORE = 1.0
_LEAST_SHARE_OF_BEST = 0.4
_MOST_OPS = 8


def touched_ops(code: Sequence[ChangedFile], tests: Sequence[ChangedFile]) -> list[str]:
    """The most likely come first. An op that is named in several dialects counts as one."""
    scores: dict[str, float] = defaultdict(float)
    for file in code:
        weight = _AUXILIARY_WEIGHT if _AUXILIARY.search(file.path) else 1
        for name, score in _scores(file, _places_in_code(file)).items():
            scores[name] += weight * score
    # A change that renames something edits many tests, so only an op's best test counts.
    in_tests = [_scores(file, _places_in_test(file)) for file in tests]
    for name in {name for found in in_tests for name in found}:
        scores[name] += max(found.get(name, 0) for found in in_tests)
    totals: dict[str, float] = defaultdict(float)
    for name in sorted(scores):
        totals[key_of(name)] += scores[name]
    least = max(_LEAST_SCORE, _LEAST_SHARE_OF_BEST * min(max(totals.values(), default=0), 3 * _FILE_NAME))
    best = sorted((key for key in totals if totals[key] >= least), key=lambda key: -totals[key])
    return [name for key in best[:_MOST_OPS] for name in sorted(scores) if key_of(name) == key]


def _scores(file: ChangedFile, places: Iterator[tuple[float, str, bool]]) -> dict[str, float]:
    is_later = re.search(r"(?i)ttir|ttnn|ttmlir|compiler/passes", file.path)
    dialects = TTIR_FIRST if is_later and not re.search(r"(?i)stablehlo", file.path) else STABLEHLO_FIRST
    scores: dict[str, float] = defaultdict(float)
    for weight, text, is_title in places:
        found: dict[str, float] = {}
        for name, is_certain in ops_named(text, dialects):
            share = 1 if is_title or is_certain else _UNCERTAIN
            share *= _GLUE_WEIGHT if not is_title and _GLUE.fullmatch(key_of(name)) else 1
            found[name] = max(share, found.get(name, 0))
        for name, share in found.items():
            scores[name] += weight * share
    return scores


def _places_in_code(file: ChangedFile) -> Iterator[tuple[float, str, bool]]:
    """Each place's weight and text, and whether that is a title, in which any word may name an op."""
    yield _FILE_NAME, PurePosixPath(file.path).stem, True
    yield _DEFINITION, "\n".join(changed_definitions(file)), True
    texts: dict[tuple[bool, bool], list[str]] = defaultdict(list)
    for line in (line for stretch in file.stretches for line in stretch.lines if line.mark):
        texts[line.is_changed, bool(_COMMENT_LINE.match(line.text))].append(line.text)
    yield _CHANGED_CODE, "\n".join(texts[True, False]), False
    yield _COMMENT, "\n".join(texts[True, True]), False
    yield _NEARBY_CODE, "\n".join(texts[False, False] + texts[False, True]), False


def _places_in_test(file: ChangedFile) -> Iterator[tuple[float, str, bool]]:
    path = PurePosixPath(file.path)
    yield _TEST_NAME, f"{path.parent.name} {path.stem}", True
    lines = (line.text for stretch in file.stretches for line in stretch.lines if line.is_changed)
    yield _TEST_PROGRAM, "\n".join(lines), False
