// The parts of a player view, one at a time. Whole views and deltas are both made of these.
#pragma once

#include <optional>
#include <vector>

#include "core/play/sight.h"
#include "core/play/view.h"
#include "core/play/view_ids.h"

namespace undercroft {

// The progress must have passed CheckProgress, and must outlive it unchanged. Rooms and exits are
// asked for by the dungeon's ids, and must have been seen.
class Viewer {
 public:
  Viewer(const Playable& playable, const Progress& progress)
      : playable_(playable),
        progress_(progress),
        ids_(playable, progress),
        holdings_(HoldingsOf(playable, progress)) {}

  const Progress& progress() const { return progress_; }
  const ViewIds& ids() const { return ids_; }
  const Holdings& holdings() const { return holdings_; }

  // The view's id of the room's cluster is left to the caller: see ClusterIds.
  ViewRoom ShowRoom(OwnerId id) const;
  void AddEntities(OwnerId room, std::vector<ViewEntity>& entities) const;
  ViewExit ShowExit(ExitId exit) const;
  std::vector<Actor> ShowActors() const;
  ViewHoldings ShowHoldings() const;
  std::optional<ViewQuest> ShowQuest(const Quest& quest) const;  // None until it is started.
  std::optional<Point> ShowExitPoint() const;
  // These show nothing outside a run, or before anyone has joined.
  int ShowFloor() const;
  std::optional<Point> ShowEntryPoint() const;
  bool ShowStairsDown() const;

  // By the dungeon's id of a cluster, the view's.
  std::vector<int> ClusterIds() const;

 private:
  const Playable& playable_;
  const Progress& progress_;
  ViewIds ids_;
  Holdings holdings_;
};

// An entity's id within its room.
int ViewIdOf(const Playable& playable, const Entity& entity);

}  // namespace undercroft
