"""Builds copies of a student's files, for every way in which an exercise's cases enter them."""

from __future__ import annotations

import json
import os
import posixpath
import re
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

import kit_native as native
import kit_words as words
from kit_data import Kit
from kit_files import add_where_free, own_files
from kit_run import Allowance, run
from kit_sources import HEADER, Source, language_of, program_for, with_references

COMPILERS = {"c": ["cc", "gcc", "clang"], "cpp": ["c++", "g++", "clang++"], "rust": ["rustc"]}
COMPILER_ALLOWANCE = Allowance(seconds=120, output_bytes=1 << 24, disk_bytes=1 << 30)
# Other systems do not mind the ending that Windows needs.
PROGRAM = "program.exe"
CODING = r"\A((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+"
# It reports a mistake as the student's own Python would, with no trace of its own.
SYNTAX_CHECK = (
    "import sys; sys.tracebacklimit = 0; "
    "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)


class CannotBuild(Exception):
    """It holds the lines that tell the student why."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self.lines = lines


class Program(NamedTuple):
    command: list[str]
    # Its messages name this folder, which would mean nothing to the student.
    folder: Path


class Builder:
    """Any failure to build the student's own code is raised when this is made."""

    def __init__(
        self, kit: Kit, exercise: dict[str, Any], own: Source, sources: list[Source], root: Path
    ) -> None:
        self.kit = kit
        self.exercise = exercise
        self.own = own
        self.language = exercise["solution_language"] if own.language == HEADER else own.language
        self.flags = exercise["languages"][self.language]["flags"]
        self.files = {source.path: in_utf8(source) for source in sources}
        self.sources = list(sources)
        self.add_provided()
        self.own_files = own_files(root, own, self.sources, exercise)
        beside = {self.beside_own(path): data for path, data in self.own_files.items()}
        self.files = add_where_free(add_where_free(self.files, beside), self.own_files)
        self.calls = dict(enumerate(exercise["calls"]))
        # By the index of the calls, or `None` for the program itself.
        self.programs: dict[int | None, Program | CannotBuild] = {}
        if self.calls:
            self.add_calls()
        if exercise["runs_main"]:
            try:
                self.programs[None] = self.build_program()
            except CannotBuild as failure:
                if not self.calls:
                    raise
                self.programs[None] = failure

    def beside_own(self, path: str) -> str:
        return posixpath.join(self.own.folder, path)

    def add_provided(self) -> None:
        """They go beside the student's file, and replace the student's own of the same names."""
        for path, data in self.kit.read(self.kit.settings["provided"]).items():
            place = self.beside_own(path)
            for source in list(self.sources):
                if f"/{source.path}".lower().endswith(f"/{path}".lower()):
                    self.files[source.path] = data
                    self.sources.remove(source)
            self.files[place] = data
            if language_of(path):
                self.sources.append(Source(place, data))
        library = self.exercise["library"]
        if self.language == "python" and library and self.exercise["provided_start"]:
            self.files.setdefault(self.beside_own(library["name"] + ".py"), in_utf8(self.own))

    def build_program(self) -> Program:
        start = program_for(self.own, self.sources)
        if self.exercise["provided_start"]:
            path = self.beside_own(self.exercise["provided_start"])
            start = Source(path, self.files[path])
        if self.language == "python":
            folder = self.check_syntax({})
            return Program([sys.executable, "-B", "-u", str(folder / start.path)], folder)
        if self.language == "rust":
            folder = self.kit.new_folder(self.files)
            options = ["--edition=2021", "--crate-name=program", "-o", PROGRAM]
            compile_in(self.kit, folder, [self.compiler(), *options, start.path, *self.flags])
            return Program([str(folder / PROGRAM)], folder)
        if start.path == self.own.path:
            return self.link([start], {}, [])
        if not self.own.can_be_run():
            return self.link([start, self.own], {}, [])
        renamed = (native.RENAME_MAIN + "#line 1\n" + self.own.text).encode()
        return self.link([start, self.own], {self.own.path: renamed}, native.FLAGS)

    def add_calls(self) -> None:
        harness = self.kit.read(self.exercise["harness"])
        if self.language == "python":
            self.add_python_calls(harness)
            return
        if self.try_native_calls(harness, self.calls) is None:
            return
        # Only the student's own code is the student's mistake.
        self.compile_c(self.kit.new_folder(self.files), ["-fsyntax-only"], [self.own.path], [])
        for index, text in self.calls.items():
            failure = self.try_native_calls(harness, {index: text})
            if failure:
                sentence = "this case does not compile with your code. Check your names and types."
                self.programs[index] = CannotBuild([sentence, *failure.lines[1:]])

    def add_python_calls(self, harness: dict[str, bytes]) -> None:
        # The harness looks for the program in the folder above its own.
        files = {self.beside_own(path): data for path, data in harness.items()}
        settings_path = self.beside_own("_calls/calls.json")
        settings = json.loads(files[settings_path])
        own = self.beside_own(re.sub(r"\W", "_", self.own.stem) + ".py")
        files[own] = in_utf8(self.own)
        others = with_references([self.own], self.sources)[1:]
        paths = [own, *(source.path for source in others)]
        settings["files"] = [os.path.relpath(path, self.own.folder or ".") for path in paths]
        files[settings_path] = json.dumps(settings).encode()
        folder = self.check_syntax(files)
        start = folder / self.beside_own("_calls/calls_start.py")
        for index in self.calls:
            self.programs[index] = Program(
                [sys.executable, "-B", "-u", str(start), str(index)], folder
            )

    def check_syntax(self, more_files: dict[str, bytes]) -> Path:
        folder = self.kit.new_folder({**self.files, **more_files})
        compile_in(
            self.kit,
            folder,
            [sys.executable, "-I", "-X", "utf8", "-c", SYNTAX_CHECK, self.own.path],
        )
        return folder

    def try_native_calls(
        self, files: dict[str, bytes], calls: dict[int, str]
    ) -> CannotBuild | None:
        """Builds one harness for some calls, or else gives the reason why it cannot."""
        included = [self.own]
        seen = self.seen_from(included)
        used_words = set(re.findall(r"\w+", " ".join(calls.values())))
        for source in self.sources:
            if (
                source.language == HEADER
                and source.folder == self.own.folder
                and source not in seen
            ):
                declared = set(re.findall(r"(\w+)\s*[({]", source.code)) & used_words
                if any(not any(one.defines(name) for one in seen) for name in declared):
                    included.append(source)
                    seen = self.seen_from(included)
        text = native.harness(self.language, included, seen, calls).encode()
        start = Source(f"answer-key-calls.{self.language}", text)
        try:
            program = self.link([start, self.own], {**files, start.path: text}, native.FLAGS)
        except CannotBuild as failure:
            return failure
        for index in calls:
            self.programs[index] = Program([*program.command, str(index)], program.folder)
        return None

    def seen_from(self, included: list[Source]) -> list[Source]:
        seen = list(included)
        # The list grows as it is read.
        for user in seen:
            seen += [one for one in self.sources if one not in seen and user.includes(one)]
        return seen

    def link(self, roots: list[Source], more_files: dict[str, bytes], flags: list[str]) -> Program:
        """Builds C or C++. If that fails, a linker may need a file that nothing names."""
        folder = self.kit.new_folder({**self.files, **more_files})
        helpers = [source for source in self.sources if not source.can_be_run()]
        used = with_references(roots, helpers)
        spare = [one for one in helpers if one not in used]
        near = [one for one in spare if one.folder == self.own.folder]
        tries = [used] + ([used + near] if near else []) + ([used + spare] if spare != near else [])
        failures = []
        for sources in tries:
            paths = []
            for source in sources:
                if source.language == self.language and not any(
                    one.includes(source) for one in sources
                ):
                    paths.append(source.path)
            try:
                self.compile_c(folder, ["-o", PROGRAM], paths, flags)
            except CannotBuild as failure:
                failures.append(failure)
            else:
                return Program([str(folder / PROGRAM)], folder)
        raise failures[0]

    def compile_c(
        self, folder: Path, options: list[str], paths: list[str], flags: list[str]
    ) -> None:
        """What is refused is tried again in the ways in which the grader would try it."""
        header_folders = {source.folder for source in self.sources if source.language == HEADER}
        command = [self.compiler(), *options, "-x", "c" if self.language == "c" else "c++", *paths]
        for name in sorted(header_folders):
            command += [f"-iquote{name or '.'}", f"-idirafter{name or '.'}"]
        command += ["-x", "none", "-lm"] if PROGRAM in options else []
        command += [*self.flags, *flags]
        try:
            compile_in(self.kit, folder, command)
        except CannotBuild as failure:
            # Some constants with no definition link only when the program is optimised.
            optimised = ["-O1"] if "undefined" in " ".join(failure.lines).lower() else []
            for added in self.exercise["languages"][self.language]["retries"]:
                try:
                    compile_in(self.kit, folder, command + added + optimised)
                except CannotBuild:
                    continue
                return
            raise

    def compiler(self) -> str:
        names = COMPILERS[self.language]
        for name in names:
            path = shutil.which(name)
            if path:
                return path
        raise CannotBuild([f"no compiler was found. Install {' or '.join(names)}, and try again."])


def in_utf8(source: Source) -> bytes:
    if source.language == "python":
        return re.sub(CODING, r"\1utf-8", source.text).encode()
    return source.text.encode()


def compile_in(kit: Kit, folder: Path, command: list[str]) -> None:
    result = run(command, folder, kit.new_folder({}), "", COMPILER_ALLOWANCE)
    if result.was_stopped():
        raise CannotBuild(["your code takes too long to compile."])
    if not result.is_clean():
        message = words.block("The first messages are:", result.errors + result.output)
        raise CannotBuild(["your code does not compile.", *message])
