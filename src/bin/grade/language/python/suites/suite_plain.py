"""Runs one test of a suite for pytest without pytest, which takes ten times as long to start.

Only a trial does this, and only with a test for which pytest has said that it sets nothing up.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from suite_report import Report
from suite_unittest import load


def run(report: Report, folder: Path) -> None:
    [key] = report.keys
    file, _, name = key.partition("::")
    if (folder / "conftest.py").exists():
        __import__("conftest")
    test: Any = load(report.suite_root / file)
    for part in name.split("."):
        test = getattr(test, part)
        if isinstance(test, type):
            test = test()
    report.start_test(key, test)
    try:
        test()
    except BaseException as error:  # noqa: BLE001 (the program may raise anything)
        report.failed(error)
    report.finish_test()
