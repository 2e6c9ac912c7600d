"""Python runs this before each program. It fits `multiprocessing` to the sandbox."""

import os
import sys

# Every run would pay for these imports, and for that of `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec as Spec
    from types import ModuleType

# A pool has a process for each core, which on a large machine would pass the limits.
CORES = 4


def adapt() -> None:
    # A student's own module may have the package's name.
    context = sys.modules.get("multiprocessing.context")
    if context is None:
        return
    # Since Python 3.14, processes come from a server that listens on a socket. Only the default
    # is changed, so that a program can still choose.
    context._default_context._default_context = context.ForkContext()
    for name in ("cpu_count", "process_cpu_count"):
        if hasattr(os, name):
            setattr(os, name, lambda: CORES)


class Importer:
    """To import the package takes longer than most programs run, so this waits until one does."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "Spec | None":
        if name != "multiprocessing":
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_adapt(module: "ModuleType") -> None:
                execute(module)
                adapt()

            vars(spec.loader)["exec_module"] = execute_and_adapt
        return spec


sys.meta_path.insert(0, Importer())
