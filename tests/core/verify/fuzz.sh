#!/usr/bin/env bash
# Fuzzes reading and verifying saved dungeons, under ASan and UBSan. It needs libclang-rt-19-dev,
# and `./dev build` to have run.
#
#   fuzz.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/../../.."

work=build/fuzz-verify
mkdir -p "$work/corpus"
for recipe in crypt caverns ruins keep temple; do
  for format in binpb json; do
    build/bin/undercroft generate --recipe "$recipe" --seed 1 --set branches.rooms=6 \
      --format "$format" -o "$work/corpus/$recipe.$format"
  done
done

# Only the code under test is instrumented; the rest comes from the release build.
flags=(-std=c++20 -O1 -g1 -DNDEBUG -I. -isystem build/proto "-fsanitize=fuzzer,address,undefined"
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
objects=()
for source in tests/core/verify/fuzzer.cc core/verify/*.cc core/rules/*.cc core/model/digest.cc \
  core/formats/messages/{dungeon,gameplay,saved_dungeon}.cc; do
  objects+=("$work/${source//\//_}.o")
  ccache clang++-19 "${flags[@]}" -c "$source" -o "${objects[-1]}"
done
read -ra libraries < <(pkg-config --libs protobuf yaml-cpp absl_statusor absl_flat_hash_map absl_btree)
clang++-19 "${flags[@]}" "${objects[@]}" build/core/formats/libundercroft_messages.a \
  build/core/formats/recipe/libundercroft_recipes.a build/core/libundercroft_escape.a \
  build/core/libundercroft_core.a build/proto/libundercroft_proto.a "${libraries[@]}" -o "$work/fuzzer"

exec "$work/fuzzer" "$work/corpus" -max_total_time="${1:-300}" -timeout=5 -print_final_stats=1 \
  -artifact_prefix="$work/"
