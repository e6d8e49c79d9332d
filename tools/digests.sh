#!/usr/bin/env bash
# Prints the digests that the two programs in a folder give, for comparing one build with another.
#
#   digests.sh BIN_DIR
set -euo pipefail
bin=$(realpath "$1")
cd "$(dirname "$0")/.."

# Its arguments go to every command.
print_digests() {
  local recipe dungeon
  for recipe in crypt caverns ruins keep temple descent tests/fixtures/recipes/*.{yaml,json}; do
    echo "$recipe"
    "$bin/undercroft" generate --recipe "$recipe" --seeds 1..10 --format digest "$@"
  done
  # This build must read what it writes, and what a release wrote.
  "$bin/undercroft" generate --seed 1 --format json "$@" | "$bin/undercroft" verify - "$@"
  for dungeon in tests/fixtures/dungeons/*; do "$bin/undercroft" verify "$dungeon" "$@"; done
}

echo "In the CLI"
print_digests

log=$(mktemp)
coproc SERVER { exec "$bin/undercroft-server" --listen 127.0.0.1:0 2>"$log"; }
server=$SERVER_PID
trap 'kill "$server"; rm "$log"' EXIT
read -r _ _ address <&"${SERVER[0]}" || { cat "$log" >&2 && exit 1; }
echo "In the server"
"$bin/undercroft" health --server "$address"
print_digests --server "$address" --timeout 600
