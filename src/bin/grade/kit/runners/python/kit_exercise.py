"""Runs an exercise's cases on one program. A trial is one case under one check."""

from __future__ import annotations

import os
import shutil
from typing import Any

import kit_verdict as verdict
from kit_build import Builder, CannotBuild, Program
from kit_data import Kit
from kit_files import add_where_free
from kit_run import Allowance, run

# After this many, a student would only be waiting.
MOST_HANGS = 2


class Examiner:
    def __init__(self, kit: Kit, exercise: dict[str, Any], builder: Builder) -> None:
        self.kit = kit
        self.exercise = exercise
        self.builder = builder
        self.hangs = 0
        self.failures: dict[int, list[str]] = {}

    def is_worth_running(self, index: int) -> bool:
        """Whether a trial can say anything, given what else is broken."""
        if self.failures.get(index):
            return True
        needs = self.exercise["trials"][index]["needs"]
        return self.hangs < MOST_HANGS and not any(self.failure(need) for need in needs)

    def failure(self, index: int) -> list[str]:
        """What is wrong in a trial, which is nothing if it passes. Each is run once."""
        if index not in self.failures:
            self.failures[index] = self.try_once(self.exercise["trials"][index])
        return self.failures[index]

    def try_once(self, trial: dict[str, Any]) -> list[str]:
        program = self.builder.programs[trial["calls"]]
        if isinstance(program, CannotBuild):
            return program.lines
        first_way, *other_ways = trial["ways"]
        lines, has_hung = self.try_way(trial, program, first_way)
        if not lines or any(not self.try_way(trial, program, way)[0] for way in other_ways):
            return []
        self.hangs += has_hung
        return lines

    def try_way(
        self, trial: dict[str, Any], program: Program, way: dict[str, str]
    ) -> tuple[list[str], bool]:
        """What is wrong in one run, and whether it hung."""
        # The command of a harness ends with the index of the calls.
        command = [*program.command[:-1], program.command[-1] + way["index_ending"]]
        own = self.builder.own_files
        # A program that an IDE starts in a folder of its own finds its data in the one above.
        above = self.kit.new_folder(own)
        folder = self.kit.new_folder(add_where_free(self.kit.read(trial["files"]), own), above)
        streams = self.kit.new_folder({})
        allowance = Allowance(**trial["allowance"])
        result = run(command + trial["arguments"], folder, streams, way["typed"], allowance)
        result = result._replace(errors=result.errors.replace(f"{program.folder}{os.sep}", ""))
        lines = verdict.of_run(trial, result) or verdict.of_files(self.kit, trial, folder)
        for used in (above, streams):
            shutil.rmtree(used, ignore_errors=True)
        return lines, result.has_hung
