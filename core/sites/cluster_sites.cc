#include "core/sites/cluster_sites.h"

namespace undercroft {

absl::StatusOr<Sites> MakeClusterSites(const Recipe&, const Outline&, Random,
                                       std::vector<Snapshot>*) {
  return absl::UnimplementedError("the clusters layout is not built yet");
}

}  // namespace undercroft
