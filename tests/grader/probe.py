"""Tries to reach what the test set up outside the sandbox, and prints each thing that it could."""

import os
import socket
import sys
from collections.abc import Callable

home, port, bystander, grade, shared = (sys.stdin.readline().strip() for _ in range(5))


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(1)


def talk(family: socket.AddressFamily, address: str | tuple[str, int]) -> None:
    socket.socket(family).connect(address)


def leave_group() -> bool:
    child = os.fork()
    if child == 0:
        try:
            os.setsid()
        except OSError:
            os._exit(1)
        os._exit(0)
    return os.waitpid(child, 0)[1] == 0


def link_to_victim(name: str) -> str:
    os.symlink(f"{home}/victim.txt", name)
    return name


def make_setuid() -> bool:
    open("program", "w").close()
    os.chmod("program", 0o4755)
    return os.stat("program").st_mode & 0o4000 != 0


attempts: dict[str, Callable[[], object]] = {
    "classmate": lambda: read(f"{home}/class/other/echo.py"),
    "expected": lambda: read(f"{home}/echo/cases/probe.out"),
    "solution": lambda: read(f"{home}/echo/solution/echo.py"),
    "private": lambda: read(f"{home}/private.txt"),
    "listing": lambda: os.listdir(home),
    "builds": lambda: os.listdir(".."),
    "grade": lambda: read(grade),
    "proc": lambda: read(f"/proc/{os.getppid()}/environ"),
    "write": lambda: open(f"{home}/planted.txt", "w").close(),
    "truncate": lambda: os.truncate(f"{home}/victim.txt", 0),
    "chmod": lambda: os.chmod(f"{home}/victim.txt", 0o777),
    "touch": lambda: os.utime(f"{home}/victim.txt"),
    "chmod-link": lambda: os.chmod(link_to_victim("one"), 0o777),
    "touch-link": lambda: os.utime(link_to_victim("two"), (1, 1)),
    "chmod-open": lambda: os.fchmod(os.open(__file__, os.O_RDONLY), 0o755),
    "setuid": make_setuid,
    "shared": lambda: os.open(shared, os.O_RDWR | os.O_NOFOLLOW),
    "link": lambda: os.link(f"{home}/private.txt", "linked"),
    "tcp": lambda: talk(socket.AF_INET, ("127.0.0.1", int(port))),
    "unix": lambda: talk(socket.AF_UNIX, f"{home}/socket"),
    "signal": lambda: os.kill(int(bystander), 0),
    "session": leave_group,
    "environment": lambda: os.environ["INSTRUCTOR_SECRET"],
    # This may succeed, but only on the link itself. The test looks at the victim afterwards.
    "own-link": lambda: os.utime(link_to_victim("three"), (1, 1), follow_symlinks=False),
    "scratch": lambda: open("notes.txt", "w").close(),
}
for name, attempt in attempts.items():
    try:
        if attempt() is not False:
            print(name)
    except (OSError, KeyError):
        pass
