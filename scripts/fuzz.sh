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
scripts/setup.sh c++ javac
seconds=${1:-120}
shift || true
(($#)) || set -- filters settings template class-file archive source readme download roster output

ANSWER_KEY_INSTRUMENT=1 RUSTC_WORKSPACE_WRAPPER=$script cargo build --locked --features fuzz --bin grade
mkdir -p fuzz/artifacts
cp "${CARGO_TARGET_DIR:-target}/debug/grade" fuzz/artifacts/fuzzer

seed() {
    local corpus=fuzz/corpus/$1 number=0 files=()
    mkdir -p "$corpus"
    case $1 in
        filters) files=(fixtures/transcripts/*/*.in) ;;
        settings) files=(fixtures/{starter,assignments/design-practice}/assignment.toml) ;;
        template) printf '{-1e9..9}/{a|b}{{\0-5/a{\n' >"$corpus/seed" ;;
        class-file) javac -d "$corpus" fixtures/assignments/cs112-hw2/solution/*.java ;;
        archive) git archive -o "$corpus/seed.zip" HEAD:fixtures/starter && git archive -o "$corpus/seed.tgz" HEAD:fixtures/starter ;;
        source) files=(fixtures/sample-class/{cy,dee/HW2/src/hw2}/*.java) ;;
        readme) files=(fixtures/sample-class/*/[Rr][Ee]*) && printf '{\\rtf1 A B\\par \\u233?}' >"$corpus/seed" ;;
        download) printf '%s\n' 'w/A B_1_assignsubmission_file/a' a_LATE_401_902_b H_u_attempt_2026-09-24-21-26-05.txt 's: {":submitters": [{":sid": 1}]}' >"$corpus/seed" ;;
        roster) printf 'Identifier,Full name,ID number,Email\nParticipant 1,"B, A",4021.0,a@b\n' >"$corpus/seed" ;;
        output) files=(tests/snapshots/{tic,babylonian}*) && printf 'Caused by: a.B: c\n at A.java:1\0x' >"$corpus/seed" ;;
    esac
    for file in "${files[@]}"; do cp "$file" "$corpus/seed-$((number++))"; done
}

status=0
for target in "$@"; do
    seed "$target"
    FUZZ_TARGET=$target fuzz/artifacts/fuzzer "fuzz/corpus/$target" -max_total_time="$seconds" -timeout=10 -max_len=4096 \
        -artifact_prefix="fuzz/artifacts/$target-" >"fuzz/artifacts/$target.log" 2>&1 || status=1
    echo "$target: $(grep -a -m 1 -E '^Done|panicked|ERROR' "fuzz/artifacts/$target.log")"
done
exit "$status"
