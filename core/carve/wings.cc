#include "core/carve/wings.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace undercroft {
namespace {

constexpr int kRoomsInWing = 7;  // At least, but for the entry's.
constexpr int kRoomsThatSetStyle = 8;

// Only what stands out counts, or every wing would end in bare rectangles.
int Likeness(const Shape& a, const Shape& b) {
  const auto both = [](auto own, auto other, auto plain) { return own == other && own != plain; };
  const auto both_have = [](BasinPattern own, BasinPattern other) {
    return own != BasinPattern::kNone && other != BasinPattern::kNone;
  };
  return static_cast<int>(both(a.outline, b.outline, ShapeOutline::kRectangle)) +
         static_cast<int>(both(a.pillars, b.pillars, PillarPattern::kNone)) +
         static_cast<int>(both(a.terrain.floor, b.terrain.floor, TerrainId())) +
         static_cast<int>(both_have(a.water, b.water)) +
         static_cast<int>(both_have(a.chasm, b.chasm));
}

// Cuts the tree from its leaves inward, wherever enough rooms hang together.
IdVector<RoomId, int> CutWings(const Plan& plan) {
  IdVector<RoomId, int> wings(plan.rooms.size());
  if (!plan.sites.clusters.empty()) {
    for (const RoomId room : plan.rooms.ids()) wings[room] = plan.SiteOf(room).district;
    return wings;
  }
  // A room comes after its parent.
  IdVector<RoomId, int> below(plan.rooms.size());
  for (int index = plan.rooms.count() - 1; index > 0; --index) {
    const RoomId room(index);
    if (++below[room] < kRoomsInWing) below[plan.rooms[room].parent] += below[room];
  }
  for (int index = 1, last = 0; index < plan.rooms.count(); ++index) {
    const RoomId room(index);
    wings[room] = below[room] < kRoomsInWing ? wings[plan.rooms[room].parent] : ++last;
  }
  return wings;
}

}  // namespace

Wings::Wings(const Architecture& architecture, const Plan& plan) : architecture_(architecture) {
  if (architecture.unity == 0) return;
  wing_of_ = CutWings(plan);
  built_.resize(1 + *std::ranges::max_element(wing_of_));
}

void Wings::KeepMostAlike(RoomId room, absl::Span<const ShapeId> shapes,
                          absl::Span<int> weights) const {
  absl::InlinedVector<int, 16> likeness(shapes.size());
  int most = 0;
  for (int i = 0; i < Count(shapes); ++i) {
    if (weights[i] == 0) continue;
    for (const ShapeId built : built_[wing_of_[room]]) {
      likeness[i] += Likeness(architecture_.shapes[shapes[i]], architecture_.shapes[built]);
    }
    most = std::max(most, likeness[i]);
  }
  for (int i = 0; i < Count(shapes); ++i) {
    if (likeness[i] < most) weights[i] = 0;
  }
}

void Wings::Add(RoomId room, ShapeId shape) {
  if (built_.empty()) return;
  std::vector<ShapeId>& built = built_[wing_of_[room]];
  if (Count(built) < kRoomsThatSetStyle) built.push_back(shape);
}

}  // namespace undercroft
