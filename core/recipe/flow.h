// A drawn graph: a whole dungeon, or a pattern that a production splices into the path.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/vocabulary.h"
#include "core/recipe/names.h"

namespace undercroft {

// A key or a switch that a flow names.
struct FlowKey {
  std::string name;
  // Its place in Recipe::keys. Unset, it is a kept key of the flow's own, which each splice names.
  std::optional<int> declared;
};

// `flows.<name>.rooms.<name>`.
struct FlowRoom {
  std::string name;
  RoleId role;             // Invalid for `in` and `out`, which are rooms of the path.
  std::vector<int> holds;  // Places in Flow::keys, rising. A spent key is there once for each copy.
};

// `through`: generated rooms that stand along a link.
struct Stretch {
  Bounds rooms;
  ProductionId production;
};

// Rooms are places in Flow::rooms, and keys in Flow::keys. A stretch's gates stand on its first
// link, but a barred door beside the room that it opens from.
struct FlowLink {
  int from = 0;
  int to = 0;
  std::optional<LinkKind> kind;  // Never kOpen. A drop leads from `from`.
  bool secret = false;
  std::vector<int> keys;
  std::vector<int> shut_by;
  std::optional<int> opens_from;  // `from` or `to`.
  std::optional<Stretch> through;
};

// `flows.<name>`. It is connected and planar, and no two of its links join the same rooms unless
// all but one have a stretch.
struct Flow {
  std::string name;
  std::vector<FlowRoom> rooms;  // By name.
  std::vector<FlowLink> links;
  std::vector<FlowKey> keys;  // By name.
  int first = 0;              // The entry, or `in`.
  int last = 0;               // The exit, or `out`.
  bool spliced = false;       // It has `in` and `out`, and is no whole dungeon.
};

}  // namespace undercroft
