#!/usr/bin/env bash
# Measures speed and memory, each beside its baseline in the same run.
# It takes about twenty minutes.
# Usage: scripts/bench.sh [class] [hangs] [regrade] [large] [calls] [check] [filters] [costs] [fixes]
# The default is all of them.
set -euo pipefail
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
export LC_ALL=C

"$project/scripts/setup.sh" cc javac hyperfine python3
cargo build --quiet --release --locked --manifest-path "$project/Cargo.toml"
bin=${CARGO_TARGET_DIR:-$project/target}/release
assignment=$project/fixtures/assignments/cs112-hw2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each is a file of the model solution and a sed command that plants a mistake which does not hang.
mistakes=(
    'PerfectShuffler s/deck = next;//'
    'BigFraction s/denominator.signum() < 0/false/'
    'PigTurnMath s/roll = 2/roll = 1/'
    'PerfectShuffler s/String command =/System.out.print("Next? "); &/'
    'BigFraction s|num + "/" + den|num + " / " + den|'
    'PerfectShuffler s/while (in.hasNext())/while (true)/'
    'BigFraction s/add(other.negate())/add(other)/'
    'BigFraction s/(num.negate(), den)/(num, den)/'
    'PigTurnMath s/%f/%.2f/'
    'PerfectShuffler s/list.substring(1, list.length() - 1)/list/'
)

# The same for loops that never change their condition.
hangs=(
    'PerfectShuffler s/i < HALF; i++/i < HALF; i += 0/'
    'PerfectShuffler s/k < HALF; k++/k < HALF; /'
    'PigTurnMath s/roll <= 6; roll++/roll <= 6; /'
)

# submission FOLDER NUMBER: the model solution, with code of its own in each file.
submission() {
    mkdir -p "$1"
    for file in "$assignment"/solution/*.java; do
        sed "\$s/^}/    static int serial$2() { return $2; }\n}/" "$file" >"$1/${file##*/}"
    done
    printf 'We affirm that we have upheld the Honor Code.\nInvented Person %d\n' \
        $((100000 + $2)) >"$1/README.txt"
}

# class FOLDER SIZE: every third submission has a mistake.
class() {
    for ((number = 0; number < $2; number++)); do
        submission "$1/s$number" "$number"
        if ((number % 3 == 0)); then
            read -r file edit <<<"${mistakes[number / 3 % ${#mistakes[@]}]}"
            sed -i "$edit" "$1/s$number/$file.java"
        fi
    done
}

# measure COMMAND...: sets `seconds`. With `memory=yes`, it also sets `megabytes` to the peak memory of
# that process alone. Watching that takes processor time from the command.
measure() {
    local start=$EPOCHREALTIME peak=0 key value
    "$@" <"${input:-/dev/null}" >/dev/null 2>"$work/errors" &
    local process=$!
    while [[ -n ${memory:-} ]] && kill -0 "$process" 2>/dev/null; do
        while read -r key value _; do
            if [[ $key == VmHWM: ]]; then peak=$value; fi
        done 2>/dev/null <"/proc/$process/status" || true
        sleep 0.02
    done
    wait "$process" || { cat "$work/errors" >&2; exit 1; }
    seconds=$(calculate "$EPOCHREALTIME - $start")
    megabytes=$(calculate "$peak / 1024")
}

calculate() { awk "BEGIN { printf \"%.${2:-2}f\", $1 }"; }

# median COMMAND: the seconds that a quick shell command takes.
median() {
    hyperfine --warmup 1 --runs 7 --style none --export-csv times.csv "$1" 2>/dev/null
    awk -F, 'END { printf "%.4f", $(NF - 4) }' times.csv
}

# Each takes a file with a number on each line.
middle() { sort -n "$1" | awk '{ numbers[NR] = $1 } END { print numbers[int((NR + 1) / 2)] }'; }
all() { paste -s -d ' ' "$1"; }

row() { printf '%-58s %s\n' "$1" "$2"; }

