"""Runs one command in a scratch folder, and stops it if it hangs or floods.

Its streams are files. Unlike pipes, those can be watched in the same way on every system, and
nothing has to wait for a process that the program has left behind.
"""

from __future__ import annotations

import os
import re
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import kit_words as words
from kit_text import decode_output, lines_of

POLL_SECONDS = 0.02
MOST_ERROR_BYTES = 100_000
# Windows gives a crash a status above this, and other systems give it one below zero.
HIGHEST_STATUS = 255
# How Python and Rust report a crash, for which they use an ordinary status.
CRASH = r"(?m)^(?:\w+\.)*\w*(?:Error|Exception|Interrupt|StopIteration)(?::|$)|^thread '.*panicked"

ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}


class Allowance(NamedTuple):
    seconds: float
    output_bytes: int
    disk_bytes: int


class Run(NamedTuple):
    output: str
    errors: str
    status: int
    has_hung: bool = False
    has_flooded: bool = False

    def was_stopped(self) -> bool:
        return self.has_hung or self.has_flooded

    def is_clean(self) -> bool:
        return self.status == 0 and not self.was_stopped()

    def has_crashed(self) -> bool:
        """Whether it did not choose its own status."""
        if self.was_stopped() or not 0 <= self.status <= HIGHEST_STATUS:
            return True
        return self.status != 0 and re.search(CRASH, self.errors) is not None

    def ending(self) -> list[str]:
        """How it ended, where that is what is wrong."""
        if self.has_hung:
            return ["your program took too long, and was stopped.", "Does a loop never end?"]
        if self.has_flooded:
            start = words.block("Its output starts:", self.output)
            return ["your program printed or wrote far too much, and was stopped.", *start]
        last_lines = "\n".join(lines_of(self.errors)[-words.MOST_LINES :])
        details = words.block("It says:", last_lines)
        if not self.has_crashed():
            return [f"your program ended with the exit status {self.status}.", *details]
        if not details:
            details = ["Look for an index out of range, a bad pointer, or a division by zero."]
        return ["your program crashed.", *details]


def run(command: list[str], folder: Path, streams: Path, typed: str, allowance: Allowance) -> Run:
    """`streams` is an empty folder for the files that stand for the three streams."""
    typed_file, output_file, error_file = streams / "in", streams / "out", streams / "err"
    typed_file.write_bytes(typed.encode("utf-8"))
    has_hung = has_flooded = False
    with ExitStack() as files:
        stdin = files.enter_context(typed_file.open("rb"))
        out = files.enter_context(output_file.open("wb"))
        err = files.enter_context(error_file.open("wb"))
        environment = {**os.environ, **ENVIRONMENT}
        process = subprocess.Popen(
            command, cwd=str(folder), stdin=stdin, stdout=out, stderr=err, env=environment
        )
        deadline = time.monotonic() + allowance.seconds
        has_ended = False
        try:
            while not (has_ended or has_hung or has_flooded):
                has_ended = ends_soon(process)
                has_hung = not has_ended and time.monotonic() > deadline
                written = size_of(folder) + os.fstat(err.fileno()).st_size
                printed = os.fstat(out.fileno()).st_size
                has_flooded = printed > allowance.output_bytes or written > allowance.disk_bytes
        finally:
            process.kill()
            process.wait()
    with output_file.open("rb") as file:
        output = decode_output(file.read(allowance.output_bytes))
    with error_file.open("rb") as file:
        file.seek(max(0, error_file.stat().st_size - MOST_ERROR_BYTES))
        errors = decode_output(file.read(MOST_ERROR_BYTES))
    return Run(output, errors, process.returncode, has_hung, has_flooded)


def ends_soon(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(POLL_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True


def size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            try:
                size += os.lstat(os.path.join(parent, name)).st_size
            except OSError:
                # The program has just removed it.
                continue
    return size
