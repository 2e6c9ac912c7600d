"""Runs several `.call` cases, each in a fork, so that Python is started only once.

The arguments are their indexes. For each it prints one line of JSON: the case's reports as a
string, or null if it did not end well.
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


def main() -> None:
    calls_prompt.prepare()
    # A fork then has fewer pages to copy.
    gc.freeze()
    for index in sys.argv[1:]:
        print(json.dumps(run(index)), flush=True)
    # Python takes longer to tidy up than several cases take to run.
    os._exit(0)


if __name__ == "__main__":
    main()
