#!/usr/bin/env bash
# Prints the first of the folders that holds JDK 25, or fails if none does.
# Usage: scripts/find-jdk-25.sh [FOLDER...]      (default: the places where JDKs are installed)
set -euo pipefail
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)

if (($# == 0)); then
    default_javac=$(readlink -f "$(command -v javac)" || true)
    set -- "${JAVA_HOME:-}" "${default_javac%/bin/javac}" "$project/target/jdk-25/lib/jvm" \
        /usr/lib/jvm/* /opt/* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*
fi

version_25='javac 25([^0-9]|$)'
for folder in "$@"; do
    [[ -n $folder && -x $folder/bin/javac ]] || continue
    if [[ $("$folder/bin/javac" -version 2>&1) =~ $version_25 ]]; then
        echo "$folder"
        exit 0
    fi
done
exit 1
