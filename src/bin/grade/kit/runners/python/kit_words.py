"""How inputs and differences are shown. A failure is a list of lines, with a sentence first."""

from __future__ import annotations

import re

from kit_match import Difference
from kit_text import lines_of, visible

# Of a long line, this much is shown before a difference, and from it on.
WIDTH_BEFORE = 30
WIDTH_AFTER = 36
MOST_LINES = 8
MOST_NAMES = 6
MOST_CHARACTERS = 160


def block(title: str, text: str, is_whole: bool = False) -> list[str]:
    """A text under a title, or nothing if it is empty. It is cut short unless `is_whole`."""
    lines = lines_of(text)
    if not is_whole:
        more = len(lines) - MOST_LINES
        lines = [clip(line) for line in lines[:MOST_LINES]]
        if more > 0:
            lines.append(f"... and {more} more")
    return [title] + ["    " + line for line in lines] if lines else []


def names(every: list[str]) -> str:
    more = len(every) - MOST_NAMES
    return ", ".join(every[:MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


def clip(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "..."


def difference(what: str, found: Difference) -> list[str]:
    """`what` names the text, such as "the output"."""
    expected, in_expected, actual, in_actual = from_start_of_word(found)
    wanted = line_at(expected, in_expected)[0]
    given, given_column = line_at(actual, in_actual)
    number = actual.count("\n", 0, in_actual) + 1
    if not actual:
        return [f"{what} is empty.", f"Expected: {wanted}"]
    if in_actual >= len(actual):
        return [f"{what} ends too early, after line {number - 1}.", f"Expected next: {wanted}"]
    if in_expected >= len(expected):
        return [f"{what} goes on for too long, from line {number}.", f"Not expected: {given}"]
    lines = [
        f"line {number} of {what} is wrong.",
        f"Expected: {wanted}",
        f"Yours:    {given}",
        "          " + " " * given_column + "^",
        f"You have {name_at(actual, in_actual)} where {name_at(expected, in_expected)} should be.",
    ]
    if "".join(expected.split()) == "".join(actual.split()):
        lines.append("Only the spaces or the line ends differ.")
    elif expected.lower() == actual.lower():
        lines.append("Only the capital letters differ.")
    return lines


def from_start_of_word(found: Difference) -> Difference:
    """`123` and `124` differ as two numbers, and not as a `3` and a `4`."""
    expected, in_expected, actual, in_actual = found
    if expected[in_expected:][:1].isalnum() or actual[in_actual:][:1].isalnum():
        while min(in_expected, in_actual) > 0:
            if not (expected[in_expected - 1] + actual[in_actual - 1]).isalnum():
                break
            in_expected, in_actual = in_expected - 1, in_actual - 1
    return Difference(expected, in_expected, actual, in_actual)


def line_at(text: str, place: int) -> tuple[str, int]:
    """The part of a line that is around a place, and that place's column in it."""
    before = text[:place].rpartition("\n")[2]
    after = text[place:].partition("\n")[0]
    if len(before) > WIDTH_BEFORE:
        before = "..." + before[-WIDTH_BEFORE:]
    if len(after) > WIDTH_AFTER:
        after = after[:WIDTH_AFTER] + "..."
    return visible(before + after), len(visible(before))


def name_at(text: str, place: int) -> str:
    """The word, number or sign at a place."""
    found = re.compile(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?(?!\w)|\w+").match(text, place)
    token = found.group() if found else text[place]
    names = {" ": "a space", "\t": "a tab", "\n": "the end of the line"}
    if token in names:
        return names[token]
    # Two kinds of dash, or of quotation mark, look alike.
    code = f" (U+{ord(token):04X})" if len(token) == 1 and not token.isascii() else ""
    return f'"{clip(token)}"{code}'
