#include "core/play/progress.h"

#include <cstdint>
#include <functional>
#include <limits>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/play/knowledge.h"

namespace undercroft {
namespace {

// For a revision or a count of items. It leaves room to add to either without overflow.
constexpr int kMaxCount = std::numeric_limits<int32_t>::max() / 2;

absl::Status Require(bool holds, absl::string_view field, absl::string_view what) {
  if (holds) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("progress.", field, " must ", what));
}

bool RisesThrough(const IdSet& ids, absl::FunctionRef<bool(OwnerId)> allowed) {
  return std::ranges::adjacent_find(ids, std::greater_equal<>()) == ids.end() &&
         std::ranges::all_of(ids, allowed);
}

bool RisesThrough(const Tallies& tallies, absl::FunctionRef<bool(const Tally&)> allowed) {
  return std::ranges::adjacent_find(tallies, std::greater_equal<>(), &Tally::name) ==
             tallies.end() &&
         std::ranges::all_of(tallies, allowed);
}

absl::Status CheckDiscoveries(const Playable& playable, const Progress& progress) {
  const Dungeon& dungeon = playable.dungeon();
  UC_RETURN_IF_ERROR(Require(
      RisesThrough(progress.found_secrets,
                   [&](OwnerId id) { return playable.IsLink(id) && playable.LinkOf(id).secret; }),
      "found_secrets", "list secret links by rising id"));

  std::vector<bool> seen(dungeon.rooms.size() + 1);
  size_t shown_exits = 0;
  for (const OwnerId room : progress.seen_rooms) {
    UC_RETURN_IF_ERROR(
        Require(playable.IsRoom(room) && !seen[room], "seen_rooms", "list rooms, each once"));
    seen[room] = true;
    for (const ExitId exit : playable.ExitsOf(room)) {
      shown_exits += Shows(playable, progress, exit) ? 1 : 0;
    }
  }
  UC_RETURN_IF_ERROR(
      Require(!progress.seen_rooms.empty() && progress.seen_rooms[0] == playable.entry(),
              "seen_rooms", "begin with the entry"));

  const int owners = Count(dungeon.rooms) + Count(dungeon.links);
  std::vector<bool> listed(2 * owners + 1);
  const auto lists_new_exit = [&](ExitId exit) {
    if (!playable.IsExit(exit) || listed[owners + exit]) return false;
    listed[owners + exit] = true;
    return seen[playable.Start(exit)] && Shows(playable, progress, exit);
  };
  UC_RETURN_IF_ERROR(Require(progress.seen_exits.size() == shown_exits &&
                                 std::ranges::all_of(progress.seen_exits, lists_new_exit),
                             "seen_exits",
                             "list every way out of the seen rooms that is no secret, each once"));

  UC_RETURN_IF_ERROR(
      Require(RisesThrough(progress.entered_rooms,
                           [&](OwnerId id) { return playable.IsRoom(id) && seen[id]; }),
              "entered_rooms", "list seen rooms by rising id"));
  const auto joins_entered_rooms = [&](OwnerId id) {
    return playable.IsLink(id) && Shows(playable, progress, id) &&
           Has(progress.entered_rooms, playable.Start(id)) &&
           Has(progress.entered_rooms, playable.End(id));
  };
  return Require(RisesThrough(progress.walked_links, joins_entered_rooms), "walked_links",
                 "list known links between entered rooms by rising id");
}

absl::Status CheckUsesAndItems(const Playable& playable, const Progress& progress) {
  const auto usable = [&](OwnerId room) {
    if (!Has(progress.entered_rooms, room)) return false;
    const Interaction* interaction = playable.InteractionIn(room);
    if (interaction == nullptr) return false;
    return interaction->quest.empty() ||
           StepsDone(playable, progress, interaction->quest) >= interaction->step;
  };
  UC_RETURN_IF_ERROR(
      Require(RisesThrough(progress.used_rooms, usable), "used_rooms",
              "list entered rooms with an interaction by rising id, and skip no step of a quest"));
  const auto held = [&](const Tally& item) {
    return playable.IsItem(item.name) && item.count > 0 && item.count <= kMaxCount;
  };
  return Require(RisesThrough(progress.items, held), "items",
                 "list the dungeon's items by name, with positive counts");
}

absl::Status CheckActors(const Playable& playable, const Progress& progress) {
  const std::vector<Skill>& skills = playable.dungeon().gameplay.skills;
  UC_RETURN_IF_ERROR(Require(!progress.actors.empty() && Count(progress.actors) <= kMaxActors,
                             "actors", "list 1 to 256 actors"));
  const auto charged = [&](const Tally& skill) {
    return skill.count >= 0 && skill.count <= kMaxCharges &&
           std::ranges::find(skills, skill.name, &Skill::name) != skills.end();
  };
  for (const Actor& actor : progress.actors) {
    const bool first = &*std::ranges::find(progress.actors, actor.name, &Actor::name) == &actor;
    UC_RETURN_IF_ERROR(Require(first && !actor.name.empty() && Count(actor.name) <= kMaxActorBytes,
                               "actors", "have different names of 1 to 64 bytes"));
    UC_RETURN_IF_ERROR(Require(actor.room == 0 || Has(progress.entered_rooms, actor.room),
                               "actors.room", "be 0 or an entered room"));
    UC_RETURN_IF_ERROR(
        Require(actor.charges.size() == skills.size() && RisesThrough(actor.charges, charged),
                "actors.charges", "list the dungeon's skills by name, with 0 to 1000 charges"));
    UC_RETURN_IF_ERROR(Require(
        RisesThrough(actor.used_rooms, [&](OwnerId id) { return Has(progress.used_rooms, id); }),
        "actors.used_rooms", "list used rooms by rising id"));
  }
  return absl::OkStatus();
}

}  // namespace

int CountOf(const Tallies& tallies, absl::string_view name) {
  const auto found = std::ranges::find_if(tallies, [&](auto& tally) { return tally.name == name; });
  return found == tallies.end() ? 0 : found->count;
}

bool Insert(IdSet& ids, OwnerId id) {
  const auto place = std::ranges::lower_bound(ids, id);
  if (place != ids.end() && *place == id) return false;
  ids.insert(place, id);
  return true;
}

absl::Status CheckProgress(const Playable& playable, const Progress& progress) {
  if (progress == Progress()) return absl::OkStatus();
  UC_RETURN_IF_ERROR(Require(!progress.layout_digest.empty(), "layout_digest", "be set"));
  if (progress.layout_digest != playable.dungeon().layout_digest) {
    return absl::FailedPreconditionError(
        "the progress belongs to another dungeon: its layout_digest is not this one's");
  }
  UC_RETURN_IF_ERROR(Require(progress.revision > 0 && progress.revision <= kMaxCount, "revision",
                             "be positive and below 2^30"));
  UC_RETURN_IF_ERROR(CheckDiscoveries(playable, progress));
  UC_RETURN_IF_ERROR(CheckUsesAndItems(playable, progress));
  return CheckActors(playable, progress);
}

}  // namespace undercroft
