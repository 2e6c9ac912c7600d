"""Where a run of a suite starts. Python never caches this file, so it is kept short."""

import os
import sys

# An instructor's own command may have `-I`, with which Python does not look in this folder.
sys.path.append(os.path.dirname(__file__))

from suite_runner import main

main(__file__)
