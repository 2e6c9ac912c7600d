"""Describes a value as JSON, so that the grader can compare it with the solution's."""

from __future__ import annotations

import ast
import enum
import io
import json
import numbers
import re
import sys
from collections import UserList, deque
from collections.abc import Mapping, ValuesView
from collections.abc import Set as AbstractSet
from contextlib import redirect_stdout
from types import MemberDescriptorType, ModuleType
from typing import Any

from calls_names import called_name
from calls_outline import Outline

# The grader's JSON reader stops at 128 levels, and a dictionary or an object takes three.
MOST_DEPTH = 36
# Objects that refer to each other can be reached in very many ways.
MOST_OBJECTS = 2_000
# A longer description is replaced by its digest, to stay below the limit on output.
MOST_DESCRIPTION_CHARACTERS = 200_000
MOST_SHOWN_CHARACTERS = 4_000
SEQUENCES = {list: "list", UserList: "list", tuple: "tuple", deque: "deque", range: "range"}
BRACKETS = {"list": "[{}]", "tuple": "({})", "deque": "deque([{}])"}


class Yielded(list):  # type: ignore[type-arg]
    """The items that an iterator gave."""


def without_addresses(text: str) -> str:
    """A default `repr` has an address and the file's name in it, and neither is an answer."""
    if " at 0x" not in text:
        return text
    return re.sub(r"<(?:[\w-]+\.)*([^<>\n]*?) at 0x[0-9a-f]+>", r"<\1>", text)


def describe(value: object) -> dict[str, Any]:
    description = Describer().describe(value)
    shown = show(description)
    if len(shown) > MOST_SHOWN_CHARACTERS:
        shown = shown[:MOST_SHOWN_CHARACTERS] + "..."
    if len(json.dumps(description)) > MOST_DESCRIPTION_CHARACTERS:
        # This import is slow, and seldom needed.
        import hashlib

        canonical_text = json.dumps(canonical(description))
        description = {"word": hashlib.sha256(canonical_text.encode()).hexdigest()}
    return {**description, "shown": shown}


def describe_result(value: object, code: list[ast.Expr], outline: Outline) -> dict[str, Any]:
    """Describes the value of a bare expression, which is one of those in `code`."""
    description = describe(value)
    if value is None and code and all(is_void_call(line.value, outline) for line in code):
        description["is_void"] = True
    return description


def describe_displayed(value: object, block: ast.stmt, outline: Outline) -> dict[str, Any]:
    """Describes a value that the prompt shows from inside a block. The display hook calls this."""
    line = sys._getframe(2).f_lineno
    code = []
    for node in ast.walk(block):
        if isinstance(node, ast.Expr) and node.lineno <= line <= (node.end_lineno or line):
            code.append(node)
    return describe_result(value, code, outline)


def is_void_call(expression: ast.expr, outline: Outline) -> bool:
    """Whether it calls a function of the program in which no `return` has a value."""
    if not isinstance(expression, ast.Call):
        return False
    functions = outline.functions.get(called_name(expression), [])
    for function in functions:
        if any(isinstance(node, ast.Return) and node.value for node in ast.walk(function)):
            return False
    return bool(functions)


