#include "core/carve/wings.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace undercroft {
namespace {

constexpr int kRoomsInWing = 7;  // At least, but for the entry's.
constexpr int kRoomsThatSetStyle = 8;

// Calls `visit` with the style's count of each trait that the shape has. Only what stands out
// counts, or every wing would end in bare rectangles.
void ForEachTrait(const Shape& shape, auto& style, auto visit) {
  if (shape.outline != ShapeOutline::kRectangle) {
    visit(style.outlines[static_cast<size_t>(shape.outline)]);
  }
  if (shape.pillars != PillarPattern::kNone)
    visit(style.pillars[static_cast<size_t>(shape.pillars)]);
  if (shape.terrain.floor.valid()) visit(style.floors[IndexOf(shape.terrain.floor)]);
  if (shape.water != BasinPattern::kNone) visit(style.water);
  if (shape.chasm != BasinPattern::kNone) visit(style.chasm);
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
  styles_.resize(1 + *std::ranges::max_element(wing_of_));
}

void Wings::KeepMostAlike(RoomId room, absl::Span<const ShapeId> shapes,
                          absl::Span<int> weights) const {
  absl::InlinedVector<int, 16> likeness(shapes.size());
  int most = 0;
  for (int i = 0; i < Count(shapes); ++i) {
    if (weights[i] == 0) continue;
    ForEachTrait(architecture_.shapes[shapes[i]], styles_[wing_of_[room]],
                 [&](int rooms) { likeness[i] += rooms; });
    most = std::max(most, likeness[i]);
  }
  for (int i = 0; i < Count(shapes); ++i) {
    if (likeness[i] < most) weights[i] = 0;
  }
}

void Wings::Add(RoomId room, ShapeId shape) {
  if (styles_.empty()) return;
  Style& style = styles_[wing_of_[room]];
  if (++style.rooms > kRoomsThatSetStyle) return;
  ForEachTrait(architecture_.shapes[shape], style, [](uint8_t& rooms) { ++rooms; });
}

}  // namespace undercroft
