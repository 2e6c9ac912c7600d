#!/usr/bin/env bash
# Sets up, and runs the slow tests in tests/slow/. Arguments go to `cargo test`.
# Some need JDK 25, GCC 15 or Python 3.14 beside the default versions. JDK_25_HOME, GCC_15_HOME and
# PYTHON_3_14_HOME name their folders; without such a variable, this script finds or installs one.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

# Usage: install_tool TOOL CONDA_PACKAGE...
# micromamba comes first, since a system's package may also change which version is the default.
install_tool() {
    if command -v micromamba >/dev/null &&
        micromamba create --yes --quiet --prefix "$PWD/target/$1" \
            --override-channels --channel conda-forge "${@:2}"; then
        return
    fi
    [[ $1 == jdk-25 ]] && scripts/setup.sh jdk-25
}

# Usage: provide VARIABLE TOOL CONDA_PACKAGE...
provide() {
    local variable=$1 tool=$2 folder=${!1:-}
    if [[ -n $folder ]]; then
        if ! scripts/find-tool.sh "$tool" "$folder" >/dev/null; then
            echo "$variable is $folder, but that folder's bin does not hold $tool." >&2
            exit 2
        fi
    elif ! folder=$(scripts/find-tool.sh "$tool"); then
        if ! install_tool "${@:2}" || ! folder=$(scripts/find-tool.sh "$tool"); then
            echo "The slow tests need $tool, and it could not be installed." >&2
            echo "Install micromamba, or set $variable to the tool's folder, and try again." >&2
            exit 2
        fi
    fi
    export "$variable=$folder"
}

scripts/setup.sh cc c++ clang javac python3 python3-venv pytest junit4 junit5 chromium
provide JDK_25_HOME jdk-25 openjdk=25
provide GCC_15_HOME gcc-15 gcc=15 gxx=15
provide PYTHON_3_14_HOME python-3.14 python=3.14

exec cargo test --locked --test slow "$@"
