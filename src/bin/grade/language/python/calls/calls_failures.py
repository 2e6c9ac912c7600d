"""Describes an exception that a statement of a case ended with."""

from __future__ import annotations

import os
from collections.abc import Iterable
from types import TracebackType
from typing import Any

from calls_values import without_addresses

# This is enough to show that a recursion does not end.
MOST_FRAMES = 100
MOST_MESSAGE_CHARACTERS = 400


def entries(error: BaseException) -> list[TracebackType]:
    """The calls that an exception came through, the innermost last."""
    found = []
    entry = error.__traceback__
    while entry is not None:
        found.append(entry)
        entry = entry.tb_next
    return found


def file_of(entry: TracebackType) -> str:
    return entry.tb_frame.f_code.co_filename


def raised(error: BaseException, folder: str) -> dict[str, Any]:
    """The record for an exception. `folder` holds the program."""
    name = type(error).__name__
    bases = [kind.__name__ for kind in type(error).__mro__[1:]]
    # Where the solution raises a plain `Exception`, a crash by accident is not the same thing.
    if not was_raised_on_purpose(error):
        bases = [base for base in bases if base not in ("Exception", "BaseException")]
    lines = ["Traceback (most recent call last):"]
    for entry in entries(error)[-MOST_FRAMES:]:
        path = file_of(entry)
        is_ours = os.path.basename(os.path.dirname(path)) == "_calls"
        if path.startswith(folder + os.sep) and not is_ours:
            place = f'File "{os.path.relpath(path, folder)}", line {entry.tb_lineno}'
            lines.append(f"  {place}, in {entry.tb_frame.f_code.co_name}")
    if isinstance(error, SyntaxError) and error.filename:
        lines.append(f'  File "{os.path.basename(error.filename)}", line {error.lineno}')
    message = message_of(error).replace(folder + os.sep, "")
    lines.append(f"{name}: {message}" if message else name)
    return {"raised": name, "bases": bases, "trace": "\n".join(lines) + "\n"}


def was_raised_on_purpose(error: BaseException) -> bool:
    """Whether a `raise` or an `assert` statement raised it."""
    # Most runs raise nothing, and need not wait for this import.
    import opcode

    innermost = entries(error)[-1]
    instruction = innermost.tb_frame.f_code.co_code[innermost.tb_lasti]
    return opcode.opname[instruction] in ("RAISE_VARARGS", "RERAISE")


def message_of(error: BaseException) -> str:
    try:
        message = str(error)
    except Exception:  # noqa: BLE001
        # The student's own exception class may have a faulty `__str__`.
        return ""
    return without_addresses(message.partition("\n")[0])[:MOST_MESSAGE_CHARACTERS]


def missing(name: str, candidates: Iterable[str]) -> dict[str, Any]:
    """The record for a name that does not exist, with the nearest of those that do."""
    # This import is slow, and seldom needed.
    import difflib

    by_lower_case = {other.lower(): other for other in candidates if not other.endswith("__")}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.7)
    return {"missing": name, "near": by_lower_case[nearest[0]] if nearest else None}


def exited(error: SystemExit) -> dict[str, Any]:
    if error.code is None:
        return {"exited": 0}
    # Python ends with status 1 when it is given a message in place of a status.
    return {"exited": error.code % 256 if isinstance(error.code, int) else 1}
