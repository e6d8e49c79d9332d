#include "core/verify/verify.h"

#include <string>

#include "core/verify/checks.h"

namespace undercroft {
namespace verification {
namespace {

void RunChecks(const Dungeon& dungeon, WorkMeter& meter, std::vector<Fault>& faults) {
  if (const absl::Status form = CheckStructure(dungeon); !form.ok()) {
    faults.push_back({"form", std::string(form.message())});
    return;
  }
  const TileMap map(dungeon, meter, {"tiles", faults});
  if (meter.cancelled()) return;  // The map is unfinished.
  const RoomGraph graph(dungeon);
  CheckTiles(dungeon, map, meter, {"tiles", faults});
  CheckContacts(dungeon, map, graph, meter, {"graph", faults});
  CheckLinkPaths(dungeon, map, meter, {"graph", faults});
  CheckGates(dungeon, map, meter, {"gates", faults});
  if (meter.cancelled()) return;
  const Ends ends = CheckCriticalPath(dungeon, graph, {"path", faults});
  if (ends.entry != 0 && ends.exit != 0) CheckSolvable(dungeon, ends, meter, {"solvable", faults});
  if (meter.cancelled()) return;
  CheckEntities(dungeon, map, ends, {"entities", faults});
  CheckClusters(dungeon, meter, {"clusters", faults});
}

}  // namespace
}  // namespace verification

std::vector<Fault> CheckGuarantees(const Dungeon& dungeon, WorkMeter& meter) {
  std::vector<Fault> faults;
  verification::RunChecks(dungeon, meter, faults);
  if (meter.cancelled()) return {{"cancelled", "the check was stopped before its end"}};
  return faults;
}

std::vector<Fault> CheckGuarantees(const Dungeon& dungeon) {
  WorkMeter meter;
  return CheckGuarantees(dungeon, meter);
}

}  // namespace undercroft
