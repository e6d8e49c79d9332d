#include "core/formats/messages/dungeon.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/formats/messages/gameplay.h"
#include "core/formats/messages/geometry.h"
#include "core/formats/messages/vocabulary.h"
#include "core/verify/fault_list.h"
#include "core/verify/verify.h"

namespace undercroft {
namespace {

template <typename Item>
using Repeated = google::protobuf::RepeatedPtrField<Item>;

template <typename Items, typename Field>
void Fill(const Items& items, Field* field) {
  field->Add(items.begin(), items.end());
}

void Fill(absl::Span<const Point> points, Repeated<v1::Point>* messages) {
  messages->Reserve(static_cast<int>(points.size()));
  for (const Point at : points) ToMessage(at, *messages->Add());
}

template <typename Points>
Points ReadPoints(const Repeated<v1::Point>& messages) {
  Points points;
  points.reserve(messages.size());
  for (const v1::Point& message : messages) points.push_back(FromMessage(message));
  return points;
}

void Write(const Room& room, v1::Room& message) {
  message.set_id(room.id);
  message.set_role(room.role);
  Fill(room.tags, message.mutable_tags());
  ToMessage(room.bounds, *message.mutable_bounds());
  ToMessage(room.center, *message.mutable_center());
  message.set_order(room.order);
  message.set_tension(room.tension);
  message.set_cluster(room.cluster);
  message.set_super_room(room.super_room);
  message.set_shape(room.shape);
  if (!room.prefab.empty()) message.set_prefab(room.prefab);
  message.set_quarter_turns(room.quarter_turns);
  message.set_mirrored(room.mirrored);
  ToMessage(room.encounter, *message.mutable_encounter());
  ToMessage(room.properties, *message.mutable_properties());
  if (room.bars_way) message.set_bars_way(*room.bars_way);
  if (!room.flow.empty()) message.set_flow(room.flow);
  if (!room.name.empty()) message.set_name(room.name);
}

absl::Status Read(const v1::Room& message, Room& room) {
  room.id = message.id();
  room.role = message.role();
  room.tags.assign(message.tags().begin(), message.tags().end());
  room.bounds = FromMessage(message.bounds());
  room.center = FromMessage(message.center());
  room.order = message.order();
  room.tension = message.tension();
  room.cluster = message.cluster();
  room.super_room = message.super_room();
  room.shape = message.shape();
  room.prefab = message.prefab();
  room.quarter_turns = message.quarter_turns();
  room.mirrored = message.mirrored();
  room.properties = FromMessage(message.properties());
  if (message.has_bars_way()) room.bars_way = message.bars_way();
  room.flow = message.flow();
  room.name = message.name();
  UC_ASSIGN_OR_RETURN(room.encounter, FromMessage(message.encounter()));
  return absl::OkStatus();
}

void Write(const Link& link, v1::Link& message) {
  message.set_id(link.id);
  message.set_from_room(link.from_room);
  message.set_to_room(link.to_room);
  message.set_kind(ToMessage(link.kind));
  message.set_secret(link.secret);
  Fill(link.keys, message.mutable_keys());
  Fill(absl::MakeConstSpan(link.gates), message.mutable_gates());
  Fill(absl::MakeConstSpan(link.path), message.mutable_path());
  message.set_width(link.width);
  Fill(link.shut_by, message.mutable_shut_by());
  message.set_opens_from(link.opens_from);
}

absl::Status Read(const v1::Link& message, Link& link) {
  if (message.kind() == v1::LINK_KIND_UNSPECIFIED || !v1::LinkKind_IsValid(message.kind())) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "link %d has no kind, or one that this release does not know", message.id()));
  }
  link.id = message.id();
  link.from_room = message.from_room();
  link.to_room = message.to_room();
  link.kind = static_cast<LinkKind>(message.kind() - 1);
  link.secret = message.secret();
  link.keys.assign(message.keys().begin(), message.keys().end());
  link.gates = ReadPoints<Polyline>(message.gates());
  link.path = ReadPoints<Polyline>(message.path());
  link.width = message.width();
  link.shut_by.assign(message.shut_by().begin(), message.shut_by().end());
  link.opens_from = message.opens_from();
  return absl::OkStatus();
}

void Write(const Cluster& cluster, v1::Cluster& message) {
  message.set_id(cluster.id);
  message.set_kind(cluster.kind);
  ToMessage(cluster.bounds, *message.mutable_bounds());
  message.set_margin(cluster.margin);
  ToMessage(cluster.fog, *message.mutable_fog());
  ToMessage(cluster.properties, *message.mutable_properties());
}

