"""Finds the student's file for an exercise, and the files that go with it."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kit_text import decode_file

HEADER = "header"
LANGUAGES = {
    **dict.fromkeys(["h", "hh", "hpp"], HEADER),
    **dict.fromkeys(["cpp", "cc", "cxx"], "cpp"),
    "c": "c",
    "py": "python",
    "rs": "rust",
}
SKIPPED_FOLDERS = ("self-check-files", "__MACOSX", "__pycache__", "node_modules", "site-packages")
# What Python itself puts into a virtual environment.
ENVIRONMENT_FOLDERS = ("bin", "etc", "include", "lib", "lib64", "man", "scripts", "share")
BACKUP_FOLDERS = ("old", "backup", "bak", "bin", "out")
LAUNCHER_MARK = "# Answer Key self-check"
MOST_FILE_BYTES = 1 << 20

COPY_MARK = r"(?i)(\s*\(\d+\)|[ -]\d+|[ _-]+copy)+$"
C_COMMENT_OR_STRING = r"""//[^\n]*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def key(name: str) -> str:
    """A name without case or punctuation, so that `game_of_15` is `GameOf15`."""
    return "".join(character for character in name.lower() if character.isalnum())


def language_of(path: str) -> str:
    """Empty for a file that is no source code. Some editors add `.txt` to any name."""
    name = re.sub(r"(\.txt)+$", "", path.lower())
    return LANGUAGES.get(name.rpartition(".")[2], "") if "." in name else ""


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.folder, _, self.name = path.rpartition("/")
        self.stem = self.name.partition(".")[0]
        self.language = language_of(path)
        self.text = decode_file(data)
        is_python = self.language == "python"
        self.code = re.sub(r"#[^\n]*" if is_python else C_COMMENT_OR_STRING, " ", self.text)

    def is_named(self, name: str) -> bool:
        return bool(name) and key(name) in (key(self.stem), key(re.sub(COPY_MARK, "", self.stem)))

    def is_test(self) -> bool:
        return re.search(r"^[Tt]est|(_t|T)est(s|er)?\.", self.name) is not None

    def defines(self, name: str) -> bool:
        name = re.escape(name)
        if self.language == "python":
            pattern = rf"\b(?:def|class)\s+{name}\b"
        else:
            pattern = rf"\b(?:class|struct)\s+{name}\b[^;(]*{{|\b{name}\s*\([^;{{}}]*\)[^;{{}})]*{{"
        return re.search(pattern, self.code) is not None

    def can_be_run(self) -> bool:
        """Whether it has a `main`, or is a script that does more than define things."""
        if self.language != "python":
            return self.language != HEADER and self.defines("main")
        try:
            body = ast.parse(self.text).body
        except (SyntaxError, ValueError):
            return True
        statements = [statement for statement in body if not isinstance(statement, DEFINITIONS)]
        return any(isinstance(node, ast.Call) for part in statements for node in ast.walk(part))

    def includes(self, other: Source) -> bool:
        pattern = rf'(?m)^\s*#\s*include\s*["<](?:[^">\n]*/)?{re.escape(other.name)}[">]'
        return re.search(pattern, self.text) is not None

    def uses(self, other: Source) -> bool:
        """Whether it imports another file, or includes that file or its header."""
        if other is self:
            return False
        stem = re.escape(other.stem)
        if self.language in ("python", "rust"):
            pattern = rf"(?m)^\s*(?:import|from|(?:pub\s+)?mod)\b.*\b{stem}\b"
            return other.language == self.language and bool(re.search(pattern, self.code))
        is_c_family = other.language in ("c", "cpp", HEADER)
        pattern = rf'#\s*include\s*(?:"(?:[^"\n]*/)?|<){stem}\.'
        return is_c_family and bool(re.search(pattern, self.text))


def paths_below(root: Path) -> list[str]:
    """The files in a folder and below it, but for what is hidden or installed."""
    paths = []
    for parent, folders, names in os.walk(root):
        if "pyvenv.cfg" in names:
            folders[:] = [name for name in folders if name.lower() not in ENVIRONMENT_FOLDERS]
        folders[:] = [name for name in folders if name[0] != "." and name not in SKIPPED_FOLDERS]
        for name in names:
            path = Path(parent, name)
            if name[0] != "." and path.is_file():
                paths.append(path.relative_to(root).as_posix())
    return paths


