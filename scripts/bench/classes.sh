# shellcheck shell=bash
# Makes the labs and the classes for bench.sh, from the programs in $SAMPLES.

# programs LAB: the name of its folder of programs, and of its list of slips.
programs() {
    case $1 in
        pytest | unittest | calls) echo python-functions ;;
        junit) echo java-functions ;;
        *) echo "$1" ;;
    esac
}

# submission LAB FOLDER NUMBER: a correct one. Each file has a function of its own, so that what was
# found for one student cannot stand for another.
submission() {
    local file edit
    mkdir -p "$2"
    for file in "$SAMPLES/$(programs "$1")"/*.*; do
        case $file in
            *.py) edit="1i def serial$3():\n    return $3\n\n" ;;
            *.java) edit="\$i \\\\n    static int serial$3() { return $3; }" ;;
            *.rs) edit="\$a \\\\npub fn serial$3() -> i32 { $3 }" ;;
            *) edit="\$a \\\\nint serial$3(void) { return $3; }" ;;
        esac
        sed "$edit" "$file" >"$2/${file##*/}"
    done
    if [[ $1 == homework ]]; then
        printf 'We affirm that we have upheld the Honor Code.\nInvented Person %d\n' \
            $((100000 + $3)) >"$2/README.txt"
    fi
}

# plant LIST FOLDER NUMBER: makes that slip in a submission, counting round the list from 0.
plant() {
    local slips file edit before
    mapfile -t slips < <(grep -v '^#' "$SAMPLES/slips/$1.txt")
    read -r file edit <<<"${slips[$3 % ${#slips[@]}]}"
    before=$(<"$2/$file")
    sed -i "$edit" "$2/$file"
    [[ $(<"$2/$file") != "$before" ]] || fail "In $1.txt, $edit changes nothing."
}

# class LAB FOLDER SIZE correct|slips: with slips, s0 and every third after it have one.
class() {
    local number
    rm -rf "$2"
    for ((number = 0; number < $3; number++)); do
        submission "$1" "$2/s$number" "$number"
        if [[ $4 == slips ]] && ((number % 3 == 0)); then
            plant "$(programs "$1")" "$2/s$number" $((number / 3))
        fi
    done
}

# perfect SIZE correct|slips: how many in such a class deserve full marks.
perfect() {
    if [[ $2 == slips ]]; then echo $((2 * $1 / 3)); else echo "$1"; fi
}

# Each is a count and that many marks. Steps of five reach the edge of every letter.
typed_cases() {
    local number place count
    for number in {1..20}; do
        count=$((1 + number % 9))
        {
            echo "$count"
            for ((place = 0; place < count; place++)); do
                echo $((45 + (7 * number + 5 * place) % 11 * 5 + ((number + place) % 3 == 2 ? 3 : 0)))
            done
        } >"assignment/cases/$number.in"
    done
}

call_cases() {
    local call number=0
    while read -r call; do
        number=$((number + 1))
        echo "$call" >"assignment/cases/$number.call"
    done <"$SAMPLES/tests/calls.txt"
}

# suite FILE NAME
suite() {
    mkdir assignment/tests
    cp "$SAMPLES/tests/$1" "assignment/tests/$2"
    echo "suite = \"tests/$2\"" >>assignment/assignment.toml
}

# assignment LAB: writes it into the current folder. Like Homework 2 it has 20 points and the usual
# rubric, which looks for fixes.
assignment() {
    local solution
    mkdir -p assignment/solution answers
    cp "$SAMPLES/$(programs "$1")"/*.* assignment/solution
    solution=$(basename assignment/solution/*)
    printf 'format = 1\n\n[[exercise]]\nname = "%s"\npoints = 20\n' "${solution%.*}" \
        >assignment/assignment.toml
    case $1 in
        pytest | unittest) suite "$1_basics.py" test_basics.py ;;
        junit) suite BasicsTest.java BasicsTest.java ;;
        calls) mkdir assignment/cases && call_cases ;;
        *) mkdir assignment/cases && typed_cases ;;
    esac
    [[ $(RECORD=yes "$LOOP" "$1" assignment/solution 2>"$WORK/errors") == pass ]] ||
        fail "The solution of $1 fails in the loop." "$WORK/errors"
}
