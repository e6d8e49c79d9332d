#include "core/analysis/room_graph.h"

#include <algorithm>
#include <numeric>

namespace undercroft {
namespace {

constexpr int kRefinements = 4;

uint64_t Mix(uint64_t a, uint64_t b) {
  uint64_t bits = (a + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U + b;
  bits = (bits ^ bits >> 31U) * 0x94D049BB133111EBU;
  return bits ^ bits >> 29U;
}

OwnerId Across(const Link& link, OwnerId room) {
  return room == link.from_room ? link.to_room : link.from_room;
}

// What a link is like, seen from one of its rooms.
uint64_t SortOf(const Link& link, OwnerId room) {
  const bool downward = link.kind == LinkKind::kDrop && room == link.from_room;
  return link.keys.size() << 4U | static_cast<unsigned>(link.kind) << 2U | (link.secret ? 2U : 0U) |
         (downward ? 1U : 0U);
}

}  // namespace

RoomGraph::RoomGraph(const Dungeon& dungeon)
    : dungeon_(dungeon),
      first_link_(dungeon.rooms.size() + 2),
      links_(2 * dungeon.links.size()),
      roles_(dungeon.rooms.size() + 1) {
  for (const Link& link : dungeon.links) {
    ++first_link_[link.from_room];
    ++first_link_[link.to_room];
  }
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  for (const Link& link : dungeon.links) {
    links_[--first_link_[link.from_room]] = &link;
    links_[--first_link_[link.to_room]] = &link;
  }
  for (const Room& room : dungeon.rooms) {
    for (const char letter : room.role) {
      roles_[room.id] = Mix(roles_[room.id], static_cast<uint8_t>(letter));
    }
  }
}

// Colour refinement: each room's colour takes in its neighbours' a few times. Sums make it blind
// to order. Starting from the distance to the entry tells long chains of like rooms apart.
uint64_t RoomGraph::Hash() const {
  const std::vector<int> depths =
      Distances(dungeon_.critical_path.front(), std::vector<bool>(dungeon_.links.size()));
  std::vector<uint64_t> colors(roles_.size());
  for (const Room& room : dungeon_.rooms) colors[room.id] = Mix(roles_[room.id], depths[room.id]);
  std::vector<uint64_t> refined(colors.size());
  for (int round = 0; round < kRefinements; ++round) {
    for (const Room& room : dungeon_.rooms) {
      uint64_t around = 0;
      for (const Link* link : LinksOf(room.id)) {
        around += Mix(colors[Across(*link, room.id)], SortOf(*link, room.id));
      }
      refined[room.id] = Mix(colors[room.id], around);
    }
    colors.swap(refined);
  }
  return std::accumulate(colors.begin(), colors.end(), uint64_t{0});
}

std::vector<uint64_t> RoomGraph::LinkMotifs() const {
  std::vector<uint64_t> motifs;
  motifs.reserve(dungeon_.links.size());
  for (const Link& link : dungeon_.links) {
    motifs.push_back(Mix(roles_[link.from_room], SortOf(link, link.from_room)) +
                     Mix(roles_[link.to_room], SortOf(link, link.to_room)));
  }
  std::ranges::sort(motifs);
  return motifs;
}

int RoomGraph::KeyBacktracking() const {
  std::vector<bool> shut;
  shut.reserve(dungeon_.links.size());
  for (const Link& link : dungeon_.links) shut.push_back(!link.keys.empty());
  OwnerId at = dungeon_.critical_path.front();
  int walked = 0;
  for (const SolutionStep& step : dungeon_.solution) {
    walked += Distances(at, shut)[step.room];
    at = step.room;
    for (const OwnerId link : step.opens) shut[link - dungeon_.links.front().id] = false;
  }
  walked += Distances(at, shut)[dungeon_.critical_path.back()];
  return walked - (Count(dungeon_.critical_path) - 1);
}

std::vector<int> RoomGraph::Distances(OwnerId from, const std::vector<bool>& shut) const {
  std::vector<int> distances(roles_.size(), -1);
  distances[from] = 0;
  std::vector<OwnerId> queue;
  queue.reserve(distances.size());
  queue.push_back(from);
  for (size_t next = 0; next < queue.size(); ++next) {
    const OwnerId room = queue[next];
    for (const Link* link : LinksOf(room)) {
      const OwnerId other = Across(*link, room);
      if (distances[other] >= 0 || shut[link - dungeon_.links.data()]) continue;
      distances[other] = distances[room] + 1;
      queue.push_back(other);
    }
  }
  return distances;
}

int Likeness(absl::Span<const uint64_t> a, absl::Span<const uint64_t> b) {
  int shared = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const uint64_t least = std::min(a[i], b[j]);
    shared += a[i] == b[j] ? 1 : 0;
    i += a[i] == least ? 1 : 0;
    j += b[j] == least ? 1 : 0;
  }
  return 2 * 10'000 * shared / (Count(a) + Count(b));
}

}  // namespace undercroft
