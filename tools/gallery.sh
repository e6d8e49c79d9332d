#!/usr/bin/env bash
# Remakes the pictures of maps in docs/images with the built command line. `./dev gallery` runs it.
# Those of the Tiled map and the book need Tiled, Chromium and pdftoppm, as the tests do.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p docs/images
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
generate() { build/bin/undercroft generate "$@"; }

generate --recipe crypt --seed 8 --cell-pixels 10 -o docs/images/crypt.png
for recipe in crypt caverns ruins keep temple; do
  generate --recipe "$recipe" --seeds 1..4 --cell-pixels 6 -o "docs/images/gallery-$recipe.png"
done
generate --recipe descent --seed 1 --cell-pixels 4 -o docs/images/gallery-descent.png

small=(--recipe crypt --seed 22 --set path.steps=8 --set branches.rooms=6)
generate "${small[@]}" --cell-pixels 16 -o docs/images/export.png
generate "${small[@]}" --cell-pixels 12 --players -o docs/images/export-players.png

generate "${small[@]}" -o "$work/map.tmx"
QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$work tmxrasterizer --hide-layer entities \
  --hide-layer markers "$work/map.tmx" docs/images/export-tiled.png
generate "${small[@]}" --cell-pixels 32 -o "$work/map.tmx"
cp "$work/undercroft-autotiles-32.png" docs/images/export-tileset.png

generate "${small[@]}" -o "$work/book.html"
chromium --headless=new --no-sandbox --disable-gpu --user-data-dir="$work/profile" \
  --no-pdf-header-footer --print-to-pdf="$work/book.pdf" "$work/book.html" 2>/dev/null
pdftoppm -png -singlefile -r 100 "$work/book.pdf" docs/images/export-book
