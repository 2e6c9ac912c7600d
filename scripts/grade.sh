#!/usr/bin/env bash
# Sets up, builds, and calls `grade run`. With no SUBMISSIONS it grades the sample class.
# Usage: scripts/grade.sh [SUBMISSIONS] [OPTIONS]
set -euo pipefail
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

sample=$project/fixtures/sample-class
previous=
for word in "$@"; do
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
cargo build --release --locked --manifest-path "$project/Cargo.toml" --bins || exit 2
exec cargo run --quiet --release --locked --manifest-path "$project/Cargo.toml" --bin grade -- \
    run ${sample:+"$sample"} "$@"
