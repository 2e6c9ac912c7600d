"""Where a trial starts. Python never caches this file, so it is kept short."""

from answer_key_trial import main

main(__file__)
