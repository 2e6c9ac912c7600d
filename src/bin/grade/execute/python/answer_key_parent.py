"""Starts Python once, imports the modules that its arguments name, and forks for each program.

`supervisor/forking.rs` is the other side, and describes the exchange. This process runs no
student's code, and only a fork ever reads a request.
"""

import sys

AT_START = set(sys.modules)

import _socket
import atexit
import ctypes
import gc
import os
from importlib.machinery import SourceFileLoader

PR_SET_PDEATHSIG = 1
SIGKILL = 9
# It has this number on every processor.
LANDLOCK_RESTRICT_SELF = 446
MOST_REQUEST_BYTES = 1 << 18
MOST_DESCRIPTORS = 64

LIBC = ctypes.CDLL(None)
PRCTL, SYSCALL = LIBC.prctl, LIBC.syscall


def import_ahead(names: "list[str]") -> None:
    # What only this file needs must not stand in for a student's module of the same name.
    for name in set(sys.modules) - AT_START:
        del sys.modules[name]
    for name in names:
        module = __import__(name)
        if hasattr(module, "warm_up"):
            module.warm_up()


def take_request(control: _socket.socket) -> "list[str]":
    """Makes a fork into the process that is asked for, and gives its arguments."""
    PRCTL(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0)
    request, [(_, _, numbers)], flags, _ = control.recvmsg(MOST_REQUEST_BYTES, 64)
    control.close()
    *streams, rules = memoryview(numbers).cast("i")
    if flags & _socket.MSG_TRUNC or SYSCALL(LANDLOCK_RESTRICT_SELF, rules, 0) != 0:
        raise OSError
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    # Whatever else the parent has open would be shared with other students' programs.
    os.closerange(len(streams), MOST_DESCRIPTORS)
    folder, *arguments = request.decode().split("\0")
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = folder
    os.setpgid(0, 0)
    return arguments


def serve() -> "list[str]":
    """It returns only in a fork."""
    control = _socket.socket(fileno=os.dup(0))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    os.close(nowhere)
    import_ahead(sys.argv[1:])
    # A fork then has fewer pages to copy.
    gc.collect()
    gc.freeze()
    control.send(b"ready")
    while child := os.fork():
        status = os.waitpid(child, 0)[1]
        is_killed = os.WIFSIGNALED(status)
        control.send(b"%d" % (-os.WTERMSIG(status) if is_killed else os.WEXITSTATUS(status)))
    try:
        return take_request(control)
    except (OSError, ValueError):
        os._exit(1)


def run(arguments: "list[str]") -> None:
    """Does what Python does with a script, or with `-m` and a module that has a `main`."""
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        os._exit(sys.modules[arguments[1]].main() or 0)
    path = arguments[0]
    folder = os.path.dirname(path)
    for file in os.listdir(folder):
        name = file.removesuffix(".py")
        # The program's own module would have been imported in place of this one.
        if name in sys.modules and name not in AT_START:
            os.execv(sys.executable, [sys.executable, "-B", "-u", *arguments])
    sys.argv = arguments
    sys.path[0] = folder
    sys.modules["__main__"] = type(sys)("__main__")
    variables = vars(sys.modules["__main__"])
    variables.update(__file__=path, __builtins__=sys.modules["builtins"])
    # This takes the build's compiled file if that fits the source. Compiling is half of a short run.
    code = SourceFileLoader("__main__", path).get_code("__main__")
    assert code is not None
    try:
        exec(code, variables)  # noqa: S102
    except SystemExit as ending:
        if ending.code is not None and (type(ending.code), ending.code) != (int, 0):
            raise
    if not has_work_at_exit():
        # Python's own end would touch, and so copy, every page that the fork shares with its parent.
        # That takes longer than most runs do.
        sys.stdout.flush()
        os._exit(0)


def has_work_at_exit() -> bool:
    """Whether the program has left a thread, an exit handler, a file or an object with `__del__`."""
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        return True
    if atexit._ncallbacks() or sys.stdout is None or sys.stdout.closed:
        return True
    # The parent's objects are frozen, so these are only the program's.
    return any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))


run(serve())
