#!/usr/bin/env bash
# Remakes the pictures of maps in docs/images with the built command line. `./dev gallery` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p docs/images
draw() { build/bin/undercroft generate --format png "$@"; }

draw --recipe crypt --seed 15 --cell-pixels 12 -o docs/images/crypt.png
for recipe in crypt caverns ruins keep; do
  draw --recipe "$recipe" --seeds 1..4 --cell-pixels 6 -o "docs/images/gallery-$recipe.png"
done