# What a shell script would do for one submission: one javac, and 20 starts of java.
by_hand() {
    local classes
    classes=$(mktemp -d -p "$work")
    javac -d "$classes" "$1"/*.java
    for _ in {1..10}; do
        printf 'o\ni\n' | java -cp "$classes" PerfectShuffler || true
        java -cp "$classes" PigTurnMath || true
    done
}
export -f by_hand
export work

# grade_class FOLDER PERFECT: a timing means nothing unless the grades are right.
grade_class() {
    rm -rf "$1-grades"
    measure "$bin/grade" run "$1" --out "$1-grades"
    local full
    full=$(grep -c '^[^,]*,[^,]*,[^,]*,20,' "$1-grades/grades.csv")
    ((full == $2)) || { echo "$full got full marks, and $2 should" >&2; exit 1; }
}

(($#)) || set -- class hangs regrade large calls check filters costs fixes
wanted=" $* "
echo "$(nproc) cores; $(java -version 2>&1 | head -n 1)"

# The first command with a JDK prepares what all later ones use.
submission alone/s1 1
"$bin/grade" check alone/s1 >/dev/null

if [[ $wanted =~ class|hangs|regrade|large ]]; then
    class small 120
    cp -r small hanging
    for number in {0..5}; do
        read -r file edit <<<"${hangs[number % ${#hangs[@]}]}"
        sed -i "$edit" "hanging/s$((18 * number + 1))/$file.java"
    done
    # A machine's speed drifts, so the shell loop is timed a fifth at a time, between runs of grade.
    for fifth in {0..4}; do
        grade_class small 80
        small=$seconds
        echo "$small" >>small.times
        [[ $wanted =~ class|hangs ]] || break
        seq -f 'small/s%g' $((24 * fifth)) $((24 * fifth + 23)) >list
        input=list measure xargs -P "$(nproc)" -I {} bash -c 'by_hand {}'
        baseline=$(calculate "5 * $seconds")
        echo "$baseline" >>baseline.times
        printf '%s\n' "$(calculate "$baseline / $small" 1)" >>small.ratios
        if [[ $wanted == *hangs* ]]; then
            grade_class hanging 74
            echo "$seconds" >>hanging.times
            printf '%s\n' "$(calculate "$baseline / $seconds" 1)" >>hanging.ratios
        fi
    done
    small=$(middle small.times)
    row "120 submissions" "$small s"
    if [[ $wanted =~ class|hangs ]]; then
        row "  javac and 20 java for each, under xargs" \
            "$(middle baseline.times) s: grade is $(middle small.ratios) times faster ($(all small.ratios))"
    fi
    if [[ $wanted == *hangs* ]]; then
        row "The same with six that hang" \
            "$(middle hanging.times) s: $(middle hanging.ratios) times faster than xargs without them ($(all hanging.ratios))"
    fi
fi
if [[ $wanted == *regrade* ]]; then
    alone=$(median "rm -rf alone-grades; '$bin/grade' run alone --out alone-grades")
    change_one="echo // \$(date +%N) >>small/s1/BigFraction.java"
    again=$(median "$change_one; '$bin/grade' run small --out small-grades")
    row "The 120 again, one changed" \
        "$(calculate "$again") s: $(calculate "$again / $alone") times that one alone"
fi
if [[ $wanted == *large* ]]; then
    class large 1200
    memory=yes grade_class large 800
    row "1,200 submissions" \
        "$seconds s: $(calculate "$seconds / $small" 1) times the 120; grade itself $megabytes MB"
fi
if [[ $wanted == *calls* ]]; then
    mkdir -p search/solution search/cases
    printf '[[exercise]]\nname = "search"\npoints = 10\n' >search/assignment.toml
    cat >search/solution/search.py <<'END'
def search(wanted, items):
    for place, item in enumerate(items):
        if wanted <= item:
            return place
    return len(items)
END
    for number in {1..20}; do
        echo "search($((3 * number)), [$(seq -s, 2 4 $((2 * number + 9)))])" >"search/cases/$number.call"
    done
    for number in {1..120}; do
        mkdir -p "functions/s$number"
        sed "\$a serial$number = $number" search/solution/search.py >"functions/s$number/search.py"
        for case in search/cases/*; do
            echo "import sys; sys.path[0] = 'functions/s$number'; from search import *; print($(<"$case"))"
        done
    done >list
    measure "$bin/grade" run functions --assignment search --out functions-grades
    (($(grep -c '^[^,]*,[^,]*,[^,]*,10,' functions-grades/grades.csv) == 120))
    ours=$seconds
    # A shim in front of Python would only slow the baseline.
    python=$(python3 -c 'import sys; print(sys.executable)')
    input=list measure xargs -P "$(nproc)" -d '\n' -n 1 "$python" -B -c
    row "120 correct Python submissions, 20 calls each" \
        "$ours s: $(calculate "$seconds / $ours" 1) times faster than python3 for each call"
fi
if [[ $wanted == *check* ]]; then
    ours=$(median "'$bin/grade' check alone/s1")
    theirs=$(median "javac -d once alone/s1/*.java && java -cp once PigTurnMath")
    row "grade check on a correct Homework 2" \
        "$(calculate "$ours") s: $(calculate "$ours / $theirs") times one javac and one java"
fi
if [[ $wanted == *filters* ]]; then
    javac -d model "$assignment"/solution/*.java
    awk 'BEGIN { srand(1); for (n = 0; n < 1e6; n++) print rand() < 0.5 ? "i" : "o" }' >letters
    ours=$(median "'$bin/perfect-shuffler' <letters >/dev/null")
    theirs=$(median "java -cp model PerfectShuffler <letters >/dev/null")
    cat letters letters letters letters letters >more-letters
    memory=yes input=more-letters measure "$bin/perfect-shuffler"
    row "perfect-shuffler, a million letters" \
        "$ours s: $(calculate "$theirs / $ours" 1) times faster than Java; $megabytes MB"
    sed 's/holdAt = 100;/holdAt = 1000;/' "$assignment/solution/PigTurnMath.java" >PigTurnMath.java
    javac -cp model -d model PigTurnMath.java
    ours=$(median "echo 10000 | '$bin/pig-turn-math'")
    theirs=$(median "java -cp model PigTurnMath")
    row "pig-turn-math, hold 10,000" \
        "$ours s: $(calculate "$theirs / $ours" 1) times faster than Java at 1,000"
fi
if [[ $wanted == *costs* ]]; then
    submission prompt/s0 0
    submission unseen/s0 0
    sed -i 's/i < HALF; i++/i < HALF; i *= 2/' unseen/s0/PerfectShuffler.java
    measure "$bin/grade" run prompt --out prompt-grades
    prompt=$seconds
    measure "$bin/grade" run unseen --out unseen-grades
    row "A hang that has to be waited for" \
        "$(calculate "$seconds - $prompt") s more than a correct one"
    mkdir -p game/s0
    cp "$project/fixtures/assignments/design-practice/solution/TicTacToe.java" game/s0
    measure "$bin/grade" run game --out game-grades --assignment design-practice
    warm=$seconds
    measure "$bin/grade" run game --out game-grades --assignment design-practice --fresh
    row "Refereeing tic-tac-toe in Java, every line of play" \
        "$warm s: $(calculate "$seconds / $warm" 1) times faster than --fresh"
fi
if [[ $wanted == *fixes* ]]; then
    mkdir -p mean/solution mean/cases
    printf '[[exercise]]\nname = "mean"\npoints = 10\n' >mean/assignment.toml
    cat >mean/solution/mean.c <<'END'
#include <stdio.h>
int main(void) {
    int count, value, best = -1000, sum = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", &value);
        sum += value;
        if (value > best) best = value;
    }
    printf("Best: %d\nMean: %.2f\n", best, (double) sum / count);
}
END
    for count in 1 2 3 4 5 6; do
        { echo "$count"; seq "$((7 * count))" -3 "$((4 * count + 3))"; } >"mean/cases/$count.in"
    done
    once=$(median "cc -o program mean/solution/mean.c &&
        for case in mean/cases/*; do ./program <\$case; done")
    for plant in 'correct s/^//' 'one-slip s/i < count/i <= count/' \
        'no-fix s/sum += value/sum = sum * sum % 97 + value * i/; s/best = value/best = sum % 7/'; do
        read -r name edit <<<"$plant"
        for number in {1..20}; do
            mkdir -p "$name/s$number"
            sed "$edit; \$a int serial$number;" mean/solution/mean.c >"$name/s$number/mean.c"
        done
        measure "$bin/grade" run "$name" --assignment mean --out "$name-grades" --jobs 1
        row "A C program with six cases: $name" \
            "$(calculate "$seconds / 20") s: $(calculate "$seconds / 20 / $once" 1) times cc and its runs"
    done
fi
