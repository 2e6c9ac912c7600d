#!/usr/bin/env bash
# Sets up, and checks the project's Rust, shell, Java and Python. Any warning is a failure.
# Usage: scripts/lint.sh [rust|shell|java|python]...      (default: all of them)
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Sample submissions have mistakes on purpose, and the stored format's files may never change.
not_samples=(':!fixtures/sample-*' ':!fixtures/format-1*')

lint_rust() {
    scripts/setup.sh cc c++
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
    cargo fmt --check
    cargo clippy --locked --all-targets -- -D warnings
    # `--all-targets` leaves out a target that has `test = false`.
    cargo clippy --locked --test slow -- -D warnings
    cargo clippy --locked --features fuzz --bin grade -- -D warnings
}

lint_shell() {
    scripts/setup.sh git shellcheck
    git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
}

lint_java() {
    scripts/setup.sh git javac junit4 junit5
    local folder jar jars=
    for jar in junit4 junit-jupiter-api junit-jupiter-params junit-platform-launcher opentest4j; do
        jars+=/usr/share/java/$jar.jar:
    done
    # The harness for suites has a copy of the trials' runtime in its own package.
    local trials=$scratch/trials
    mkdir -p "$trials/answerkey"
    sed '1i package answerkey;' src/bin/grade/language/java/trials/AnswerKeyTrial.java \
        >"$trials/answerkey/AnswerKeyTrial.java"
    # A folder's files are compiled together. Stand-ins use the drivers, and suites and provided
    # files use the solution.
    git ls-files '*.java' "${not_samples[@]}" | xargs -n 1 dirname | sort -u |
        while read -r folder; do
            javac -Xlint:all,-path -Werror \
                --add-exports jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED \
                -d "$scratch" -implicit:none -cp "${jars%:}" \
                -sourcepath "$folder/../drivers:$folder/../solution:$folder/../provided:$trials" \
                "$folder"/*.java
        done
}

lint_python() {
    scripts/setup.sh git python3 python3-venv
    local tools=target/python-linters
    "$tools/bin/python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$tools"
    "$tools/bin/python" -m pip install --quiet --disable-pip-version-check \
        ruff==0.17.8 mypy==2.5.0 pytest==8.4.2

    local ours=('*.py' "${not_samples[@]}")
    git ls-files -z "${ours[@]}" | xargs -0 "$tools/bin/ruff" check --no-cache
    # Each file is a program of its own, and two of them may have the same name.
    local file folder
    git ls-files "${ours[@]}" ':!tests' | while read -r file; do
        folder=$(dirname "$file")
        MYPYPATH=$folder/../solution:$folder/../provided:src/bin/grade/language/python/calls \
            "$tools/bin/mypy" --strict --cache-dir "$scratch/mypy" "$file"
    done
}

(($#)) || set -- rust shell java python
for language in "$@"; do
    case $language in
        rust) lint_rust ;;
        shell) lint_shell ;;
        java) lint_java ;;
        python) lint_python ;;
        *)
            echo "Usage: scripts/lint.sh [rust|shell|java|python]..." >&2
            exit 2
            ;;
    esac
done
