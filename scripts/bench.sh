#!/usr/bin/env bash
# Measures speed and memory, each beside its baseline in the same run. For a lab, that is the
# instructor's own loop (bench/loop.sh) under `xargs -P`, on every core.
# Usage: scripts/bench.sh [ROW...]      (default: all of them)
#   Labs:    python c cpp java rust (20 typed cases), calls (20 of Python), pytest unittest junit
#            (30 tests), homework
#   Others:  hangs game regrade large filters
# Environment:
#   GRADE     The program to measure, with the filters beside it. The default is a new release build.
#   STUDENTS  The size of a class. The default is 60, and 120 for Homework 2.
#   WORK      A folder in which to keep the labs, classes and grades. Each row replaces its own.
#   PARTS     What to time for each lab. The default is "correct slips check verify".
#             If it is empty, the classes are only made.
set -euo pipefail
shopt -s inherit_errexit
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
export LC_ALL=C
SAMPLES=$project/fixtures/sample-bench
LOOP=$project/scripts/bench/loop.sh

# shellcheck source=scripts/bench/timing.sh
source "$project/scripts/bench/timing.sh"
# shellcheck source=scripts/bench/classes.sh
source "$project/scripts/bench/classes.sh"

labs=(python c cpp java rust calls pytest unittest junit homework)
rows=("${labs[@]}" hangs game regrade large filters)
all_parts=(correct slips check verify)
read -ra parts <<<"${PARTS-${all_parts[*]}}"

refuse() {
    echo "$1" >&2
    exit 2
}

