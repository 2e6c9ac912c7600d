"""Keeps a name that the program lacks from failing the tests that do not use it.

`from lab import mean, median` at the top of a suite would fail as a whole. So the import gets a
stand-in, which fails any test that names it or uses it.
"""

from __future__ import annotations

import ast
import dis
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any, NoReturn


class StandIn:
    """Raises its error at any use, and notes it, since a test may expect some exception."""

    def __init__(self, error: Exception, raised: list[Exception]) -> None:
        self._error = error
        self._places = error.__traceback__
        self._raised = raised

    def _fail(self, *_arguments: object, **_keywords: object) -> NoReturn:
        self._raised.append(self._error)
        raise self._error.with_traceback(self._places)

    def __getattr__(self, name: str) -> NoReturn:
        # The frameworks look for their own marks on everything in a suite.
        if name.startswith("_"):
            raise AttributeError(name)
        self._fail()

    __call__ = __getitem__ = __iter__ = __len__ = __bool__ = __str__ = __eq__ = _fail
    __float__ = __index__ = __instancecheck__ = _fail


class MissingNames:
    """Answers for the names that the program's modules do not have."""

    def __init__(self, suite_root: Path) -> None:
        self.suite_root = suite_root
        self.raised: list[Exception] = []
        self.has_stand_ins = False

    def look_up(self, module: str, failures: dict[str, Exception], name: str) -> StandIn:
        """Serves as a module's `__getattr__`. `failures` say why some names were never made."""
        importer = sys._getframe(1)
        path = Path(importer.f_code.co_filename)
        is_in_suite = importer.f_code.co_name == "<module>" and self.suite_root in path.parents
        if is_in_suite and is_imported(ast.parse(path.read_bytes()), importer.f_lineno, name):
            self.has_stand_ins = True
            undefined = ImportError(f"The program does not define `{name}`.")
            return StandIn(failures.get(name, undefined), self.raised)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    def take_error(self, function: Any) -> Exception | None:
        """The error of a stand-in that a test has just used, or that its own text names."""
        errors = self.raised[:]
        self.raised.clear()
        function = inspect.unwrap(function)
        if self.has_stand_ins and hasattr(function, "__code__"):
            for name in names_in(function.__code__):
                value = function.__globals__.get(name)
                if type(value) is StandIn:
                    errors.append(value._error)
        return errors[0] if errors else None


def is_imported(tree: ast.Module, line: int, name: str) -> bool:
    """Whether a top-level import on this line asks for a name.

    An import inside a `try` is not at the top level, and is left to the suite's own handler.
    """
    for statement in tree.body:
        is_on_line = statement.lineno <= line <= (statement.end_lineno or 0)
        if is_on_line and isinstance(statement, ast.ImportFrom):
            return any(alias.name == name for alias in statement.names)
    return False


def names_in(code: CodeType) -> Iterator[str]:
    """The global variables that some code reads."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
