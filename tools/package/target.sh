#!/usr/bin/env bash
# Builds CMake targets for one platform, with the third-party libraries linked in. Those are built
# once, in the cache.
#
#   target.sh linux|windows|wasm [TARGET...]     in build, build-windows or build-wasm
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/package/common.sh

# Installs a package of conda-forge in a folder of its own, unless it is there.
from_conda() {
  [[ ! -d $cache/$1/bin ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "WebAssembly needs micromamba on PATH: see https://mamba.readthedocs.io" >&2
    exit 1
  fi
  micromamba create --quiet --yes --prefix "$cache/$1" --override-channels --channel conda-forge "$1=$2"
}

use_emscripten() {
  from_conda emscripten 4.0.9
  # The Binaryen that comes with it is too old for its options.
  from_conda binaryen 121
  export PATH=$cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$cache/binaryen
  export EMCC_CORES=$jobs BINARYEN_CORES=$jobs
}

platform=${1:-}
tools/install.sh build package
case $platform in
  linux) toolchain=() ;;
  windows)
    tools/install.sh windows
    toolchain=(--toolchain "$cache/bundle/windows.cmake")
    ;;
  wasm)
    use_emscripten
    toolchain=(--toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
      -DCMAKE_{C,CXX}_FLAGS=-fwasm-exceptions)
    ;;
  *)
    echo "usage: tools/package/target.sh linux|windows|wasm [TARGET...]" >&2
    exit 2
    ;;
esac
shift

# An update of one of these libraries, such as a security fix, makes them all again.
installed=$(dpkg-query -W libabsl-dev libprotobuf-dev libyaml-cpp-dev libpng-dev zlib1g-dev \
  libxxhash-dev nlohmann-json3-dev)
if [[ $(cat "$cache/sources/installed" 2>/dev/null) != "$installed" ]]; then
  rm -rf "${cache:?}"/{sources,linux,windows,wasm}
  tools/package/sources.sh "$cache/sources"
  echo "$installed" >"$cache/sources/installed"
fi

# From a copy, so that every checkout shares one build.
mkdir -p "$cache/bundle"
cmake -E copy_if_different cmake/bundle/{CMakeLists.txt,windows.cmake} "$cache/bundle"
cmake -S "$cache/bundle" -B "$cache/$platform" -G Ninja --log-level=WARNING --no-warn-unused-cli \
  "-DSOURCES=$cache/sources" "${toolchain[@]}" >/dev/null
cmake --build "$cache/$platform" --parallel "$jobs"
(($#)) || exit 0

bundle=("-DUNDERCROFT_BUNDLE=$cache/$platform/libbundle.a")
if [[ $platform == wasm ]]; then
  # The font is a sixth of what a page downloads.
  /usr/bin/python3 tools/package/lean_font.py /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$cache/new.ttf"
  cmake -E copy_if_different "$cache/new.ttf" "$cache/lean.ttf"
  bundle+=("-DUNDERCROFT_FONT=$cache/lean.ttf")
fi
if [[ $platform == linux ]]; then
  build=build
  cmake --preset release --log-level=WARNING "${bundle[@]}" >/dev/null
else
  build=build-$platform
  cmake -B "$build" -G Ninja --log-level=WARNING --no-warn-unused-cli "${toolchain[@]}" "${bundle[@]}" \
    "-DUNDERCROFT_BUNDLE_HEADERS=$cache/sources/include" -DCMAKE_BUILD_TYPE=Release \
    -DUNDERCROFT_{NETWORK,TESTS,INSTALL,WERROR}=OFF -DUNDERCROFT_PRECOMPILE=ON >/dev/null
fi
cmake --build "$build" --parallel "$jobs" --target "$@"
