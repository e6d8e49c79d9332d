#!/usr/bin/env bash
# Uses Undercroft as a game would, in a folder outside the checkout. The game is today's examples,
# and also those of each release, unedited.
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
cp -r "$root/tests/fixtures/examples" game
mkdir game/examples/today
cp -r "$root"/client/examples/{offline,match_server} game/examples/today
mapfile -t versions < <(ls game/examples)
digest=$("$build/bin/undercroft" generate --recipe keep --seed 42 --format digest | grep -oE '[0-9a-f]{32}')
without_grpc=-DCMAKE_DISABLE_FIND_PACKAGE_gRPC=ON
without_yaml=-DCMAKE_DISABLE_FIND_PACKAGE_yaml-cpp=ON
without_messages=(-DCMAKE_DISABLE_FIND_PACKAGE_{gRPC,Protobuf,PNG}"=ON")

expect_digest() {
  "$@" >output
  grep -qF "$digest" output || { echo "$1 did not give the digest $digest" >&2 && exit 1; }
}

configure() { cmake -S game -B "$1" -G Ninja --log-level=WARNING --no-warn-unused-cli "${@:2}"; }

compile() { cmake --build "$1" --parallel "${JOBS:-$(nproc)}"; }

build_and_run() {
  local version
  compile "$1"
  for version in "${versions[@]}"; do expect_digest "$1/game-$version" keep 42; done
}

play_a_match() {
  local address version status=0
  coproc SERVER { exec installed/usr/bin/undercroft-server --listen 127.0.0.1:0 2>server.log; }
  read -r _ _ address <&"${SERVER[0]}"
  for version in "${versions[@]}"; do "client/game-$version" "$address" crypt 42 || status=$?; done
  kill "$SERVER_PID"
  return "$status"
}

# A repository of the files as they are now, committed or not.
make_repository() {
  mkdir origin
  git -C "$root" ls-files -z --cached --others --exclude-standard -- ':!docs' ':!tests' |
    tar --create --directory "$root" --ignore-failed-read --null --files-from - |
    tar --extract --directory origin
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
    export CMAKE_PREFIX_PATH=$work/installed/usr
    configure offline "$without_grpc"
    build_and_run offline
    configure online -DONLINE=ON
    # Each component needs only the libraries that the docs give it.
    configure core -DCOMPONENT=core "${without_messages[@]}" "$without_yaml"
    configure recipes -DCOMPONENT=recipes "${without_messages[@]}"
    build_and_run recipes
    configure formats -DCOMPONENT=formats "$without_grpc"
    configure client -DCOMPONENT=client -DONLINE=ON "$without_yaml"
    compile client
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
