#!/usr/bin/env bash
# What an instructor's own script does with one submission: no sandbox, no limits and no feedback.
# It prints "pass" or "fail". Run it in the lab's folder, with PYTHON and PYTEST_PATH as bench.sh sets them.
# Usage: loop.sh LAB SUBMISSION
# With RECORD=yes, it stores the answers in place of comparing them.
set -uo pipefail
lab=$1 submission=$2
verdict=pass

# Nothing is written into a submission, where `grade` would find it. Hence also Python's -B.
built=built/$$
mkdir -p "$built"

# The shell compares, because a `diff` for each case would take as long as a C program does.
compare() {
    local answer=answers/${1##*/} expected
    if [[ -n ${RECORD:-} ]]; then printf '%s' "$2" >"$answer"; fi
    IFS= read -r -d '' expected <"$answer"
    [[ $2 == "$expected" ]] || verdict=fail
}

typed() {
    local file output
    for file in assignment/cases/*.in; do
        output=$("$@" <"$file") || verdict=fail
        compare "$file" "$output"
    done
}

calls() {
    local file call output
    for file in assignment/cases/*.call; do
        read -r call <"$file"
        output=$(PYTHONPATH=$submission "$PYTHON" -B -c "from basics import *; print(repr($call))") ||
            verdict=fail
        compare "$file" "$output"
    done
}

junit() {
    local jars=/usr/share/java/junit-platform-console-standalone.jar
    javac -cp "$jars" -d "$built" "$submission"/*.java assignment/tests/*.java &&
        java -cp "$jars:$built" org.junit.platform.console.ConsoleLauncher \
            --fail-if-no-tests --select-class BasicsTest
}

# Homework 2's cases need the grader's drivers. So this only starts Java as often as a script with
# 20 cases would, and passes whatever compiles.
homework() {
    javac -d "$built" "$submission"/*.java || return
    for _ in {1..10}; do
        java -cp "$built" PerfectShuffler <<<$'o\ni'
        java -cp "$built" PigTurnMath
    done
    return 0
}

case $lab in
    python) typed "$PYTHON" -B "$submission/marks.py" ;;
    c) cc -o "$built/marks" "$submission/marks.c" && typed "$built/marks" ;;
    cpp) c++ -o "$built/marks" "$submission/marks.cpp" && typed "$built/marks" ;;
    rust) "$RUSTC" -o "$built/marks" "$submission/marks.rs" && typed "$built/marks" ;;
    java) javac -d "$built" "$submission/Marks.java" && typed java -cp "$built" Marks ;;
    calls) calls ;;
    pytest)
        PYTHONPATH=$submission$PYTEST_PATH "$PYTHON" -B -m pytest -q -p no:cacheprovider assignment/tests
        ;;
    unittest) PYTHONPATH=$submission:assignment/tests "$PYTHON" -B -m unittest test_basics ;;
    junit) junit ;;
    homework) homework ;;
    *) false ;;
esac >&2 || verdict=fail
echo "$verdict"
