#!/usr/bin/env python3
"""Measures how well errors were counted in a class that somebody has labelled.

The labels are a CSV file with a row for each program, and these columns:

  submission  its id in results.json
  exercise    optional when the assignment has only one
  errors      how many errors it has
  lines       optional: the lines that they are in, such as "4 17" or "4-6"
"""

from __future__ import annotations

import argparse
import csv
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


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
    arguments = parser.parse_args()
    try:
        results = json.loads(arguments.results.read_bytes())
        print("\n".join(report(results, read_labels(arguments.labels))))
    except (json.JSONDecodeError, KeyError, TypeError):
        print(f"error: {arguments.results} is not a results.json", file=sys.stderr)
        return 2
    except (BadInput, OSError, UnicodeDecodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
