// The two hashes that identify a dungeon. docs/determinism.md gives their encoding.
#pragma once

#include <string>

#include "core/model/dungeon.h"

namespace undercroft {

// 32 hex digits each.
struct Digests {
  std::string digest;         // Over everything from `width` on.
  std::string layout_digest;  // Over the tiles, graph, keys and quests alone.
};

// Takes any dungeon, however broken.
Digests ComputeDigests(const Dungeon& dungeon);

}  // namespace undercroft
