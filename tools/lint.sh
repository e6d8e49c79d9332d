#!/usr/bin/env bash
# Lints the files and folders given, or the whole project. Needs a configured release build.
# The fixtures are left alone: they stay as a release wrote them.
set -euo pipefail
cd "$(dirname "$0")/.."

mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "$@" |
  grep -v '^tests/fixtures/')
matching() { printf '%s\n' "${files[@]}" | grep -E "$1" || true; }
failed=0

matching '\.(cc|h)$' | xargs -r clang-format-19 --dry-run --Werror || failed=1
matching '\.cc$' | xargs -r -n 1 -P "${JOBS:-$(nproc)}" tools/tidy.sh || failed=1
matching '\.sh$|^dev$|^\.ci/run$' | xargs -r shellcheck -x || failed=1
matching '^(client|deploy|tools)/.*\.py$' |
  xargs -r /usr/bin/python3 -m mypy --strict --ignore-missing-imports || failed=1
if [[ -n $(matching '\.proto$') ]]; then
  node_modules/.bin/buf lint proto || failed=1
  node_modules/.bin/buf format --diff --exit-code proto || failed=1
fi
if [[ -n $(matching '^client/.*\.(m?js|ts)$') ]]; then
  # The npm package's types are made from the protos.
  /usr/bin/python3 -B client/bindings/generate/main.py build/bindings || failed=1
  node_modules/.bin/tsc --project tsconfig.json || failed=1
fi
exit "$failed"
