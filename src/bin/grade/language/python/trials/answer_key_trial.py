"""Runs a student's program while changes to it are tried.

It reads one request from a file if there is one. Otherwise it serves requests, and forks for each.
judge/program/runner/server.rs describes requests and replies. The parts of a request here are the
input, the number of changed files, the name and the text of each, the file to start, and its
arguments.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import io
import os
import signal
import sys
import time
import types

# Importing `typing` would take longer than a run does.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, NoReturn

SETTINGS_FILE = ".answer-key-trial"
# The build cannot be written to, so changes are made in a copy of it, in the working folder.
COPY = ".answer-key-build"
# A test framework may take standard error for itself, so reports have a descriptor of their own.
REPORTS = 50
# A suite's harness keeps the student's files in a folder.
PROGRAM_FOLDERS = ("", "program")
MOST_ERROR_BYTES = 262_144
# These are slow to import, keep no state that matters, and do nothing when imported.
COMMON_MODULES = ("collections", "decimal", "fractions", "math", "numpy", "re", "typing")
LAST_COMPILED: dict[tuple[str, bytes], types.CodeType] = {}


class Request:
    def __init__(self, header: bytes, stream: IO[bytes]) -> None:
        _, self.fuel, self.reports, _, self.most_output, count = map(int, header.split())
        parts = [stream.read(int(stream.readline())) for _ in range(count)]
        stream.readline()
        self.typed = parts[0]
        end = 2 + 2 * int(parts[1])
        self.files = dict(zip(map(os.fsdecode, parts[2:end:2]), parts[3:end:2]))
        self.arguments = [os.fsdecode(part) for part in parts[end:]]
        self.start = in_copy(self.arguments[0])

    def write_files(self) -> set[str]:
        """Gives the paths of the student's files."""
        paths = set()
        for name, text in self.files.items():
            for folder in PROGRAM_FOLDERS:
                path = in_copy(folder, name)
                if os.path.exists(path):
                    write(path, text)
                    paths.add(path)
        return paths


class Meter:
    """Counts the lines that run in the student's files."""

    def __init__(self, request: Request, paths: set[str]) -> None:
        self.request = request
        self.paths = paths
        self.steps = 0
        self.marked: set[int] = set()

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Tracing slows a harness too, so it starts only when the student's own code does."""
        if event == "exec" and getattr(arguments[0], "co_filename", "") in self.paths:
            sys.settrace(self.on_call)
        elif event == "answer_key.test":
            self.start_counting()
            if self.request.reports:
                report("test", 0)

    def start_counting(self) -> None:
        """Each test of a suite has all the fuel, and readings of its own."""
        self.steps = 0
        self.marked.clear()
        # This is for work that takes no steps, such as a power with a million digits.
        signal.setitimer(signal.ITIMER_VIRTUAL, 1 + self.request.fuel / 200_000)

    def on_call(self, frame: types.FrameType, _event: str, _value: object) -> Any:
        return self.on_line if frame.f_code.co_filename in self.paths else None

    def on_line(self, frame: types.FrameType, _event: str, _value: object) -> Any:
        self.steps += 1
        if self.request.reports:
            if self.steps & (self.steps - 1) == 0:
                report("steps", self.steps)
            if frame.f_lineno not in self.marked:
                self.marked.add(frame.f_lineno)
                report("line", frame.f_lineno)
        if self.steps > self.request.fuel:
            report("out-of-fuel", self.steps)
            os._exit(1)
        return self.on_line


def in_copy(*parts: str) -> str:
    """The working folder is not yet known when this module is imported."""
    return os.path.abspath(os.path.join(COPY, *parts))


def write(path: str, content: bytes) -> None:
    with open(path, "wb") as file:
        file.write(content)


def new_file() -> int:
    descriptor = os.open(".answer-key-stream", os.O_RDWR | os.O_CREAT)
    os.remove(".answer-key-stream")
    return descriptor


def report(what: str, number: int) -> None:
    os.write(REPORTS, f"answer-key-{what} {number}\n".encode())


