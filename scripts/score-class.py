#!/usr/bin/env python3
"""Measures how well errors were counted in a class that somebody has labelled.

The labels are a CSV file with a row for each program, and these columns:

  submission  its id in results.json
  exercise    optional when the assignment has only one
  errors      how many errors it has
  lines       optional: the lines that they are in, such as "4 17" or "4-6"

With --submissions and --test, it also makes the reported fixes in a copy of each
submission's folder, and runs your command there. That is outside the sandbox.
"""

from __future__ import annotations

import argparse
import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MOST_SECONDS_FOR_A_TEST = 60


class BadInput(Exception):
    """Something that is wrong with one of the two files."""


@dataclass
class Label:
    submission: str
    exercise: str
    errors: int
    lines: list[range]


def parse_lines(text: str) -> list[range]:
    lines = []
    for part in re.sub(r"[,;]", " ", text).split():
        first, _, last = part.partition("-")
        lines.append(range(int(first), int(last or first) + 1))
    return lines


def read_labels(path: Path) -> list[Label]:
    labels = []
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = csv.reader(file)
        titles = [title.strip().lower() for title in next(rows, [])]
        for title in ("submission", "errors"):
            if title not in titles:
                raise BadInput(f"{path} has no column `{title}`")
        for cells in rows:
            row = dict(zip(titles, (cell.strip() for cell in cells), strict=False))
            if not any(row.values()):
                continue
            place = f"{path}, line {rows.line_num}"
            if not row.get("errors", "").isdecimal():
                raise BadInput(f"{place}: `errors` has to be a whole number")
            try:
                lines = parse_lines(row.get("lines", ""))
            except ValueError:
                raise BadInput(f"{place}: write `lines` as in 4 17 or 4-6") from None
            submission, exercise = row.get("submission", ""), row.get("exercise", "")
            labels.append(Label(submission, exercise, int(row["errors"]), lines))
    if not labels:
        raise BadInput(f"{path} has no labels")
    return labels


def find_exercise(results: Json, label: Label) -> Json:
    for submission in results["submissions"]:
        if submission["id"] != label.submission:
            continue
        exercises: list[Json] = submission["exercises"]
        if label.exercise:
            exercises = [one for one in exercises if one["name"] == label.exercise]
        if len(exercises) == 1:
            return exercises[0]
        names = ", ".join(one["name"] for one in submission["exercises"])
        raise BadInput(f"the `exercise` of {label.submission} has to be one of: {names}")
    raise BadInput(f"the results have no submission `{label.submission}`")


def is_right(exercise: Json, label: Label, most_errors: int) -> bool:
    """Past the rubric's limit, every count gives mercy points, and so does a stub."""
    if label.errors > most_errors:
        return exercise["status"] in ("mercy", "missing", "does-not-compile")
    was_counted = exercise["status"] in ("perfect", "errors")
    return was_counted and len(exercise["errors"]) == label.errors


def is_fixed(exercise: Json) -> bool:
    """A fix for each error that was found, and nothing left unexplained."""
    errors = exercise["errors"]
    has_fixes = bool(errors) and all(error.get("fix") for error in errors)
    return has_fixes and "no-fix-found" not in exercise.get("doubt_values", [])


def names_a_line(exercise: Json, label: Label) -> bool:
    """Lines that are only added count as in either of their neighbours."""
    for error in exercise["errors"]:
        for fix in error.get("fix", []):
            named = range(fix["line"], fix["line"] + len(fix["before"].splitlines()))
            for line in named or (fix["line"] - 1, fix["line"]):
                if any(line in labelled for labelled in label.lines):
                    return True
    return False


def make_fixes(exercise: Json, folder: Path) -> bool:
    """False if a fix quotes lines that its file does not have."""
    # Errors on one line each report that line with all of their changes.
    fixes = {
        (fix["file"], fix["line"], fix["before"], fix["after"])
        for error in exercise["errors"]
        for fix in error["fix"]
    }
    # From the bottom up, so that no fix moves the lines of the next.
    for file, line, before, after in sorted(fixes, reverse=True):
        path = folder / file
        if not path.resolve().is_relative_to(folder.resolve()):
            raise BadInput(f"a fix is for {file}, which is outside its submission")
        lines = path.read_text("utf-8", "surrogateescape").split("\n")
        old = before.split("\n") if before else []
        place = slice(line - 1, line - 1 + len(old))
        if lines[place] != old:
            return False
        lines[place] = after.split("\n") if after else []
        path.write_text("\n".join(lines), "utf-8", "surrogateescape")
    return True


def passes_when_fixed(exercise: Json, submission: Path, command: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "submission")
        shutil.copytree(submission, copy)
        if not make_fixes(exercise, copy):
            return False
        # `timeout` also stops whatever the command has started.
        limited = ["timeout", str(MOST_SECONDS_FOR_A_TEST), "sh", "-c", command]
        nothing = subprocess.DEVNULL
        ended = subprocess.run(
            limited, cwd=copy, stdin=nothing, stdout=nothing, stderr=nothing, check=False
        )
        return ended.returncode == 0


def try_fixes(results: Json, labels: list[Label], submissions: Path, command: str) -> list[str]:
    """Only a program with a fix for every error can be expected to pass."""
    passed, lines = [], []
    for label in labels:
        exercise = find_exercise(results, label)
        if is_fixed(exercise):
            passed.append(passes_when_fixed(exercise, submissions / label.submission, command))
            if not passed[-1]:
                lines.append(f"  {label.submission} does not pass with its fixes")
    return [share("fixes that pass", passed), *lines]


def share(name: str, answers: list[bool]) -> str:
    percent = f"{100 * sum(answers) / len(answers):.1f}%" if answers else "-"
    return f"{name:<20}{percent:>6}  {sum(answers)} of {len(answers)}"


def report(results: Json, labels: list[Label]) -> list[str]:
    right, reviewed, wrong, fixed, named = [], [], [], [], []
    for label in labels:
        exercise = find_exercise(results, label)
        is_final = not exercise["needs_review"]
        has_right_count = is_right(exercise, label, results["rubric"]["errors"])
        right.append(is_final and has_right_count)
        reviewed.append(not is_final)
        wrong.append(is_final and not has_right_count)
        if label.errors > 0:
            fixed.append(is_fixed(exercise))
        if label.lines:
            named.append(names_a_line(exercise, label))
    return [
        share("right and final", right),
        share("sent to review", reviewed),
        share("wrong and final", wrong),
        share("fixed", fixed),
        share("line named rightly", named),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("results", type=Path, help="results.json, before any review")
    parser.add_argument("labels", type=Path, help="the CSV file")
    parser.add_argument(
        "--submissions", type=Path, help="the class, with a folder for each submission's id"
    )
    parser.add_argument("--test", help="a shell command that succeeds if the cases pass")
    arguments = parser.parse_args()
    if (arguments.submissions is None) != (arguments.test is None):
        parser.error("give both --submissions and --test, or neither")
    try:
        results = json.loads(arguments.results.read_bytes())
        labels = read_labels(arguments.labels)
        lines = report(results, labels)
        if arguments.test is not None:
            lines += try_fixes(results, labels, arguments.submissions, arguments.test)
        print("\n".join(lines))
    except (json.JSONDecodeError, KeyError, TypeError):
        print(f"error: {arguments.results} is not a results.json", file=sys.stderr)
        return 2
    except (BadInput, OSError, UnicodeDecodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
