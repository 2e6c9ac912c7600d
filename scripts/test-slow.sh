#!/usr/bin/env bash
# Sets up, and runs the slow tests in tests/slow/. Arguments go to `cargo test`.
# Some need JDK 25 beside the default JDK. JDK_25_HOME names its folder; without that variable,
# this script finds one or installs one.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

# micromamba comes first, since a system's package may also change which Java is the default.
install_jdk_25() {
    if command -v micromamba >/dev/null &&
        micromamba create --yes --quiet --prefix "$PWD/target/jdk-25" \
            --override-channels --channel conda-forge openjdk=25; then
        return
    fi
    scripts/setup.sh jdk-25
}

scripts/setup.sh cc c++ javac python3 pytest junit4 junit5 chromium

if [[ -n ${JDK_25_HOME:-} ]]; then
    if ! scripts/find-jdk-25.sh "$JDK_25_HOME" >/dev/null; then
        echo "JDK_25_HOME is $JDK_25_HOME, but that folder has no bin/javac of version 25." >&2
        exit 2
    fi
elif ! JDK_25_HOME=$(scripts/find-jdk-25.sh); then
    if ! install_jdk_25 || ! JDK_25_HOME=$(scripts/find-jdk-25.sh); then
        echo "The slow tests need JDK 25, and it could not be installed." >&2
        echo "Install it, set JDK_25_HOME to its folder, and try again." >&2
        exit 2
    fi
fi
export JDK_25_HOME

exec cargo test --locked --test slow "$@"
