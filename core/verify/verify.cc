#include "core/verify/verify.h"

#include <string>

#include "core/verify/checks.h"

namespace undercroft {

std::vector<Fault> CheckGuarantees(const Dungeon& dungeon) {
  if (const absl::Status form = verification::CheckStructure(dungeon); !form.ok()) {
    return {{"form", std::string(form.message())}};
  }
  std::vector<Fault> faults;
  const verification::TileMap map(dungeon, {"tiles", faults});
  const verification::RoomGraph graph(dungeon);
  CheckTiles(dungeon, map, {"tiles", faults});
  CheckContacts(dungeon, map, graph, {"graph", faults});
  CheckLinkPaths(dungeon, map, {"graph", faults});
  CheckGates(dungeon, map, {"gates", faults});
  const verification::Ends ends = CheckCriticalPath(dungeon, graph, {"path", faults});
  if (ends.entry != 0 && ends.exit != 0) CheckSolvable(dungeon, ends, {"solvable", faults});
  CheckEntities(dungeon, map, ends, {"entities", faults});
  verification::CheckClusters(dungeon, {"clusters", faults});
  return faults;
}

}  // namespace undercroft
