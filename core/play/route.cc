#include "core/play/route.h"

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

std::variant<Way, Refusal> Pass(const Playable& playable, const Progress& progress, Way way) {
  if (way == 0 || !Shows(playable, progress, way)) return NoWay();
  if (IsFootOfDrop(playable, way)) {
    return Refusal{RefusalReason::kOneWay, "that is a drop, which cannot be climbed"};
  }
  std::vector<std::string> missing = Missing(playable, progress, playable.LinkOf(way).keys);
  if (missing.empty()) return way;
  std::string message =
      absl::StrCat("the way is locked: it needs ", absl::StrJoin(missing, " and "));
  return Refusal{RefusalReason::kLocked, std::move(message), std::move(missing)};
}

// The owner of a tile of the view, if it is a seen room, or if the tile is just beyond a way out of
// `from`. Otherwise a player could feel out the shape of a room before entering it.
OwnerId OwnerInView(const Playable& playable, const Progress& progress, OwnerId from,
                    Point in_view) {
  if (!Rect{0, 0, 0, 0}.Grown(kMaxMapSide).Contains(in_view)) return 0;
  const Point at = in_view + playable.origin();
  const OwnerId owner = playable.OwnerAt(at);
  if (std::ranges::find(progress.seen_rooms, owner) != progress.seen_rooms.end()) return owner;
  const Way way = playable.WayBetween(from, owner);
  if (way == 0) return 0;
  const bool beyond = std::ranges::any_of(kSides, [&](Side side) {
    const OwnerId beside = playable.OwnerAt(at + Outward(side));
    return beside == from || beside == std::abs(way);
  });
  return beyond ? owner : 0;
}

}  // namespace

std::variant<Way, Refusal> Route(const Playable& playable, const Progress& progress, OwnerId from,
                                 const EnterAction& enter) {
  if (enter.by == By::kViewExit) {
    const Way way = Numbered(progress.seen_exits, enter.id);
    return way != 0 && playable.Start(way) == from ? Pass(playable, progress, way) : NoWay();
  }
  OwnerId to = enter.id;
  if (enter.by == By::kPosition) to = playable.OwnerAt(enter.position);
  if (enter.by == By::kViewRoom) to = Numbered(progress.seen_rooms, enter.id);
  if (enter.by == By::kViewPosition) to = OwnerInView(playable, progress, from, enter.position);
  if (to == from) return Refusal{RefusalReason::kAlreadyThere, "the actor is in that room already"};

  const Way way = playable.WayBetween(from, to);
  std::variant<Way, Refusal> passed = Pass(playable, progress, way);
  // To name a lock or a drop as the cause would tell a player where it leads.
  const bool in_view = enter.by == By::kViewRoom || enter.by == By::kViewPosition;
  if (in_view && way != 0 && std::holds_alternative<Refusal>(passed) &&
      !SeenThrough(playable, progress, way)) {
    return NoWay();
  }
  return passed;
}

}  // namespace undercroft