def copy_build(build: str) -> None:
    for folder, _, names in os.walk(build):
        if "__pycache__" not in folder:
            target = in_copy(os.path.relpath(folder, build))
            os.makedirs(target, exist_ok=True)
            for name in names:
                with open(os.path.join(folder, name), "rb") as file:
                    write(os.path.join(target, name), file.read())


def import_ahead(request: Request) -> None:
    """Does once what every run would do: reads a harness's calls or tests, and imports libraries."""
    folder = sys.path[0] = os.path.dirname(request.start)
    if os.path.exists(os.path.join(folder, "calls.json")):
        importlib.import_module("calls_prompt").prepare(request.start)
    if os.path.isdir(suite := in_copy("suite")):
        importlib.import_module("compileall").compile_dir(suite, quiet=2)
        importlib.import_module("suite_plain")
    words = b" ".join(request.files.values()).split()
    for name in COMMON_MODULES:
        if name.encode() in words and not os.path.exists(in_copy(name + ".py")):
            try:
                importlib.import_module(name)
            except ImportError:
                # The run that needs it will say so.
                continue
    # A fork then has fewer pages to copy.
    gc.freeze()


def compiled(path: str) -> types.CodeType:
    """The last text is remembered, since compiling takes as long as the rest of a short run."""
    with open(path, "rb") as file:
        key = (path, file.read())
    if key not in LAST_COMPILED:
        LAST_COMPILED.clear()
        LAST_COMPILED[key] = compile(key[1], path, "exec", dont_inherit=True)
    return LAST_COMPILED[key]


def run_program(request: Request, paths: set[str]) -> NoReturn:
    os.dup2(2, REPORTS)
    sys.argv = [request.start, *request.arguments[1:]]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = request.start
    time.sleep = lambda _seconds: None
    meter = Meter(request, paths)
    meter.start_counting()
    status = 0
    try:
        code = compiled(request.start)
        sys.addaudithook(meter.on_event)
        exec(code, vars(module))  # noqa: S102
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException as error:  # noqa: BLE001
        # The grader knows a crash by this form. Which exception it was does not matter here.
        os.write(2, f"\nException: {type(error).__name__}\n".encode())
        status = 1
    sys.settrace(None)
    # Python would flush these as it ended, but ending takes longer than most runs do.
    for value in [sys.stdout, *vars(module).values()]:
        if isinstance(value, io.TextIOWrapper) and not value.closed:
            value.flush()
    os._exit(status & 0xFF)


def serve() -> None:
    # The program's own `sys.stdin` stays unused, so that each run finds it as new.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    streams = [new_file() for _ in range(3)]
    has_imported = False
    while header := requests.readline():
        request = Request(header, requests)
        paths = request.write_files()
        if not has_imported:
            import_ahead(request)
            has_imported = True
        # The fork meets the same error, and reports it.
        with contextlib.suppress(Exception):
            compiled(request.start)
        for stream in streams:
            os.lseek(stream, 0, os.SEEK_SET)
            os.ftruncate(stream, 0)
        os.pwrite(streams[0], request.typed, 0)
        child = os.fork()
        if child == 0:
            try:
                for number, stream in enumerate(streams):
                    os.dup2(stream, number)
                run_program(request, paths)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        output = os.pread(streams[1], request.most_output, 0)
        errors = os.pread(streams[2], MOST_ERROR_BYTES, 0)
        replies.write(b"%d %d %d\n%b%b" % (status, len(output), len(errors), output, errors))
        replies.flush()


def main(start_file: str) -> None:
    os.environ["ANSWER_KEY_TRIAL"] = "yes"
    copy_build(os.path.dirname(os.path.dirname(os.path.abspath(start_file))))
    if not os.path.exists(SETTINGS_FILE):
        serve()
        return
    with open(SETTINGS_FILE, "rb") as file:
        request = Request(file.readline(), file)
    os.remove(SETTINGS_FILE)
    sys.path[0] = os.path.dirname(request.start)
    run_program(request, request.write_files())
