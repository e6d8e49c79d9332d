// Collects faults, and words the things that they speak of.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "core/model/dungeon.h"
#include "core/model/fault.h"
#include "core/verify/verify.h"

namespace undercroft::verification {

// Adds faults of one guarantee to a list, until it holds kMaxFaults.
class FaultList {
 public:
  FaultList(const char* guarantee, std::vector<Fault>& faults)
      : guarantee_(guarantee), faults_(faults) {}

  template <typename... Args>
  [[gnu::cold, gnu::noinline]] void Add(const absl::FormatSpec<Args...>& format,
                                        const Args&... args) {
    if (!full()) faults_.push_back({guarantee_, absl::StrFormat(format, args...)});
  }

  bool full() const { return faults_.size() >= kMaxFaults; }

 private:
  const char* guarantee_;
  std::vector<Fault>& faults_;
};

std::string Where(Point at);                            // "(3, 4)"
std::string Quoted(absl::string_view name);             // Escaped, and cut short if it is long.
std::string Owner(const Dungeon& dungeon, OwnerId id);  // "room 3 (vault)", "link 44 (rooms 3-7)"

}  // namespace undercroft::verification
