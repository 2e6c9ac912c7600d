"""Where a trial starts. Python never caches this file, so it is kept short."""

import os
import sys

# An instructor's own command may have `-I`, with which Python does not look in this folder.
sys.path.append(os.path.dirname(__file__))

from answer_key_trial import main

main(__file__)
