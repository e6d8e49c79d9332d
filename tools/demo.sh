#!/usr/bin/env bash
# Starts a server on a free loopback port, asks it for a dungeon over gRPC, and stops it again.
# Arguments go to `undercroft generate`.
set -euo pipefail
bin=${BUILD_DIR:-$(dirname "$0")/../build}/bin

exec {server_output}< <(exec "$bin/undercroft-server" --listen 127.0.0.1:0 --log-level warning)
server=$!
trap 'kill "$server" 2>/dev/null && wait "$server"' EXIT
read -r -t 30 _ _ address <&"$server_output"

echo "undercroft-server is listening on $address" >&2
"$bin/undercroft" generate --server "$address" --stream "$@"
