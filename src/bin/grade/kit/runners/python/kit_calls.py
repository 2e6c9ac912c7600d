"""Finds the first statement of a case whose result is not the expected one.

A harness prints a few lines of JSON for each statement. They are merged here into one step.
"""

from __future__ import annotations

import json
import os
from typing import Any

import kit_words as words
from kit_match import difference
from kit_run import Run
from kit_values import fits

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


def failure(expected: list[dict[str, Any]], run: Run) -> list[str]:
    actual = steps_of(run.output)
    last = actual[-1] if actual else {}
    was_cut_short = "exited" not in last and (not run.is_clean() or len(actual) < len(expected))
    if was_cut_short and not any(outcome in last for outcome in OUTCOMES):
        actual = actual[:-1]
    for wanted, given in zip(expected, actual):
        lines = in_ending(wanted, given) or in_value(wanted, given) or in_printing(wanted, given)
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


def in_value(expected: dict[str, Any], actual: dict[str, Any]) -> list[str]:
    value = actual.get("returned", {"word": "None"})
    has_value = value.get("word") != "None"
    wanted, given = words.clip(expected.get("shown", "")), words.clip(value.get("shown", ""))
    if has_value and expected["prints_its_answer"] and not actual["printed"]:
        return [f"returns {given}, but it should print its answer."]
    if fits(expected["value"], value):
        return []
    if not has_value:
        printed = words.block("It prints this, but printing is not returning:", actual["printed"])
        return [f"returns nothing, but it should return {wanted}.", *printed]
    lines = ["gives the wrong value.", f"Expected: {wanted}", f"Yours:    {given}"]
    if expected["has_objects"]:
        lines.append("If yours only stores the same things in another way, it may be right too.")
    return lines


def in_printing(expected: dict[str, Any], actual: dict[str, Any]) -> list[str]:
    found = difference(expected["printed"], actual["printed"])
    if not found:
        return []
    if not found.expected:
        return ["should print nothing.", *words.block("It prints:", actual["printed"])]
    sentence, *details = words.difference("its text", found)
    return [f"does not print the right text: {sentence}", *details]
