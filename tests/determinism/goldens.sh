#!/usr/bin/env bash
# The goldens pin a few dungeons of each built-in recipe, pass by pass, and the outcomes of a few
# seeds of each of varied_recipes.txt.
#
#   goldens.sh BUILD_DIR check     the build gives the goldens, and no released version's changed
#   goldens.sh BUILD_DIR update    rewrite them, after a change that is meant to alter dungeons
#   goldens.sh BUILD_DIR release   freeze them for the current generator version
set -euo pipefail

folder=${GOLDENS_DIR:-$(dirname "$0")}
goldens=$folder/goldens.txt
released=$folder/released.txt
actual=$(mktemp)
trap 'rm -f "$actual"' EXIT
"$1/tests/undercroft-digests" 4 2 "$folder/varied_recipes.txt" >"$actual"

read -r _ version <"$actual"
hash=$(sha256sum <"$actual" | cut -d ' ' -f 1)
frozen=$(awk -v version="$version" '$1 == version { print $2; exit }' "$released")
if [[ -n $frozen && $frozen != "$hash" ]]; then
  echo "Generator version $version is released, so its dungeons may not change." >&2
  echo "Undo the change, or raise kGeneratorVersion in core/base/limits.h and update the goldens." >&2
  diff "$goldens" "$actual" >&2 || true
  exit 1
fi

if [[ $2 == update ]]; then
  cat "$actual" >"$goldens"
elif ! diff "$goldens" "$actual" >&2; then
  echo "The dungeons have changed. If they were meant to: $0 $1 update" >&2
  exit 1
elif [[ $2 == release ]]; then
  [[ -n $frozen ]] || echo "$version $hash" >>"$released"
elif [[ $2 != check ]]; then
  echo "unknown command: $2" >&2
  exit 2
fi
