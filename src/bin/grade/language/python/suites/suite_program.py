"""Makes the student's program importable, by the names that a suite uses for the solution's."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from calls_loader import Loader, Program
from calls_names import CaseNames
from calls_streams import Terminal
from suite_missing import MissingNames


class ProgramFinder:
    """Finds the program's modules, in a way that cannot replace a part of the framework."""

    def __init__(
        self, folder: Path, plan: dict[str, Any], missing: MissingNames, is_whole: bool
    ) -> None:
        self.folder = folder
        self.files: dict[str, str] = plan["modules"]
        self.docstrings: dict[str, str] = plan["docstrings"]
        self.missing = missing
        self.paths = sorted(folder.rglob("*.py"))
        names = CaseNames(plan["variables"], plan["attributes"])
        self.program = Program(list(map(str, self.paths)), names, Terminal(), is_whole)

    def install(self) -> None:
        sys.path.append(str(self.folder))
        # Python's own finder for paths is the last, and those for its built-in modules stay first.
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        # Some tests read the program's text, or start it as a process.
        for path in self.paths:
            if path.parent == self.folder and not Path(path.name).exists():
                shutil.copyfile(path, path.name)
        for name, file in self.files.items():
            # A lab's module may have the name of a standard one, such as `queue`.
            sys.modules.pop(name, None)
            copy = Path(name.replace(".", "/") + ".py")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.folder / file, copy)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if name == "gradescope_utils.autograder_utils.files":
            return spec_for_submitted_files(name, path)
        if name in self.files:
            spec = spec_from_file_location(name, self.folder / self.files[name])
        elif any(module.startswith(f"{name}.") for module in self.files):
            # It is a package of the solution's, wherever the student keeps those files.
            spec = self.spec_of_package(name)
        else:
            spec = self.program.find_spec(name, path)
        if spec is not None and spec.origin in self.program.trees:
            spec.loader = ProgramLoader(name, spec.origin, self)
        return spec

    def spec_of_package(self, name: str) -> ModuleSpec | None:
        folders = [self.folder / name.replace(".", "/"), self.folder]
        locations = [str(folder) for folder in folders]
        for folder in folders:
            if (start := folder / "__init__.py").exists():
                return spec_from_file_location(name, start, submodule_search_locations=locations)
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = locations
        return spec


class ProgramLoader(Loader):
    """Loads a file as it is for calls, and then gives the standard streams back to the test."""

    def __init__(self, name: str, path: str, finder: ProgramFinder) -> None:
        super().__init__(name, path, finder.program)
        self.finder = finder

    def exec_module(self, module: ModuleType) -> None:
        stdin, stdout = sys.stdin, sys.stdout
        self.program.terminal.connect()
        try:
            super().exec_module(module)
        finally:
            sys.stdin, sys.stdout = stdin, stdout
        self.restore_doctests(module)
        look_up = partial(self.finder.missing.look_up, self.name, self.program.failures)
        vars(module).setdefault("__getattr__", look_up)

    def restore_doctests(self, module: ModuleType) -> None:
        """The solution's examples count, whatever a student has made of their docstrings."""
        for name, examples in self.finder.docstrings.items():
            if f"{name}.".startswith(f"{self.name}."):
                with suppress(AttributeError, TypeError):
                    members = name[len(self.name) :].split(".")[1:]
                    reduce(getattr, members, module).__doc__ = examples


def spec_for_submitted_files(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """`check_submitted_files` would look in a folder that only Gradescope has."""
    spec = PathFinder.find_spec(name, path)
    if spec and spec.loader:
        execute = spec.loader.exec_module
        here = str(Path.cwd())

        def execute_and_adapt(module: ModuleType) -> None:
            execute(module)
            vars(module)["SUBMISSION_BASE"] = here
            module.check_submitted_files.__defaults__ = (here,)

        vars(spec.loader)["exec_module"] = execute_and_adapt
    return spec
