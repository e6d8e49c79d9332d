#!/usr/bin/env bash
# Builds packages into build/packages. A package that fails leaves its earlier files as they were.
#
#   package.sh [deb|linux|csharp|npm|windows]...     with none, all
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/package/common.sh

all=(deb linux csharp npm windows)

# Each package_NAME leaves its files in $work/out.

package_deb() {
  cmake --preset release --log-level=WARNING >/dev/null
  cmake --build build --parallel "$jobs" --target undercroft undercroft-server
  cpack --config build/CPackConfig.cmake -B "$work"
  mv "$work"/*.deb "$work/out"
}

package_linux() {
  tools/package/target.sh linux undercroft_bundled
  cp build/bundled/libundercroft.so client/bindings/c/undercroft.h "$work/out"
  tools/package/notices.sh linux >"$work/out/libundercroft.so.NOTICES.txt"
}

package_windows() {
  tools/package/target.sh windows undercroft_bundled
  cp build-windows/bundled/undercroft.dll client/bindings/c/undercroft.h "$work/out"
  tools/package/notices.sh windows >"$work/out/undercroft.dll.NOTICES.txt"
}

package_csharp() {
  /usr/bin/python3 -B client/bindings/generate/main.py "$work"
  mv "$work/csharp" "$work/out"
}

package_npm() {
  tools/package/target.sh wasm undercroft_bundled
  /usr/bin/python3 -B client/bindings/generate/main.py "$work"
  cp build-wasm/bundled/undercroft.{js,wasm} "$work/js"
  tools/package/notices.sh wasm >"$work/js/NOTICES.txt"
  (cd "$work/js" && npm pkg set "version=$version" && npm pack --silent --pack-destination "$work/out")
  node client/examples/browser/bundle.mjs "$work/js" "$work/out/undercroft-game.html"
}

(($#)) || set -- "${all[@]}"
for name in "$@"; do
  if [[ " ${all[*]} " != *" $name "* ]]; then
    echo "unknown package \"$name\": choose from ${all[*]}" >&2
    exit 2
  fi
done

tools/install.sh build package
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p build/packages
for name in "$@"; do
  work=$scratch/$name
  mkdir -p "$work/out"
  "package_$name"
  for made in "$work"/out/*; do
    rm -rf "build/packages/${made##*/}"
    mv "$made" build/packages
  done
done
ls -d build/packages/*
