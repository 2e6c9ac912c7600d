"""Tells the top-level statements that set a program up from those that only try it out.

A statement sets the program up if it defines something, changes a setting, or changes a variable
that a function or a case reads. A test can change such a variable too, and what gives it away is
that somebody looks at the result. So `add_item("pen")` or `items.append("pen")` is the student's
own test if a `print` or an `assert` goes with it, and otherwise it runs, as it would in Python.

Functions and variables are known by their bare names, across all of the program's files.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable

from calls_names import (
    FUNCTIONS,
    IMPORTS,
    CaseNames,
    bound_names,
    called_name,
    declared_global,
    local_names,
    mentions,
    root_name,
)

DEFINITIONS = (*FUNCTIONS, ast.ClassDef, *IMPORTS)
# Students give these names to the functions that try the others out.
TRIAL_PREFIXES = ("test", "main", "demo", "run_test")
# Such calls as `sys.setrecursionlimit`, `random.seed` and `setattr` change how later code runs.
SETTING_PREFIXES = ("set", "seed", "exec")
# Reaching into these changes how later code runs, too.
SETTING_HOLDERS = {"globals", "getcontext"}
PRINTING = {"print", "pprint", "stdout"}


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


def returns_a_value(function: ast.AST) -> bool:
    return any(isinstance(inner, ast.Return) and inner.value for inner in ast.walk(function))


def stretches(file: ast.Module) -> list[list[ast.stmt]]:
    """The groups of statements that stand between a file's definitions."""
    found: list[list[ast.stmt]] = [[]]
    for statement in file.body:
        if isinstance(statement, (*FUNCTIONS, ast.ClassDef)) or is_main_guard(statement):
            found.append([])
        else:
            found[-1].append(statement)
    return [stretch for stretch in found if stretch]


def constants_in(body: list[ast.stmt]) -> set[str]:
    """The names that are given a plain value, such as `rate` and `Account.rate`."""
    names: set[str] = set()
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            names.update(f"{statement.name}.{name}" for name in constants_in(statement.body))
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            # `None` only holds a place for the real value.
            value = statement.value
            if isinstance(value, ast.Constant) and value.value is not None:
                names |= bound_names(statement)
    return names


def dotted_name(node: ast.expr) -> str:
    """Such as `rate` or `Account.rate`. Any other expression gives what is no such name."""
    if isinstance(node, ast.Attribute):
        return f"{dotted_name(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


