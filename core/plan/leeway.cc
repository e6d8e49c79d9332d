#include "core/plan/leeway.h"

namespace undercroft {
namespace {

// Bad luck seldom fails two attempts, and all but never twelve.
constexpr int kAttemptsWithoutLeeway = 2;
constexpr int kAttemptsBeforeLastResort = 12;
// A few large plots may never lie where the rules want them, but a map of them looks worse.
constexpr int kAttemptsBeforeRoomy = 3;
// A recipe that needs some leeway should still get its flows, but they may be what is in its way.
constexpr int kAttemptsPerSplicing = 3;

Leeway LeewayAfter(int failed, bool late) {
  if (failed == 0) return Leeway::kNone;
  if (late || failed >= kAttemptsBeforeLastResort) return Leeway::kLastResort;
  return failed < kAttemptsWithoutLeeway ? Leeway::kNone : Leeway::kPlacesRoles;
}

}  // namespace

Tactics TacticsAfter(int failed, bool late) {
  const Leeway leeway = LeewayAfter(failed, late);
  // What helps one recipe and hinders another is tried on every other attempt.
  const bool even = failed % 2 == 0;
  return {.leeway = leeway,
          .trusts_luck = even,
          .trusts_growth = failed == 0,
          .pays_early = failed > 0,
          .thrifty = even && leeway != Leeway::kNone,
          .roomy = !even && failed >= kAttemptsBeforeRoomy,
          .splices = leeway == Leeway::kNone ||
                     (leeway == Leeway::kPlacesRoles && (failed + 1) % kAttemptsPerSplicing == 0)};
}

}  // namespace undercroft
