#!/usr/bin/env bash
# Installs the last commit from a git URL and from its packaged crate, and grades
# with the checkout gone.
set -euo pipefail
project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
"$project/scripts/setup.sh" cc javac
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# The two builds share their dependencies.
# This folder goes too, unless the caller names one to keep.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/sources/target}

git clone --quiet "$project" sources/checkout
cp -R sources/checkout/fixtures/sample-class class
cargo install --quiet --locked --git "file://$work/sources/checkout" answer-key --root from-git
(cd sources/checkout && cargo package --quiet --locked --no-verify)
tar -xzf "$CARGO_TARGET_DIR"/package/answer-key-*.crate -C sources
cargo install --quiet --locked --path sources/answer-key-* --root from-crate
rm -rf sources

for root in from-git from-crate; do
    for program in grade perfect-shuffler big-fraction pig-turn-math game-of-15 \
        babylonian-sqrt tic-tac-toe; do
        "$root/bin/$program" --version
    done
    "$root/bin/grade" run class --out "$root/grades" >/dev/null
    grep -q '^Cy Pretend,4025,cy,18,' "$root/grades/grades.csv"
    "$root/bin/grade" new "$root/lab" >/dev/null
    "$root/bin/grade" verify "$root/lab" >/dev/null
    "$root/bin/grade" verify design-practice >/dev/null
    echo "$root: works"
done
