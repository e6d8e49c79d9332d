#!/usr/bin/env bash
# Runs clang-tidy on one source file of the release build, unless it has already passed with the
# same settings and the same text in the file and in the project's headers that it includes.
set -euo pipefail
cd "$(dirname "$0")/.."
source=$1

includes=(-I. -Ibuild/proto)
headers=$(g++ -std=c++20 -MM -MG "${includes[@]}" "$source" | tr -s ' \134' '\n' | grep -v ':$')
key=$({
  clang-tidy-22 --version | grep version
  cat .clang-tidy
  for header in $headers; do [[ ! -f $header ]] || cat "$header"; done
} | sha256sum | cut -d' ' -f1)

passed=${XDG_CACHE_HOME:-$HOME/.cache}/undercroft/tidy
[[ ! -e $passed/$key ]] || exit 0
if ! report=$(clang-tidy-22 -p build --quiet --extra-arg=-Wno-unknown-warning-option \
  --extra-arg=-Wno-error --extra-arg=-Qunused-arguments "$source" 2>&1); then
  echo "$report"
  exit 1
fi
mkdir -p "$passed"
touch "$passed/$key"
