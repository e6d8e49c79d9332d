// A room that is built from a prefab.
#pragma once

#include "core/model/ids.h"
#include "core/recipe/architecture.h"

namespace undercroft {

struct PrefabUse {
  RoomId room;
  PrefabId prefab;
};

}  // namespace undercroft
