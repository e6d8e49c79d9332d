#!/usr/bin/env bash
# core: the tests of the core and of libundercroft, with assertions, AddressSanitizer (which also
#       finds leaks) and UndefinedBehaviorSanitizer.
# library: of those, only libundercroft's.
# asan: every test in the same way.
# tsan: the pool, the caches and the server's threads under ThreadSanitizer. It cannot follow a gRPC
#       that was built without it, so the tests that use the network are left out.
set -euo pipefail
cd "$(dirname "$0")/.."

preset=${1:-}
case $preset in
  core | asan) targets=(all) tests=. ;;
  library) preset=core targets=(c_library_test) tests='^c_library$' ;;
  tsan) targets=(service_test) tests='^service$' ;;
  *)
    echo "usage: tools/sanitize.sh core|library|asan|tsan" >&2
    exit 2
    ;;
esac

tools/install.sh build test
cmake --preset "$preset" --log-level=WARNING >/dev/null
cmake --build --preset "$preset" --parallel "${JOBS:-$(nproc)}" --target "${targets[@]}"
export UBSAN_OPTIONS=print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1
# The sanitizers' shadow memory does not fit the widest address randomisation of recent kernels.
exec setarch --addr-no-randomize ctest --test-dir "build-$preset" --output-on-failure \
  --no-tests=error --parallel "${JOBS:-$(nproc)}" --tests-regex "$tests"
