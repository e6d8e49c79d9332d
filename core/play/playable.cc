#include "core/play/playable.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/model/digest.h"
#include "core/verify/verify.h"

namespace undercroft {
namespace {

size_t BytesOf(const Properties& properties) {
  size_t bytes = 0;
  for (const Property& property : properties) {
    bytes += sizeof(property) + property.name.size() + property.value.size();
  }
  return bytes;
}

}  // namespace

Playable::Playable(Dungeon dungeon)
    : dungeon_(std::move(dungeon)),
      graph_(dungeon_),
      rooms_(dungeon_.rooms.size()),
      thresholds_(dungeon_.links.size()) {
  static_assert(kMaxRooms + kMaxLinks <= std::numeric_limits<uint16_t>::max());
  owners_.reserve(dungeon_.tiles.size());
  for (size_t run = 0; run < dungeon_.owner_runs.size(); run += 2) {
    owners_.insert(owners_.end(), dungeon_.owner_runs[run + 1], dungeon_.owner_runs[run]);
  }
  IndexExits();
  IndexContents();
}

absl::StatusOr<Playable> Playable::Open(Dungeon dungeon) {
  WorkMeter meter;
  return Open(std::move(dungeon), meter);
}

absl::StatusOr<Playable> Playable::Open(Dungeon dungeon, WorkMeter& meter) {
  const std::vector<Fault> faults = CheckGuarantees(dungeon, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  if (!faults.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the dungeon cannot be played: ", faults[0].guarantee, ": ", faults[0].message));
  }
  Digests digests = ComputeDigests(dungeon);
  if ((!dungeon.digest.empty() && dungeon.digest != digests.digest) ||
      (!dungeon.layout_digest.empty() && dungeon.layout_digest != digests.layout_digest)) {
    return absl::InvalidArgumentError(
        "the dungeon has changed since its digests were computed; if it was edited on purpose, "
        "remove digest and layoutDigest");
  }
  dungeon.digest = std::move(digests.digest);
  dungeon.layout_digest = std::move(digests.layout_digest);
  return Playable(std::move(dungeon));
}

const Interaction* Playable::InteractionIn(OwnerId room) const {
  const int index = rooms_[room - 1].interaction;
  return index < 0 ? nullptr : &dungeon_.gameplay.interactions[index];
}

size_t Playable::Bytes() const {
  constexpr size_t kBytesPerRoom = 1024;  // With its links, names and index.
  size_t bytes = dungeon_.tiles.size() + sizeof(uint16_t) * owners_.size() +
                 sizeof(int32_t) * dungeon_.owner_runs.size();
  for (const Room& room : dungeon_.rooms) bytes += kBytesPerRoom + BytesOf(room.properties);
  for (const Entity& entity : dungeon_.entities) {
    bytes += sizeof(entity) + entity.name.size() + BytesOf(entity.properties);
  }
  return bytes;
}

absl::Span<const OwnerId> Playable::Find(const RoomsByName& rooms, absl::string_view name) {
  const auto found = rooms.find(name);
  if (found == rooms.end()) return {};
  return found->second;
}

void Playable::IndexExits() {
  // The border blocks, so a walkable tile has all its neighbours.
  for (int index = 0; index < Count(owners_); ++index) {
    if (owners_[index] == 0) continue;
    for (const int next : {index + 1, index + dungeon_.width}) {
      if (owners_[next] == 0 || owners_[next] == owners_[index]) continue;
      const Point here = {index % dungeon_.width, index / dungeon_.width};
      const Point there = {next % dungeon_.width, next / dungeon_.width};
      NoteContact(here, there);
      NoteContact(there, here);
    }
  }
  std::vector<ExitId> exits;
  exits.reserve(2 * dungeon_.links.size());
  for (const Link& link : dungeon_.links) exits.insert(exits.end(), {link.id, -link.id});
  std::ranges::stable_sort(exits, {}, [&](ExitId exit) {
    const Point at = ThresholdOf(exit).outside;
    return std::pair(at.y, at.x);
  });
  graph_ = RoomGraph(dungeon_, exits);
}

// Keeps the first contact of each exit. The tile 0, 0 is on the border, so it can stand for none.
void Playable::NoteContact(Point inside, Point outside) {
  const OwnerId room = OwnerAt(inside);
  const OwnerId other = OwnerAt(outside);
  if (!IsRoom(room)) return;
  const ExitId exit =
      IsRoom(other) ? ExitBetween(room, other) : (LinkOf(other).from_room == room ? other : -other);
  Threshold& threshold = thresholds_[LinkIndexOf(dungeon_, exit)][exit < 0];
  if (threshold.inside == Point{}) threshold = {inside, outside};
}

void Playable::IndexContents() {
  for (int index = 0; index < Count(dungeon_.entities); ++index) {
    const Entity& entity = dungeon_.entities[index];
    rooms_[entity.room - 1].entities.push_back(index);
    if (entity.category == Category::kKey) keys_[entity.name].push_back(entity.room);
  }
  for (RoomIndex& room : rooms_) {
    std::ranges::stable_sort(room.entities, {}, [&](int index) {
      const Entity& entity = dungeon_.entities[index];
      const bool fixed = entity.category == Category::kKey || entity.category == Category::kQuest;
      return std::tuple(!fixed, entity.position.y, entity.position.x);
    });
  }
  for (const Quest& quest : dungeon_.gameplay.quests) quests_[quest.name].resize(quest.steps);
  for (int index = 0; index < Count(dungeon_.gameplay.interactions); ++index) {
    const Interaction& interaction = dungeon_.gameplay.interactions[index];
    rooms_[interaction.room - 1].interaction = index;
    if (!interaction.quest.empty()) {
      quests_[interaction.quest][interaction.step - 1] = interaction.room;
    }
    for (const Effect& effect : interaction.effects) {
      if (effect.kind == EffectKind::kGiveItem) items_[effect.name].push_back(interaction.room);
    }
  }
}

}  // namespace undercroft
