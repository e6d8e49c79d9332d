#!/usr/bin/env bash
# Uses Undercroft as a game would, in a folder outside the checkout.
#
#   try.sh BUILD_DIR deb        unpack the .deb, run it, and build against it with find_package
#   try.sh BUILD_DIR fetch      build and run with FetchContent from a git URL (takes minutes)
#   try.sh BUILD_DIR configure  the same, but stop before compiling
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp -r "$root/tests/packaging/game" game
cp -r "$root"/client/examples/{offline,match_server} game
digest=$("$build/bin/undercroft" generate --recipe keep --seed 42 --format digest | grep -oE '[0-9a-f]{32}')
without_grpc=-DCMAKE_DISABLE_FIND_PACKAGE_gRPC=ON

expect_digest() {
  "$@" >output
  grep -qF "$digest" output || { echo "$1 did not give the digest $digest" >&2 && exit 1; }
}

configure() { cmake -S game -B "$1" -G Ninja --log-level=WARNING --no-warn-unused-cli "${@:2}"; }

build_and_run() {
  cmake --build "$1" --parallel "${JOBS:-$(nproc)}"
  expect_digest "$1/offline" keep 42
}

play_a_match() {
  local address status=0
  coproc SERVER { exec installed/usr/bin/undercroft-server --listen 127.0.0.1:0 2>server.log; }
  read -r _ _ address <&"${SERVER[0]}"
  online/match "$address" crypt 42 || status=$?
  kill "$SERVER_PID"
  return "$status"
}

# A repository of the files as they are now, committed or not.
make_repository() {
  mkdir origin
  cp -r "$root"/{CMakeLists.txt,cmake,core,proto,recipes,server,client} origin
  git -C origin init --quiet --initial-branch=main
  git -C origin add --all
  git -C origin -c user.name=test -c user.email=test@localhost commit --quiet --message=Snapshot
}

case $2 in
  deb)
    cpack --config "$build/CPackConfig.cmake" -B packages
    dpkg-deb --field packages/*.deb Depends | grep -F libgrpc++
    dpkg-deb --extract packages/*.deb installed
    expect_digest installed/usr/bin/undercroft generate --recipe keep --seed 42 --format digest
    configure offline "-DCMAKE_PREFIX_PATH=$work/installed/usr" "$without_grpc"
    build_and_run offline
    configure online "-DCMAKE_PREFIX_PATH=$work/installed/usr" -DONLINE=ON
    cmake --build online --target match
    play_a_match
    ;;
  fetch | configure)
    make_repository
    configure online "-DUNDERCROFT_URL=file://$work/origin" -DONLINE=ON
    configure offline "-DUNDERCROFT_URL=file://$work/origin" "$without_grpc"
    if [[ $2 == fetch ]]; then build_and_run offline; fi
    ;;
  *)
    echo "unknown trial: $2" >&2
    exit 2
    ;;
esac
