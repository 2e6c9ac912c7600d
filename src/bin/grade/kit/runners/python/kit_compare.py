"""Whether an output is the expected one, and where it first is not."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

NUMBER = r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Difference(NamedTuple):
    """A place in each of two texts."""

    expected: int
    actual: int


class Compare(NamedTuple):
    """What may differ. By default every character counts."""

    ignore_spacing: bool = False
    ignore_case: bool = False
    tolerance: float | None = None
    only: tuple[str, ...] = ()

    @staticmethod
    def of(settings: dict[str, Any]) -> Compare:
        return Compare(**{**settings, "only": tuple(settings["only"])})

    def allows(self, expected: float, actual: float) -> bool:
        return abs(expected - actual) <= (self.tolerance or 0) * max(abs(expected), 1)

    def difference(self, expected: str, actual: str) -> Difference | None:
        whole_expected = with_final_newline(expected)
        whole_actual = with_final_newline(actual)
        if whole_expected == whole_actual or (expected, actual) == ("\n", ""):
            return None
        return self.first_difference(whole_expected, whole_actual)

    def first_difference(self, expected: str, actual: str) -> Difference | None:
        for wanted, given in zip_longest(self.tokens(expected), self.tokens(actual)):
            if not (wanted and given and self.is_same(wanted.group(), given.group())):
                return Difference(
                    wanted.start() if wanted else len(expected),
                    given.start() if given else len(actual),
                )
        return None

    def tokens(self, text: str) -> Iterator[re.Match[str]]:
        """The words, numbers, and single spaces and signs that count."""
        words = r"\w+" if self.tolerance is None else NUMBER + r"|[^\W\d_]+"
        pattern = re.compile(words + "|.", re.DOTALL)
        for start, end in self.captured_parts(text) or [(0, len(text))]:
            for token in pattern.finditer(text, start, end):
                if not (self.ignore_spacing and token.group().isspace()):
                    yield token

    def captured_parts(self, text: str) -> list[tuple[int, int]]:
        """Where the first of the `only` patterns that matches captures something."""
        for pattern in self.only:
            parts = []
            for found in re.finditer(pattern, text):
                groups = enumerate(found.groups(), start=1)
                parts.append(found.span(next((n for n, part in groups if part is not None), 0)))
            if parts:
                return parts
        return []

    def is_same(self, expected: str, actual: str) -> bool:
        if expected == actual:
            return True
        if self.tolerance is not None and is_number(expected) and is_number(actual):
            return self.allows(float(expected), float(actual))
        return self.ignore_case and expected.lower() == actual.lower()


def is_number(token: str) -> bool:
    return re.fullmatch(NUMBER, token) is not None and math.isfinite(float(token))


def with_final_newline(text: str) -> str:
    """A program may leave that one out."""
    return text if not text or text.endswith("\n") else text + "\n"


def missing_line(expected: str, actual: str) -> Difference | None:
    """Every expected line has to end some line of the output, in order."""
    actual = with_final_newline(actual)
    searched = 0
    for line in re.finditer(r"[^\n]*\n", with_final_newline(expected)):
        start = actual.find(line.group(), searched)
        while start >= 0 and runs_into(actual[searched:start].rpartition("\n")[2], line.group()):
            start = actual.find(line.group(), start + len(line.group()))
        if start < 0:
            inside = Compare().first_difference(line.group(), actual[searched:])
            return inside and Difference(line.start() + inside.expected, searched + inside.actual)
        searched = start + len(line.group())
    return None


def runs_into(before: str, answer: str) -> bool:
    """Whether what stands before an answer on its line changes it, as in `25` and `not prime`."""
    if answer[0].isalpha():
        return before.rstrip()[-1:].isalnum()
    is_numeric = answer[0] in "-0123456789"
    return is_numeric and bool(re.search(r"(?:[-\u2212]|\d[.,]?\s*|(?:^|\s)\.)$", before))
