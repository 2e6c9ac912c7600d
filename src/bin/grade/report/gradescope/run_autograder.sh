#!/usr/bin/env bash
# Gradescope runs this for each submission, as /autograder/run_autograder.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
[[ -d $root/source ]] || root=$(dirname "$root")
# The image may have another JDK as its default.
[[ ! -f $root/source/jdk.txt ]] || PATH=$(<"$root/source/jdk.txt"):$PATH
exec "$root/source/grade" autograde "$root"
