#!/usr/bin/env bash
# Builds the Dockerfile with buildah, runs it on loopback, and compares its digests with those of
# ./dev build. It needs root, buildah and mmdebstrap but no Docker engine or registry, and is not
# part of CI. Arguments go to `buildah bud`. BASE_TAR names a Debian 12 root to use as the base.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
buildah=(buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs)
runner=
clean_up() {
  [[ -z $runner ]] || kill "$runner" 2>/dev/null || true
  rm -rf --one-file-system "$work"
}
trap clean_up EXIT
free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

if [[ -z ${BASE_TAR:-} ]]; then
  BASE_TAR=$work/base.tar
  mmdebstrap --variant=apt bookworm "$BASE_TAR"
fi
base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "$BASE_TAR" /
"${buildah[@]}" commit --quiet --rm "$base" localhost/base
"${buildah[@]}" bud --isolation chroot --pull-never --format docker \
  --build-arg BASE=localhost/base --tag localhost/undercroft "$@" .
"${buildah[@]}" images localhost/undercroft

container=$("${buildah[@]}" from --pull-never localhost/undercroft)
address=127.0.0.1:$(free_port)
inside=("${buildah[@]}" run --isolation chroot --env "UNDERCROFT_LISTEN=$address"
  --env "UNDERCROFT_METRICS_LISTEN=127.0.0.1:$(free_port)" "$container")
"${inside[@]}" undercroft-server --log-level warning &
runner=$!
for _ in {1..30}; do
  ! "${inside[@]}" undercroft-server --probe 2>/dev/null || break
  sleep 1
done
"${inside[@]}" undercroft-server --probe

# The server is at the end of buildah's chain of children.
server=$runner
while child=$(pgrep --parent "$server"); do server=$child; done
user=$(stat --format %u "/proc/$server")
echo "the server runs as user $user"
((user != 0))

for recipe in crypt caverns ruins keep temple descent; do
  generate=(build/bin/undercroft generate --recipe "$recipe" --seeds 1..100 --format digest)
  "${generate[@]}" >"$work/local"
  "${generate[@]}" --server "$address" | diff - "$work/local"
  echo "$recipe: the same digests for 100 seeds"
done
# With no authorities to trust, gRPC would not even try to shake hands with this plain server.
refusal=$("${inside[@]}" undercroft health --server "$address" --tls 2>&1 || true)
grep -i handshake <<<"$refusal"
echo "the command line has the public authorities' certificates"

kill -TERM "$server"
wait "$runner"
echo "it drained and exited with 0"
