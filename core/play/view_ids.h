// The ids that a player view gives rooms and exits: their places in the order of discovery.
#pragma once

#include <vector>

#include "core/play/playable.h"
#include "core/play/progress.h"

namespace undercroft {

// The room or exit of `seen` that a view numbers so, or 0.
inline int32_t Numbered(const std::vector<int32_t>& seen, int id) {
  return id >= 1 && id <= Count(seen) ? seen[id - 1] : 0;
}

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

  // These add to the progress that it was made from, and keep in step with it.
  void SeeRoom(OwnerId room, Progress& progress) { Add(room, progress.seen_rooms); }
  void SeeExit(ExitId exit, Progress& progress) { Add(exit, progress.seen_exits); }

 private:
  void Add(int32_t id, std::vector<int32_t>& seen) {
    seen.push_back(id);
    ids_[owners_ + id] = Count(seen);
  }

  int owners_;
  std::vector<int> ids_;
};

}  // namespace undercroft
