#include "core/play/progress.h"

#include <cstdint>
#include <functional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/play/knowledge.h"

namespace undercroft {
namespace {

absl::Status Require(bool holds, absl::string_view field, absl::string_view what) {
  if (holds) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("progress.", field, " must ", what));
}

template <typename Allowed>
bool RisesThrough(const IdSet& ids, Allowed allowed) {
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

  // This runs with every action, so each id costs a look into one table and no search.
  enum Mark : uint8_t { kUnseen, kSeen, kEntered };
  const int owners = Count(dungeon.rooms) + Count(dungeon.links);
  std::vector<Mark> table(2 * owners + 1);
  Mark* const marks = table.data() + owners;  // By room or exit.
  size_t shown_exits = 0;
  const auto lists_new_room = [&](OwnerId room) {
    if (!playable.IsRoom(room) || std::exchange(marks[room], kSeen) != kUnseen) return false;
    for (const ExitId exit : playable.ExitsOf(room)) {
      shown_exits += Shows(playable, progress, exit) ? 1 : 0;
    }
    return true;
  };
  UC_RETURN_IF_ERROR(Require(std::ranges::all_of(progress.seen_rooms, lists_new_room), "seen_rooms",
                             "list rooms, each once"));
  UC_RETURN_IF_ERROR(
      Require(!progress.seen_rooms.empty() && progress.seen_rooms[0] == playable.entry(),
              "seen_rooms", "begin with the entry"));

  const auto lists_new_exit = [&](ExitId exit) {
    return playable.IsExit(exit) && std::exchange(marks[exit], kSeen) == kUnseen &&
           marks[playable.Start(exit)] != kUnseen && Shows(playable, progress, exit);
  };
  UC_RETURN_IF_ERROR(Require(progress.seen_exits.size() == shown_exits &&
                                 std::ranges::all_of(progress.seen_exits, lists_new_exit),
                             "seen_exits",
                             "list every way out of the seen rooms that is no secret, each once"));

  const auto enters_seen_room = [&](OwnerId id) {
    return playable.IsRoom(id) && std::exchange(marks[id], kEntered) == kSeen;
  };
  UC_RETURN_IF_ERROR(Require(RisesThrough(progress.entered_rooms, enters_seen_room),
                             "entered_rooms", "list seen rooms by rising id"));
  const auto joins_entered_rooms = [&](OwnerId id) {
    return playable.IsLink(id) && marks[id] == kSeen && marks[playable.Start(id)] == kEntered &&
           marks[playable.End(id)] == kEntered;
  };
  return Require(RisesThrough(progress.walked_links, joins_entered_rooms), "walked_links",
                 "list known links between entered rooms by rising id");
}

absl::Status CheckKeys(const Playable& playable, const Progress& progress) {
  const auto lies_in_entered_room = [&](int tile) {
    const Entity* key = playable.KeyOn(tile);
    return key != nullptr && !playable.IsLever(*key) && Has(progress.entered_rooms, key->room);
  };
  UC_RETURN_IF_ERROR(Require(RisesThrough(progress.keys_left, lies_in_entered_room), "keys_left",
                             "list the tiles of keys in entered rooms, rising"));
  const auto granted = [&](const Tally& key) {
    return playable.KindOf(key.name).value_or(KeyKind::kSwitch) != KeyKind::kSwitch &&
           key.count > 0 && key.count <= kMaxGrantedCopies;
  };
  UC_RETURN_IF_ERROR(Require(RisesThrough(progress.granted_keys, granted), "granted_keys",
                             "list the dungeon's keys by name, with 1 to 256 copies"));
  const std::vector<std::string>& on = progress.switches_on;
  const auto is_switch = [&](const std::string& name) {
    return playable.KindOf(name) == KeyKind::kSwitch;
  };
  UC_RETURN_IF_ERROR(Require(std::ranges::adjacent_find(on, std::greater_equal<>()) == on.end() &&
                                 std::ranges::all_of(on, is_switch),
                             "switches_on", "list the dungeon's switches by name"));
  const auto locked = [&](OwnerId id) {
    return playable.IsLink(id) && playable.LinkOf(id).locked();
  };
  return Require(RisesThrough(progress.unlocked_links, locked), "unlocked_links",
                 "list locked links by rising id");
}

absl::Status CheckChanges(const Playable& playable, const Progress& progress) {
  const auto link = [&](OwnerId id) { return playable.IsLink(id); };
  const auto shown = [&](OwnerId id) { return link(id) && Shows(playable, progress, id); };
  UC_RETURN_IF_ERROR(Require(RisesThrough(progress.opened_links, shown), "opened_links",
                             "list links that are no unfound secret by rising id"));
  UC_RETURN_IF_ERROR(Require(RisesThrough(progress.sealed_links, link), "sealed_links",
                             "list links by rising id"));
  // Any tile will do: the progress may have begun with other enemies and loot.
  const auto on_map = [&](int tile) { return tile >= 0 && tile < Count(playable.dungeon().tiles); };
  return Require(RisesThrough(progress.gone_entities, on_map), "gone_entities",
                 "list tiles of the map, rising");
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
  const auto held = [&](const Tally& item) { return item.count > 0 && item.count <= kMaxTally; };
  // Other floors may have given anything.
  const bool known = !progress.other_floors.empty() || MayHold(playable, progress.items);
  return Require(RisesThrough(progress.items, held) && known, "items",
                 "list items by name, with positive counts, and no key among them");
}

absl::Status CheckActors(const Playable& playable, const Progress& progress) {
  const std::vector<Skill>& skills = playable.dungeon().gameplay.skills;
  UC_RETURN_IF_ERROR(Require(!progress.actors.empty() && Count(progress.actors) <= kMaxActors,
                             "actors", "list 1 to 256 actors"));
  const auto charged = [&](const Tally& skill) {
    return skill.count >= 0 && skill.count <= kMaxCharges;
  };
  // An actor keeps the skills of other floors too.
  const auto lists_skills = [&](const Tallies& charges) {
    const auto listed = [&](const Skill& skill) {
      return std::ranges::binary_search(charges, skill.name, {}, &Tally::name);
    };
    return RisesThrough(charges, charged) && std::ranges::all_of(skills, listed) &&
           (charges.size() == skills.size() || !progress.other_floors.empty());
  };
  for (const Actor& actor : progress.actors) {
    const bool first = &*std::ranges::find(progress.actors, actor.name, &Actor::name) == &actor;
    UC_RETURN_IF_ERROR(Require(first && !actor.name.empty() && Count(actor.name) <= kMaxActorBytes,
                               "actors", "have different names of 1 to 64 bytes"));
    UC_RETURN_IF_ERROR(Require(actor.room == 0 || Has(progress.entered_rooms, actor.room),
                               "actors.room", "be 0 or an entered room"));
    UC_RETURN_IF_ERROR(Require(lists_skills(actor.charges), "actors.charges",
                               "list the dungeon's skills by name, with 0 to 1000 charges"));
    UC_RETURN_IF_ERROR(Require(
        RisesThrough(actor.used_rooms, [&](OwnerId id) { return Has(progress.used_rooms, id); }),
        "actors.used_rooms", "list used rooms by rising id"));
  }
  return absl::OkStatus();
}

// The rest of a floor is checked when the party comes back to it, since that takes its dungeon.
absl::Status CheckOtherFloors(const Dungeon& dungeon, const Progress& progress) {
  if (progress.other_floors.empty()) return absl::OkStatus();
  UC_RETURN_IF_ERROR(Require(progress.floor != 0, "floor", "be set where other_floors is"));
  int above = 0;
  for (const Progress& other : progress.other_floors) {
    UC_RETURN_IF_ERROR(Require(
        other.floor > above && other.floor <= dungeon.floors && other.floor != progress.floor,
        "other_floors", "list other floors of this run by rising floor"));
    UC_RETURN_IF_ERROR(Require(other.revision == 0 && other.items.empty() &&
                                   other.other_floors.empty() && Count(other.actors) <= kMaxActors,
                               "other_floors",
                               "have no revision, items or other floors, and at most 256 actors"));
    above = other.floor;
  }
  return absl::OkStatus();
}

}  // namespace

