#!/usr/bin/env bash
# Fuzzes one way in for untrusted bytes, under ASan and UBSan. `./dev fuzz` first installs and builds
# what this needs.
#
#   run.sh recipe|verify|library [SECONDS]
#
# The default is 300 seconds. The corpus grows from run to run in build/fuzz/TARGET/corpus. A finding
# fails the run and is saved beside that folder; `build/fuzz/TARGET/fuzzer FILE` repeats it.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=${1:-}
seconds=${2:-300}
if [[ ! $target =~ ^(recipe|verify|library)$ || ! $seconds =~ ^[1-9][0-9]*$ || $# -gt 2 ]]; then
  echo "usage: ./dev fuzz recipe|verify|library [SECONDS]" >&2
  exit 2
fi
work=build/fuzz/$target
corpus=$work/corpus
mkdir -p "$corpus" build/fuzz/objects

# Each target seeds its corpus, and names the code under test. Only that is instrumented; the rest
# comes from the release build.
options=()
case $target in
  recipe)
    cp recipes/*.yaml "$corpus"
    awk -v out="$corpus" \
      '/^```/ {file = /yaml/ ? out "/example" ++n : ""; next} file {print > file}' docs/*.md
    printf '=path.steps.max=30\nrules.vaults_apart=null\nroles."a.b".tags=[safe]\n' >"$corpus/overrides"
    printf '%%FILE 16 a.yaml\nextends: b.yaml\n%%FILE 14 b.yaml\nextends: crypt' >"$corpus/packed"
    grep -oE '"[a-z_]+"' docs/recipe.schema.json | sort -u >"$work/keys.dict"
    sources=(core/formats/{escape,recipe/*,recipe/sections/*,recipe/tree/*}.cc core/recipe/*.cc
      core/diagnose/{census,prove,room_set}.cc)
    options=(-dict="$work/keys.dict" -max_len=8192)
    ;;
  verify)
    for recipe in crypt caverns ruins keep temple; do
      for format in binpb json; do
        build/bin/undercroft generate --recipe "$recipe" --seed 1 --set branches.rooms=6 \
          --format "$format" -o "$corpus/$recipe.$format"
      done
    done
    sources=(core/{verify,rules}/*.cc core/model/digest.cc
      core/formats/messages/{dungeon,gameplay,saved_dungeon}.cc)
    ;;
  library)
    /usr/bin/python3 -B tests/fuzz/library_seeds.py "$corpus"
    sources=(tests/fuzz/library_mutator.cc client/bindings/c/*.cc server/service/{.,handlers}/*.cc
      core/formats/{check,messages}/*.cc core/play/*.cc)
    ;;
esac

clang=(clang++-19 -std=c++20 -O1 -g1 -DNDEBUG -I. -isystem build/proto -D_GLIBCXX_ASSERTIONS
  '-DUNDERCROFT_VERSION="fuzz"' "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all)
objects=()
for source in "tests/fuzz/$target.cc" "${sources[@]}"; do
  objects+=("build/fuzz/objects/${source//\//-}.o")
  ccache "${clang[@]}" -c "$source" -o "${objects[-1]}"
done
read -ra libraries < <(pkg-config --libs protobuf yaml-cpp libpng zlib absl_statusor \
  absl_flat_hash_map absl_btree)
"${clang[@]}" "${objects[@]}" build/core/formats/libundercroft_{messages,exports,reports}.a \
  build/core/formats/recipe/libundercroft_recipes.a build/core/libundercroft_{escape,core}.a \
  build/proto/libundercroft_proto.a "${libraries[@]}" -o "$work/fuzzer"

# The code's own stderr is dropped, since protobuf writes a line for each string that is not UTF-8.
exec "$work/fuzzer" "$corpus" "${options[@]}" -max_total_time="$seconds" -timeout=5 \
  -close_fd_mask=2 -artifact_prefix="$work/" -print_final_stats=1