absl::Status Read(const v1::Cluster& message, Cluster& cluster) {
  cluster.id = message.id();
  cluster.kind = message.kind();
  cluster.bounds = FromMessage(message.bounds());
  cluster.margin = message.margin();
  cluster.fog = FromMessage(message.fog());
  cluster.properties = FromMessage(message.properties());
  return absl::OkStatus();
}

void Write(const Entity& entity, v1::Entity& message) {
  message.set_id(entity.id);
  message.set_category(std::string(NameOf(entity.category)));
  message.set_name(entity.name);
  message.set_room(entity.room);
  ToMessage(entity.position, *message.mutable_position());
  message.set_group(entity.group);
  ToMessage(entity.properties, *message.mutable_properties());
}

absl::Status Read(const v1::Entity& message, Entity& entity) {
  const std::optional<Category> category = CategoryNamed(message.category());
  if (!category) {
    const auto add_name = [](std::string* text, Category each) {
      absl::StrAppend(text, NameOf(each));
    };
    return absl::InvalidArgumentError(absl::StrFormat(
        "entity %d has the category %s, which is not one of %s", message.id(),
        verification::Quoted(message.category()), absl::StrJoin(kCategories, ", ", add_name)));
  }
  entity.id = message.id();
  entity.category = *category;
  entity.name = message.name();
  entity.room = message.room();
  entity.position = FromMessage(message.position());
  entity.group = message.group();
  entity.properties = FromMessage(message.properties());
  return absl::OkStatus();
}

void Write(const DeclaredKey& key, v1::Key& message) {
  message.set_name(key.name);
  message.set_kind(ToMessage(key.kind));
}

absl::Status Read(const v1::Key& message, DeclaredKey& key) {
  if (message.kind() == v1::KEY_KIND_UNSPECIFIED || !v1::KeyKind_IsValid(message.kind())) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the key %s has no kind, or one that this release does not know",
                        verification::Quoted(message.name())));
  }
  key = {message.name(), static_cast<KeyKind>(message.kind() - 1)};
  return absl::OkStatus();
}

absl::Status Read(const v1::Terrain& message, Terrain& terrain) {
  // CheckForm refuses the unknown tile.
  terrain = {message.name(), message.tile().size() == 1 ? message.tile()[0] : tile::kUnknown,
             message.color(), FromMessage(message.properties())};
  return absl::OkStatus();
}

void Write(const SolutionStep& step, v1::SolutionStep& message) {
  message.set_key(step.key);
  message.set_room(step.room);
  Fill(step.opens, message.mutable_opens());
}

absl::Status Read(const v1::SolutionStep& message, SolutionStep& step) {
  step = {message.key(), message.room(), {message.opens().begin(), message.opens().end()}};
  return absl::OkStatus();
}

template <typename Item, typename Message>
void WriteAll(const std::vector<Item>& items, Repeated<Message>* messages) {
  messages->Reserve(static_cast<int>(items.size()));
  for (const Item& item : items) Write(item, *messages->Add());
}

template <typename Item, typename Message>
absl::Status ReadAll(const Repeated<Message>& messages, std::vector<Item>& items) {
  items.reserve(messages.size());
  for (const Message& message : messages) UC_RETURN_IF_ERROR(Read(message, items.emplace_back()));
  return absl::OkStatus();
}

absl::Status ReadRows(const v1::Dungeon& message, std::string& tiles) {
  if (message.rows_size() != message.height()) {
    return absl::InvalidArgumentError(absl::StrFormat("there are %d rows, but the height is %d",
                                                      message.rows_size(), message.height()));
  }
  for (int y = 0; y < message.rows_size(); ++y) {
    if (std::ssize(message.rows(y)) != message.width()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "row %d has %d bytes, but the width is %d", y, message.rows(y).size(), message.width()));
    }
    tiles += message.rows(y);
  }
  return absl::OkStatus();
}

}  // namespace

void IdentityToMessage(const Dungeon& dungeon, v1::Dungeon& message) {
  message.set_seed(dungeon.seed);
  message.set_recipe(dungeon.recipe);
  Fill(dungeon.overrides, message.mutable_overrides());
  message.set_generator_version(dungeon.generator_version);
  message.set_fingerprint(dungeon.fingerprint);
  message.set_digest(dungeon.digest);
  message.set_layout_digest(dungeon.layout_digest);
  message.set_floor(dungeon.floor);
  message.set_floors(dungeon.floors);
}