class Describer:
    def __init__(self) -> None:
        # The identities of the values that hold the one being described.
        self.holders: list[int] = []
        self.objects = 0

    def describe(self, value: Any) -> dict[str, Any]:
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or isinstance(value, (bool, bytes, bytearray)):
            return {"word": repr(value)}
        if isinstance(value, enum.Enum):
            return {"word": f"{type(value).__name__}.{value.name}"}
        if isinstance(value, str):
            return {"text": without_addresses(valid_text(value))}
        if isinstance(value, int):
            return {"number": str(int(value))}
        if isinstance(value, numbers.Real) or type(value).__module__ == "decimal":
            return {"number": repr(float(value))}
        if isinstance(value, (type, ModuleType)):
            return {"word": f"<{type(value).__name__} {value.__name__}>"}
        if id(value) in self.holders or len(self.holders) >= MOST_DEPTH:
            return {"word": "..."}
        self.holders.append(id(value))
        description = self.describe_holder(value)
        self.holders.pop()
        return description

    def describe_holder(self, value: Any) -> dict[str, Any]:
        if isinstance(value, Mapping):
            return {"map": [[self.describe(key), self.describe(value[key])] for key in value]}
        if isinstance(value, (AbstractSet, ValuesView)):
            return {"set": sorted((self.describe(item) for item in value), key=order_in_set)}
        for kind, name in {Yielded: "iterator", **SEQUENCES}.items():
            if isinstance(value, kind):
                return {"sequence": name, "items": [self.describe(item) for item in value]}
        fields = []
        self.objects += 1
        if self.objects <= MOST_OBJECTS:
            for name in field_names(value):
                fields.append(self.describe_field(value, name))
        return {
            "object": type(value).__name__,
            "text": own_text(value, "__repr__"),
            "printed": own_text(value, "__str__"),
            "fields": fields,
        }

    def describe_field(self, owner: object, name: str) -> dict[str, Any]:
        value = self.describe(getattr(owner, name))
        # Python stores `self.__x` as `_Point__x`.
        for kind in type(owner).__mro__:
            if name.startswith(f"_{kind.__name__}__"):
                name = name[len(kind.__name__) + 1 :]
        return {"name": name, "is_private": name.startswith("_"), "value": value}


def valid_text(text: str) -> str:
    """Python allows half of a surrogate pair in a string, and the grader's JSON does not."""
    return text.encode(errors="backslashreplace").decode()


def field_names(value: object) -> list[str]:
    names = list(getattr(value, "__dict__", []))
    for kind in type(value).__mro__:
        if "__slots__" in vars(kind):
            for name, member in vars(kind).items():
                if isinstance(member, MemberDescriptorType) and hasattr(value, name):
                    names.append(name)
    return [name for name in names if not name.endswith("__")]


def own_text(value: Any, method: str) -> str | None:
    """What `__repr__` or `__str__` gives, unless the class has only the default one."""
    has_own_method = any(method in vars(kind) for kind in type(value).__mro__[:-1])
    if callable(value) or not has_own_method:
        return None
    try:
        # Whatever the method prints is no part of the call.
        with redirect_stdout(io.StringIO()):
            return without_addresses(valid_text(getattr(value, method)()))
    except Exception:  # noqa: BLE001
        # A case that is about the method calls it, and then this failure shows.
        return None


def order_in_set(description: dict[str, Any]) -> tuple[float, str]:
    return float(description.get("number", 0)), show(description)


def show(description: dict[str, Any]) -> str:
    """A value as Python's prompt shows it, but the same in every run."""
    if "object" in description:
        fields = [f" {field['name']}={show(field['value'])}" for field in description["fields"]]
        return str(description["text"] or f"<{description['object']} object{''.join(fields)}>")
    if "text" in description:
        return repr(description["text"])
    if "map" in description:
        pairs = [f"{show(key)}: {show(value)}" for key, value in description["map"]]
        return "{" + ", ".join(pairs) + "}"
    if "set" in description:
        items = ", ".join(map(show, description["set"]))
        return "{" + items + "}" if items else "set()"
    if "sequence" in description:
        kind = description["sequence"]
        items = ", ".join(map(show, description["items"]))
        if kind == "tuple" and len(description["items"]) == 1:
            items += ","
        return BRACKETS.get(kind, f"<{kind}: {{}}>").format(items)
    return str(description.get("number") or description["word"])


def canonical(description: dict[str, Any]) -> Any:
    """A form that is equal for two values which agree, so that their digests are equal too."""
    if "object" in description:
        public = [field for field in description["fields"] if not field["is_private"]]
        fields = sorted(public, key=lambda field: field["name"]) or description["fields"]
        values = [canonical(field["value"]) for field in fields]
        return [description["object"], description["text"] or values]
    if "number" in description and not description["number"].lstrip("-").isdigit():
        number = float(description["number"])
        return str(int(number)) if number.is_integer() else f"{number:.6g}"
    if "number" in description:
        return description["number"]
    if "map" in description:
        pairs = [[canonical(key), canonical(value)] for key, value in description["map"]]
        return {"map": sorted(map(json.dumps, pairs))}
    if "set" in description:
        return {"set": [canonical(item) for item in description["set"]]}
    if "sequence" in description:
        return {description["sequence"]: [canonical(item) for item in description["items"]]}
    return description
