"""Judges one run: first what it printed, then how it ended, and then the files that it left."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import kit_calls as calls
import kit_words as words
from kit_compare import Compare, missing_line
from kit_run import Run
from kit_text import decode_file


def of_run(check: dict[str, Any], trial: dict[str, Any], run: Run) -> list[str]:
    """What is wrong, which is nothing for a run that passes."""
    compare = Compare.of(check["compare"])
    if trial["has_records"]:
        return calls.failure(compare, trial["output"], run)
    expect = check["expect"]
    judges_ending = expect == "clean-end" or (
        expect == "output" and not check["views"][0]["ignore_ending"]
    )
    wrong_output = of_output(expect, compare, trial["output"], run.output)
    if run.has_crashed():
        return run.ending() if judges_ending or wrong_output else []
    if wrong_output:
        return wrong_output + (words.block("It also says:", run.errors) if run.status else [])
    if judges_ending and run.status != trial["status"]:
        return [*run.ending(), f"It should end with the exit status {trial['status']}."]
    return []


def of_output(expect: str, compare: Compare, expected: str, actual: str) -> list[str]:
    at = None
    if expect == "output":
        at = compare.difference(expected, actual)
    elif expect == "each-line":
        at = missing_line(expected, actual)
    elif expect == "nothing-else":
        at = Compare().difference(expected, actual)
    return words.difference("the output", expected, actual, at) if at else []


def of_files(check: dict[str, Any], expected: dict[str, bytes], folder: Path) -> list[str]:
    # `only` picks answers out of a dialogue, and would hide most of a file.
    compare = Compare.of({**check["compare"], "only": []})
    for path, wanted in expected.items():
        if not (folder / path).is_file():
            return [f"the file {path} is not there when your program ends."]
        given = (folder / path).read_bytes()
        if given == wanted:
            continue
        # Text has no zero bytes.
        if b"\0" in wanted:
            return [f"the file {path} does not have the right bytes."]
        at = compare.difference(decode_file(wanted), decode_file(given))
        if at:
            return words.difference(f"the file {path}", decode_file(wanted), decode_file(given), at)
    return []
