"""Tells the grader how a test went, in lines that the program under test cannot imitate.

The first line is a random key, sent before any of the program's code runs. Every later line is the
key, a field's name and its text. Whatever else is printed is thrown away.
"""

from __future__ import annotations

import ast
import linecache
import os
import traceback
from pathlib import Path

# Enough for the grader to recognise a recursion without end.
MOST_FRAMES = 200
MOST_MESSAGE_CHARACTERS = 10_000


class Report:
    """The private channel to the grader."""

    def __init__(self, suite: Path, program_folder: Path) -> None:
        self.suite = suite
        self.program_folder = program_folder
        self.has_failed = False
        self.key = os.urandom(16).hex()
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        print(self.key, file=self.channel, flush=True)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)

    def send(self, field: str, text: str) -> None:
        """Send a field. A text of several lines becomes one line for each."""
        for line in text.splitlines():
            self.channel.write(f"{self.key} {field} {line}\n")
        self.channel.flush()

    def skipped(self, reason: str) -> None:
        """Report that the test did not run to its end, unless it has failed already."""
        if not self.has_failed:
            self.has_failed = True
            self.send("message", reason)
            self.send("verdict", "skipped")

    def failed(self, error: BaseException, variant: str = "") -> None:
        """Report the first failure. `variant` names the parameters that the test had."""
        if self.has_failed:
            return
        self.has_failed = True
        self.send("variant", variant)
        self.send_places(error)
        self.send("exception", type(error).__name__)
        self.send("message", self.without_our_paths(str(error)[:MOST_MESSAGE_CHARACTERS]))
        # `pytest.fail` and `pytest.raises` have a type of their own for a failed check.
        if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
            self.send("verdict", "failed")
        elif isinstance(error, SystemExit):
            self.send("verdict", "exited")
        else:
            self.send("verdict", "raised")

    def send_places(self, error: BaseException) -> None:
        """Send the suite's statement that failed, and the program's calls, innermost first."""
        suite_lines = []
        program_frames = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            path = Path(frame.f_code.co_filename)
            if path == self.suite:
                suite_lines.append(line)
            elif self.program_folder in path.parents:
                program_frames.append(f"{path.name}:{line}")
        if suite_lines:
            self.send("statement", statement_at(self.suite, suite_lines[0]))
        self.send("frame", "\n".join(reversed(program_frames[-MOST_FRAMES:])))

    def without_our_paths(self, text: str) -> str:
        """Take out the names of the scratch folders, which are different in each run."""
        build = self.program_folder.parent
        for folder in (self.program_folder, build / "suite", build, os.environ["TMPDIR"]):
            text = text.replace(f"{folder}/", "").replace(str(folder), ".")
        return text


def statement_at(path: Path, line: int) -> str:
    """Give the whole of the innermost statement that holds this line."""
    lines = linecache.getlines(str(path))
    first = last = line
    # The walk reaches a statement after those that enclose it.
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0):
            first = node.lineno
            last = node.end_lineno or line
    return "".join(lines[first - 1 : last])
