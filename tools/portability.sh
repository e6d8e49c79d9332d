#!/usr/bin/env bash
# Builds both programs with newer compilers and libraries, and checks that they give the digests of
# those in build/bin.
#
#   portability.sh [debian13] [conda]     with neither, both
#
# debian13: Debian 13 and the packages of tools/packages.txt, in a chroot. It needs root or sudo.
# conda:    conda-forge's current compiler and libraries. It needs micromamba.
#
# Each keeps its packages, its build and its ccache in ~/.cache/undercroft/portability/NAME. Remove
# that folder to try newer packages.
set -euo pipefail
cd "$(dirname "$0")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/undercroft/portability
conda_packages=(cmake gxx pkg-config cli11 cpp-httplib libabseil libgrpc libpng libprotobuf
  nlohmann_json openssl prometheus-cpp spdlog xxhash yaml-cpp zlib)
as_root=()
((EUID == 0)) || as_root=(sudo)

# For each system, prepare_NAME installs it in $work, and in_NAME runs a command there, in the
# checkout. The checkout and $work have the same paths inside as outside.

prepare_debian13() {
  tools/install.sh portability
  if [[ ! -d $work/root ]]; then
    "${as_root[@]}" rm -rf --one-file-system "$work/root.partial"
    "${as_root[@]}" mmdebstrap --quiet --variant=apt trixie "$work/root.partial"
    "${as_root[@]}" mv "$work/root.partial" "$work/root"
  fi
  in_debian13 tools/install.sh build
}

# The mounts are private to the command, and end with it. npm trusts the authorities that this
# system does.
in_debian13() {
  # shellcheck disable=SC2016  # The inner shell expands these.
  "${as_root[@]}" unshare --mount bash -ec '
    for folder in /dev /proc "$PWD" "$1/files"; do
      mkdir -p "$1/root$folder"
      mount --rbind "$folder" "$1/root$folder"
    done
    cp /etc/ssl/certs/ca-certificates.crt "$1/root/etc/host-authorities.crt"
    exec chroot "$1/root" env --ignore-environment --chdir="$PWD" \
      PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
      NODE_EXTRA_CA_CERTS=/etc/host-authorities.crt "${@:2}"' - "$work" "$@"
}

prepare_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "The conda check needs micromamba on PATH: see https://mamba.readthedocs.io" >&2
    exit 1
  fi
  tools/install.sh build
  [[ $(cat "$work/packages" 2>/dev/null) != "${conda_packages[*]}" ]] || return 0
  micromamba create --quiet --yes --prefix "$work/env" --override-channels --channel conda-forge \
    "${conda_packages[@]}"
  echo "${conda_packages[*]}" >"$work/packages"
}

# Its compiler has a sysroot of its own, so this system's headers and libraries stay out.
in_conda() {
  env PATH="$work/env/bin:$PATH" CMAKE_PREFIX_PATH="$work/env" CC=gcc CXX=g++ "$@"
}

check() {
  local system=$1 work=$cache/$1
  local build=$work/files/build
  mkdir -p "$work/files"
  "prepare_$system"
  # CMake refuses a build folder that another checkout made. The ccache makes up for a fresh one.
  "in_$system" cmake --fresh -S . -B "$build" -G Ninja --log-level=WARNING \
    -DUNDERCROFT_TESTS=OFF -DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_FLAGS=-O0 -DNDEBUG"
  "in_$system" env "CCACHE_DIR=$work/files/ccache" \
    ninja -C "$build" -j "${JOBS:-$(nproc)}" -k 0 undercroft undercroft-server
  "in_$system" tools/digests.sh "$build/bin" >"$work/digests.txt"
  if ! diff <(echo "$expected") "$work/digests.txt"; then
    echo "$system gives other digests" >&2
    exit 1
  fi
  echo "$system: the same $(grep -cE '[0-9a-f]{32}$' "$work/digests.txt") digests"
}

(($#)) || set -- debian13 conda
for system in "$@"; do
  if [[ $system != debian13 && $system != conda ]]; then
    echo "unknown system \"$system\": choose debian13 or conda" >&2
    exit 2
  fi
done
expected=$(tools/digests.sh build/bin)
for system in "$@"; do check "$system"; done
