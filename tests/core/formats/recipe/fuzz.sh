#!/usr/bin/env bash
# Fuzzes recipe loading under ASan and UBSan: fuzz.sh [SECONDS]. Run `./dev build` first, and install
# libclang-rt-19-dev.
set -euo pipefail
cd "$(dirname "$0")/../../../.."

out=build/fuzz-recipe
mkdir -p $out/corpus
cp recipes/*.yaml $out/corpus
awk -v out=$out/corpus '/^```/ {file = /yaml/ ? out "/example" ++n : ""; next} file {print > file}' docs/*.md
printf '=path.steps.max=30\nrules.vaults_apart=null\nroles."a.b".tags=[safe]\n' >$out/corpus/overrides
printf '%%FILE 16 a.yaml\nextends: b.yaml\n%%FILE 14 b.yaml\nextends: crypt' >$out/corpus/packed
grep -oE '"[a-z_]+"' docs/recipe.schema.json | sort -u >$out/keys.dict

clang=(clang++-19 -std=c++20 -O1 -g1 -DNDEBUG -I. "-fsanitize=fuzzer,address,undefined"
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
for source in tests/core/formats/recipe/fuzzer.cc build/core/formats/recipe/built_in.cc \
  core/formats/{escape,recipe/*,recipe/sections/*,recipe/tree/*}.cc core/recipe/*.cc \
  core/diagnose/{census,prove,room_set}.cc; do
  ccache "${clang[@]}" -c "$source" -o "$out/${source//\//-}.o"
done
# shellcheck disable=SC2046  # pkg-config gives several words.
"${clang[@]}" $out/*.o build/core/libundercroft_core.a $(pkg-config --libs yaml-cpp absl_statusor) \
  -o $out/fuzzer
exec $out/fuzzer $out/corpus -dict=$out/keys.dict -max_len=8192 -timeout=5 -artifact_prefix=$out/ \
  -max_total_time="${1:-300}" -print_final_stats=1
