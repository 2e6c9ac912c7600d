"""How inputs and differences are shown. A failure is a list of lines, with a sentence first."""

from __future__ import annotations

import re

from kit_compare import NUMBER, Difference, with_final_newline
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


def difference(what: str, expected: str, actual: str, at: Difference) -> list[str]:
    """`what` names the text, such as "the output"."""
    expected = with_final_newline(expected)
    actual = with_final_newline(actual)
    wanted = line_at(expected, at.expected)[0]
    given, given_column = line_at(actual, at.actual)
    number = actual.count("\n", 0, at.actual) + 1
    if not actual:
        return [f"{what} is empty.", f"Expected: {wanted}"]
    if at.actual >= len(actual):
        return [f"{what} ends too early, after line {number - 1}.", f"Expected next: {wanted}"]
    if at.expected >= len(expected):
        return [f"{what} goes on for too long, from line {number}.", f"Not expected: {given}"]
    lines = [
        f"line {number} of {what} is wrong.",
        f"Expected: {wanted}",
        f"Yours:    {given}",
        "          " + " " * given_column + "^",
        f"You have {name_at(actual, at.actual)} where {name_at(expected, at.expected)} should be.",
    ]
    if "".join(expected.split()) == "".join(actual.split()):
        lines.append("Only the spaces or the line ends differ.")
    elif expected.lower() == actual.lower():
        lines.append("Only the capital letters differ.")
    return lines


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
    found = re.compile(NUMBER + r"(?!\w)|\w+").match(text, place)
    token = found.group() if found else text[place]
    names = {" ": "a space", "\t": "a tab", "\n": "the end of the line"}
    if token in names:
        return names[token]
    # Two kinds of dash, or of quotation mark, look alike.
    code = f" (U+{ord(token):04X})" if len(token) == 1 and not token.isascii() else ""
    return f'"{clip(token)}"{code}'
