#include "core/play/choose_exit.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/limits.h"

namespace undercroft {
namespace {

using By = EnterAction::By;

Refusal NoWay() { return {RefusalReason::kNoWay, "no known way leads there from this room"}; }

// The item that a view numbers so, or 0.
int Numbered(const std::vector<int32_t>& seen, int id) {
  return id >= 1 && id <= Count(seen) ? seen[id - 1] : 0;
}

std::variant<ExitId, Refusal> TryExit(const Playable& playable, const Progress& progress,
                                      ExitId exit) {
  if (exit == 0 || !Shows(playable, progress, exit)) return NoWay();
  if (IsFootOfDrop(playable.dungeon(), exit)) {
    return Refusal{RefusalReason::kOneWay, "that is a drop, which cannot be climbed"};
  }
  std::vector<std::string> missing = Missing(playable, progress, playable.LinkOf(exit).keys);
  if (missing.empty()) return exit;
  std::string message =
      absl::StrCat("the way is locked: it needs ", absl::StrJoin(missing, " and "));
  return Refusal{RefusalReason::kLocked, std::move(message), std::move(missing)};
}

// The owner of a tile of the view, if it is a seen room, or if the tile is just beyond an exit of
// `from`. Otherwise a player could feel out the shape of a room before entering it.
OwnerId OwnerInView(const Playable& playable, const Progress& progress, OwnerId from,
                    Point in_view) {
  if (!Rect{0, 0, 0, 0}.Grown(kMaxMapSide).Contains(in_view)) return 0;
  const Point at = in_view + playable.origin();
  const OwnerId owner = playable.OwnerAt(at);
  if (std::ranges::find(progress.seen_rooms, owner) != progress.seen_rooms.end()) return owner;
  const ExitId exit = playable.ExitBetween(from, owner);
  if (exit == 0) return 0;
  const bool beyond = std::ranges::any_of(kSides, [&](Side side) {
    const OwnerId beside = playable.OwnerAt(at + Outward(side));
    return beside == from || beside == std::abs(exit);
  });
  return beyond ? owner : 0;
}

}  // namespace

std::variant<ExitId, Refusal> ChooseExit(const Playable& playable, const Progress& progress,
                                         OwnerId from, const EnterAction& enter) {
  if (enter.by == By::kViewExit) {
    const ExitId exit = Numbered(progress.seen_exits, enter.id);
    return exit != 0 && playable.Start(exit) == from ? TryExit(playable, progress, exit) : NoWay();
  }
  OwnerId to = enter.id;
  if (enter.by == By::kPosition) to = playable.OwnerAt(enter.position);
  if (enter.by == By::kViewRoom) to = Numbered(progress.seen_rooms, enter.id);
  if (enter.by == By::kViewPosition) to = OwnerInView(playable, progress, from, enter.position);
  if (to == from) return Refusal{RefusalReason::kAlreadyThere, "the actor is in that room already"};

  const ExitId exit = playable.ExitBetween(from, to);
  std::variant<ExitId, Refusal> passed = TryExit(playable, progress, exit);
  // To name a lock or a drop as the cause would tell a player where it leads.
  const bool in_view = enter.by == By::kViewRoom || enter.by == By::kViewPosition;
  if (in_view && exit != 0 && std::holds_alternative<Refusal>(passed) &&
      !SeenThrough(playable, progress, exit)) {
    return NoWay();
  }
  return passed;
}

}  // namespace undercroft
