"""From bytes to text, and from text to what is safe to show on a terminal."""

from __future__ import annotations

import codecs
import unicodedata

NAMES_OF_CONTROLS = {"\t": "<TAB>", "\r": "<CR>", "\n": "<LF>"}


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def decode_output(data: bytes) -> str:
    return decode(data).replace("\r\n", "\n")


def decode_file(data: bytes) -> str:
    """A file's text, with LF at the ends of its lines."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        text = decode(data)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def visible(line: str) -> str:
    """One line in which nothing is invisible, and nothing can steer a terminal."""
    shown = []
    for character in line:
        if character != " " and unicodedata.category(character)[0] in "CZ":
            shown.append(NAMES_OF_CONTROLS.get(character, f"<U+{ord(character):04X}>"))
        else:
            shown.append(character)
    return "".join(shown)


def lines_of(text: str) -> list[str]:
    """Unlike `splitlines`, it knows only one kind of line end."""
    lines = text.split("\n")
    return lines if lines[-1] else lines[:-1]
