#include "tests/bench/targets.h"

#include "absl/strings/str_format.h"

namespace undercroft::bench {
namespace {

int misses = 0;

void Judge(const std::string& what, double figure, const char* side, double target, bool met) {
  absl::PrintF("  %-62s %7.2f   %s %-5g %s\n", what, figure, side, target, met ? "ok" : "MISSED");
  misses += met ? 0 : 1;
}

}  // namespace

void AtMost(const std::string& what, double figure, double target) {
  Judge(what, figure, "at most ", target, figure <= target);
}

void AtLeast(const std::string& what, double figure, double target) {
  Judge(what, figure, "at least", target, figure >= target);
}

int Misses() { return misses; }

}  // namespace undercroft::bench
