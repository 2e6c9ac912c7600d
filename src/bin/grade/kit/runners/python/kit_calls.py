"""Finds the first statement of a case whose result is not the expected one.

A harness prints a few lines of JSON for each statement. They are merged here into one step.
"""

from __future__ import annotations

import json
import os
from typing import Any

import kit_words as words
from kit_compare import Compare
from kit_run import Run
from kit_values import SAME, UNSURE, Likeness

OUTCOMES = ("returned", "raised", "exited", "missing", "invalid")


def steps_of(output: str) -> list[dict[str, Any]]:
    steps: list[dict[str, Any]] = []
    for line in output.split("\n"):
        try:
            record = json.loads(line)
        except ValueError:
            # A limit may have cut it off.
            continue
        if "call" in record:
            steps.append({"printed": ""})
        if steps:
            printed = steps[-1]["printed"] + record.get("printed", "").replace(os.linesep, "\n")
            steps[-1].update(record, printed=printed)
    return steps


def failure(compare: Compare, records: str, run: Run) -> list[str]:
    expected = steps_of(records)
    actual = steps_of(run.output)
    last = actual[-1] if actual else {}
    was_cut_short = "exited" not in last and (not run.is_clean() or len(actual) < len(expected))
    if was_cut_short and not any(outcome in last for outcome in OUTCOMES):
        actual = actual[:-1]
    for wanted, given in zip(expected, actual):
        lines = (
            in_ending(wanted, given)
            or in_value(compare, wanted, given)
            or in_printing(compare, wanted, given)
        )
        if lines:
            return [f"`{code_of(given)}` {lines[0]}", *lines[1:]]
    if was_cut_short:
        sentence, *details = run.ending()
        return [f"at `{code_of(last)}`, {sentence}" if last else sentence, *details]
    return []


def code_of(step: dict[str, Any]) -> str:
    return words.clip(" ".join(step["call"].split("\n")))


def in_ending(expected: dict[str, Any], actual: dict[str, Any]) -> list[str]:
    wanted = expected.get("raised")
    if "invalid" in actual:
        return [f"cannot be run by this version of Python: {actual['invalid']}"]
    if "missing" in actual:
        near = [f"You have `{actual['near']}`. Check the spelling."] if actual.get("near") else []
        return [f"needs `{actual['missing']}`, which your code does not define.", *near]
    if "raised" in actual:
        if wanted in (actual["raised"], *actual["bases"]):
            return []
        instead = f", but it should raise {wanted}" if wanted else ""
        return [
            f"raises {actual['raised']}{instead}.",
            *words.block("Python says:", actual["trace"]),
        ]
    if wanted:
        return [f"should raise {wanted}, but it does not."]
    if expected.get("exited") == actual.get("exited"):
        return []
    if "exited" in expected:
        return [f"should end the program with the status {expected['exited']}."]
    return ["ends the program, but it should not."]


def value_of(step: dict[str, Any]) -> dict[str, Any] | None:
    """What it returned, unless that is nothing or `None`."""
    value: dict[str, Any] = step.get("returned", {"word": "None"})
    return None if value.get("word") == "None" else value


def in_value(compare: Compare, expected: dict[str, Any], actual: dict[str, Any]) -> list[str]:
    wanted, given = value_of(expected), value_of(actual)
    if wanted and given:
        likeness = Likeness(compare).of_values(wanted, given)
        if likeness == SAME:
            return []
        lines = [
            "gives the wrong value.",
            f"Expected: {shown(wanted)}",
            f"Yours:    {shown(given)}",
        ]
        if likeness == UNSURE:
            lines.append("Yours may be right too. The grader will ask your instructor to look.")
        return lines
    if wanted:
        printed = words.block("It prints this, but printing is not returning:", actual["printed"])
        return [f"returns nothing, but it should return {shown(wanted)}.", *printed]
    if not given:
        return []
    if expected["printed"] and not actual["printed"]:
        return [f"returns {shown(given)}, but it should print its answer."]
    # Where the expected function only changes state, its `None` is no answer.
    if "returned" not in expected or (
        expected["returned"].get("is_void") and not may_print(expected)
    ):
        return []
    return [f"returns {shown(given)}, but it should return None."]


def shown(value: dict[str, Any]) -> str:
    return words.clip(value.get("shown", ""))


def may_print(step: dict[str, Any]) -> bool:
    return bool(step.get("may_print"))


def in_printing(compare: Compare, expected: dict[str, Any], actual: dict[str, Any]) -> list[str]:
    at = compare.difference(expected["printed"], actual["printed"])
    if at is None:
        return []
    if expected["printed"]:
        sentence, *details = words.difference(
            "its text", expected["printed"], actual["printed"], at
        )
        return [f"does not print the right text: {sentence}", *details]
    # Extra printing is harmless, unless printing is the function's only way to answer.
    ends_well = "raised" not in expected and "exited" not in expected
    if may_print(expected) and value_of(expected) is None and ends_well:
        return ["should print nothing.", *words.block("It prints:", actual["printed"])]
    return []
