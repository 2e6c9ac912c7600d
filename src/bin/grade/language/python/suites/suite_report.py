"""Tells the grader how each test went. `judge/compare/suite/report.rs` has the lines."""

from __future__ import annotations

import inspect
import os
import sys
import traceback
import unittest
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from suite_missing import MissingNames

# Enough for the grader to recognise a recursion without end.
MOST_FRAMES = 200
MOST_MESSAGE_CHARACTERS = 10_000
# The environment has this variable while changes to the program are tried.
IS_TRIAL = "ANSWER_KEY_TRIAL"


class ExampleFailed(AssertionError):
    """An example of a doctest gave another answer. The message says all, so its type is not shown."""


class Report:
    """The private channel to the grader, and the tests that it has asked for."""

    def __init__(self, build: Path, keys: list[str], missing: MissingNames) -> None:
        self.suite_root = build / "suite"
        self.program_folder = build / "program"
        self.keys = set(keys)
        self.files = list(dict.fromkeys(key.partition("::")[0] for key in keys))
        self.is_listing = any(key.endswith("*") for key in keys)
        self.missing = missing
        self.first_cause: Callable[[Exception], Exception] = lambda error: error
        # These four are about the test that is running.
        self.function: Any = None
        self.failure: tuple[BaseException, str] | None = None
        self.is_skipped = False
        self.skipped_subtests = 0

        self.secret = os.urandom(16).hex()
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        print(self.secret, file=self.channel, flush=True)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)

    def wants(self, key: str) -> bool:
        return self.is_listing or key in self.keys

    def send(self, field: str, text: str) -> None:
        """Sends a field. A text of several lines becomes one line for each."""
        for line in text.splitlines():
            self.channel.write(f"{self.secret} {field} {line}\n")
        self.channel.flush()

    def start_group(self, start_of_keys: str) -> None:
        """For what is done on behalf of several tests, as when their file is imported."""
        self.send("group", start_of_keys + "*")

    def group_failed(self, start_of_keys: str, error: BaseException) -> None:
        self.start_group(start_of_keys)
        if isinstance(error, unittest.SkipTest):
            self.send("verdict", "skipped")
        else:
            self.send_failure(error)

    def start_test(self, key: str, function: Any) -> None:
        self.function, self.failure, self.is_skipped = function, None, False
        self.skipped_subtests = 0
        self.missing.raised.clear()
        self.send("test", key)
        if self.is_listing:
            self.send_facts(function)
        # A trial counts each test's steps by themselves.
        sys.audit("answer_key.test")

    def send_facts(self, function: Any) -> None:
        plain = inspect.unwrap(function)
        path = Path(getattr(getattr(plain, "__code__", None), "co_filename", ""))
        if self.suite_root in path.parents:
            self.send("declared", f"{path.relative_to(self.suite_root)}::{plain.__qualname__}")
        if getattr(function, "__weight__", None) is not None:
            self.send("weight", str(function.__weight__))
        if getattr(function, "__visibility__", None) not in (None, "visible"):
            self.send("hidden", "yes")

    def failed(self, error: BaseException, variant: str = "") -> None:
        """Only a test's first failure counts. `variant` names the parameters that it had."""
        self.failure = self.failure or (error, variant)

    def finish_test(self) -> None:
        error = self.missing.take_error(self.function)
        if error is not None and not self.is_skipped:
            self.failed(error)
        if self.skipped_subtests:
            self.send("skips", str(self.skipped_subtests))
        # As on Gradescope, a score that the test has set counts however the test ends.
        unbound = getattr(self.function, "__func__", self.function)
        score = getattr(unbound, "__dict__", {}).pop("__score__", None)
        weight = getattr(self.function, "__weight__", None)
        if score is not None and weight:
            if score >= weight:
                self.send("verdict", "passed")
                return
            self.send("share", str(max(score, 0) / weight))
            if self.failure is None:
                self.send("verdict", "partial")
                return
        if self.failure is None:
            self.send("verdict", "skipped" if self.is_skipped else "passed")
        elif getattr(self.function, "__hide_errors__", None):
            self.send("message", str(self.function.__hide_errors__))
            self.send("verdict", "failed")
        else:
            self.send("variant", self.failure[1])
            self.send_failure(self.failure[0])

    def send_failure(self, error: BaseException) -> None:
        if isinstance(error, Exception):
            error = self.first_cause(error)
        self.send_places(error)
        message = str(error)[:MOST_MESSAGE_CHARACTERS]
        self.send("exception", "" if isinstance(error, ExampleFailed) else type(error).__name__)
        self.send("message", self.without_our_paths(message))
        # `pytest.fail` and `pytest.raises` have a type of their own for a failed check.
        if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
            self.send("verdict", "failed")
        elif isinstance(error, SystemExit):
            self.send("verdict", "exited")
        else:
            self.send("verdict", "raised")

    def send_places(self, error: BaseException) -> None:
        """Sends the suite's lines and the program's, innermost first."""
        frames = []
        steps = list(traceback.walk_tb(error.__traceback__))
        for index, (frame, line) in enumerate(steps):
            path = Path(frame.f_code.co_filename)
            # The line `class Test:` says less than the line in its body does.
            if index + 1 < len(steps) and is_of_class_body(steps[index + 1][0].f_code):
                continue
            if self.suite_root in path.parents:
                frames.append(f"{path.relative_to(self.suite_root)}:{line}")
            elif self.program_folder in path.parents:
                frames.append(f"{path.name}:{line}")
        del frames[1:-MOST_FRAMES]
        self.send("frame", "\n".join(reversed(frames)))

    def without_our_paths(self, text: str) -> str:
        """Takes out the names of the scratch folders, which are different in each run."""
        build = self.program_folder.parent
        for folder in (self.program_folder, self.suite_root, build, os.environ["TMPDIR"]):
            text = text.replace(f"{folder}/", "").replace(str(folder), ".")
        return text


def is_of_class_body(code: CodeType) -> bool:
    return not code.co_flags & inspect.CO_OPTIMIZED and code.co_name != "<module>"
