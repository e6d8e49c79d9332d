#include "core/analysis/seed_range.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"

namespace undercroft {

absl::StatusOr<SeedRange> MakeSeedRange(std::string prefix, uint64_t first, uint64_t last,
                                        int most) {
  const std::string name = absl::StrCat("the seeds ", first, "..", last);
  if (last < first) return absl::InvalidArgumentError(name + " end before they start");
  if (last - first >= static_cast<uint64_t>(most)) {
    return absl::InvalidArgumentError(absl::StrCat(name, " are more than the limit of ", most));
  }
  if (prefix.size() + std::to_string(last).size() > kMaxSeedBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("with their prefix, ", name, " are over ", kMaxSeedBytes, " bytes long"));
  }
  return SeedRange{std::move(prefix), first, static_cast<int>(last - first) + 1};
}

}  // namespace undercroft
