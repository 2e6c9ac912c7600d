"""Judges one run: first what it printed, then how it ended, and then the files that it left."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import kit_calls as calls
import kit_words as words
from kit_data import Kit
from kit_match import difference
from kit_run import Run
from kit_text import decode_file


def of_run(trial: dict[str, Any], run: Run) -> list[str]:
    """What is wrong, which is nothing for a run that passes."""
    if "statements" in trial:
        return calls.failure(trial["statements"], run)
    judges_ending = trial["views"][0]["judges_ending"]
    found = difference(trial["output"], run.output)
    if run.has_crashed():
        return run.ending() if judges_ending or found else []
    if found:
        errors = words.block("It also says:", run.errors) if run.status else []
        return words.difference("the output", found) + errors
    if judges_ending and run.status != trial["status"]:
        return [*run.ending(), f"It should end with the exit status {trial['status']}."]
    return []


def of_files(kit: Kit, trial: dict[str, Any], folder: Path) -> list[str]:
    for wanted in trial["written"]:
        what = f"the file {wanted['path']}"
        if not (folder / wanted["path"]).is_file():
            return [f"{what} is not there when your program ends."]
        given = (folder / wanted["path"]).read_bytes()
        if given == (kit.folder / wanted["stored"]).read_bytes():
            continue
        if not wanted["text"]:
            return [f"{what} does not have the right bytes."]
        found = difference(wanted["text"], decode_file(given))
        if found:
            return words.difference(what, found)
    return []
