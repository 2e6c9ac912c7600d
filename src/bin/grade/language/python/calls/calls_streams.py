"""The standard streams that a student's code sees.

What it prints is kept, and never passed on. While a file is being loaded there is no input: a
statement that asks for some is given up, so that the case's input is left for the calls.
"""

from __future__ import annotations

import io
import os
import sys
from typing import Any

# A case has several statements, and together they have to stay below the limit on output.
MOST_PRINTED_BYTES = 200_000
# This will do for a word and for a number.
ANY_ANSWER = b"1\n"


class GiveUp(BaseException):
    """Ends a top-level statement that would never end by itself."""


class Terminal(io.RawIOBase):
    """Both ends of the student's terminal."""

    def __init__(self) -> None:
        self.printed = bytearray()
        self.is_loading = False
        # How many questions are answered all the same while a file is being loaded.
        self.spare_answers = 0
        self.stdin = io.TextIOWrapper(io.BufferedReader(self), encoding="utf-8")
        self.stdout = io.TextIOWrapper(
            io.BufferedWriter(self), encoding="utf-8", errors="backslashreplace"
        )

    def connect(self) -> None:
        sys.stdin = self.stdin
        sys.stdout = self.stdout

    def take_printed(self) -> bytes:
        """Gives what has been printed since the last time."""
        was_loading = self.is_loading
        self.is_loading = False
        self.stdout.flush()
        self.is_loading = was_loading
        printed = bytes(self.printed[:MOST_PRINTED_BYTES])
        self.printed.clear()
        return printed

    def readinto(self, buffer: Any) -> int:
        if not self.is_loading:
            data = os.read(0, len(buffer))
        elif self.spare_answers > 0:
            self.spare_answers -= 1
            data = ANY_ANSWER
        else:
            raise GiveUp
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        if len(self.printed) < MOST_PRINTED_BYTES:
            self.printed += data
        elif self.is_loading:
            raise GiveUp
        return len(data)

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stays open, since `exit()` closes the input, and later statements still need it."""
