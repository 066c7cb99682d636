"""Tells from how an outside compiler ended whether that is a finding, and names the cause."""

import os
import re
import signal
import time

from harness.targets.protocol import CompilerError, Failure, FailureKind, Symptom, TargetError

TIME_LIMIT_VARIABLE = "TILEFUZZ_COMPILE_SECONDS"
MEMORY_LIMIT_VARIABLE = "TILEFUZZ_COMPILE_GB"
NO_ANSWER = "no answer within the time limit"
_DEFAULT_SECONDS = 30
_DEFAULT_GB = 3
_MESSAGE_LINES = 20
_MESSAGE_WIDTH = 400
_CAUSE_WIDTH = 120
# Of a long log, this much of each end is searched for the cause.
_SEARCHED_CHARACTERS = 1 << 16
_FAULTS = tuple(str(signal.strsignal(each)) for each in (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE))

_REFUSAL = re.compile(
    r"failed to legalize|unsupported|unimplemented|not (yet |currently )?(supported|implemented)"
    r"|(does not|only) support|only .* supported|rank is greater than|is not linked in"
    r"|failed to parse output sharding|assumed to be float"
    # tt-mlir does not pad a tensor that its shards do not divide.
    r"|could not apply propagated tensor shardings to tensor dimensions|could not compute local sharded"
    # tt-mlir takes only the meshes in its table `SupportedMeshes`.
    r"|mesh is not valid",
    re.IGNORECASE,
)
_ERROR = re.compile(r"\berror: (.+)")
# The plugin's logger writes the time and the thread first.
_LOG_PREFIX = re.compile(r"^.* ERR\| ")
# XLA's logger writes the severity, the date, the time, the thread and its place in the source.
_XLA_PREFIX = r"\d{4} [\d:.]+ +\d+ \S+\] "
_XLA_LINES = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (f"^[IW]{_XLA_PREFIX}.*\n", ""),
        (f"^E{_XLA_PREFIX}", ""),
        (f"^F{_XLA_PREFIX}(Check failed: )?", "Check failed: "),
    )
)
_LOCATED_ERROR = re.compile(r'^loc\("-":(\d+):\d+\): error: (?:\'([\w.]+)\' op )?', re.MULTILINE)
_DEFINED_OP = re.compile(r'= "?(\w+\.\w+)')
_FATAL_MESSAGE = re.compile(
    r"(?:Assertion|Check failed|LLVM ERROR|UNREACHABLE|TT_FATAL|TT_THROW|what\(\)).*"
    r"|^[\w.]*(?:Error|Exception)\b.*",
    re.MULTILINE,
)
# tt-metal gives its reason two lines below the place of the check, and the optimiser wraps that at length.
_METAL_CHECK = re.compile(r"(?:what\(\): +)?TT_(?:FATAL|THROW) @ \S*?(\w+)\.\w+:\d+: .*\ninfo:\n")
_METAL = "TT_FATAL in "
# A failed check that no pass catches ends the compilation without a diagnostic.
_THROWN = re.compile(f"({_METAL}.+)")
_VALIDATION = re.compile(
    r"OperationValidationAndFallback: Operation (\S+) failed validation \(original error: "
    r"(MetalBackendError - (?:Op constraint query failed with error: )?)?"
)
_LACKING = tuple(
    (re.compile(pattern), remedy)
    for pattern, remedy in (
        (r"TTNN optimizer passes require OpModel.*", "levels 1 and 2 need TTMLIR_ENABLE_OPMODEL=ON"),
        (r"Unknown command line argument '--stablehlo-[\w-]*", "StableHLO needs TTMLIR_ENABLE_STABLEHLO=ON"),
        (r"Unknown command line argument '[\w-]*|no such option \S+", "the build lacks an option"),
        (r"Root Directory is not set", "tt-metal was not found; set TT_METAL_RUNTIME_ROOT"),
    )
)
# What differs between two occurrences of one bug, and the placeholder that replaces it in a cause.
_VARYING_DETAILS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\x1b\[[0-9;]*m|[^\x20-\x7e]", ""),
        (r"\S*/\S*", "PATH"),
        (r"'[^']*<[^']*'|\b\w+<[^ ]*>|(?<=has shape )\w+\[[\d,]*\]", "TYPE"),
        (r"0x[0-9a-fA-F]+|(?<![A-Za-z\d])-?\d+(\.\d+)?(e[-+]?\d+)?(x\w+)?", "N"),
        (r"[\[({] ?(N,? ?)*[\])}]|N(, ?N)+", "N"),
        (r"(avg|max)_pool", "pool"),
        (r" +", " "),
    )
)


class BuildError(TargetError):
    """The compiler is missing or does not start. The fault lies with its build, and not with the usage."""


def time_limit() -> float:
    """How many seconds a compiler may take over one program."""
    return _limit(TIME_LIMIT_VARIABLE, _DEFAULT_SECONDS, "seconds")


def memory_limit() -> int:
    """By how many bytes a compiler may grow over a small program."""
    return int(_limit(MEMORY_LIMIT_VARIABLE, _DEFAULT_GB, "GB") * (1 << 30))


def _limit(variable: str, default: int, unit: str) -> float:
    text = os.environ.get(variable) or str(default)
    if not re.fullmatch(r"\d{1,6}(\.\d+)?", text) or not float(text):
        raise TargetError(f"{variable} is '{text}', but must be a positive number of {unit}")
    return float(text)


def is_overdue(since: float, seconds: float) -> bool:
    """Whether the time limit has passed.

    The limit grows with the load, so a busy machine makes no false hang.
    """
    return time.monotonic() - since > under_load(seconds)


