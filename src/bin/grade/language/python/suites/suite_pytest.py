"""Runs tests with pytest."""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

import suite_unittest
from suite_report import IS_TRIAL, Report

sys.path.append(os.environ["ANSWER_KEY_PYTEST"])

import pytest

SETTINGS_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

OPTIONS = (
    # The suite's own options may ask for reports, or for several processes.
    "--override-ini=addopts=",
    "-pno:cacheprovider",
    "--continue-on-collection-errors",
    "--tb=no",
    # Otherwise long values are cut short in the messages.
    "-vv",
)


class Plugin:
    """Keeps the tests that are wanted, and passes on their outcomes."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.functions: dict[str, Any] = {}
        self.plain: set[str] = set()
        # The files that have a `load_tests`, by their paths.
        self.loaders: dict[str, ModuleType] = {}

    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> None:
        if name == "load_tests" and isinstance(collector, pytest.Module):
            self.loaders[collector.nodeid] = collector.obj

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            self.report.start_group(f"{collector.nodeid}::")

    @pytest.hookimpl(tryfirst=True)
    def pytest_itemcollected(self, item: pytest.Item) -> None:
        vars(item)["first_nodeid"] = item.nodeid

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        # A `conftest.py` may rename the tests for its own report, as after their docstrings.
        for item in items:
            item._nodeid = vars(item).get("first_nodeid", item.nodeid)
        items[:] = [item for item in items if self.report.wants(key_of(item.nodeid))]
        self.functions = {item.nodeid: getattr(item, "obj", None) for item in items}
        self.plain = {item.nodeid for item in items if is_plain(item)}
        self.report.start_group("")
        self.report.send("verdict", "passed")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.report.start_test(key_of(nodeid), self.functions[nodeid])
        if self.report.is_listing and nodeid in self.plain:
            self.report.send("plain", "yes")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.skipped:
            self.report.is_skipped = True
        elif report.failed and isinstance(report.longrepr, str):
            # It raised nothing, as when a test that has to fail passes.
            self.report.failed(AssertionError(report.longrepr))

    def pytest_runtest_logfinish(self) -> None:
        self.report.finish_test()

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error = call.excinfo.value
        if isinstance(node, pytest.Item):
            _, bracket, parameters = node.name.partition("[")
            self.report.failed(error, bracket + parameters)
            return
        # pytest wraps an error in importing a file in one of its own.
        if isinstance(error, pytest.Collector.CollectError) and error.__cause__:
            error = error.__cause__
        file = node.nodeid.partition("::")[0]
        self.report.group_failed(f"{file}::" if file in self.report.files else "", error)

    def pytest_internalerror(self, excinfo: Any) -> None:
        # The program has exited while a file of tests was imported, which only that file should feel.
        if isinstance(excinfo.value, SystemExit):
            raise excinfo.value

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        self.report.failed(excinfo.value)
        self.report.finish_test()


def is_plain(item: pytest.Item) -> bool:
    """Whether it needs only to be called. pytest counts a `setup_method` among its fixtures."""
    return type(item) is pytest.Function and not item.fixturenames and not any(item.iter_markers())


def key_of(nodeid: str) -> str:
    file, _, name = nodeid.partition("::")
    return f"{file}::{name.partition('[')[0].replace('::', '.')}"


def run(report: Report, folder: Path) -> None:
    """Runs pytest with the settings in the suite's folder, and no others."""
    root = report.suite_root
    settings = root.parent / "runner" / "pytest.ini"
    for name in reversed(SETTINGS_FILES):
        if (folder / name).exists():
            settings = folder / name
    places = [f"-c{settings}", f"--rootdir={root}", f"--confcutdir={root}", "--basetemp=temporary"]
    files = [str(root / file) for file in report.files]
    plugin = Plugin(report)
    # Nobody reads a trial's messages, and preparing those is a fifth of its time.
    asserts = "--assert=plain" if IS_TRIAL in os.environ else "--assert=rewrite"
    status = pytest.main([*OPTIONS, asserts, *places, *files], plugins=[plugin])
    if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
        # A `conftest.py` that cannot be imported ends pytest so, and its own error says more.
        if (folder / "conftest.py").exists():
            __import__("conftest")
        raise RuntimeError(f"pytest ended with status {int(status)}")
    done = set(map(key_of, plugin.functions))
    for file, module in plugin.loaders.items():
        run_loaded(report, file, module, done)


def run_loaded(report: Report, file: str, module: ModuleType, done: set[str]) -> None:
    """pytest never calls `load_tests`, so unittest runs the tests that only that gives."""
    try:
        tests = suite_unittest.tests_in(module, report)
    except Exception as error:  # noqa: BLE001 (the program may raise anything)
        for key in sorted(report.keys - done):
            if key.startswith(f"{file}::"):
                report.group_failed(key.rstrip("*"), error)
        return
    wanted = []
    for test in tests:
        key = suite_unittest.key_of(file, test)
        # pytest has had its say on the file's own classes.
        is_added = vars(module).get(type(test).__name__) is not type(test)
        if report.wants(key) and key not in done and is_added:
            wanted.append(test)
    suite_unittest.Tests(wanted).run(suite_unittest.Result(report, file))


def warm_up() -> None:
    """A process that forks for each run does this once, so that pytest imports all its plugins."""
    path = sys.path[:]
    here = os.path.dirname(__file__)
    pytest.main([*OPTIONS, f"-c{os.devnull}", f"--rootdir={here}", f"--confcutdir={here}", __file__])
    sys.path[:] = path
    tempfile.tempdir = None
