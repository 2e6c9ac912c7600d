"""Keeps a name that the program lacks from failing the tests that do not use it.

`from lab import mean, median` at the top of a suite would fail as a whole. So unless the test that
is being run names the missing thing itself, the import gets a stand-in that fails when used.
"""

from __future__ import annotations

import ast
import sys
from pathlib import Path
from typing import NoReturn

from calls_names import FUNCTIONS, free_names


class StandIn:
    """Raises its error at any use, and notes it, since a test may expect some exception."""

    def __init__(self, error: Exception, raised: list[Exception]) -> None:
        self._error = error
        self._raised = raised

    def _fail(self, *_arguments: object, **_keywords: object) -> NoReturn:
        self._raised.append(self._error)
        raise self._error

    def __getattr__(self, name: str) -> NoReturn:
        # The frameworks look for their own marks on everything in a suite.
        if name.startswith("_"):
            raise AttributeError(name)
        self._fail()

    __call__ = __getitem__ = __iter__ = __len__ = __bool__ = __str__ = __eq__ = _fail
    __float__ = __index__ = __instancecheck__ = _fail


class MissingNames:
    """Answers for the names that the program's modules do not have, during one test."""

    def __init__(self, suite_root: Path, test: str) -> None:
        self.suite_root = suite_root
        self.test = test
        self.raised: list[Exception] = []

    def look_up(self, module: str, failures: dict[str, Exception], name: str) -> StandIn:
        """Serves as a module's `__getattr__`. `failures` say why some names were never made."""
        importer = sys._getframe(1)
        path = Path(importer.f_code.co_filename)
        if importer.f_code.co_name == "<module>" and self.suite_root in path.parents:
            tree = ast.parse(path.read_bytes())
            variable = imported_as(tree, importer.f_lineno, name)
            if variable:
                undefined = ImportError(f"The program does not define `{name}`.")
                error = failures.get(name, undefined)
                if variable in names_read_by(tree, self.test):
                    raise error
                return StandIn(error, self.raised)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")


def imported_as(tree: ast.Module, line: int, name: str) -> str:
    """The variable that a top-level import on this line makes of a name, if there is one.

    An import inside a `try` is not at the top level, and is left to the suite's own handler.
    """
    for statement in tree.body:
        is_on_line = statement.lineno <= line <= (statement.end_lineno or 0)
        if is_on_line and isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                if alias.name == name:
                    return alias.asname or name
    return ""


def names_read_by(tree: ast.Module, test: str) -> set[str]:
    """The variables that a test reads in its own text, given an id such as `Class.test_x`."""
    body = tree.body
    for part in test.split("."):
        for statement in body:
            if isinstance(statement, FUNCTIONS) and statement.name == part:
                return free_names(statement)
            if isinstance(statement, ast.ClassDef) and statement.name == part:
                body = statement.body
                break
    return set()
