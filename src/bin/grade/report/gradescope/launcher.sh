#!/bin/sh
# Starts grade on the C library that it was built with, whatever the container has.
ANSWER_KEY_LAUNCHER=$(cd "$(dirname "$0")" && pwd)/grade
export ANSWER_KEY_LAUNCHER
runtime=${ANSWER_KEY_LAUNCHER%/*}/runtime
[ -e "$runtime/loader" ] || exec "$runtime/grade" "$@"
exec "$runtime/loader" --library-path "$runtime" "$runtime/grade" "$@"
