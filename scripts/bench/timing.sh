# shellcheck shell=bash
# Clocks and arithmetic for bench.sh. Whatever measures prints its result, and keeps the command's own
# output in $WORK/output and $WORK/errors.

# fail MESSAGE [FILE...]
fail() {
    (($# == 1)) || tail -q -n 20 "${@:2}" >&2
    echo "$1" >&2
    exit 1
}

calculate() { awk "BEGIN { printf \"%.${2:-3}f\", $1 }"; }

# figure NAME SECONDS TEXT
figure() { printf '%-24s %8.3f s  %s\n' "$1" "$2" "$3"; }

# against_loop NAME OURS THEIRS
against_loop() {
    figure "$1" "$2" "$(calculate "$3 / $2" 2) times the speed of the loop ($(calculate "$3" 2) s)"
}

# clock FORMAT STATUS COMMAND...: what the shell's `time` says of a command that has to end with that status.
clock() {
    local TIMEFORMAT=$1 status=0
    { time "${@:3}" >"$WORK/output" 2>"$WORK/errors" || status=$?; } 2>&1
    ((status == $2)) || fail "${*:3} ended with $status, and not $2." "$WORK/output" "$WORK/errors"
}

seconds() { clock %3R "$@"; }

# median COMMAND...: the median of the seconds that a command prints, in up to five runs. Its last
# argument is the run's number. Repeating steadies a short time, and would only prolong a long one.
median() {
    local run times=() start=$SECONDS
    for ((run = 1; run <= 5 && SECONDS - start < 5; run++)); do
        times+=("$("$@" "$run")")
    done
    printf '%s\n' "${times[@]}" | sort -n |
        awk '{ times[NR] = $1 } END { print (times[int((NR + 1) / 2)] + times[int(NR / 2) + 1]) / 2 }'
}

# brief COMMAND: the seconds of a shell command that is too quick for `time`.
brief() {
    hyperfine --warmup 1 --runs 7 --style none --export-csv "$WORK/output" "$1" 2>"$WORK/errors" ||
        fail "$1 failed." "$WORK/errors"
    awk -F, 'END { printf "%.4f", $(NF - 4) }' "$WORK/output"
}

# watched COMMAND...: runs it, and writes the peak megabytes of that process alone to $WORK/megabytes.
# Watching takes processor time from the command.
watched() {
    local peak=0 key value
    # Without a redirection, a command in the background gets no input.
    "$@" <&0 &
    local process=$!
    while kill -0 "$process" 2>/dev/null; do
        while read -r key value _; do
            if [[ $key == VmHWM: ]]; then peak=$value; fi
        done 2>/dev/null <"/proc/$process/status" || true
        sleep 0.02
    done
    calculate "$peak / 1024" 1 >"$WORK/megabytes"
    wait "$process"
}

# expect_marks GRADES POINTS COUNT: a timing means nothing unless the grades are right.
expect_marks() {
    local found
    found=$(grep -c "^[^,]*,[^,]*,[^,]*,$2," "$1/grades.csv" || true)
    ((found == $3)) || fail "In $PWD/$1, $found got $2 points, and $3 should."
}

# time_grade CLASS PERFECT [WRAPPER]: `grade run`, with no findings cached.
time_grade() {
    rm -rf "$1-grades"
    seconds 0 "${@:3}" "$GRADE" run "$1" --assignment "$ASSIGNMENT" --out "$1-grades"
    expect_marks "$1-grades" 20 "$2"
}

# time_loop LAB PERFECT SUBMISSION...: the instructor's loop, whose verdicts have to be right too.
time_loop() {
    local passed
    printf '%s\n' "${@:3}" | seconds 0 xargs -P "$(nproc)" -n 1 "$LOOP" "$1"
    rm -rf built
    passed=$(grep -c pass "$WORK/output" || true)
    # Homework 2's loop compares nothing.
    if [[ $1 == homework ]]; then set -- "$1" $(($# - 2)); fi
    ((passed == $2)) || fail "The loop of $1 passed $passed, and should pass $2." "$WORK/errors"
}
