"""Reads the files that users name."""

import sys
from contextlib import nullcontext

from compiler.ir.errors import InvalidError
from compiler.ir.limits import MAX_FILE_BYTES


def read_text(path: str) -> str:
    """The text of a UTF-8 file, or of standard input for "-"."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidError(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InvalidError(f"the file is past the limit of {MAX_FILE_BYTES >> 20} MiB")
    # A stray byte in a comment does no harm, and anywhere else the parser says where it is.
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