def find_all(root: Path) -> list[Source]:
    """Every source file in a folder and below it, with the likeliest to be meant first."""
    sources = []
    for path in paths_below(root):
        if language_of(path) and (root / path).stat().st_size <= MOST_FILE_BYTES:
            source = Source(path, (root / path).read_bytes())
            if not source.text.startswith(LAUNCHER_MARK):
                sources.append(source)
    return sorted(sources, key=unlikeliness)


def unlikeliness(source: Source) -> tuple[bool, bool, int, str]:
    is_backup = any(key(name) in BACKUP_FOLDERS for name in source.folder.split("/"))
    is_copy = re.search(COPY_MARK, source.stem) is not None
    return is_backup, is_copy, source.path.count("/"), source.path


def prefer(sources: list[Source], passes: Callable[[Source], bool]) -> list[Source]:
    """Those that pass a test, if any does."""
    return [source for source in sources if passes(source)] or sources


def candidates(
    sources: list[Source], exercise: dict[str, Any], kit: dict[str, Any]
) -> list[Source]:
    """The files that could be meant for an exercise, with the likeliest first."""
    wanted = exercise["file"]
    is_library = exercise["library"] is not None
    languages = list(exercise["languages"]) + ([HEADER] if is_library else [])
    others = [name for name in kit["wanted_files"] if name != wanted]
    possible = []
    for source in sources:
        if source.language in languages and not any(source.is_named(name) for name in others):
            possible.append(source)
    if is_library:
        return libraries(possible, exercise, kit["has_one_exercise"])

    programs = [one for one in possible if one.can_be_run() and not is_used(one, possible)]
    found = [source for source in possible if source.is_named(wanted)]
    if not found and kit["has_one_exercise"]:
        found = [source for source in possible if source.is_named(exercise["name"])]
    if not found and wanted:
        found = [source for source in programs if hints_at(source, wanted, others)]
    if not found and kit["has_one_exercise"]:
        found = programs or prefer(possible, Source.can_be_run)
    return found


def hints_at(source: Source, wanted: str, others: list[str]) -> bool:
    """`my_sum_squares.py` has the name `sum-squares` in it, and so has no `sum`."""
    name = key(source.stem)
    for other in others:
        if key(wanted) in key(other):
            name = name.replace(key(other), " ")
    return key(wanted) in name


def is_used(source: Source, others: list[Source]) -> bool:
    return any(other.uses(source) for other in others if other.stem != source.stem)


def libraries(possible: list[Source], exercise: dict[str, Any], is_only: bool) -> list[Source]:
    """A file that other code calls is known by its name, and by what it defines."""

    def needed(source: Source) -> int:
        return sum(source.defines(name) for name in exercise["library"]["needs"])

    found = prefer(possible, lambda source: needed(source) > 0)
    for name in (exercise["file"], exercise["library"]["name"]):
        named = [source for source in found if source.is_named(name)]
        if named:
            return prefer(named, lambda source: source.language != HEADER)
    if not is_only:
        found = [one for one in found if needed(one) or key(exercise["file"]) in key(one.stem)]
    found = prefer(found, lambda source: not source.is_test())
    found = prefer(found, lambda source: source.language != HEADER)
    most = max(map(needed, found), default=0)
    return [source for source in found if needed(source) == most]


def program_for(own: Source, sources: list[Source]) -> Source:
    """The file to run: the exercise's own, unless that is only a helper of another."""
    if not own.can_be_run():
        for source in sources:
            if source.can_be_run() and source.uses(own) and not source.is_test():
                return source
    return own


def with_references(roots: list[Source], sources: list[Source]) -> list[Source]:
    """Some files, and all that they use, directly or not."""
    found = list(roots)
    # The list grows as it is read.
    for user in found:
        for source in sorted(sources, key=lambda source: source.folder != user.folder):
            is_new = all(source.name != known.name for known in found)
            if is_new and user.uses(source):
                found.append(source)
    return found
