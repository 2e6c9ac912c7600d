"""Runs `grade review` at a terminal, types into it, and prints what the terminal showed.

Usage: typist.py GRADE ANSWER...

An answer is one key, or a line with its line end. Each is typed once the question before it has
come and the terminal is listening. An answer that starts with `!` is a shell command, which someone
else runs while the next question is on the screen.
"""

import os
import pty
import subprocess
import sys
import termios
import time

grade, *answers = sys.argv[1:]
child, terminal = pty.fork()
if child == 0:
    os.execv(grade, [grade, "review"])

seen = b""
meanwhile = []
for answer in answers:
    if answer.startswith("!"):
        meanwhile.append(answer[1:])
        continue
    is_line = answer.endswith("\n")
    question = b"go back): " if is_line else b"q quit"
    start = len(seen)
    while question not in seen[start:]:
        seen += os.read(terminal, 9999)
    while bool(termios.tcgetattr(terminal)[3] & termios.ICANON) != is_line:
        time.sleep(0.01)
    while meanwhile:
        subprocess.run(meanwhile.pop(0), shell=True, check=True)
    os.write(terminal, answer.encode())

print(seen.decode())
_, status = os.waitpid(child, 0)
sys.exit(os.waitstatus_to_exitcode(status))