def under_load(seconds: float) -> float:
    """How long work that takes `seconds` on an idle machine takes on this one now."""
    return seconds * max(1, os.getloadavg()[0] / (os.cpu_count() or 1))


def stable_cause(line: str) -> str:
    """A line of a diagnostic without its shapes, numbers, addresses and paths."""
    for pattern, replacement in _VARYING_DETAILS:
        line = pattern.sub(replacement, line)
    return line.strip()[:_CAUSE_WIDTH]


def _ends(log: str) -> str:
    is_long = len(log) > 2 * _SEARCHED_CHARACTERS
    return f"{log[:_SEARCHED_CHARACTERS]}\n{log[-_SEARCHED_CHARACTERS:]}" if is_long else log


def _normalized(log: str) -> str:
    """The log without its loggers' prefixes and wrappers.

    A failed check of tt-metal then gives the same cause whichever op runs into it.
    """
    log = _METAL_CHECK.sub(rf"{_METAL}\1: ", _ends(log))
    for pattern, replacement in _XLA_LINES:
        log = pattern.sub(replacement, log)
    return _VALIDATION.sub(lambda found: "" if found[2] else f"{found[1]} fails validation: ", log)


def identifies_the_crash(cause: str) -> bool:
    """Whether the cause of a crash is specific enough to tell it from other crashes."""
    return any(words in cause for words in (_METAL, "LLVM ERROR: ", "MemoryError: "))


def metal_reason(cause: str) -> str:
    """What a failed check of tt-metal says, or nothing for any other cause."""
    return cause.partition(_METAL)[2].partition(": ")[2]


def comparable(symptom: Symptom) -> Symptom:
    """The form in which two symptoms are compared.

    A read out of bounds ends in one signal or another, depending on what it happens to read.
    """
    kind, cause = symptom.kind, " ".join(symptom.cause.split())
    return Symptom(kind, _FAULTS[0] if kind == FailureKind.CRASH and cause in _FAULTS else cause)


def first_error(log: str) -> str:
    error = _ERROR.search(log := _normalized(log))
    error = error or _THROWN.search(log)
    return error[1] if error else _LOG_PREFIX.sub("", log.strip().partition("\n")[0])


def fatal_message(log: str) -> str | None:
    """The first failed assertion or exception."""
    words = _FATAL_MESSAGE.search(_normalized(log))
    return words and "".join(filter(str.isprintable, words[0][:_MESSAGE_WIDTH]))


def input_not_parsed(log: str) -> CompilerError:
    """The compiler could not parse or verify what we wrote. That says nothing of the compiler."""
    said = "".join(filter(str.isprintable, first_error(log)[:_MESSAGE_WIDTH]))
    message = f"the compiler does not read the text that Tilefuzz wrote, which is no fault of its own: {said}"
    return CompilerError(message, our_mistake=True)


def failed(kind: str, cause: str, log: str = "") -> CompilerError:
    lines = [line[:_MESSAGE_WIDTH] for line in _ends(log).strip().splitlines()[:_MESSAGE_LINES]]
    message = "\n".join((cause, *("".join(filter(str.isprintable, line)) for line in lines)))
    return CompilerError(message, Failure(kind, cause, message))


def rejected(log: str) -> CompilerError:
    """The compiler turned down a valid program: plainly, or because its own IR did not verify."""
    log = _ends(log)
    cause = stable_cause(first_error(log)[: _MESSAGE_WIDTH * 4]) or "an error with no message"
    # An importer may say why it has no lowering for one of our ops, before it says that it has none.
    if cause.startswith("'stablehlo.") and "failed to legalize" in log:
        return CompilerError(cause)
    if _REFUSAL.search(first_error(log) if _ERROR.search(log) else log):
        return CompilerError(cause)
    return failed(FailureKind.VERIFIER_ERROR, cause, log)


def with_op_name(error: CompilerError, log: str, source: str) -> CompilerError:
    """Adds the op's name to a verifier error, since StableHLO's verifier often gives only a location."""
    located = _LOCATED_ERROR.findall(_ends(log))
    if (
        error.failure is None
        or error.failure.kind != FailureKind.VERIFIER_ERROR
        or not located
        or located[0][1]
    ):
        return error
    line = located[0][0]
    names = [name for at, name in located if at == line and name]
    names += _DEFINED_OP.findall("".join(source.splitlines()[int(line) - 1 : int(line)]))
    if not names:
        return error
    return failed(FailureKind.VERIFIER_ERROR, stable_cause(f"'{names[0]}' op {error.failure.cause}"), log)


def crashed(status: int, log: str) -> CompilerError:
    """`status` is a process's return code: negative for a signal."""
    ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    words = fatal_message(log)
    return failed(FailureKind.CRASH, f"{ending}: {stable_cause(words)}" if words else str(ending), log)


def exited(status: int, log: str) -> CompilerError:
    """The error for an exit status other than 0: a rejection if the log has a diagnostic, else a crash."""
    log = _ends(log)
    orderly = (
        0 < status < 128 and not _FATAL_MESSAGE.search(log) and (_ERROR.search(log) or _REFUSAL.search(log))
    )
    return rejected(log) if orderly else crashed(status, log)


def lacking_in_build(log: str) -> CompilerError | None:
    """The error if tt-mlir stopped because of how it was built or installed, which is no bug of it."""
    for pattern, remedy in _LACKING:
        if found := pattern.search(_ends(log)):
            said = "".join(filter(str.isprintable, found[0][:_MESSAGE_WIDTH]))
            return CompilerError(f"{remedy}: {said}")
    return None


def hung(log: str) -> CompilerError:
    return failed(FailureKind.HANG, NO_ANSWER, log)
