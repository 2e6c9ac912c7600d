"""The kit's own files, and its scratch folders."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path
from typing import Any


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
