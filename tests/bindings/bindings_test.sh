#!/usr/bin/env bash
# Tests the C# binding, and the C and C# programs of docs/engines.md, with this build's library.
#
#   bindings_test.sh BUILD_DIR
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp "$build/lib/libundercroft.so" "$root/client/bindings/c/undercroft.h" .
/usr/bin/python3 -B "$root/client/bindings/generate/main.py" .
/usr/bin/python3 -B "$root/tests/packaging/engines/trials.py" --build "$build" --packages . --seeds 5 \
  exports c csharp
