"""Runs one test of a suite with unittest, or lists the tests that unittest finds."""

from __future__ import annotations

import importlib
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from suite_report import Report


class Result(unittest.TestResult):
    """Passes on every outcome but success."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
        self.successes = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.successes += 1

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.report.failed(err[1])

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.failed(err[1])

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.failed(err[1])

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            self.report.failed(err[1], subtest.id()[len(test.id()) :].strip())

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.report.skipped(reason)


def single_tests(tests: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    """Give the tests of a suite, and of the suites inside it."""
    for test in tests:
        if isinstance(test, unittest.TestSuite):
            yield from single_tests(test)
        else:
            yield test


def id_of(test: unittest.TestCase) -> str:
    """Give the id by which the grader knows a test: its class and its method."""
    return ".".join(test.id().split(".")[-2:])


def load(suite: Path) -> list[unittest.TestCase]:
    """Import the suite, as a part of its package if it is in one."""
    names = [suite.stem]
    folder = suite.parent
    while (folder / "__init__.py").exists():
        names.insert(0, folder.name)
        folder = folder.parent
    sys.path.insert(0, str(folder))
    module = importlib.import_module(".".join(names))
    return list(single_tests(unittest.defaultTestLoader.loadTestsFromModule(module)))


def list_tests(report: Report) -> list[str]:
    """Give the ids of all the suite's tests."""
    return [id_of(test) for test in load(report.suite)]


def run_test(report: Report, wanted: str) -> bool:
    """Run a test, and say whether it ran to its end."""
    tests = [test for test in load(report.suite) if id_of(test) == wanted]
    result = Result(report)
    unittest.TestSuite(tests).run(result)
    return 0 < len(tests) == result.successes
