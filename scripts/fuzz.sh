#!/usr/bin/env bash
# Runs libFuzzer on each parser. An input that breaks one lands in fuzz/artifacts/.
# Usage: scripts/fuzz.sh [SECONDS_EACH] [TARGET...]
set -euo pipefail

# Cargo calls this script again for the package's own crates, and only those get coverage counters.
if [[ -n ${ANSWER_KEY_INSTRUMENT:-} ]]; then
    [[ " $* " == *" build_script_build "* ]] && exec "$@"
    exec "$@" -Copt-level=1 -Cpasses=sancov-module \
        -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
fi

script=$(readlink -f "$0")
cd "$(dirname "$script")/.."
scripts/setup.sh cc c++
seconds=${1:-180}
shift || true

ANSWER_KEY_INSTRUMENT=1 RUSTC_WORKSPACE_WRAPPER=$script \
    cargo build --locked --features fuzz --bin grade
mkdir -p fuzz/artifacts fuzz/corpus
tar -xzf fuzz/seeds.tar.gz -C fuzz/corpus
(($#)) || set -- fuzz/corpus/*
cp "${CARGO_TARGET_DIR:-target}/debug/grade" fuzz/artifacts/fuzzer

status=0
for target in "${@##*/}"; do
    FUZZ_TARGET=$target fuzz/artifacts/fuzzer "fuzz/corpus/$target" \
        -max_total_time="$seconds" -timeout=10 -max_len=4096 \
        -artifact_prefix="fuzz/artifacts/$target-" \
        >"fuzz/artifacts/$target.log" 2>&1 || status=1
    echo "$target: $(grep -a -m 1 -E '^Done|panicked|ERROR' "fuzz/artifacts/$target.log")"
done
exit "$status"
