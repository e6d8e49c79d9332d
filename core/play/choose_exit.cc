#include "core/play/choose_exit.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/limits.h"
#include "core/play/view_ids.h"

namespace undercroft {
namespace {

using By = EnterAction::By;

Refusal NoWay() { return {RefusalReason::kNoWay, "no known way leads there from this room"}; }

Refusal Locked(const Playable& playable, const Progress& progress, const KeySet& keys,
               ExitId exit) {
  std::vector<std::string> missing = MissingAt(playable, progress, keys, exit);
  const auto append = [&](std::string* out, const std::string& name) {
    *out += name;
    if (playable.KindOf(name) != KeyKind::kSwitch) return;
    *out += keys[playable.puzzle().FindKey(name)] ? " off" : " on";
  };
  std::string message =
      absl::StrCat("the way is locked: it needs ", absl::StrJoin(missing, " and ", append));
  return {RefusalReason::kLocked, std::move(message), std::move(missing)};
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

ExitId KnownExit(const Playable& playable, const Progress& progress, OwnerId from, Ref link) {
  ExitId exit = link.in_view ? Numbered(progress.seen_exits, link.id) : 0;
  if (!link.in_view && playable.IsLink(link.id)) {
    exit = playable.Start(link.id) == from ? link.id : -link.id;
  }
  return exit != 0 && playable.Start(exit) == from && Shows(playable, progress, exit) ? exit : 0;
}

std::optional<Refusal> RefusalAt(const Playable& playable, const Progress& progress, ExitId exit) {
  if (exit == 0 || !Shows(playable, progress, exit)) return NoWay();
  const KeySet keys =
      playable.LinkOf(exit).locked() ? HoldingsOf(playable, progress).keys() : KeySet();
  switch (StateOf(playable, progress, keys, exit)) {
    case ExitState::kOpen:
      break;
    case ExitState::kLocked:
      return Locked(playable, progress, keys, exit);
    case ExitState::kBlocked:
      return Refusal{RefusalReason::kOneWay, "that is a drop, which cannot be climbed"};
    case ExitState::kBarred:
      return Refusal{RefusalReason::kBarred, "the door is barred from the other side"};
    case ExitState::kSealed:
      return Refusal{RefusalReason::kSealed, "the way is sealed"};
  }
  return std::nullopt;
}

std::variant<ExitId, Refusal> ChooseExit(const Playable& playable, const Progress& progress,
                                         OwnerId from, const EnterAction& enter) {
  if (enter.by == By::kViewExit) {
    const ExitId exit = KnownExit(playable, progress, from, {enter.id, /*in_view=*/true});
    if (std::optional<Refusal> refusal = RefusalAt(playable, progress, exit)) return *refusal;
    return exit;
  }
  OwnerId to = enter.id;
  if (enter.by == By::kPosition) to = playable.OwnerAt(enter.position);
  if (enter.by == By::kViewRoom) to = Numbered(progress.seen_rooms, enter.id);
  if (enter.by == By::kViewPosition) to = OwnerInView(playable, progress, from, enter.position);
  if (to == from) return Refusal{RefusalReason::kAlreadyThere, "the actor is in that room already"};

  const ExitId exit = playable.ExitBetween(from, to);
  const std::optional<Refusal> refusal = RefusalAt(playable, progress, exit);
  if (!refusal) return exit;
  // To name a lock or a drop as the cause would tell a player where it leads.
  const bool in_view = enter.by == By::kViewRoom || enter.by == By::kViewPosition;
  return in_view && exit != 0 && !SeenThrough(playable, progress, exit) ? NoWay() : *refusal;
}

}  // namespace undercroft
