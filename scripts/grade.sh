#!/usr/bin/env bash
# Sets up, builds, and calls `grade run`. With no SUBMISSIONS it grades the sample class.
# Usage: scripts/grade.sh [SUBMISSIONS] [OPTIONS]
set -euo pipefail
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

# Installs the test framework of each suite that an assignment's settings name. `grade` decides
# for itself which one it needs, and says so if this guess leaves that one out.
set_up_suites() {
    local folder=${1%/assignment.toml} suites suite
    [[ -f $folder/assignment.toml ]] || return 0
    mapfile -t suites < <(sed -nE "s/^\s*suite\s*=\s*[\"']([^\"']+).*/\1/p" \
        "$folder/assignment.toml")
    for suite in "${suites[@]}"; do
        suite=$folder/$suite
        if [[ ! -f $suite ]]; then
            continue
        elif [[ $suite == *.py ]]; then
            "$project/scripts/setup.sh" python3
            if grep -q pytest "$suite" || ! grep -q unittest "$suite" ||
                [[ -e ${suite%/*}/conftest.py ]]; then
                "$project/scripts/setup.sh" pytest
            fi
        elif [[ -n $(find "${suite%/*}" "$folder/provided" -name 'junit*.jar' 2>/dev/null) ]]; then
            continue
        elif grep -q jupiter "$suite"; then
            "$project/scripts/setup.sh" junit5
        else
            "$project/scripts/setup.sh" junit4
        fi
    done
}

sample=$project/fixtures/sample-class
assignment=
previous=
for word in "$@"; do
    if [[ $previous == --assignment ]]; then assignment=$word; fi
    if [[ $word == --assignment=* ]]; then assignment=${word#*=}; fi
    case $previous=$word in
        --assignment=design-practice | *=--assignment=design-practice)
            sample=${sample:+$sample-design-practice}
            ;;
        --assignment=* | --out=* | --jobs=* | --roster=*) ;;
        *) [[ $word == -* ]] || sample= ;;
    esac
    previous=$word
done

"$project/scripts/setup.sh" cc javac
if [[ $sample == *-design-practice ]]; then "$project/scripts/setup.sh" python3 c++; fi
set_up_suites "$assignment"
cargo build --release --locked --manifest-path "$project/Cargo.toml" --bins || exit 2
exec cargo run --quiet --release --locked --manifest-path "$project/Cargo.toml" --bin grade -- \
    run ${sample:+"$sample"} "$@"
