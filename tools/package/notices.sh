#!/usr/bin/env bash
# Prints the notices of all that is linked into libundercroft for a platform, once that is built.
#
#   notices.sh linux|windows|wasm
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/package/common.sh

# Takes a name and the file of its notice.
notice() {
  printf '\n%s\n%s\n\n' "$(printf -- '-%.0s' {1..80})" "$1"
  cat "$2"
}

echo "libundercroft includes the following works of others, each under the terms given with it."
notice Abseil "$cache/sources/abseil/LICENSE"
notice "Protocol Buffers" "$cache/sources/protobuf/LICENSE"
notice yaml-cpp "$cache/sources/yaml-cpp/LICENSE"
notice libpng "$cache/sources/libpng1.6/LICENSE"
notice zlib "$cache/sources/zlib/LICENSE"
notice xxHash /usr/share/doc/libxxhash-dev/copyright
notice "JSON for Modern C++" /usr/share/doc/nlohmann-json3-dev/copyright
notice stb_truetype /usr/share/doc/libstb-dev/copyright
notice "DejaVu Sans" /usr/share/doc/fonts-dejavu-core/copyright
case $1 in
  linux) notice "libstdc++ and libgcc" "/usr/share/doc/gcc-$(g++ -dumpversion)-base/copyright" ;;
  windows)
    notice "libstdc++ and libgcc" /usr/share/doc/gcc-mingw-w64-base/copyright
    notice "MinGW-w64's runtime and winpthreads" /usr/share/doc/mingw-w64-common/copyright
    ;;
  wasm)
    emscripten=$(echo "$cache"/emscripten/lib/emscripten-*)
    notice Emscripten "$emscripten/LICENSE"
    notice musl "$emscripten/system/lib/libc/musl/COPYRIGHT"
    for part in libcxx libcxxabi libunwind compiler-rt; do
      notice "LLVM's $part" "$emscripten/system/lib/$part/LICENSE.TXT"
    done
    ;;
esac
