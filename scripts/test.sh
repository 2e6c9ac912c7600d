#!/usr/bin/env bash
# Sets up, and runs the tests. Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

scripts/setup.sh cc c++ javac python3 chromium
exec cargo test --locked "$@"
