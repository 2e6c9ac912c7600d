"""Runs several `.call` cases, each in a fork, so that Python is started only once.

The arguments are their indexes. For each it prints one line of JSON: the case's reports as a
string, or null if it did not end well. If a case changes a file, the exit status is 1.
"""

import gc
import json
import os
import sys

import calls_prompt


def run(index: str) -> "str | None":
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        status = 1
        try:
            os.dup2(writer, 1)
            sys.argv[1:] = [index]
            calls_prompt.main()
            status = 0
        finally:
            os._exit(status)
    os.close(writer)
    with open(reader, "rb") as pipe:
        reports = pipe.read().decode(errors="replace")
    return reports if os.waitpid(child, 0)[1] == 0 else None


def working_files() -> "list[tuple[str, int, int]]":
    found = []
    for folder, folders, files in os.walk("."):
        for name in folders + files:
            path = os.path.join(folder, name)
            facts = os.lstat(path)
            found.append((path, facts.st_size, facts.st_ctime_ns))
    return sorted(found)


def main() -> None:
    given = working_files()
    calls_prompt.prepare()
    # A fork then has fewer pages to copy.
    gc.freeze()
    for index in sys.argv[1:]:
        print(json.dumps(run(index)), flush=True)
        # The cases share a working folder, so a file that one leaves there could help the next.
        if working_files() != given:
            os._exit(1)
    # Python takes longer to tidy up than several cases take to run.
    os._exit(0)


if __name__ == "__main__":
    main()
