"""Echoes a line, to show that the toolchain works where it is confined."""

print(input())
