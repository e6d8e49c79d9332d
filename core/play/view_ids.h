// The ids that a player view gives rooms and exits: their places in the order of discovery.
#pragma once

#include <vector>

#include "core/play/playable.h"
#include "core/play/progress.h"

namespace undercroft {

class ViewIds {
 public:
  ViewIds(const Playable& playable, const Progress& progress)
      : owners_(Count(playable.dungeon().rooms) + Count(playable.dungeon().links)),
        ids_(2 * owners_ + 1) {
    // No exit has a room's number, so the two share a table.
    for (const std::vector<int32_t>* seen : {&progress.seen_rooms, &progress.seen_exits}) {
      for (int index = 0; index < Count(*seen); ++index) ids_[owners_ + (*seen)[index]] = index + 1;
    }
  }

  // 0 for 0, and for what has not been seen.
  int OfRoom(OwnerId room) const { return ids_[owners_ + room]; }
  int OfExit(ExitId exit) const { return ids_[owners_ + exit]; }

 private:
  int owners_;
  std::vector<int> ids_;
};

}  // namespace undercroft
