# Answer Key self-check. Keep this file beside your own, and run: python3 check.py
"""Tries your work on the visible cases. See ABOUT.txt in the folder self-check-files."""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
KIT = os.path.join(HERE, "self-check-files")
OLDEST_PYTHON = (3, 8)

if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("This check needs Python 3.8 or later.")
    if not os.path.exists(os.path.join(KIT, "kit.json")):
        sys.exit("The folder self-check-files has to be beside this file. Unpack the whole zip.")
    sys.dont_write_bytecode = True
    # A student's own `random.py` must not be taken for Python's.
    others = [path for path in sys.path if os.path.realpath(path) != os.path.realpath(HERE)]
    sys.path[:] = [os.path.join(KIT, "python")] + others

    from kit_main import main

    sys.exit(main(HERE, KIT, sys.argv[1:]))
