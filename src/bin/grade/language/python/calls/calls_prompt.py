"""Runs one `.call` case as if it were typed at Python's prompt, and reports on each statement.

The first argument is the index of the case in `calls.json`. The reports are lines of JSON, which
`judge/compare/calls/record.rs` describes. Kits hold these files too, so they have to work in
Python 3.8, and on Windows.
"""

from __future__ import annotations

import ast
import builtins
import gc
import itertools
import json
import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import calls_failures as failures
from calls_loader import Program, read_request
from calls_names import IMPORTS, CaseNames, bound_names, mentions
from calls_streams import Terminal
from calls_values import Yielded, describe_displayed, describe_result, without_addresses

CASE_FILE = "<case>"
# A generator may never end.
MOST_YIELDED_ITEMS = 1_000
# The calls that the harness itself is inside of must not count against the student's recursion.
OWN_DEPTH = 20


@lru_cache(maxsize=1)
def prepare(start: str) -> tuple[dict[str, Any], CaseNames]:
    """Reads the cases beside a file. While fixes are tried, that is done once for all the runs."""
    harness_folder = os.path.dirname(os.path.abspath(start))
    with open(os.path.join(harness_folder, "calls.json"), encoding="utf-8") as file:
        settings = json.load(file)
    settings["folder"] = os.path.dirname(harness_folder)
    return settings, names_in(settings)


def main(start: str) -> None:
    settings, case_names = prepare(start)
    index, is_whole = read_request(sys.argv[1])
    source = settings["calls"][index]
    prompt = Prompt(settings, case_names, is_whole)
    try:
        tree = ast.parse(source, CASE_FILE)
        compile(tree, CASE_FILE, "exec", dont_inherit=True)
    except SyntaxError as error:
        reason = f"line {error.lineno}: {error.msg}"
        prompt.report({"call": (error.text or source).strip(), "invalid": reason})
        return
    prompt.load_program()
    used_names = mentions(tree)
    for statement in tree.body:
        prompt.borrow_names()
        names_before = set(prompt.namespace)
        if not prompt.run(statement, ast.get_source_segment(source, statement) or ""):
            break
        if isinstance(statement, IMPORTS):
            prompt.lend_imports(statement, prompt.namespace.keys() - names_before, used_names)


def names_in(settings: dict[str, Any]) -> CaseNames:
    """The names that these calls use, with those that the exercise's other calls do."""
    names = CaseNames(settings["variables"], settings["attributes"])
    for source in settings["calls"]:
        try:
            names.add_case(ast.parse(source))
        except SyntaxError:
            # This is reported when that case is run.
            continue
    return names


