"""Checks each exercise, and tells the student how it went."""

from __future__ import annotations

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import kit_words as words
from kit_build import Builder, CannotBuild
from kit_data import Kit
from kit_exercise import Examiner
from kit_match import text_of
from kit_sources import Source, candidates, find_all
from kit_text import visible

MOST_FAILURES_SHOWN = 3


def say(*lines: str) -> None:
    try:
        for line in lines:
            print(visible(line), flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python flushes once more when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def main(here: str, kit_folder: str, names: list[str]) -> int:
    """Gives the exit status. `names` are the cases to run, or else empty for all."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    scratch = Path(tempfile.mkdtemp(prefix="self-check")).resolve()
    try:
        return check_all(Kit(Path(kit_folder), scratch), Path(here), names)
    except KeyboardInterrupt:
        say("", "The check was stopped before its end.")
    except OSError as error:
        say("", f"The check could not go on: {error}")
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return 1


def check_all(kit: Kit, here: Path, names: list[str]) -> int:
    settings = kit.settings
    known = [case for exercise in settings["exercises"] for case in exercise["cases"]]
    for name in names:
        if name not in known:
            say(f'There is no case "{name}". The cases are: {", ".join(known)}')
            return 1
    say(f"Self-check for {settings['title']}")
    provided = {path.lower() for path in settings["provided"]}
    sources = find_all(here)
    own = [source for source in sources if source.name.lower() not in provided]
    passed = total = 0
    for exercise in settings["exercises"]:
        chosen = [case for case in exercise["cases"] if case in (names or known)]
        if chosen:
            say("", f"== {exercise['name']} ==")
            examiner = start(kit, exercise, candidates(own, exercise, settings), sources, here)
            count = run_cases(examiner, chosen, bool(names)) if examiner else 0
            say(f"{exercise['name']}: {count} of {len(chosen)} cases passed.")
            passed += count
            total += len(chosen)
    say("", "This is not your grade. It does not check:")
    say(*(f"  - {line}" for line in settings["left_out"]), "")
    if passed == total:
        say("The cases that you named pass." if names else "Every case in this check passes.")
        return 0
    say(f"Not yet: {passed} of {total} cases pass. Start with the first problem above.")
    say(f"To see all of one case, run: {settings['commands']['python']} NAME")
    return 1


def start(
    kit: Kit, exercise: dict[str, Any], found: list[Source], sources: list[Source], here: Path
) -> Examiner | None:
    """Builds the student's program, or says why there is none."""
    java = kit.settings["commands"].get("java") if "java" in exercise["languages"] else None
    if not found:
        name = f" named {exercise['file']}" if exercise["file"] else ""
        say(f"No program{name} was found in this folder, or below it.")
        say("Unpack the check in the folder that holds your files.")
        if java:
            say(f"If you wrote it in Java, run: {java}")
        return None
    say(f"Checking {found[0].path}")
    if len(found) > 1:
        others = words.names([source.path for source in found[1:]])
        say(f"It could also be {others}. Hand in only the one that you mean.")
    try:
        return Examiner(kit, exercise, Builder(kit, exercise, found[0], sources, here))
    except CannotBuild as failure:
        say(f"No case was run: {failure.lines[0]}", *(f"  {line}" for line in failure.lines[1:]))
        return None


def run_cases(examiner: Examiner, chosen: list[str], is_whole: bool) -> int:
    """Gives how many pass under every check that takes them."""
    exercise = examiner.exercise
    failed: list[str] = []
    not_shown: list[str] = []
    not_run: list[str] = []
    # The other cases of a check are likely to fail for the same reason as its first.
    checks_shown: set[int] = set()
    for index, trial in enumerate(exercise["trials"]):
        name = trial["case"]
        if name not in chosen or name in failed + not_run:
            continue
        if not (is_whole or examiner.is_worth_running(index)):
            not_run.append(name)
        elif examiner.failure(index):
            failed.append(name)
            is_new = trial["check"] not in checks_shown
            if is_whole or (is_new and len(checks_shown) < MOST_FAILURES_SHOWN):
                checks_shown.add(trial["check"])
                show(trial, examiner.failure(index), is_whole)
            else:
                not_shown.append(name)
    if failed:
        say("")
    if not_shown:
        say(f"These also fail: {words.names(not_shown)}")
    if not_run:
        say(f"These wait until that is fixed: {words.names(not_run)}")
    if failed and exercise["depends_on"]:
        say(f"This uses your {exercise['depends_on']}, so make that pass first.")
    return len(chosen) - len(failed) - len(not_run)


def show(trial: dict[str, Any], failure: list[str], is_whole: bool) -> None:
    lines = failure[1:]
    for title, text in trial["given"]:
        lines += words.block(title, text, is_whole)
    if is_whole and "output" in trial:
        lines += words.block("The expected output:", text_of(trial["output"]), is_whole)
    say("", f"{trial['heading']}: {failure[0]}", *(f"  {line}" for line in lines))
