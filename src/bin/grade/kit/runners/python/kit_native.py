"""The flags and the harness for C and C++. They need nothing of any one compiler or linker.

The harness includes the student's file, with `main` renamed. Each case becomes a function's body.
"""

from __future__ import annotations

import re

from kit_sources import Source

WARNINGS = "answer-key-warnings.h"
C_HEADERS = (
    "assert.h ctype.h errno.h float.h limits.h math.h stdbool.h stddef.h stdint.h stdio.h "
    "stdlib.h string.h"
)
CPP_HEADERS = (
    "algorithm array cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring deque "
    "fstream functional iomanip iostream limits list map memory numeric queue set sstream stack "
    "stdexcept string tuple unordered_map unordered_set vector"
)
INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]'
KEYWORDS = {"main", "if", "for", "while", "switch", "catch", "sizeof", "operator"}

# Under another name, a `main` needs a prototype and a `return`.
FLAGS = ["-Wno-return-type", "-Wno-missing-prototypes", "-Wno-missing-declarations", "-fno-builtin"]
RENAME_MAIN = "#define main answer_key_student_main\n"


def harness(
    language: str, included: list[Source], seen: list[Source], calls: dict[int, str]
) -> str:
    """`seen` are the files that are included, directly or not. `calls` are by their indexes."""
    lines = [RENAME_MAIN, *(f'#include "{source.path}"' for source in included), "#undef main"]
    lines.append(f'#include "{WARNINGS}"')
    names = set()
    macros = set()
    for source in seen:
        names |= top_level_names(source.code)
        macros |= set(re.findall(r"#\s*define\s+([A-Za-z]\w*)", source.code))
    headers = (C_HEADERS if language == "c" else CPP_HEADERS).split()
    for text in calls.values():
        for header in re.findall(INCLUDE, text):
            if all(source.name != header.rpartition("/")[2] for source in seen):
                headers.append(header)

    # A program is free to use the names of a standard header that it does not include.
    put_aside = sorted(macros | names if language == "c" else macros)
    for name in put_aside:
        lines += [f'#pragma push_macro("{name}")', f"#undef {name}"]
        if name not in macros:
            lines.append(f"#define {name} answer_key_standard_{name}")
    lines += [f'#include "{header}"' for header in headers]
    lines += [f'#pragma pop_macro("{name}")' for name in put_aside]

    for index, text in calls.items():
        lines.append(f"static int answer_key_case_{index}(int argc, char **argv) {{")
        if language == "cpp":
            # The student's own `swap` or `stack` has to hide the standard one.
            lines.append("using namespace std;")
            lines += [f"using ::{name};" for name in sorted(names & set(re.findall(r"\w+", text)))]
        lines += ["{", '#line 1 "case.call"', re.sub(INCLUDE, "", text), "}", "return 0;", "}"]
    lines += [
        "int main(int argc, char **argv) {",
        "int answer_key_index = 0;",
        "const char *answer_key_digit = argv[1];",
        "while (*answer_key_digit)",
        "    answer_key_index = 10 * answer_key_index + *answer_key_digit++ - '0';",
        "argv[1] = argv[0];",
    ]
    for index in calls:
        lines.append(f"if (answer_key_index == {index})")
        lines.append(f"    return answer_key_case_{index}(argc - 1, argv + 1);")
    return "\n".join([*lines, "return 1;", "}", ""])


def top_level_names(code: str) -> set[str]:
    """The functions and types that are defined outside all braces."""
    code = re.sub(r"(?m)^\s*#.*", "", code)
    outside = []
    depth = 0
    for character in code:
        depth -= character == "}"
        if depth == 0:
            outside.append(character)
        depth += character == "{"
    function = r"(?<![:~\w])(?<![:,] )([A-Za-z]\w*)\s*\([^;{}]*\)\s*{"
    type_name = r"\b(?:class|struct)\s+([A-Za-z]\w*)[^;(){}]*{"
    names = set()
    for declaration in re.findall(r"[^;{}]*{", "".join(outside)):
        # What follows `Stack::Stack()` are the names of its members.
        if not re.match(r"[^(]*::\s*~?\w+\s*\(", declaration):
            found = re.search(function, declaration) or re.search(type_name, declaration)
            if found:
                names.add(found.group(1))
    return names - KEYWORDS
