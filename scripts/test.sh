#!/usr/bin/env bash
# Sets up, and runs the quick tests. Arguments go to `cargo test`.
# scripts/test-slow.sh runs the rest.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

scripts/setup.sh cc c++ javac python3 pytest junit4 junit5
exec cargo test --locked "$@"
