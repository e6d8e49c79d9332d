// The parts of CheckGuarantees, one to a file. All but the first take a dungeon that has passed it.
// Those that take a meter leave early once it is cancelled; the limits keep the others short.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/gates/quick_proof.h"
#include "core/model/dungeon.h"
#include "core/model/room_graph.h"
#include "core/verify/fault_list.h"
#include "core/verify/metered.h"
#include "core/verify/tile_map.h"

namespace undercroft::verification {

// The one room of each role; 0 where there is none, or more than one.
struct Ends {
  OwnerId entry = 0;
  OwnerId exit = 0;
};

// CheckForm without the glyphs, which TileMap reads anyway.
absl::Status CheckStructure(const Dungeon& dungeon);

void CheckTiles(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList faults);
void CheckContacts(const Dungeon& dungeon, const TileMap& map, const RoomGraph& graph,
                   WorkMeter& meter, FaultList faults);
void CheckLinkPaths(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList faults);
void CheckGates(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList faults);
Ends CheckCriticalPath(const Dungeon& dungeon, const RoomGraph& graph, FaultList faults);
void CheckSolvable(const Dungeon& dungeon, Ends ends, WorkMeter& meter, FaultList faults);
// The pickup of each step of the solution, unless a step has none or a key is left out.
std::optional<std::vector<int>> ReadSolution(const Dungeon& dungeon, const gates::RegionMap& map,
                                             const KeySet& declared, FaultList& faults);
void CheckSolution(const Dungeon& dungeon, absl::Span<const int> order, gates::RegionWalk& walk,
                   WorkMeter& meter, FaultList& faults);
void CheckQuests(const Dungeon& dungeon, gates::RegionWalk& walk, WorkMeter& meter,
                 FaultList& faults);
void CheckEntities(const Dungeon& dungeon, const TileMap& map, Ends ends, FaultList faults);
void CheckClusters(const Dungeon& dungeon, WorkMeter& meter, FaultList faults);

}  // namespace undercroft::verification