class Outline:
    """What is known of a program's files, and of the names that the cases use."""

    def __init__(self, trees: Iterable[ast.Module], case_names: CaseNames) -> None:
        files = list(trees)
        self.case_names = case_names.all()
        self.statements = [statement for file in files for statement in file.body]
        self.functions: dict[str, list[ast.AST]] = {}
        self.imported: set[str] = set()
        self.called: set[str] = set()
        self.members: set[str] = set()
        for statement in self.statements:
            for node in ast.walk(statement):
                self.take_note(node)
        # The calls of tested functions that are set-up, and the direct changes that are not.
        self.quiet_calls: set[ast.stmt] = set()
        self.trial_changes: set[ast.stmt] = set()
        for file in files:
            for stretch in stretches(file):
                self.sort_stretch(stretch, file.body[: file.body.index(stretch[0])])
        self.set_up: set[ast.stmt] = set()
        # A case that reads `account.balance` has no need of a variable called `balance`.
        self.find_set_up(case_names.variables | (case_names.attributes - self.members))

    def take_note(self, node: ast.AST) -> None:
        if isinstance(node, FUNCTIONS):
            self.functions.setdefault(node.name, []).append(node)
        elif isinstance(node, ast.Import):
            self.imported |= bound_names(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            self.called.add(node.func.id)
        elif isinstance(node, ast.Attribute) and root_name(node) == "self":
            self.members.add(node.attr)
        elif isinstance(node, ast.ClassDef):
            for member in node.body:
                self.members |= bound_names(member)
                # Naming a class runs its constructor.
                if isinstance(member, FUNCTIONS) and member.name == "__init__":
                    self.functions.setdefault(node.name, []).append(member)

    def may_print(self, statement: ast.stmt) -> bool:
        """Whether a statement, or a function that it reaches, can print."""
        reached = [statement, *self.reached_from(statement, through_trials=True)]
        return any(mentions(node) & PRINTING for node in reached)

    def shows_something(self, code: ast.AST) -> bool:
        """Whether some code, or a function that it reaches, prints, checks or asks."""
        if any(isinstance(inner, ast.Assert) for inner in ast.walk(code)):
            return True
        reached = [code, *self.reached_from(code, through_trials=True)]
        return any(mentions(node) & {*PRINTING, "input"} for node in reached)

    def sort_stretch(self, stretch: list[ast.stmt], earlier: list[ast.stmt]) -> None:
        """Notes the stretch's quiet calls, or the changes that it makes only to show them."""
        showing = [statement for statement in stretch if self.shows_something(statement)]
        if not showing:
            self.quiet_calls.update(filter(self.only_gives_orders, stretch))
            return
        # Going upwards, a change belongs to a test as long as no line stands between the two.
        test_start = 0
        for statement in reversed(stretch):
            if statement in showing:
                test_start = statement.lineno
            elif test_start and (statement.end_lineno or 0) + 1 >= test_start:
                test_start = statement.lineno
                if self.alters_finished_work(statement, earlier):
                    self.trial_changes.add(statement)

    def only_gives_orders(self, statement: ast.stmt) -> bool:
        """Whether it only calls tested functions that have no result to look at."""
        if isinstance(statement, ast.For):
            return all(self.only_gives_orders(inner) for inner in statement.body)
        if not isinstance(statement, ast.Expr) or not isinstance(statement.value, ast.Call):
            return False
        name = root_name(statement.value)
        if name not in self.case_names or name not in self.functions or self.is_own_test(name):
            return False
        functions = self.functions[name]
        is_class = any(getattr(function, "name", "") == "__init__" for function in functions)
        return not is_class and not any(returns_a_value(function) for function in functions)

    def alters_finished_work(self, statement: ast.stmt, earlier: list[ast.stmt]) -> bool:
        """Whether it replaces an earlier constant, or does by hand what tested functions do."""
        if not isinstance(statement, (ast.Assign, ast.AugAssign, ast.Expr)):
            return False
        if isinstance(statement, ast.Assign):
            target = statement.targets[0]
            if dotted_name(target) in constants_in(earlier):
                # A loop's counter is set again for the next loop, which may be set-up.
                is_setting = isinstance(target, ast.Attribute) or self.is_read(root_name(target))
                return is_setting and isinstance(statement.value, ast.Constant)
            # This may be where a class gets an attribute for the first time.
            if isinstance(target, ast.Attribute):
                return False
        if mentions(statement) & self.functions.keys():
            return False
        made_earlier: set[str] = set()
        for other in earlier:
            made_earlier |= bound_names(other)
        return bool(self.changed_directly(statement) & made_earlier & self.tested_state())

    def is_read(self, variable: str) -> bool:
        """Whether any of the program's functions reads a global variable."""
        for namesakes in self.functions.values():
            if any(variable in self.globals_read_by(function) for function in namesakes):
                return True
        return False

    def tested_state(self) -> set[str]:
        """The variables that the tested functions change."""
        changed: set[str] = set()
        for name in self.case_names:
            for function in self.functions.get(name, []):
                # What a recursive function keeps is a memo, which may need its first entries.
                if name not in mentions(function):
                    changed |= self.changed_directly(function) - local_names(function)
        return changed

    def find_set_up(self, case_variables: set[str]) -> None:
        needed = case_variables | self.imported | SETTING_HOLDERS
        undecided = {}
        for statement in self.statements:
            if is_menu(statement) or isinstance(statement, ast.Assert):
                continue
            if statement in self.trial_changes:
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
        is_quiet = statement in self.quiet_calls
        for function in self.reached_from(statement, through_trials=is_quiet):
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
        return function_name in self.case_names or self.is_own_test(function_name)

    def is_own_test(self, name: str) -> bool:
        """Tells `main`, `test_2` and `test_add` from a quiet helper such as `main_table`."""
        for prefix in TRIAL_PREFIXES:
            if name.startswith(prefix):
                subject = name[len(prefix) :].strip("_0123456789").lower()
                if subject in ("", "s") or subject in map(str.lower, self.functions):
                    return True
                return any(map(self.shows_something, self.functions.get(name, [])))
        return False

    def reached_from(self, statement: ast.AST, through_trials: bool) -> list[ast.AST]:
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
