"""Runs one test of an instructor's suite against a program, with the suite's own framework.

`plan.json` names the suite, its framework, the tests and the program's modules. The one argument is
the index of a test in that list.
"""

from __future__ import annotations

import importlib
import json
import os
import shutil
import sys
import unittest
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from calls_loader import Loader, Program, read_request
from calls_names import CaseNames
from calls_streams import Terminal
from suite_missing import MissingNames
from suite_report import Report

HERE = Path(__file__).resolve().parent
PROGRAM_FOLDER = HERE.parent / "program"
SUITE_ROOT = HERE.parent / "suite"

# In place of a test's id, this asks for the ids of all the tests.
LIST = "*"


class ProgramLoader(Loader):
    """Loads a file as it is for calls, and then gives the standard streams back to the test."""

    def __init__(self, name: str, path: str, program: Program, missing: MissingNames) -> None:
        super().__init__(name, path, program)
        self.missing = missing

    def exec_module(self, module: ModuleType) -> None:
        stdin, stdout = sys.stdin, sys.stdout
        self.program.terminal.connect()
        try:
            super().exec_module(module)
        finally:
            sys.stdin, sys.stdout = stdin, stdout
        look_up = partial(self.missing.look_up, self.name, self.program.failures)
        vars(module).setdefault("__getattr__", look_up)


class ProgramFinder:
    """Finds the program's modules, also by the names that the suite uses for the solution's."""

    def __init__(self, files: dict[str, str], program: Program, missing: MissingNames) -> None:
        self.files = files
        self.program = program
        self.missing = missing

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if name in self.files:
            spec = spec_from_file_location(name, PROGRAM_FOLDER / self.files[name])
        else:
            spec = self.program.find_spec(name, path)
        if spec is not None and spec.origin in self.program.trees:
            spec.loader = ProgramLoader(name, spec.origin, self.program, self.missing)
        return spec


def offer_program(files: dict[str, str], program: Program, missing: MissingNames) -> None:
    """Make the program importable, in a way that cannot replace a part of the framework."""
    sys.path.append(str(PROGRAM_FOLDER))
    # Python's own finder for paths is the last, and those for its built-in modules stay first.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), ProgramFinder(files, program, missing))
    for name, file in files.items():
        # A lab's module may have the name of a standard one, such as `queue`.
        sys.modules.pop(name, None)
        # Some tests read the program's text, or start it as a process.
        shutil.copyfile(PROGRAM_FOLDER / file, f"{name}.py")


def run(report: Report, plan: dict[str, Any], test: str, is_whole: bool) -> None:
    """Run a test or list them all, and report the verdict."""
    if plan["framework"] == "pytest":
        sys.path.append(os.environ["ANSWER_KEY_PYTEST"])
    framework = importlib.import_module(f"suite_{plan['framework']}")
    sys.path[:0] = [str(report.suite.parent), str(SUITE_ROOT)]
    missing = MissingNames(SUITE_ROOT, test)
    paths = sorted(str(path) for path in PROGRAM_FOLDER.rglob("*.py"))
    names = CaseNames(plan["variables"], plan["attributes"])
    offer_program(plan["modules"], Program(paths, names, Terminal(), is_whole), missing)
    if test == LIST:
        report.send("found", "\n".join(framework.list_tests(report)))
    elif not framework.run_test(report, test):
        report.skipped("")
    if missing.raised:
        report.failed(missing.raised[0])
    if not report.has_failed:
        report.send("verdict", "passed")


def main() -> None:
    plan = json.loads((HERE / "plan.json").read_bytes())
    index, is_whole = read_request(sys.argv[1])
    test = plan["tests"][index]
    del sys.argv[1:]
    report = Report(SUITE_ROOT / plan["suite"], PROGRAM_FOLDER)
    try:
        run(report, plan, test, is_whole)
    except unittest.SkipTest as skip:
        report.skipped(str(skip))
    except BaseException as error:  # noqa: BLE001 (the program may raise anything)
        report.failed(error)
    # Threads and exit handlers that the program left behind have no say.
    os._exit(0)


if __name__ == "__main__":
    main()
