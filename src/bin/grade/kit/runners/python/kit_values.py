"""Whether a value that a call returned is the expected one.

There are three answers, because a student is free to choose how an object keeps its state.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any

from kit_compare import Compare

# The nearest is the least.
SAME, UNSURE, DIFFERENT = range(3)

# An object comes first, since it has a `text` too.
KINDS = ("object", "number", "text", "word", "sequence", "set", "map")

DEFAULT_TOLERANCE = 1e-9
LEAST_ALLOWANCE = 1e-15
# Where the exact answer is zero, rounding usually leaves a number between these two.
LEAST_NOISE = 1e-18
MOST_NOISE = 1e-12
LARGEST_EXACT_WHOLE_NUMBER = 2**53


def kind_of(value: dict[str, Any]) -> str:
    return next(kind for kind in KINDS if kind in value)


def same_if(agrees: bool) -> int:
    return SAME if agrees else DIFFERENT


class Likeness:
    def __init__(self, compare: Compare) -> None:
        self.compare = compare

    def of_values(self, expected: dict[str, Any], actual: dict[str, Any]) -> int:
        if expected.get("is_void"):
            return SAME
        kind = kind_of(expected)
        wanted, given = expected[kind], actual[kind_of(actual)]
        if {kind, kind_of(actual)} == {"word", "number"}:
            return same_if({wanted, given} in ({"True", "1"}, {"False", "0"}))
        if kind != kind_of(actual):
            return DIFFERENT
        if kind == "number":
            return self.of_numbers(wanted, given)
        if kind == "text":
            return same_if(self.same_string(wanted, given))
        if kind == "set":
            return in_any_order(wanted, given, self.of_values)
        if kind == "map":
            return in_any_order(wanted, given, self.in_order)
        # What is left has a word, or the name of its type, under its kind.
        if wanted != given:
            return DIFFERENT
        if kind == "sequence":
            return self.in_order(expected["items"], actual["items"])
        return self.of_objects(expected, actual) if kind == "object" else SAME

    def of_numbers(self, expected: str, actual: str) -> int:
        if expected == actual:
            return SAME
        try:
            wanted, given = float(expected), float(actual)
        except ValueError:
            return DIFFERENT
        if not (math.isfinite(wanted) and math.isfinite(given)):
            return same_if(wanted == given and not is_whole(expected))
        if is_whole(expected) and is_whole(actual):
            return DIFFERENT
        if self.compare.tolerance is not None:
            return same_if(self.compare.allows(wanted, given))
        if is_whole(expected) and abs(wanted) > LARGEST_EXACT_WHOLE_NUMBER:
            return same_if(f"{given:.0f}" == expected)
        return apart_from_rounding(wanted, given)

    def same_string(self, expected: str, actual: str) -> bool:
        if not self.compare.ignore_spacing and expected.endswith("\n") != actual.endswith("\n"):
            return False
        return self.compare.difference(expected, actual) is None

    def in_order(self, expected: list[Any], actual: list[Any]) -> int:
        if len(expected) != len(actual):
            return DIFFERENT
        return max(map(self.of_values, expected, actual), default=SAME)

    def of_objects(self, expected: dict[str, Any], actual: dict[str, Any]) -> int:
        texts = self.of_texts(expected, actual)
        if not expected.get("fields"):
            return texts or SAME
        only_expected = []
        only_actual = list(actual.get("fields", []))
        furthest = SAME
        for wanted in expected["fields"]:
            names = [given["name"].lstrip("_") for given in only_actual]
            name = wanted["name"].lstrip("_")
            if name in names:
                given = only_actual.pop(names.index(name))
                furthest = max(furthest, self.of_namesakes(wanted, given, texts))
            else:
                only_expected.append(wanted)
        if furthest != SAME or texts == SAME:
            return furthest
        lacks_only_private_extras = (
            texts is None
            and len(only_expected) < len(expected["fields"])
            and not only_actual
            and all(field["is_private"] for field in only_expected)
        )
        if lacks_only_private_extras or self.has_under_other_names(only_expected, only_actual):
            return SAME
        return UNSURE

    def of_texts(self, expected: dict[str, Any], actual: dict[str, Any]) -> int | None:
        """`None` unless both classes give their objects a text of their own."""
        results = []
        for wanted in (expected.get("text"), expected.get("printed")):
            for given in (actual.get("text"), actual.get("printed")):
                if wanted is not None and given is not None:
                    results.append(same_if(self.same_string(wanted, given)))
        return min(results, default=None)

    def of_namesakes(self, wanted: dict[str, Any], given: dict[str, Any], texts: int | None) -> int:
        is_private = wanted["is_private"] or given["is_private"]
        is_storage = kind_of(wanted["value"]) not in ("number", "text", "word")
        if texts == SAME and is_private and is_storage:
            return SAME
        likeness = self.of_values(wanted["value"], given["value"])
        may_be_a_choice = is_private if texts is None else texts == SAME
        return min(likeness, UNSURE) if may_be_a_choice else likeness

    def has_under_other_names(self, expected: list[Any], actual: list[Any]) -> bool:
        """Values of one kind have to come in order, or a point with x and y swapped would pass."""
        unmatched = [field["value"] for field in actual]
        for field in expected:
            results = [self.of_values(field["value"], given) for given in unmatched]
            if SAME not in results:
                return False
            place = results.index(SAME)
            kind = kind_of(field["value"])
            earlier = [value for value in unmatched[:place] if kind_of(value) != kind]
            unmatched = earlier + unmatched[place + 1 :]
        return True


def is_whole(number: str) -> bool:
    return re.fullmatch(r"-*[0-9]*", number) is not None


def apart_from_rounding(wanted: float, given: float) -> int:
    size = abs(wanted)
    error = abs(wanted - given)
    if error <= DEFAULT_TOLERANCE * size:
        return SAME
    if size > MOST_NOISE or abs(given) > MOST_NOISE:
        return same_if(error <= LEAST_ALLOWANCE)
    return SAME if size == 0 or size >= LEAST_NOISE else UNSURE


def in_any_order(expected: list[Any], actual: list[Any], of_items: Callable[..., int]) -> int:
    if len(expected) != len(actual):
        return DIFFERENT
    unmatched = list(actual)
    furthest = SAME
    for wanted in expected:
        nearest, nearest_place = DIFFERENT, 0
        for place, given in enumerate(unmatched):
            likeness = of_items(wanted, given)
            if likeness < nearest:
                nearest, nearest_place = likeness, place
            if nearest == SAME:
                break
        if nearest == DIFFERENT:
            return DIFFERENT
        del unmatched[nearest_place]
        furthest = max(furthest, nearest)
    return furthest
