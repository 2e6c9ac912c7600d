"""Describes a value as JSON, so that the grader can compare it with the solution's."""

from __future__ import annotations

import enum
import json
import numbers
import re
from collections import UserList, deque
from collections.abc import Mapping, ValuesView
from collections.abc import Set as AbstractSet
from types import ModuleType
from typing import Any

# The grader's JSON reader stops at 128 levels, and a dictionary takes three.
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
        fields = {}
        self.objects += 1
        if self.objects <= MOST_OBJECTS:
            for name in field_names(value):
                fields[name] = self.describe(getattr(value, name))
        return {"object": type(value).__name__, "text": own_text(value), "fields": fields}


def valid_text(text: str) -> str:
    """Python allows half of a surrogate pair in a string, and the grader's JSON does not."""
    return text.encode(errors="backslashreplace").decode()


def field_names(value: object) -> list[str]:
    names = list(getattr(value, "__dict__", []))
    for kind in type(value).__mro__:
        names += [name for name in getattr(kind, "__slots__", []) if hasattr(value, name)]
    return [name for name in names if not name.startswith("_")]


def own_text(value: Any) -> str | None:
    has_own_repr = any("__repr__" in vars(kind) for kind in type(value).__mro__[:-1])
    if callable(value) or not has_own_repr:
        return None
    try:
        return without_addresses(valid_text(repr(value)))
    except Exception:  # noqa: BLE001
        # A case that is about `__repr__` calls it, and then this failure shows.
        return None


def order_in_set(description: dict[str, Any]) -> tuple[float, str]:
    return float(description.get("number", 0)), show(description)


def show(description: dict[str, Any]) -> str:
    """A value as Python's prompt shows it, but the same in every run."""
    if "object" in description:
        fields = [f" {name}={show(field)}" for name, field in description["fields"].items()]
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
        fields = sorted(description["fields"].items())
        return [description["object"], description["text"] or [canonical(f) for _, f in fields]]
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