const Progress* OtherFloor(const Progress& progress, int floor) {
  const auto found = std::ranges::find(progress.other_floors, floor, &Progress::floor);
  return found == progress.other_floors.end() ? nullptr : &*found;
}

int CountOf(const Tallies& tallies, absl::string_view name) {
  const auto place =
      std::ranges::partition_point(tallies, [&](auto& tally) { return tally.name < name; });
  return place != tallies.end() && place->name == name ? place->count : 0;
}

void SetCount(Tallies& tallies, absl::string_view name, int count) {
  auto place =
      std::ranges::partition_point(tallies, [&](auto& tally) { return tally.name < name; });
  if (place != tallies.end() && place->name == name) place = tallies.erase(place);
  if (count != 0) tallies.insert(place, {std::string(name), count});
}

bool Insert(IdSet& ids, OwnerId id) {
  const auto place = std::ranges::lower_bound(ids, id);
  if (place != ids.end() && *place == id) return false;
  ids.insert(place, id);
  return true;
}

bool Erase(IdSet& ids, OwnerId id) { return std::erase(ids, id) > 0; }

bool MayHold(const Playable& playable, const Tallies& items) {
  int own_items = 0;
  return std::ranges::all_of(items, [&](const Tally& item) {
    return playable.IsItem(item.name) ||
           (++own_items <= kMaxOwnItems && !item.name.empty() &&
            Count(item.name) <= kMaxOwnItemBytes && !playable.KindOf(item.name));
  });
}

absl::Status CheckProgress(const Playable& playable, const Progress& progress) {
  if (progress == Progress()) return absl::OkStatus();
  UC_RETURN_IF_ERROR(Require(!progress.layout_digest.empty(), "layout_digest", "be set"));
  // A client that knows nothing of floors drops the number, and the digest serves alone.
  if (const int floor = playable.dungeon().floor; progress.floor != 0 && progress.floor != floor) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the progress belongs to another dungeon: it is on floor ", progress.floor,
        ", and this is ", floor == 0 ? "no floor of a run" : absl::StrCat("floor ", floor)));
  }
  if (progress.layout_digest != playable.dungeon().layout_digest) {
    return absl::FailedPreconditionError(
        "the progress belongs to another dungeon: its layout_digest is not this one's");
  }
  UC_RETURN_IF_ERROR(Require(progress.revision > 0 && progress.revision <= kMaxTally, "revision",
                             "be positive and below 2^30"));
  UC_RETURN_IF_ERROR(CheckOtherFloors(playable.dungeon(), progress));
  UC_RETURN_IF_ERROR(CheckDiscoveries(playable, progress));
  UC_RETURN_IF_ERROR(CheckKeys(playable, progress));
  UC_RETURN_IF_ERROR(CheckChanges(playable, progress));
  UC_RETURN_IF_ERROR(CheckUsesAndItems(playable, progress));
  return CheckActors(playable, progress);
}

}  // namespace undercroft
