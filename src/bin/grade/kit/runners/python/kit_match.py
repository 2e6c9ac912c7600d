"""Matches a text against an expected one, which `kit.json` has as a row of pieces."""

from __future__ import annotations

import os
import re
from typing import Any, NamedTuple


class Difference(NamedTuple):
    """Two whole texts, and the place in each at which they first differ."""

    expected: str
    in_expected: int
    actual: str
    in_actual: int


def text_of(expected: dict[str, Any]) -> str:
    return "".join(piece["text"] for piece in expected["pieces"])


def difference(expected: dict[str, Any], actual: str) -> Difference | None:
    # A program may leave out its final newline.
    if actual and not actual.endswith("\n"):
        actual += "\n"
    parts = compared_parts(expected["only"], actual)
    compared = "\0".join(actual[start:end] for start, end in parts)
    done = place = 0
    for piece in expected["pieces"]:
        end = end_of(piece, compared, place)
        if end is None:
            plain = "" if "pattern" in piece else piece["text"]
            same = len(os.path.commonprefix([plain, compared[place:]]))
            done, place = done + same, place + same
            break
        done, place = done + len(piece["text"]), end
    else:
        if place == len(compared):
            return None
    return Difference(text_of(expected), done, actual, place_in_whole(place, parts, actual))


def end_of(piece: dict[str, Any], text: str, start: int) -> int | None:
    """Where a piece ends, if it stands at `start`."""
    if "pattern" not in piece:
        return start + len(piece["text"]) if text.startswith(piece["text"], start) else None
    found = re.compile(piece["pattern"]).match(text, start)
    if not found or ("range" in piece and not is_within(piece["range"], found.group(1))):
        return None
    return found.end()


def is_within(limits: list[float], number: str) -> bool:
    try:
        return limits[0] <= float(number) <= limits[1]
    except ValueError:
        return False


def compared_parts(only: list[str], text: str) -> list[tuple[int, int]]:
    """Where the first pattern that matches captures something, or else the whole text."""
    for pattern in only:
        parts = []
        for found in re.finditer(pattern, text):
            groups = enumerate(found.groups(), start=1)
            parts.append(found.span(next((n for n, part in groups if part is not None), 0)))
        if parts:
            return parts
    return [(0, len(text))]


def place_in_whole(place: int, parts: list[tuple[int, int]], text: str) -> int:
    """From a place in the joined parts, to the same place in their text."""
    for start, end in parts:
        if start + place < end:
            return start + place
        place = max(0, place - (end - start) - 1)
    return len(text)
