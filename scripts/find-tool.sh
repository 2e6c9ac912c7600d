#!/usr/bin/env bash
# Prints the first of the folders that holds a version of a tool, or fails if none does.
# Usage: scripts/find-tool.sh jdk-25|gcc-15|python-3.14 [FOLDER...]
# With no folders, it looks in the places where such tools are installed.
set -euo pipefail
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
tool=${1:-}

case $tool in
    jdk-25) program=javac version='^javac 25([^0-9]|$)' ;;
    gcc-15) program=c++ version='\) 15\.' ;;
    python-3.14) program=python3 version='^Python 3\.14\.' ;;
    *)
        echo "Usage: scripts/find-tool.sh jdk-25|gcc-15|python-3.14 [FOLDER...]" >&2
        exit 2
        ;;
esac
shift

if (($# == 0)); then
    default=$(readlink -f "$(command -v "$program")" || true)
    set -- "${JAVA_HOME:-}" "${default%/bin/*}" "$project/target/$tool"{/lib/jvm,} \
        /usr/lib/jvm/* /opt/* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*
fi

for folder in "$@"; do
    [[ -n $folder && -x $folder/bin/$program ]] || continue
    if [[ $("$folder/bin/$program" --version 2>/dev/null) =~ $version ]]; then
        echo "$folder"
        exit 0
    fi
done
exit 1
