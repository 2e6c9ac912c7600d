"""Where a run of a `.call` case starts. Python never caches this file, so it is kept short."""

from calls_prompt import main

main(__file__)
