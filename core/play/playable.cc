#include "core/play/playable.h"

#include <algorithm>
#include <climits>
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

// A larger party adds enemies after the others, so those come last and keep the dungeon's order.
// Views of the first generator's dungeons count enemies and loot together, by their tiles.
std::tuple<int, int, int> PlaceInView(const Dungeon& dungeon, const Entity& entity) {
  if (entity.category == Category::kEnemy && dungeon.generator_version != 1) return {2, 0, 0};
  const bool fixed = entity.category == Category::kKey || entity.category == Category::kQuest;
  return {fixed ? 0 : 1, entity.position.y, entity.position.x};
}

}  // namespace

Playable::Playable(Dungeon dungeon)
    : dungeon_(std::move(dungeon)),
      graph_(dungeon_),
      puzzle_(PuzzleOf(dungeon_)),
      terrain_(dungeon_),
      open_chasms_(FindOpenChasms(dungeon_)),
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

const Entity* Playable::EntityWithId(int id) const {
  const auto found = std::ranges::lower_bound(dungeon_.entities, id, {}, &Entity::id);
  return found != dungeon_.entities.end() && found->id == id ? &*found : nullptr;
}

std::optional<KeyKind> Playable::KindOf(absl::string_view name) const {
  const int key = puzzle_.FindKey(name);
  return key == kNoKey ? std::nullopt : std::optional(puzzle_.keys[key].kind);
}

const Entity* Playable::KeyOn(int tile) const {
  const OwnerId room = OwnerAt(TileNumbered(tile));
  if (!IsRoom(room)) return nullptr;
  for (const int index : EntitiesIn(room)) {
    const Entity& entity = dungeon_.entities[index];
    if (entity.category == Category::kKey && TileNumber(entity.position) == tile) return &entity;
  }
  return nullptr;
}

size_t Playable::Bytes() const {
  constexpr size_t kBytesPerRoom = 1024;  // With its links, names and index.
  size_t bytes = dungeon_.tiles.size() + sizeof(uint16_t) * owners_.size() +
                 sizeof(int32_t) * (dungeon_.owner_runs.size() + dungeon_.terrain_runs.size()) +
                 terrain_.Bytes() + owners_.size() / CHAR_BIT;
  for (const Terrain& terrain : dungeon_.terrains) {
    bytes += sizeof(terrain) + terrain.name.size() + BytesOf(terrain.properties);
  }
  for (const Link& link : dungeon_.links) {
    bytes += sizeof(PuzzleLink) + sizeof(int) * TilesOf(link.id).size();
  }
  for (const Room& room : dungeon_.rooms) bytes += kBytesPerRoom + BytesOf(room.properties);
  for (const Entity& entity : dungeon_.entities) {
    bytes += sizeof(entity) + entity.name.size() + BytesOf(entity.properties);
  }
  return bytes;
}

absl::Span<const OwnerId> Playable::Find(const OwnersByName& owners, absl::string_view name) {
  const auto found = owners.find(name);
  if (found == owners.end()) return {};
  return found->second;
}

void Playable::IndexExits() {
  std::vector<int> in_links;
  // The border blocks, so a walkable tile has all its neighbours.
  for (int index = 0; index < Count(owners_); ++index) {
    if (owners_[index] == 0) continue;
    if (!IsRoom(owners_[index])) in_links.push_back(index);
    for (const int next : {index + 1, index + dungeon_.width}) {
      if (owners_[next] == 0 || owners_[next] == owners_[index]) continue;
      NoteContact(TileNumbered(index), TileNumbered(next));
      NoteContact(TileNumbered(next), TileNumbered(index));
    }
  }
  link_tiles_ = Adjacency<int, int>(dungeon_.links.size(), [&](auto add) {
    for (const int index : in_links) add(LinkIndexOf(dungeon_, owners_[index]), index);
  });
  for (std::array<Threshold, 2>& ends : thresholds_) {
    for (Threshold& end : ends) {
      std::ranges::stable_sort(end.mouth, {}, [&](Point at) { return TileNumber(at); });
      end.mouth.erase(std::unique(end.mouth.begin(), end.mouth.end()), end.mouth.end());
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

// An exit's first contact is its threshold.
void Playable::NoteContact(Point inside, Point outside) {
  const OwnerId room = OwnerAt(inside);
  const OwnerId other = OwnerAt(outside);
  if (!IsRoom(room)) return;
  const ExitId exit =
      IsRoom(other) ? ExitBetween(room, other) : (LinkOf(other).from_room == room ? other : -other);
  Threshold& threshold = thresholds_[LinkIndexOf(dungeon_, exit)][exit < 0];
  if (threshold.mouth.empty()) {
    threshold.inside = inside;
    threshold.outside = outside;
  }
  threshold.mouth.push_back(outside);
}

void Playable::IndexContents() {
  for (int index = 0; index < Count(dungeon_.entities); ++index) {
    const Entity& entity = dungeon_.entities[index];
    rooms_[entity.room - 1].entities.push_back(index);
    if (entity.category == Category::kKey) pickup_tiles_.push_back(TileNumber(entity.position));
  }
  for (RoomIndex& room : rooms_) {
    std::ranges::stable_sort(room.entities, {}, [&](int index) {
      return PlaceInView(dungeon_, dungeon_.entities[index]);
    });
  }
  for (const Link& link : dungeon_.links) {
    for (const std::string& key : link.keys) locks_[key].push_back(link.id);
    for (const std::string& key : link.shut_by) locks_[key].push_back(link.id);
  }
  for (const Quest& quest : dungeon_.gameplay.quests) quests_[quest.name].resize(quest.steps);
  for (int index = 0; index < Count(dungeon_.gameplay.interactions); ++index) {
    const Interaction& interaction = dungeon_.gameplay.interactions[index];
    rooms_[interaction.room - 1].interaction = index;
    if (!interaction.quest.empty()) {
      quests_[interaction.quest][interaction.step - 1] = interaction.room;
    }
    for (const std::string& need : interaction.needs) needs_[need].push_back(interaction.room);
    for (const Effect& effect : interaction.effects) {
      if (effect.kind == EffectKind::kGiveItem) items_[effect.name].push_back(interaction.room);
    }
  }
}

}  // namespace undercroft
