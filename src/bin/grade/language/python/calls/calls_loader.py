"""Imports a student's files one top-level statement at a time.

Only the statements that set the program up are run, unless the grader asks for the whole file. One
that fails, exits or asks for input is given up, and the rest still run.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import os
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from calls_failures import entries, file_of
from calls_names import CaseNames, bound_names
from calls_outline import Outline, is_menu
from calls_streams import GiveUp, Terminal

# The built-in name by which a student's `try` statements know `GiveUp`.
GIVE_UP = "__give_up__"
MOST_QUESTIONS = 10


def read_request(argument: str) -> tuple[int, bool]:
    """The index of a case or a test, and whether the whole file is to be run before it."""
    index, _, manner = argument.partition("-")
    return int(index), manner == "whole"


class Program:
    """The student's own files. It is also the finder by which `import` comes to them."""

    def __init__(
        self, paths: list[str], case_names: CaseNames, terminal: Terminal, is_whole: bool
    ) -> None:
        self.terminal = terminal
        self.is_whole = is_whole
        # The set-up that a whole file is run for may come after a question.
        terminal.spare_answers = MOST_QUESTIONS if is_whole else 0
        self.trees: dict[str, ast.Module] = {}
        # Why a name does not exist, if the statement that should have made it failed.
        self.failures: dict[str, Exception] = {}
        for path in paths:
            with open(path, "rb") as file:
                source = file.read()
            try:
                self.trees[path] = ast.parse(source, path)
            except (SyntaxError, ValueError):
                # Python reports this in its own way if the file is ever imported.
                continue
        self.outline = Outline(self.trees.values(), case_names)
        setattr(builtins, GIVE_UP, GiveUp)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec is None or spec.origin is None:
            return None
        origin = os.path.normpath(spec.origin)
        if origin not in self.trees:
            return None
        spec.loader = Loader(name, origin, self)
        return spec

    def load(self, path: str, namespace: dict[str, Any]) -> None:
        """Runs a file's statements. Nothing that they print is kept."""
        tree = self.trees[path]
        namespace["__doc__"] = ast.get_docstring(tree, clean=False)
        printed_before = self.terminal.take_printed()
        was_loading = self.terminal.is_loading
        self.terminal.is_loading = True
        module_name = namespace["__name__"]
        # Its author ran this file as the program. One that it imports was only a module.
        if self.is_whole and not was_loading:
            namespace["__name__"] = "__main__"
        for statement in tree.body:
            if statement in self.outline.set_up or (self.is_whole and not is_menu(statement)):
                self.run(statement, path, namespace)
                self.terminal.connect()
                self.terminal.take_printed()
        namespace["__name__"] = module_name
        self.terminal.is_loading = was_loading
        self.terminal.printed += printed_before

    def run(self, statement: ast.stmt, path: str, namespace: dict[str, Any]) -> None:
        let_give_up_through(statement)
        # A `__future__` import holds for the whole file, which is not compiled as a whole here.
        is_postponed = namespace.get("annotations") is __future__.annotations
        flags = __future__.annotations.compiler_flag if is_postponed else 0
        names = bound_names(statement)
        before = dict(namespace)
        try:
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            exec(code, namespace)  # noqa: S102
        except (GiveUp, SystemExit, KeyboardInterrupt):
            pass
        except Exception as error:  # noqa: BLE001
            for name in names:
                # The names that `from lab import *` would have made in this file are not known.
                self.failures[path if name == "*" else name] = self.first_cause(error)
        for name in names:
            self.keep_function(name, before, namespace)

    def keep_function(self, name: str, before: dict[str, Any], namespace: dict[str, Any]) -> None:
        """Undoes a test such as `area = area(2)`, which takes a function's name for its result."""
        if name not in namespace or callable(namespace[name]):
            return
        if name in self.outline.functions and callable(before.get(name)):
            namespace[name] = before[name]
        elif callable(getattr(builtins, name, None)) and name in self.outline.called:
            del namespace[name]

    def first_cause(self, error: Exception) -> Exception:
        """A name may be undefined only because an earlier statement failed."""
        if type(error) is not NameError or error.__traceback__ is None:
            return error
        from_import = self.failures.get(file_of(entries(error)[-1]), error)
        return self.failures.get(getattr(error, "name", ""), from_import)


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, program: Program) -> None:
        super().__init__(name, path)
        self.program = program

    def exec_module(self, module: ModuleType) -> None:
        self.program.load(self.path, vars(module))


def let_give_up_through(statement: ast.stmt) -> None:
    """Keeps a bare `except:` from catching `GiveUp`, and so from asking again for ever."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(GIVE_UP, ast.Load()), None, [ast.Raise()])
            ast.fix_missing_locations(ast.copy_location(handler, node.handlers[0]))
            node.handlers.insert(0, handler)
