"""Forks a game at each line that it reads, so that the next game can go on from the same place.

`branches.rs` is the other side, and describes the orders and the marks.
"""

import io
import os
import sys
from typing import Any

WAITS, ENDED, FAILED = b"\0waits\0", b"\0ended\0", b"\0failed\0"


def next_order() -> bytes:
    order = b""
    while not order.endswith(b"\n"):
        order += os.read(0, 1 << 16) or b"B\n"
    return order


class BranchingInput(io.RawIOBase):
    unread = b""
    has_ended = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not self.unread and not self.has_ended:
            self.branch()
        piece, self.unread = self.unread[: len(buffer)], self.unread[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)

    def branch(self) -> None:
        """It returns only in a fork, which has been given a line or the end of its input."""
        mark = WAITS
        while True:
            os.write(1, mark)
            order = next_order()
            if order.startswith(b"B"):
                os._exit(0)
            child = os.fork()
            if child == 0:
                self.has_ended = order.startswith(b"E")
                self.unread = b"" if self.has_ended else order[1:]
                return
            mark = FAILED if os.waitpid(child, 0)[1] else ENDED


def warm_up() -> None:
    """The parent of all forks calls this."""
    sys.stdin = io.TextIOWrapper(io.BufferedReader(BranchingInput()), "utf-8", "surrogateescape")
