"""Runs one test of a suite with pytest, or lists the tests that pytest finds."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pytest
from suite_report import Report

SETTINGS_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


class Plugin:
    """Keeps the one test that is wanted, with all its parameters, and passes on its failure."""

    def __init__(self, report: Report, wanted: str | None) -> None:
        self.report = report
        self.wanted = wanted
        self.found: list[str] = []
        self.selected = 0
        self.finished: set[str] = set()

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self.found = [id_of(item) for item in items]
        items[:] = [item for item in items if id_of(item) == self.wanted and not is_off(item)]
        self.selected = len(items)

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error = call.excinfo.value
        # pytest wraps an error in importing the suite in one of its own.
        if isinstance(error, pytest.Collector.CollectError) and error.__cause__:
            error = error.__cause__
        _, bracket, parameters = node.name.partition("[")
        self.report.failed(error, bracket + parameters)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.report.skipped("")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.skipped:
            self.report.skipped("")
        elif report.passed and report.when == "call":
            self.finished.add(report.nodeid)


def id_of(item: pytest.Item) -> str:
    """Give the id by which the grader knows a test: its classes and its function."""
    _, _, inside_file = item.nodeid.partition("::")
    return inside_file.partition("[")[0].replace("::", ".")


def is_off(item: pytest.Item) -> bool:
    """Say whether the suite itself turns off this set of parameters."""
    marks = getattr(getattr(item, "callspec", None), "marks", [])
    return any(mark.name in ("skip", "xfail") for mark in marks)


def run_pytest(plugin: Plugin) -> int:
    """Run pytest on the suite, with the settings in its folder and no others."""
    suite = plugin.report.suite
    settings = Path(__file__).with_name("pytest.ini")
    for name in reversed(SETTINGS_FILES):
        if suite.with_name(name).exists():
            settings = suite.with_name(name)
    options = [
        f"-c{settings}",
        f"--rootdir={suite.parent}",
        f"--confcutdir={suite.parent}",
        # The suite's own options may ask for reports, or for several processes.
        "--override-ini=addopts=",
        "-pno:cacheprovider",
        "--basetemp=temporary",
        "--tb=line",
        "--exitfirst",
        # Otherwise long values are cut short in the messages.
        "-vv",
    ]
    return pytest.main([*options, str(suite)], plugins=[plugin])


def list_tests(report: Report) -> list[str]:
    """Give the ids of all the suite's tests."""
    plugin = Plugin(report, None)
    status = run_pytest(plugin)
    if status != pytest.ExitCode.NO_TESTS_COLLECTED:
        report.failed(RuntimeError(f"pytest ended with status {int(status)}"))
    return plugin.found


def run_test(report: Report, wanted: str) -> bool:
    """Run a test, and say whether it ran to its end."""
    plugin = Plugin(report, wanted)
    status = run_pytest(plugin)
    return status == pytest.ExitCode.OK and 0 < plugin.selected == len(plugin.finished)
