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

chmod +x "$source/grade" "$source"/runtime/*
"$source/grade" --version
