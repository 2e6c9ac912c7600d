"""Tells the top-level statements that set a program up from those that only try it out.

A statement sets the program up if it defines something, changes a setting, or changes a variable
that a function or a case reads. It may do so through a helper, but not through a function that
the cases test: `add_item("pen")` at the end of a file is the student's own test.

Functions and variables are known by their bare names, across all of the program's files.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, *IMPORTS)
# Students give these names to the functions that try the others out.
TRIAL_PREFIXES = ("test", "main", "demo", "run_test")
# Such calls as `sys.setrecursionlimit`, `random.seed` and `setattr` change how later code runs.
SETTING_PREFIXES = ("set", "seed", "exec")
# Reaching into these changes how later code runs, too.
SETTING_HOLDERS = {"globals", "getcontext"}
PRINTING = {"print", "pprint", "stdout"}


def mentions(node: ast.AST) -> set[str]:
    """Every variable and attribute that some code names."""
    names = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name):
            names.add(inner.id)
        elif isinstance(inner, ast.Attribute):
            names.add(inner.attr)
    return names


def bound_names(node: ast.AST) -> set[str]:
    """The names that some code binds, leaving out those inside its functions and classes."""
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    names = set()
    if not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            names |= bound_names(child)
    return names


def declared_global(node: ast.AST) -> set[str]:
    names: set[str] = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.Global):
            names.update(inner.names)
    return names


def local_names(node: ast.AST) -> set[str]:
    """The variables that belong to a function, a lambda or a comprehension."""
    names: set[str] = set()
    if isinstance(node, (*FUNCTIONS, ast.Lambda)):
        names.update(inner.arg for inner in ast.walk(node.args) if isinstance(inner, ast.arg))
    if isinstance(node, FUNCTIONS):
        for statement in node.body:
            names |= bound_names(statement)
        names -= declared_global(node)
    for generator in getattr(node, "generators", []):
        names |= bound_names(generator.target)
    return names


def root_name(node: ast.AST) -> str:
    """The variable at the start of an expression: `table` in `table[0].append(1)`."""
    while True:
        if isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
            node = node.value
        elif isinstance(node, ast.Call):
            node = node.func
        else:
            return node.id if isinstance(node, ast.Name) else ""


def called_name(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else root_name(call.func)


def is_menu(statement: ast.stmt) -> bool:
    """Whether it is a loop that waits for a user, or one that nothing ends."""
    if not isinstance(statement, ast.While):
        return False
    has_break = any(isinstance(inner, ast.Break) for inner in ast.walk(statement))
    is_endless = isinstance(statement.test, ast.Constant) and not has_break
    return is_endless or "input" in mentions(statement)


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in mentions(statement.test)


def defines_something(statement: ast.stmt) -> bool:
    return any(isinstance(inner, DEFINITIONS) for inner in ast.walk(statement))


class Outline:
    """What is known of a program's files, and of the names that the cases use."""

    def __init__(self, files: Iterable[ast.Module], case_names: set[str]) -> None:
        self.case_names = case_names
        self.statements = [statement for file in files for statement in file.body]
        self.functions: dict[str, list[ast.AST]] = {}
        self.imported: set[str] = set()
        self.called: set[str] = set()
        for statement in self.statements:
            for node in ast.walk(statement):
                self.take_note(node)
        self.set_up: set[ast.stmt] = set()
        self.find_set_up()

    def take_note(self, node: ast.AST) -> None:
        if isinstance(node, FUNCTIONS):
            self.functions.setdefault(node.name, []).append(node)
        elif isinstance(node, ast.Import):
            self.imported |= bound_names(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            self.called.add(node.func.id)
        elif isinstance(node, ast.ClassDef):
            # Naming a class runs its constructor.
            for member in node.body:
                if isinstance(member, FUNCTIONS) and member.name == "__init__":
                    self.functions.setdefault(node.name, []).append(member)

    def may_print(self, statement: ast.stmt) -> bool:
        """Whether a statement, or a function that it reaches, can print."""
        reached = [statement, *self.reached_from(statement, through_trials=True)]
        return any(mentions(node) & PRINTING for node in reached)

    def find_set_up(self) -> None:
        needed = self.case_names | self.imported | SETTING_HOLDERS
        undecided = {}
        for statement in self.statements:
            if is_menu(statement) or isinstance(statement, ast.Assert):
                continue
            if defines_something(statement) or self.changes_a_setting(statement):
                self.set_up.add(statement)
                if not is_main_guard(statement):
                    needed |= self.globals_read_by(statement)
            elif not is_main_guard(statement) or getattr(statement, "orelse", None):
                undecided[statement] = self.globals_changed_by(statement)
        # What a needed statement reads is needed in its turn.
        while found := [statement for statement, names in undecided.items() if names & needed]:
            for statement in found:
                del undecided[statement]
                self.set_up.add(statement)
                needed |= self.globals_read_by(statement)

    def changes_a_setting(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, ast.Expr) or not isinstance(statement.value, ast.Call):
            return False
        call = statement.value
        name = called_name(call)
        if name.startswith(SETTING_PREFIXES) and name not in self.functions:
            return True
        return {"sys", "path"} <= mentions(call.func)

    def globals_read_by(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.Name):
            return {node.id}
        names = set()
        if isinstance(node, ast.Attribute) and root_name(node) in self.imported:
            names.add(node.attr)
        elif isinstance(node, ast.ImportFrom):
            names.update(alias.name for alias in node.names)
        if not isinstance(node, FUNCTIONS):
            for child in ast.iter_child_nodes(node):
                names |= self.globals_read_by(child)
            return names - local_names(node)
        for statement in node.body:
            names |= self.globals_read_by(statement)
        names -= local_names(node)
        # Default values and decorators are worked out before the function has any variables.
        for part in [node.args, node.returns, *node.decorator_list]:
            if part is not None:
                names |= self.globals_read_by(part)
        return names

    def globals_changed_by(self, statement: ast.stmt) -> set[str]:
        changed = self.changed_directly(statement)
        # What is printed is only being looked at.
        if isinstance(statement, ast.Expr) and root_name(statement.value) == "print":
            return changed
        for function in self.reached_from(statement, through_trials=False):
            changed |= self.changed_directly(function) - local_names(function)
        # A variable that only a function creates has to come from there, whatever that one is.
        for function in self.reached_from(statement, through_trials=True):
            for name in declared_global(function):
                if not any(name in bound_names(other) for other in self.statements):
                    changed.add(name)
        return changed

    def changed_directly(self, node: ast.AST) -> set[str]:
        changed = set()
        for inner in ast.walk(node):
            if isinstance(getattr(inner, "ctx", None), (ast.Store, ast.Del)):
                changed.add(root_name(inner))
            elif isinstance(inner, ast.Expr) and isinstance(inner.value, ast.Call):
                changed |= self.changed_by_call(inner.value)
        return changed

    def changed_by_call(self, call: ast.Call) -> set[str]:
        """A call whose result is not used is made for what it does to its object or arguments."""
        changed = set()
        if isinstance(call.func, ast.Attribute):
            owner = call.func.value
            is_new_object = isinstance(owner, ast.Call) and root_name(owner) in self.functions
            if not is_new_object:
                changed.add(root_name(owner))
        name = called_name(call)
        is_own_trial = name in self.functions and self.is_trial(name)
        if name not in PRINTING and not is_own_trial:
            # The result of a call is not the function itself.
            variables = [argument for argument in call.args if not isinstance(argument, ast.Call)]
            changed.update(root_name(variable) for variable in variables)
        return changed - self.imported

    def is_trial(self, function_name: str) -> bool:
        return function_name in self.case_names or function_name.startswith(TRIAL_PREFIXES)

    def reached_from(self, statement: ast.stmt, through_trials: bool) -> list[ast.AST]:
        """The program's functions that a statement may call, directly or not."""
        reached = []
        seen = set()
        waiting = mentions(statement)
        while waiting:
            name = waiting.pop()
            seen.add(name)
            if through_trials or not self.is_trial(name):
                for function in self.functions.get(name, []):
                    reached.append(function)
                    waiting |= mentions(function) - seen
        return reached
