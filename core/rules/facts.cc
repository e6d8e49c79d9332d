#include "core/rules/facts.h"

#include <algorithm>
#include <bit>

#include "core/recipe/fixed_roles.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// 16 tiles, about a room and its walls: smaller buckets would mostly be empty.
constexpr int kLeastBucketShift = 4;

template <typename T>
void Set(T& place, std::type_identity_t<T> value, Trail* trail) {
  if (trail == nullptr) {
    place = value;
  } else {
    trail->Set(place, value);
  }
}

}  // namespace

void Facts::MakeBuckets(absl::Span<const Rule> rules) {
  int radius = kEndless;
  for (const Rule& rule : rules) {
    if (Reads(rule, kReadsNearbyRooms)) radius = std::min(radius, rule.tiles);
  }
  if (radius == kEndless) return;
  bucket_shift = std::max<int>(kLeastBucketShift, std::bit_width(static_cast<unsigned>(radius)));
  bucket_columns = (map.width >> bucket_shift) + 1;
  buckets.resize(static_cast<size_t>(bucket_columns) * ((map.height >> bucket_shift) + 1));
}

void Facts::AddPath() {
  for (int step = 0; step <= steps; ++step) {
    const RoomId room = rooms.Add({.anchor = step, .progress = ProgressAt(step, steps)});
    if (step > 0) AddLink(RoomId(step - 1), room, 0, nullptr);
  }
}

LinkId Facts::AddLink(RoomId from, RoomId to, LinkTraits traits, Trail* trail) {
  const LinkId link =
      links.Add({{from, to}, {rooms[from].first_link, rooms[to].first_link}, traits});
  for (const RoomId end : {from, to}) {
    Set(rooms[end].first_link, link, trail);
    Set(rooms[end].exits, rooms[end].exits + 1, trail);
  }
  return link;
}

void Facts::Place(RoomId room, Point center, Trail* trail) {
  Set(rooms[room].placed, 1, trail);
  rooms[room].center = center;
  if (buckets.empty()) return;
  RoomId& first = buckets[(center.y >> bucket_shift) * bucket_columns + (center.x >> bucket_shift)];
  rooms[room].next_in_bucket = first;
  Set(first, room, trail);
}

void Facts::AddEntity(RoomId room, Category category, EntityKindId kind, Trail* trail) {
  EntityId& first = rooms[room].first_entity;
  Set(first, entities.Add({category, kind, first}), trail);
}

}  // namespace undercroft
