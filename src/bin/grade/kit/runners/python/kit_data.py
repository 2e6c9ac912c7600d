"""The kit's own files, and its scratch folders."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path
from typing import Any

from kit_run import Allowance

# A student's computer may be slower than the grader's, and slow to start a new program.
TIME_FACTOR = 2
EXTRA_SECONDS = 2
# A program may print this many times the expected output, if that is above the limit.
OUTPUT_MARGIN = 4


class Kit:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.scratch = scratch
        self.settings: dict[str, Any] = json.loads((folder / "kit.json").read_bytes())

    def read(self, stored: dict[str, str]) -> dict[str, bytes]:
        """The files that a part of `kit.json` names, by their paths in a run or a build."""
        return {path: (self.folder / place).read_bytes() for path, place in stored.items()}

    def new_folder(self, files: dict[str, bytes], parent: Path | None = None) -> Path:
        folder = Path(tempfile.mkdtemp(dir=str(parent or self.scratch)))
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        return folder

    def allowance(self, expected_output: str) -> Allowance:
        limits = self.settings["limits"]
        return Allowance(
            seconds=TIME_FACTOR * limits["seconds"] + EXTRA_SECONDS,
            output_bytes=max(limits["output_mb"] << 20, OUTPUT_MARGIN * len(expected_output)),
            disk_bytes=limits["disk_mb"] << 20,
        )
