#!/usr/bin/env bash
# Builds the generator in other ways, and checks that each gives the same dungeons as BUILD_DIR.
#
#   matrix.sh BUILD_DIR SEEDS [VARIANT...]     with no variants, all six
set -euo pipefail

here=$(realpath "$(dirname "$0")")
build=$(realpath "$1")
seeds=$2
shift 2
(($#)) || set -- clang-O0-unsigned clang-O3 gcc-O0 aarch64-O3 wasm32 windows
cd "$here/../.."
work=$build/determinism
sysroot=$work/arm64
mkdir -p "$work"

# Unpacks the arm64 libraries from this system's package sources, without installing anything.
fetch_arm64_libraries() {
  local apt=$work/apt package
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::Cache=$apt"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::State::Status=/dev/null")
  mkdir -p "$apt/lists/partial"
  apt-get "${options[@]}" update
  (cd "$apt" && apt-get "${options[@]}" download \
    libabsl-dev libabsl20220623 libyaml-cpp-dev libyaml-cpp0.7 libxxhash-dev)
  for package in "$apt"/*.deb; do dpkg-deb --extract "$package" "$sysroot.partial"; done
  mv "$sysroot.partial" "$sysroot"
}

# Takes a name, a compiler, its flags and further options for CMake.
compile() {
  cmake -S "$here/driver" -B "$work/$1" -G Ninja --log-level=WARNING \
    "-DCMAKE_CXX_COMPILER=$2" "-DCMAKE_CXX_FLAGS=$3" "${@:4}" >/dev/null
  cmake --build "$work/$1" --parallel "${JOBS:-$(nproc)}" -- --quiet
}

# Takes a name and the command that runs that build's driver.
compare() {
  local threads counts="1 8"
  [[ $1 != wasm32 ]] || counts=1
  for threads in $counts; do
    "${@:2}" "$seeds" "$threads" | tr -d '\r' >"$work/actual.txt"
    if ! diff "$work/expected.txt" "$work/actual.txt" >"$work/difference.txt"; then
      echo "$1 on $threads threads gives other dungeons:" >&2
      head "$work/difference.txt" >&2
      exit 1
    fi
  done
  echo "$1: the same $(grep -c ' rooms=' "$work/actual.txt") dungeons, with threads: $counts"
}

"$build/tests/undercroft-digests" "$seeds" 1 >"$work/expected.txt"
compare "this build" "$build/tests/undercroft-digests"

for variant in "$@"; do
  emulator=()
  driver=$work/$variant/undercroft-digests
  case $variant in
    clang-O0-unsigned) compile "$variant" clang++-19 "-O0 -funsigned-char" -DREVERSED_TIES=ON ;;
    clang-O3) compile "$variant" clang++-19 "-O3 -march=native -DNDEBUG" ;;
    gcc-O0) compile "$variant" g++ "-O0 -D_GLIBCXX_ASSERTIONS" ;;
    aarch64-O3)
      [[ -d $sysroot ]] || fetch_arm64_libraries
      compile "$variant" aarch64-linux-gnu-g++ "-O3 -DNDEBUG" -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc "-DCMAKE_FIND_ROOT_PATH=$sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
      emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu
        -E "LD_LIBRARY_PATH=$sysroot/usr/lib/aarch64-linux-gnu")
      ;;
    wasm32)
      tools/package/target.sh wasm undercroft-digests
      emulator=(node) driver=build-wasm/bin/undercroft-digests.cjs
      ;;
    windows)
      tools/package/target.sh windows undercroft-digests
      emulator=(tools/package/wine.sh) driver=build-windows/bin/undercroft-digests.exe
      ;;
    *)
      echo "unknown variant: $variant" >&2
      exit 2
      ;;
  esac
  compare "$variant" "${emulator[@]}" "$driver"
done
