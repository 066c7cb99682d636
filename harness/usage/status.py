"""How a command ends."""

from collections.abc import Iterable

OK, FINDING, BAD_INPUT, INCOMPLETE, INTERRUPTED = 0, 1, 2, 3, 130
# `git bisect run` skips a commit on 125 and stops on anything above 127. Any other failure marks it bad.
SKIP_COMMIT, ABORT_BISECTION = 125, 128

_PRECEDENCE = (
    ("finding", FINDING),
    ("invalid", BAD_INPUT),
    ("unsupported", INCOMPLETE),
    ("unchecked", INCOMPLETE),
    # A failure that the baseline shares is not a regression, but it is not a pass either.
    ("old", INCOMPLETE),
)


class UsageError(Exception):
    """Bad input or usage. The message is all that the user sees, so it names the file, line and cause."""


def exit_status(statuses: Iterable[str]) -> int:
    """The exit status for verdicts named as `check --json` names them."""
    seen = set(statuses)
    return next((code for status, code in _PRECEDENCE if status in seen), OK)