(($#)) || set -- "${rows[@]}"
for row in "$@"; do
    [[ " ${rows[*]} " == *" $row "* ]] || refuse "Usage: scripts/bench.sh [ROW...], from: ${rows[*]}"
done
for part in "${parts[@]}"; do
    [[ " ${all_parts[*]} " == *" $part "* ]] || refuse "PARTS takes any of: ${all_parts[*]}"
done
[[ ${STUDENTS:-2} =~ ^([2-9]|[1-9][0-9]+)$ ]] || refuse "STUDENTS takes a number, 2 or more."

"$project/scripts/setup.sh" cc c++ javac python3 pytest junit5 hyperfine
if [[ -z ${GRADE:-} ]]; then
    cargo build --quiet --release --locked --manifest-path "$project/Cargo.toml"
    GRADE=${CARGO_TARGET_DIR:-$project/target}/release/grade
fi
[[ -f $GRADE && -x $GRADE ]] || refuse "$GRADE is not a program."
GRADE=$(realpath "$GRADE")

if [[ -z ${WORK:-} ]]; then
    WORK=$(mktemp -d)
    trap 'rm -rf "$WORK"' EXIT
fi
mkdir -p "$WORK"
WORK=$(realpath "$WORK")
# The rows delete folders with names as common as `java`.
[[ -e $WORK/.bench || -z $(ls -A "$WORK") ]] || refuse "$WORK holds files that this script did not make."
touch "$WORK/.bench"

# The loop uses the same tools as `grade`. A shim in front of them would only slow it.
PYTHON=$(python3 -c 'import sys; print(sys.executable)')
RUSTC=$(rustc --print sysroot)/bin/rustc
PYTEST_PATH=
"$PYTHON" -c 'import pytest' 2>/dev/null || PYTEST_PATH=:/usr/lib/python3/dist-packages
export PYTHON RUSTC PYTEST_PATH

# enter NAME: moves to an empty folder of that name.
enter() {
    cd "$WORK"
    rm -rf "./$1"
    mkdir "$1"
    cd "$1"
}

# begin ROW LAB: enters the row's folder, and sets `ASSIGNMENT` and the class's `size`.
begin() {
    enter "$1"
    if [[ $2 == homework ]]; then
        ASSIGNMENT=cs112-hw2 size=${STUDENTS:-120}
    else
        ASSIGNMENT=./assignment size=${STUDENTS:-60}
        assignment "$2"
    fi
    # The first command with a set of tools prepares what all later ones use.
    if ((${#parts[@]})); then check_one "$2" correct 0 >/dev/null; fi
}

# one LAB correct|failing RUN: makes a submission that differs from that of any other run.
one() {
    submission "$1" "one/$2" $((90000 + $3))
    if [[ $2 == failing ]]; then plant "$(programs "$1")" "one/$2" 0; fi
}

check_one() {
    local status=0
    if [[ $2 == failing ]]; then status=1; fi
    one "$@"
    seconds "$status" "$GRADE" check "one/$2" --assignment "$ASSIGNMENT"
}

loop_one() {
    local passes=1
    if [[ $2 == failing ]]; then passes=0; fi
    one "$@"
    time_loop "$1" "$passes" "one/$2"
}

verify() { seconds 0 "$GRADE" verify "$ASSIGNMENT"; }

# race NAME LAB CLASS PERFECT correct|slips: `grade` on that class, against the loop on the last one.
# The loop is slow, and takes the same time for each student. So it is timed on six students for each
# core, and scaled to the class. A machine's speed drifts, so that is done both before and after `grade`.
race() {
    local count=$((6 * $(nproc))) sample passes before ours after
    ((count < size)) || count=$size
    mapfile -t sample < <(seq -f "$5/s%.0f" 0 $((count - 1)))
    passes=$(perfect "$count" "$5")
    before=$(time_loop "$2" "$passes" "${sample[@]}")
    ours=$(time_grade "$3" "$4")
    after=$(time_loop "$2" "$passes" "${sample[@]}")
    against_loop "$1" "$ours" "$(calculate "($before + $after) / 2 * $size / $count")"
}

lab() {
    local part kind ours theirs
    begin "$1" "$1"
    for kind in correct slips; do class "$1" "$kind" "$size" "$kind"; done
    for part in "${parts[@]}"; do
        case $part in
            correct | slips) race "$1 $part, $size" "$1" "$part" "$(perfect "$size" "$part")" "$part" ;;
            check)
                for kind in correct failing; do
                    ours=$(median check_one "$1" "$kind")
                    theirs=$(median loop_one "$1" "$kind")
                    against_loop "$1 check $kind" "$ours" "$theirs"
                done
                ;;
            verify)
                ours=$(median verify)
                theirs=$(median loop_one "$1" correct)
                against_loop "$1 verify" "$ours" "$theirs"
                ;;
        esac
    done
}

# Six correct students, spread through the class, get a hang each. The loop would never end on those,
# so it runs the class without them.
row_hangs() {
    begin hangs homework
    class homework slips "$size" slips
    cp -r slips hanging
    local hangs step=$((size < 18 ? 3 : 3 * (size / 18)))
    for ((hangs = 0; hangs < 6 && hangs * step + 1 < size; hangs++)); do
        plant hangs "hanging/s$((hangs * step + 1))" "$hangs"
    done
    race "hangs, $hangs in $size" homework hanging $(($(perfect "$size" slips) - hangs)) slips
}

# referee CLASS: the processor time of `grade` and all that it waits for. The game is worth 7 points.
referee() {
    local sum
    rm -rf "$1-grades"
    sum=$(clock '%3U + %3S' 0 "$GRADE" run "$1" --assignment design-practice --out "$1-grades")
    expect_marks "$1-grades" 7 1
    calculate "$sum"
}

row_game() {
    local java python
    enter game
    mkdir -p java/s0 python/s0
    cp "$project/fixtures/assignments/design-practice/solution/TicTacToe.java" java/s0
    cp "$SAMPLES/game/TicTacToe.py" python/s0
    # The first command with a JDK prepares what all later ones use.
    referee java >/dev/null
    java=$(median referee java)
    python=$(median referee python)
    figure "game in Python" "$python" \
        "$(calculate "$python / $java" 2) times the processor time of Java ($(calculate "$java" 2) s)"
}

# regrade PERFECT RUN
regrade() {
    submission homework slips/s1 $((90000 + $2))
    seconds 0 "$GRADE" run slips --out slips-grades
    expect_marks slips-grades 20 "$1"
}

grade_alone() { time_grade alone 1; }

row_regrade() {
    local full alone again
    begin regrade homework
    class homework slips "$size" slips
    class homework alone 1 correct
    full=$(perfect "$size" slips)
    time_grade slips "$full" >/dev/null
    alone=$(median grade_alone)
    again=$(median regrade "$full")
    figure "regrade, 1 of $size" "$again" "$(calculate "$again / $alone" 2) times the time of that one alone"
}

row_large() {
    local small large
    begin large homework
    class homework small "$size" slips
    class homework large $((10 * size)) slips
    small=$(time_grade small "$(perfect "$size" slips)")
    large=$(time_grade large "$(perfect $((10 * size)) slips)" watched)
    figure "large, $((10 * size))" "$large" \
        "$(calculate "$large / $small" 1) times the time of $size; grade itself $(<"$WORK/megabytes") MB"
}

row_filters() {
    local ours theirs bin=${GRADE%/*} model=$project/fixtures/assignments/cs112-hw2/solution
    enter filters
    javac -d model "$model"/*.java
    awk 'BEGIN { srand(1); for (n = 0; n < 1e6; n++) print rand() < 0.5 ? "i" : "o" }' >letters
    ours=$(brief "'$bin/perfect-shuffler' <letters >/dev/null")
    theirs=$(brief "java -cp model PerfectShuffler <letters >/dev/null")
    # A million letters are over before the memory can be read.
    cat letters letters letters letters letters >more-letters
    watched "$bin/perfect-shuffler" <more-letters >/dev/null
    figure "perfect-shuffler" "$ours" \
        "$(calculate "$theirs / $ours" 1) times the speed of Java on a million letters; $(<"$WORK/megabytes") MB"
    sed 's/holdAt = 100;/holdAt = 1000;/' "$model/PigTurnMath.java" >PigTurnMath.java
    javac -cp model -d model PigTurnMath.java
    ours=$(brief "echo 10000 | '$bin/pig-turn-math'")
    theirs=$(brief "java -cp model PigTurnMath")
    figure "pig-turn-math, 10,000" "$ours" "$(calculate "$theirs / $ours" 1) times the speed of Java at 1,000"
}

echo "$(nproc) cores; $(javac -version 2>&1); $("$PYTHON" --version)"
for row in "$@"; do
    if [[ " ${labs[*]} " == *" $row "* ]]; then lab "$row"; else "row_$row"; fi
done
