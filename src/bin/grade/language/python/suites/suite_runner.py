"""Runs tests of an instructor's suite against a program, with the suite's own framework.

`plan.json` names the framework and the program's modules. The first argument says whether the whole
of the program's files is to be run. The rest are the keys of the tests.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
from pathlib import Path

from suite_missing import MissingNames
from suite_program import ProgramFinder
from suite_report import IS_TRIAL, Report


def main(start: str) -> None:
    runner = Path(start).resolve().parent
    plan = json.loads((runner / "plan.json").read_bytes())
    manner, *keys = sys.argv[1:]
    del sys.argv[1:]
    missing = MissingNames(runner.parent / "suite")
    report = Report(runner.parent, keys, missing)
    try:
        is_plain = IS_TRIAL in os.environ and len(keys) == 1 and keys[0] in plan["plain"]
        framework = importlib.import_module("suite_" + ("plain" if is_plain else plan["framework"]))
        folder = report.suite_root / plan["folder"]
        sys.path[:0] = [str(folder), str(report.suite_root)]
        finder = ProgramFinder(report.program_folder, plan, missing, manner == "whole")
        finder.install()
        report.first_cause = finder.program.first_cause
        framework.run(report, folder)
    except SystemExit:
        # The grader sees where the report stops, and runs the other tests again.
        os._exit(1)
    except BaseException as error:  # noqa: BLE001 (the program may raise anything)
        report.group_failed("", error)
    report.send("end", ".")
    # Threads and exit handlers that the program left behind have no say.
    os._exit(0)
