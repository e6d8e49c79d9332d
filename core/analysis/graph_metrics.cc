#include "core/analysis/graph_metrics.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>

#include "core/gates/puzzle.h"

namespace undercroft {
namespace {

// How many links away a room's colour looks. More rounds tell more graphs apart, at a pass each.
constexpr int kRefinements = 4;

// The constants are SplitMix64's, which spread each bit over the whole word.
uint64_t Mix(uint64_t a, uint64_t b) {
  uint64_t bits = (a + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U + b;
  bits = (bits ^ bits >> 31U) * 0x94D049BB133111EBU;
  return bits ^ bits >> 29U;
}

// Two bits.
unsigned CodeOf(LinkKind kind) {
  switch (kind) {
    case LinkKind::kOpen:
      return 0;
    case LinkKind::kDoor:
      return 1;
    case LinkKind::kCorridor:
      return 2;
    case LinkKind::kDrop:
      return 3;
  }
  return 0;
}

// What a link is like, seen from one of its rooms.
uint64_t SortOf(const Dungeon& dungeon, ExitId exit) {
  const Link& link = LinkOf(dungeon, exit);
  const bool downward = link.kind == LinkKind::kDrop && exit > 0;
  uint64_t lock = link.keys.size();
  for (const std::string& key : link.keys) {
    const KeyKind kind = KindOfKey(dungeon, key);
    if (kind != KeyKind::kKept) lock += Mix(1, static_cast<uint64_t>(kind));
  }
  if (!link.shut_by.empty()) lock += Mix(2, link.shut_by.size());
  if (link.opens_from != 0) lock += Mix(3, link.opens_from == RoomBefore(dungeon, exit) ? 1 : 0);
  return lock << 4U | CodeOf(link.kind) << 2U | (link.secret ? 2U : 0U) | (downward ? 1U : 0U);
}

}  // namespace

GraphMetrics::GraphMetrics(const Dungeon& dungeon)
    : dungeon_(dungeon), graph_(dungeon), roles_(dungeon.rooms.size() + 1) {
  for (const Room& room : dungeon.rooms) {
    for (const char letter : room.role) {
      roles_[room.id] = Mix(roles_[room.id], static_cast<uint8_t>(letter));
    }
  }
}

// Colour refinement: each room's colour takes in its neighbours' a few times. Sums make it blind
// to order. Starting from the distance to the entry tells long chains of like rooms apart.
uint64_t GraphMetrics::Hash() const {
  Walk<OwnerId> walk(roles_.size());
  WalkFrom(dungeon_.critical_path.front(), /*to=*/0, /*avoided=*/0, walk);
  std::vector<uint64_t> colors(roles_.size());
  for (const Room& room : dungeon_.rooms) {
    colors[room.id] = Mix(roles_[room.id], walk.DistanceTo(room.id));
  }
  std::vector<uint64_t> refined(colors.size());
  for (int round = 0; round < kRefinements; ++round) {
    for (const Room& room : dungeon_.rooms) {
      uint64_t around = 0;
      for (const ExitId exit : graph_.ExitsOf(room.id)) {
        around += Mix(colors[RoomBeyond(dungeon_, exit)], SortOf(dungeon_, exit));
      }
      refined[room.id] = Mix(colors[room.id], around);
    }
    colors.swap(refined);
  }
  return std::accumulate(colors.begin(), colors.end(), uint64_t{0});
}

std::vector<uint64_t> GraphMetrics::LinkMotifs() const {
  std::vector<uint64_t> motifs;
  motifs.reserve(dungeon_.links.size());
  for (const Link& link : dungeon_.links) {
    motifs.push_back(Mix(roles_[link.from_room], SortOf(dungeon_, link.id)) +
                     Mix(roles_[link.to_room], SortOf(dungeon_, -link.id)));
  }
  std::ranges::sort(motifs);
  return motifs;
}

Bounds GraphMetrics::LoopLengths(WorkMeter& meter) const {
  Bounds rooms = {kEndless, 0};
  Walk<OwnerId> walk(roles_.size());
  for (const Link& link : dungeon_.links) {
    // Most links are on no loop, and lead to the smaller side: a walk from there is soon over.
    WalkFrom(link.to_room, link.from_room, link.id, walk);
    if (!meter.Spend(Count(walk.reached()))) break;
    if (!walk.Reached(link.from_room)) continue;
    const int length = walk.DistanceTo(link.from_room) + 1;
    rooms = {std::min(rooms.min, length), std::max(rooms.max, length)};
  }
  return {std::min(rooms.min, rooms.max), rooms.max};
}

void GraphMetrics::WalkFrom(OwnerId from, OwnerId to, OwnerId avoided, Walk<OwnerId>& walk) const {
  walk.Restart();
  walk.Reach(from);
  walk.Run([&](OwnerId room) {
    for (const ExitId exit : graph_.ExitsOf(room)) {
      if (std::abs(exit) != avoided) walk.Reach(RoomBeyond(dungeon_, exit));
    }
    return !walk.Reached(to);
  });
}

int Likeness(absl::Span<const uint64_t> a, absl::Span<const uint64_t> b) {
  int shared = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const uint64_t least = std::min(a[i], b[j]);
    shared += a[i] == b[j] ? 1 : 0;
    i += a[i] == least ? 1 : 0;
    j += b[j] == least ? 1 : 0;
  }
  constexpr int kWhole = 10'000;  // 100 percent, in hundredths.
  return 2 * kWhole * shared / (Count(a) + Count(b));
}

}  // namespace undercroft
