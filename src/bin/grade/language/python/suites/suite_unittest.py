"""Runs tests with unittest."""

from __future__ import annotations

import importlib
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from suite_report import Report


class Result(unittest.TestResult):
    """Passes on the outcomes of one file's tests."""

    def __init__(self, report: Report, file: str) -> None:
        super().__init__()
        self.report = report
        self.file = file
        self.watcher: Any = None

    def startTest(self, test: unittest.TestCase) -> None:
        self.report.start_test(key_of(self.file, test), getattr(test, test._testMethodName, None))
        doctest = getattr(test, "_dt_test", None)
        if self.report.is_listing and doctest:
            self.send_examples(doctest)
        if doctest:
            # It is slow to import, and most suites have no use for it.
            from suite_doctest import Watcher

            self.watcher = Watcher(self.report)
            self.watcher.start()

    def send_examples(self, doctest: Any) -> None:
        if self.report.program_folder in Path(doctest.filename or "").parents:
            for example in doctest.examples:
                typed = example.source.rstrip("\n").replace("\n", "\n... ")
                self.report.send("examples", f">>> {typed}\n{example.want}")

    def stopTest(self, test: unittest.TestCase) -> None:
        if self.watcher:
            self.watcher.stop()
            self.watcher = None
        self.report.finish_test()

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        if isinstance(test, unittest.TestCase):
            self.report.failed(err[1])
        else:
            self.report.group_failed(self.group_of(test), err[1])

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.failed(err[1])

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.is_skipped = True

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            self.report.failed(err[1], subtest.id()[len(test.id()) :].strip())

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if not isinstance(test, unittest.TestCase):
            self.report.group_failed(self.group_of(test), unittest.SkipTest(reason))
        elif hasattr(test, "test_case"):
            self.report.skipped_subtests += 1
        else:
            self.report.is_skipped = True

    def group_of(self, stand_in: Any) -> str:
        """unittest makes up a test such as `setUpClass (module.Class)` for a failure between tests."""
        step, _, owner = stand_in.id().rstrip(")").partition(" (")
        name = f"{owner.rpartition('.')[2]}." if step.endswith("Class") else ""
        return f"{self.file}::{name}"


class Tests(unittest.TestSuite):
    """Says when a class is set up, so that a hang or an exit there fails only that class."""

    def _handleClassSetUp(self, test: unittest.TestCase, result: Result) -> None:
        if type(test) is not getattr(result, "_previousTestClass", None):
            result.report.start_group(f"{result.file}::{type(test).__name__}.")
        super()._handleClassSetUp(test, result)  # type: ignore[misc]


def single_tests(tests: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    """The tests of a suite, and of the suites inside it."""
    for test in tests:
        if isinstance(test, unittest.TestSuite):
            yield from single_tests(test)
        else:
            yield test


def key_of(file: str, test: unittest.TestCase) -> str:
    is_doctest = hasattr(test, "_dt_test")
    name = test.id() if is_doctest else ".".join(test.id().split(".")[-2:])
    return f"{file}::{name}"


def load(path: Path) -> ModuleType:
    """Imports a file, as a part of its package if it is in one."""
    names = [path.stem]
    folder = path.parent
    while (folder / "__init__.py").exists():
        names.insert(0, folder.name)
        folder = folder.parent
    sys.path.insert(0, str(folder))
    name = ".".join(names)
    # Two folders may each have a file of this name.
    if name in sys.modules and sys.modules[name].__file__ != str(path):
        del sys.modules[name]
    return importlib.import_module(name)


def tests_in(module: ModuleType, report: Report) -> list[unittest.TestCase]:
    """Those of its classes, or those that its `load_tests` gives."""
    # The tests are listed with the solution, whose examples have to be well formed.
    if hasattr(module, "load_tests") and not report.is_listing:
        from suite_doctest import pass_over_malformed_examples

        pass_over_malformed_examples()
    loader = unittest.TestLoader()
    tests = loader.loadTestsFromModule(module)
    if loader.errors:
        raise ImportError(str(loader.errors[0]).strip().splitlines()[-1])
    return list(single_tests(tests))


def run(report: Report, _folder: Path) -> None:
    """As in unittest's own discovery, every file is imported before any test runs."""
    loaded = {}
    for file in report.files:
        report.start_group(f"{file}::")
        try:
            module = load(report.suite_root / file)
            loaded[file] = module, tests_in(module, report)
            report.send("verdict", "passed")
        except BaseException as error:  # noqa: BLE001 (the program may raise anything)
            report.group_failed(f"{file}::", error)
    for file, (module, tests) in loaded.items():
        sys.modules[module.__name__] = module
        wanted = [test for test in tests if report.wants(key_of(file, test))]
        Tests(wanted).run(Result(report, file))