void ToMessage(const Dungeon& dungeon, v1::Dungeon& message) {
  IdentityToMessage(dungeon, message);
  message.set_width(dungeon.width);
  message.set_height(dungeon.height);
  message.mutable_rows()->Reserve(dungeon.height);
  for (int y = 0; y < dungeon.height; ++y) {
    message.add_rows()->assign(dungeon.tiles, static_cast<size_t>(y) * dungeon.width,
                               dungeon.width);
  }
  Fill(dungeon.owner_runs, message.mutable_owner_runs());
  WriteAll(dungeon.rooms, message.mutable_rooms());
  WriteAll(dungeon.links, message.mutable_links());
  Fill(dungeon.critical_path, message.mutable_critical_path());
  WriteAll(dungeon.clusters, message.mutable_clusters());
  WriteAll(dungeon.entities, message.mutable_entities());
  Fill(absl::MakeConstSpan(dungeon.spawn_tiles), message.mutable_spawn_tiles());
  ToMessage(dungeon.exit_point, *message.mutable_exit_point());
  WriteAll(dungeon.solution, message.mutable_solution());
  ToMessage(dungeon.gameplay, *message.mutable_gameplay());
  WriteAll(dungeon.keys, message.mutable_keys());
  for (const Terrain& terrain : dungeon.terrains) ToMessage(terrain, *message.add_terrains());
  Fill(dungeon.terrain_runs, message.mutable_terrain_runs());
  if (dungeon.floor != 0 || dungeon.origin != Point()) {
    ToMessage(dungeon.origin, *message.mutable_origin());
  }
  if (dungeon.entry_point) ToMessage(*dungeon.entry_point, *message.mutable_entry_point());
}

void ToMessage(const Terrain& terrain, v1::Terrain& message) {
  message.set_name(terrain.name);
  message.set_tile(std::string(1, terrain.tile));
  message.set_color(terrain.color);
  ToMessage(terrain.properties, *message.mutable_properties());
}

absl::Status CheckLimits(const v1::Dungeon& message) {
  return CheckLimits(DungeonCounts{message.width(), message.height(), message.rooms_size(),
                                   message.links_size(), message.clusters_size(),
                                   message.entities_size(), message.solution_size(),
                                   message.keys_size(), message.terrains_size()});
}

absl::Status CheckLimits(const v1::SavedRun& message) {
  if (message.floors().empty()) return absl::InvalidArgumentError("the run has no floors");
  if (message.floors_size() <= kMaxFloors) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("the run has %d floors; the limit is %d", message.floors_size(), kMaxFloors));
}

absl::StatusOr<Dungeon> UncheckedFromMessage(const v1::Dungeon& message) {
  UC_RETURN_IF_ERROR(CheckLimits(message));
  Dungeon dungeon;
  dungeon.seed = message.seed();
  dungeon.recipe = message.recipe();
  dungeon.overrides.assign(message.overrides().begin(), message.overrides().end());
  dungeon.generator_version = message.generator_version();
  dungeon.fingerprint = message.fingerprint();
  dungeon.digest = message.digest();
  dungeon.layout_digest = message.layout_digest();
  dungeon.width = message.width();
  dungeon.height = message.height();
  UC_RETURN_IF_ERROR(ReadRows(message, dungeon.tiles));
  dungeon.owner_runs.assign(message.owner_runs().begin(), message.owner_runs().end());
  UC_RETURN_IF_ERROR(ReadAll(message.rooms(), dungeon.rooms));
  UC_RETURN_IF_ERROR(ReadAll(message.links(), dungeon.links));
  dungeon.critical_path.assign(message.critical_path().begin(), message.critical_path().end());
  UC_RETURN_IF_ERROR(ReadAll(message.clusters(), dungeon.clusters));
  UC_RETURN_IF_ERROR(ReadAll(message.entities(), dungeon.entities));
  dungeon.spawn_tiles = ReadPoints<std::vector<Point>>(message.spawn_tiles());
  dungeon.exit_point = FromMessage(message.exit_point());
  UC_RETURN_IF_ERROR(ReadAll(message.solution(), dungeon.solution));
  UC_RETURN_IF_ERROR(ReadAll(message.keys(), dungeon.keys));
  UC_RETURN_IF_ERROR(ReadAll(message.terrains(), dungeon.terrains));
  dungeon.terrain_runs.assign(message.terrain_runs().begin(), message.terrain_runs().end());
  dungeon.floor = message.floor();
  dungeon.floors = message.floors();
  dungeon.origin = FromMessage(message.origin());
  if (message.has_entry_point()) dungeon.entry_point = FromMessage(message.entry_point());
  UC_ASSIGN_OR_RETURN(dungeon.gameplay, FromMessage(message.gameplay()));
  return dungeon;
}

absl::StatusOr<Dungeon> FromMessage(const v1::Dungeon& message) {
  UC_ASSIGN_OR_RETURN(Dungeon dungeon, UncheckedFromMessage(message));
  UC_RETURN_IF_ERROR(CheckForm(dungeon));
  return dungeon;
}

}  // namespace undercroft
