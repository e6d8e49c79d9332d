#include "core/play/stairs.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/verify/run.h"

namespace undercroft {
namespace {

// What stays behind when the party goes.
Progress AsLeft(Progress progress, int floor) {
  progress.floor = floor;
  progress.revision = 0;
  progress.items.clear();
  progress.other_floors.clear();
  std::erase_if(progress.actors, [](const Actor& actor) { return actor.used_rooms.empty(); });
  for (Actor& actor : progress.actors) {
    actor.room = 0;
    actor.charges.clear();
  }
  return progress;
}

// `stayed` is what the floor has kept of the actors.
Actor Arriving(Actor actor, const Playable& floor, OwnerId room, const std::vector<Actor>& stayed) {
  if (actor.room != 0) actor.room = room;
  const auto own = std::ranges::find(stayed, actor.name, &Actor::name);
  actor.used_rooms = own == stayed.end() ? IdSet() : own->used_rooms;
  for (const Skill& skill : floor.dungeon().gameplay.skills) {
    const auto place = std::ranges::lower_bound(actor.charges, skill.name, {}, &Tally::name);
    if (place == actor.charges.end() || place->name != skill.name) {
      actor.charges.insert(place, {skill.name, skill.charges});
    }
  }
  return actor;
}

}  // namespace

std::optional<Refusal> RefusalAtStairs(const Playable& playable, const Progress& progress,
                                       absl::string_view actor, const TakeStairsAction& stairs) {
  const auto taker =
      std::ranges::find_if(progress.actors, [&](const Actor& each) { return each.name == actor; });
  if (taker == progress.actors.end() || taker->room == 0) {
    return Refusal{RefusalReason::kNotJoined, "the actor has not joined the party"};
  }
  const Dungeon& dungeon = playable.dungeon();
  // A party that began below a floor would come into it behind its locks, with none of its keys.
  const bool here = stairs.down ? taker->room == playable.exit() && dungeon.floor < dungeon.floors
                                : taker->room == playable.entry() &&
                                      OtherFloor(progress, dungeon.floor - 1) != nullptr;
  if (!here) {
    return Refusal{RefusalReason::kNoStairs,
                   absl::StrCat("no stairs lead ", stairs.down ? "down" : "up", " from this room")};
  }
  std::vector<std::string> apart;
  for (const Actor& each : progress.actors) {
    if (each.room != 0 && each.room != taker->room) apart.push_back(each.name);
  }
  if (apart.empty()) return std::nullopt;
  std::string message =
      absl::StrCat("the party takes the stairs together; wait for ", absl::StrJoin(apart, ", "));
  return Refusal{RefusalReason::kPartyApart, std::move(message), std::move(apart)};
}

absl::Status ChangeFloor(const Playable& from, const TakeStairsAction& stairs, const Playable& to,
                         Progress& progress) {
  const std::vector<Fault> faults = stairs.down ? CheckStairs(from.dungeon(), to.dungeon())
                                                : CheckStairs(to.dungeon(), from.dungeon());
  if (!faults.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the destination is not where these stairs lead: ", faults[0].message));
  }
  const int floor = to.dungeon().floor;
  const Progress* left = OtherFloor(progress, floor);
  Progress next = left != nullptr ? *left : Progress{.floor = floor};
  next.revision = progress.revision;
  next.items = progress.items;
  const std::vector<Actor> stayed = std::exchange(next.actors, {});
  for (const Actor& actor : progress.actors) {
    next.actors.push_back(Arriving(actor, to, stairs.down ? to.entry() : to.exit(), stayed));
  }
  next.other_floors = progress.other_floors;
  std::erase_if(next.other_floors, [&](const Progress& other) { return other.floor == floor; });
  next.other_floors.push_back(AsLeft(progress, from.dungeon().floor));
  std::ranges::stable_sort(next.other_floors, {}, &Progress::floor);
  if (left != nullptr) {
    if (const absl::Status status = CheckProgress(to, next); !status.ok()) {
      return {status.code(), absl::StrCat("floor ", floor, " of other_floors: ", status.message())};
    }
  }
  progress = std::move(next);
  return absl::OkStatus();
}

}  // namespace undercroft
