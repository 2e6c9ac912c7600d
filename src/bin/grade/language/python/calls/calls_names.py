"""Finds the names that a piece of Python reads and binds, from its syntax tree."""

from __future__ import annotations

import ast
from collections.abc import Iterable

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
# These take the name of an attribute as a string.
LOOKUPS = {"getattr", "hasattr", "setattr", "patch"}


class CaseNames:
    """The names by which the cases, or the tests of a suite, can reach into a program."""

    def __init__(self, variables: Iterable[str] = (), attributes: Iterable[str] = ()) -> None:
        self.variables = set(variables)
        # These may belong to an object or to a module.
        self.attributes = set(attributes)

    def all(self) -> set[str]:
        return self.variables | self.attributes

    def add_case(self, case: ast.Module) -> None:
        own: set[str] = set()
        modules: set[str] = set()
        for statement in case.body:
            # An assignment reads before it binds, as in `area = area(2)`, but a loop binds first.
            if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
                own |= bound_names(statement)
            self.variables |= free_names(statement) - own
            own |= bound_names(statement)
        has_lookup = bool(mentions(case) & LOOKUPS)
        for node in ast.walk(case):
            if isinstance(node, ast.Import):
                modules |= bound_names(node)
            elif isinstance(node, ast.ImportFrom):
                self.variables.update(alias.name for alias in node.names)
            elif isinstance(node, ast.Attribute) and root_name(node) in modules:
                self.variables.add(node.attr)
            elif isinstance(node, ast.Attribute):
                self.attributes.add(node.attr)
            elif has_lookup and isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.attributes.add(node.value.rpartition(".")[2])


def free_names(node: ast.AST) -> set[str]:
    """The variables that some code reads, apart from those of its own functions."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    names = set()
    if isinstance(node, ast.AugAssign):
        names.add(root_name(node.target))
    for child in ast.iter_child_nodes(node):
        names |= free_names(child)
    return names - local_names(node)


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
