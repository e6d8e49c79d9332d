// Turns a seed and a recipe into a verified dungeon.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/effort.h"
#include "core/model/snapshot.h"
#include "core/recipe/recipe.h"

namespace undercroft {

inline constexpr std::array<absl::string_view, 10> kPassNames = {
    "landmarks", "sites", "critical_path", "branches", "locks",
    "loops",     "rooms", "corridors",     "content",  "verify"};

struct PassReport {
  int index = 0;    // Into kPassNames.
  int attempt = 1;  // The first six passes repeat when a plan is given up.
  // What exists so far.
  int sites = 0;
  int rooms = 0;
  int links = 0;
  int keys = 0;
  int entities = 0;
  // Only for an observer that wants details: a hash of all that the pass decided, and drawings of
  // it. There are at most five drawings for a pass.
  uint64_t digest = 0;
  std::vector<Snapshot> snapshots;
};

// Progress, timing and cancellation. It is called on the generating thread, and cannot change what
// is generated.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void PassEnded(const PassReport& /*report*/) {}
  // Asked after each pass, and often during one.
  virtual bool Cancelled() { return false; }
  virtual bool WantsDetails() const { return false; }
};

// A meter that asks the observer, if there is one, whether the work has been cancelled.
WorkMeter MeterFor(Observer* observer);

struct GenerateOptions {
  Observer* observer = nullptr;
  Effort* effort = nullptr;  // Filled in, on failure too.
  int max_attempts = 0;      // Gives up sooner than usual where positive. For diagnosis.
};

// INVALID_ARGUMENT for a seed that is empty or too long.
absl::Status CheckSeed(absl::string_view seed);

// Of a run, it makes the first floor; floors.h makes the others.
// Safe to call from many threads. Fails with INVALID_ARGUMENT for a bad seed or a map that is too
// small or too large, ABORTED when the search budget is spent,
// CANCELLED, or INTERNAL if the dungeon fails its own verification.
absl::StatusOr<Dungeon> Generate(const Recipe& recipe, absl::string_view seed,
                                 const GenerateOptions& options = {});

}  // namespace undercroft
