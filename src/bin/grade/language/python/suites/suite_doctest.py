"""Reports the first example that fails in a doctest, with what it gave and what was expected.

doctest's own report leaves out the expected answer when an example raises, and has its traceback as
text that starts in doctest itself. Here the failure carries that traceback, as any other test's does.
"""

from __future__ import annotations

import doctest
import textwrap
import traceback
from types import TracebackType
from typing import Any

from suite_report import ExampleFailed, Report


class Watcher:
    """Takes over what doctest says of a failure. doctest still decides whether an example fails."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.raised = ""
        self.places: TracebackType | None = None
        self.runner: Any = doctest.DocTestRunner
        self.usual = (
            vars(doctest)["_exception_traceback"],
            self.runner.report_failure,
            self.runner.report_unexpected_exception,
        )

    def start(self) -> None:
        def failure(runner: Any, _out: Any, _test: Any, example: Any, got: str) -> None:
            self.fail(runner, example, got)

        def exception(runner: Any, _out: Any, _test: Any, example: Any, error: Any) -> None:
            self.fail(runner, example, self.describe(error))

        self.install(self.describe, failure, exception)

    def stop(self) -> None:
        self.install(*self.usual)

    def install(self, describe: Any, failure: Any, exception: Any) -> None:
        vars(doctest)["_exception_traceback"] = describe
        self.runner.report_failure = failure
        self.runner.report_unexpected_exception = exception

    def describe(self, error: Any) -> str:
        """An exception without its traceback, which is kept in case the example fails."""
        self.raised = traceback.format_exception_only(error[0], error[1])[-1]
        self.places = error[2]
        return self.raised

    def fail(self, runner: Any, example: doctest.Example, got: str) -> None:
        source = textwrap.indent(example.source, "    ")
        difference = runner._checker.output_difference(example, got, runner.optionflags)
        places = self.places if got.endswith(self.raised) else None
        error = ExampleFailed(f"Failed example:\n{source}{difference}")
        self.report.failed(error.with_traceback(places))


def pass_over_malformed_examples() -> None:
    """A student's own docstring does not count, so a slip in one must not keep tests from loading."""
    parser: Any = doctest.DocTestParser
    usual = parser.get_examples

    def get_examples(*arguments: Any, **keywords: Any) -> Any:
        try:
            return usual(*arguments, **keywords)
        except ValueError:
            return []

    parser.get_examples = get_examples
