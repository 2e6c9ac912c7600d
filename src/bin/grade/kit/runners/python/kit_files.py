"""The student's own data files, each at every path by which the program may ask for it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from kit_sources import Source, language_of, paths_below

MOST_BYTES = 16 << 20


def own_files(
    root: Path, own: Source, sources: list[Source], exercise: dict[str, Any]
) -> dict[str, bytes]:
    """Nobody knows in which folder its author starts it. The nearest file gets each path."""
    code = "\n".join(source.text for source in sources).lower()
    strings = " ".join(re.findall(r'"[^"\n]*"', code) + re.findall(r"'[^'\n]*'", code))
    wishes = []
    for path in paths_below(root):
        parts = path.split("/")
        if language_of(path) or not may_name(strings, parts) or is_of_cases(parts[-1], exercise):
            continue
        for depth in range(len(parts)):
            start = "".join(f"{part}/" for part in parts[:depth])
            is_off_the_way = not f"{own.folder}/".startswith(start)
            if all(part.lower() in code for part in parts[depth:-1]):
                wishes.append((is_off_the_way, -depth, "/".join(parts[depth:]), path))
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for _, _, place, path in sorted(wishes):
        size = (root / path).stat().st_size
        if size <= room and is_free(place, files):
            files[place] = (root / path).read_bytes()
            room -= size
    return files


def add_where_free(files: dict[str, bytes], more: dict[str, bytes]) -> dict[str, bytes]:
    return {**files, **{path: data for path, data in more.items() if is_free(path, files)}}


def is_free(path: str, files: dict[str, bytes]) -> bool:
    own = f"{path}/".lower()
    others = [f"{other}/".lower() for other in files]
    return not any(own.startswith(other) or other.startswith(own) for other in others)


def may_name(strings: str, parts: list[str]) -> bool:
    """A name is often put together, or found in a folder."""
    stem, dot, extension = parts[-1].lower().partition(".")
    names = [stem, *(part.lower() for part in parts[-2:-1])]
    is_named = any(re.search(rf"""["'/\\]{re.escape(name)}["'/\\]""", strings) for name in names)
    return is_named or (bool(dot) and f".{extension}" in strings)


def is_of_cases(name: str, exercise: dict[str, Any]) -> bool:
    """A file that a case gives, speaks of or wants written is left from a run of the student's."""
    texts = []
    for trial in exercise["trials"]:
        texts += [text for _, text in trial["given"]]
        texts += [file["path"] for file in trial["written"]]
    return re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", "\n".join(texts)) is not None