class Prompt:
    def __init__(self, settings: dict[str, Any], case_names: CaseNames, is_whole: bool) -> None:
        self.settings = settings
        self.folder: str = settings["folder"]
        # Nothing that the student's code writes to the real output may mix with the reports.
        self.reports = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        os.dup2(2, 1)
        self.terminal = Terminal()
        # A fork ends sooner if it finds no open stream, and these hold nothing at the end.
        gc.freeze()
        self.case_names = case_names
        first, *others = settings["files"]
        # The instructor's files are in the working folder too, and are imported in the usual way.
        own_files = [first, *(name for name in others if not os.path.exists(name))]
        self.paths = [os.path.join(self.folder, name) for name in own_files]
        self.program = Program(self.paths, self.case_names, self.terminal, is_whole)
        self.module = ModuleType(os.path.splitext(os.path.basename(self.paths[0]))[0])
        # The case has variables of its own, so that they cannot disturb the student's.
        self.namespace: dict[str, Any] = {"__name__": "__case__"}
        self.borrowed: dict[str, Any] = {}

    def report(self, record: dict[str, Any]) -> None:
        self.reports.write(json.dumps(record, ensure_ascii=False) + "\n")
        self.reports.flush()

    def load_program(self) -> None:
        sys.argv[:2] = [self.paths[0]]
        sys.path[0] = os.path.dirname(self.paths[0])
        sys.path.insert(1, os.getcwd())
        sys.meta_path.insert(0, self.program)
        sys.setrecursionlimit(sys.getrecursionlimit() + OWN_DEPTH)
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        self.module.__file__ = self.paths[0]
        self.module.__spec__ = ModuleSpec(self.module.__name__, None)
        if self.module.__name__ == "__main__":
            self.module.__name__ = "main"
        sys.modules.setdefault(self.module.__name__, self.module)
        self.terminal.connect()
        self.program.load(self.paths[0], vars(self.module))
        sys.modules[self.settings["module"]] = self.module

    def run(self, statement: ast.stmt, code: str) -> bool:
        """Runs a statement, and says whether the program goes on after it."""
        self.report({"call": code, "may_print": self.program.outline.may_print(statement)})
        try:
            outcome = self.evaluate(statement)
        except SystemExit as error:
            outcome = failures.exited(error)
        except BaseException as error:  # noqa: BLE001
            outcome = self.failure(error)
        printed = self.terminal.take_printed().decode(errors="replace")
        if printed:
            self.report({"printed": without_addresses(printed)})
        if outcome:
            self.report(outcome)
        return "exited" not in outcome

    def evaluate(self, statement: ast.stmt) -> dict[str, Any]:
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), CASE_FILE, "eval", dont_inherit=True)
            value = eval(code, self.namespace)
            # An iterator's items are its answer, but one in a variable may still be needed.
            if isinstance(statement.value, ast.Call) and is_plain_iterator(value):
                value = Yielded(itertools.islice(value, MOST_YIELDED_ITEMS))
            return {"returned": describe_result(value, [statement], self.program.outline)}
        # The prompt also shows the bare expressions inside a loop or another block.
        shown: list[dict[str, Any]] = []
        outline = self.program.outline
        sys.displayhook = lambda value: shown.append(describe_displayed(value, statement, outline))
        code = compile(ast.Interactive([statement]), CASE_FILE, "single", dont_inherit=True)
        exec(code, self.namespace)  # noqa: S102
        if all(value.get("word") == "None" for value in shown):
            return {}
        text = ", ".join(value.pop("shown") for value in shown)
        return {"returned": {"sequence": "values", "items": shown, "shown": text}}

    def borrow_names(self) -> None:
        """Lets the case see the student's names as they stand, apart from those it has taken."""
        for name, value in vars(self.module).items():
            is_taken = self.namespace.get(name) is not self.borrowed.get(name)
            # A student's variable called `list` or `sum` must not hide Python's from the case.
            hides_builtin = hasattr(builtins, name) and not callable(value)
            if not (is_taken or hides_builtin or name.startswith("__")):
                self.namespace[name] = self.borrowed[name] = value

    def lend_imports(self, statement: ast.stmt, names: set[str], used_names: set[str]) -> None:
        """A case may import what the handout says is already there, for the student's code too.

        A name that the case imports for its own use is not lent, since that would hide a
        student's forgotten import.
        """
        for name in names - (bound_names(statement) & used_names):
            vars(self.module).setdefault(name, self.namespace[name])

    def failure(self, error: BaseException) -> dict[str, Any]:
        name = undefined_name(error)
        if name in self.program.failures:
            return failures.raised(self.program.failures[name], self.folder)
        if name and failures.file_of(failures.entries(error)[-1]) == CASE_FILE:
            is_member = isinstance(error, AttributeError)
            owner = getattr(error, "obj", None) if is_member else self.module
            # A string or `None` lacks a member because an earlier call returned the wrong thing.
            if isinstance(owner, (ModuleType, type)) or type(owner).__module__ != "builtins":
                return failures.missing(name, set(dir(owner)) - self.case_names.all())
        return failures.raised(error, self.folder)


def is_plain_iterator(value: object) -> bool:
    """Whether it is a generator or the like, and not a file or an object of the student's."""
    return isinstance(value, Iterator) and type(value).__module__ in ("builtins", "itertools")


def undefined_name(error: BaseException) -> str:
    """The name that an exception says does not exist, or else an empty string."""
    if type(error) not in (NameError, AttributeError, ImportError):
        return ""
    found = re.search(r"(?:name|has no attribute) '(\w+)'", failures.message_of(error))
    return found[1] if found else ""
