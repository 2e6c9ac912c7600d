#!/usr/bin/env bash
# Gradescope runs this once, with the network, when it builds the image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)

# Each line has a command or a path, and then the packages that provide it.
missing=()
while read -r wanted packages; do
    read -ra names <<<"$packages"
    [[ $wanted == /* && -e $wanted ]] || command -v "$wanted" >/dev/null ||
        missing+=("${names[@]}")
done <"$source/packages.txt"
if ((${#missing[@]})); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

if [[ -f $source/requirements.txt ]]; then
    # The image has no other use for its Python.
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install -r "$source/requirements.txt"
fi

chmod +x "$source/grade" "$source"/runtime/*
[[ ! -f $source/jdk.txt ]] || PATH=$(<"$source/jdk.txt"):$PATH
# If the solution cannot get full marks here, no student could, so the image must not be used.
"$source/grade" autograde --verify "$(dirname "$source")"
