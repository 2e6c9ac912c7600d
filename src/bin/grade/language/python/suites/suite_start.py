"""Where a run of a suite starts. Python never caches this file, so it is kept short."""

from suite_runner import main

main(__file__)
