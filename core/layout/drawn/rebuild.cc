#include "core/layout/drawn/rebuild.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/base/bit_grid.h"
#include "core/layout/drawn/pin.h"
#include "core/layout/drawn/router.h"
#include "core/layout/drawn/spots.h"

namespace undercroft {
namespace {

constexpr int kGuesses = 20;     // For each room that is put back,
constexpr int kRoutedSpots = 3;  // of which this many of the best are tried with their links.
constexpr int kLargestGroup = 10;
constexpr int kFringe = 64;  // Tiles round the drawing that rooms may move into.
// What lies outside a frame a little smaller than the drawing pays for each tile, so that the
// drawing shrinks from round to round.
constexpr int kOutsideCost = 2 * kTileCost;
constexpr int kFrameInset = 3;
constexpr int kBoxesPerStep = 16;
constexpr int kStepsPerSpot = 4;  // Of the WorkMeter.

using Group = absl::InlinedVector<int, 16>;

int TilesOutside(const Rect& frame, const Rect& rect) {
  const Rect hull = Hull(frame, rect);
  return hull.width - frame.width + hull.height - frame.height;
}

Rect CentredOn(const Rect& rect, int width, int height) {
  return {rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height};
}

void AddOnce(int item, Group& group) {
  if (std::ranges::find(group, item) == group.end()) group.push_back(item);
}

class Rebuilder {
 public:
  Rebuilder(const Brief& brief, Drawing& drawing, Random& random, WorkMeter& meter)
      : brief_(brief),
        drawing_(drawing),
        random_(random),
        meter_(meter),
        states_(brief.rooms.size(), State::kStays) {
    const Rect hull = HullOf(brief, drawing);
    Shift({kFringe - hull.x, kFringe - hull.y}, drawing);
    old_ = drawing;
    ground_ = {0, 0, hull.width + 2 * kFringe, hull.height + 2 * kFringe};
    // The longer side is pressed harder.
    const auto pressed = [](int side, int other) {
      return std::max(1, side - 2 * kFrameInset - std::max(0, side - other) / 4);
    };
    frame_ = CentredOn(ground_, pressed(hull.width, hull.height), pressed(hull.height, hull.width));
    space_ = CentredOn(ground_, brief.space.width, brief.space.height);
    if (brief.pinned_in != nullptr) Pin();
    taken_ = BitGrid(ground_.width, ground_.height);
    taken_.Set(ground_);
    taken_.Clear(ground_.Grown(-1));
    for (const Stand& stand : drawing.rooms) taken_.Set(stand.box);
    for (int link = 0; link < Count(brief.links); ++link) Lay(link);
  }

  void Run(int heat) {
    std::vector<int> rooms(brief_.rooms.size());
    std::iota(rooms.begin(), rooms.end(), 0);
    for (int link = 0; link < Count(brief_.links) && meter_.Spend(); ++link) {
      if (drawing_.routes[link].size() > 2) Move({}, {link}, 0);
      // The rooms of a poor link get another try.
      if (LinkCost(brief_, drawing_, link) < 2 * kBendCost) continue;
      rooms.push_back(brief_.links[link].rooms[random_.Below(2)]);
    }
    random_.Shuffle(rooms);
    for (const int room : rooms) {
      if (!meter_.Spend()) return;
      const Group group = GroupAround(room);
      Group links;
      for (const int member : group) {
        for (const int link : brief_.rooms[member].links) AddOnce(link, links);
      }
      Move(group, links, random_.Between(0, heat));
    }
  }

 private:
  enum class State : uint8_t { kStays, kOut, kMoved };

  // By chance, the map lies round the entry, so that the other rooms come onto it; or round those,
  // so that the entry goes to its tile.
  void Pin() {
    to_map_ = ToMap(brief_, drawing_);
    const Rect space = PinnedSpace(brief_, drawing_.rooms[0]);
    if (const Rect hull = HullOf(brief_, drawing_); random_.Chance(50)) {
      to_map_ = {std::max(space.x - hull.x, std::min(to_map_.x, space.right() - hull.right())),
                 std::max(space.y - hull.y, std::min(to_map_.y, space.bottom() - hull.bottom()))};
    }
    space_ = {space.x - to_map_.x, space.y - to_map_.y, space.width, space.height};
  }
  bool IsPinned(int room) const { return room == 0 && brief_.pinned_in != nullptr; }
  // From where the entry stands to where it must.
  Point ToPin(const Stand& entry) const {
    const Rect box = PinnedBox(brief_, entry);
    return Point{box.x - entry.box.x, box.y - entry.box.y} - to_map_;
  }

  void Lay(int link) {
    ForEachCorridorRect(drawing_.routes[link], brief_.links[link].width,
                        [&](const Rect& rect) { taken_.Set(rect); });
  }
  void Lift(int link) {
    if (drawing_.routes[link].empty()) return;
    ForEachCorridorRect(drawing_.routes[link], brief_.links[link].width,
                        [&](const Rect& rect) { taken_.Clear(rect); });
    drawing_.routes[link].clear();
  }

  int OutsideCost(const Rect& rect) const {
    int overflow = TilesOutside(space_, rect);
    if (brief_.pinned_in != nullptr) {
      overflow +=
          TilesAstray(brief_, {rect.x + to_map_.x, rect.y + to_map_.y, rect.width, rect.height});
    }
    return kOutsideCost * TilesOutside(frame_, rect) + kOverflowCost * overflow;
  }
  // With a slight pull to the middle, which fills holes.
  int RoomCost(int room, const Stand& stand) const {
    const int off_pin = IsPinned(room) ? Manhattan(ToPin(stand), {}) : 0;
    return SizeCost(brief_.rooms[room], stand) + OutsideCost(stand.box) + kOverflowCost * off_pin +
           Chebyshev(stand.box.center(), frame_.center());
  }
  int RouteCost(int link) const {
    const Polyline& route = drawing_.routes[link];
    int outside = 0;
    for (int i = 1; i + 1 < Count(route); ++i) {
      outside = std::max(outside, OutsideCost(Brush(route[i], brief_.links[link].width)));
    }
    return LinkCost(brief_, drawing_, link) + outside;
  }

  Group GroupAround(int room) {
    const int wanted = random_.Chance(50) ? 1 : random_.Between(2, kLargestGroup);
    const int size = std::min(wanted, Count(brief_.rooms) - 1);
    Group group = {room};
    for (int tries = 0; tries < 2 * size && Count(group) < size; ++tries) {
      const int member = group[random_.Below(Count(group))];
      const std::vector<int>& links = brief_.rooms[member].links;
      AddOnce(brief_.links[links[random_.Below(Count(links))]].Across(member), group);
    }
    return group;
  }

  int MisfitAlong(const Group& links) {
    Group fussy;
    for (const int link : links) {
      for (const int room : brief_.links[link].rooms) {
        if (brief_.rooms[room].fussy) AddOnce(room, fussy);
      }
    }
    int cost = 0;
    for (const int room : fussy) cost += MisfitCost(brief_, drawing_, room);
    return cost;
  }

  // Puts all back as it was unless the cost rises by `slack` at most.
  void Move(const Group& rooms, const Group& links, int slack) {
    int64_t before = slack + MisfitAlong(links);
    for (const int link : links) {
      before += RouteCost(link);
      Lift(link);
    }
    for (const int room : rooms) {
      before += RoomCost(room, drawing_.rooms[room]);
      taken_.Clear(drawing_.rooms[room].box);
      states_[room] = State::kOut;
    }
    int budget = static_cast<int>(std::min<int64_t>(before, kEndless));
    bool done = !rooms.empty() || Route(links[0], budget);
    for (int i = 0; i < Count(rooms) && done; ++i) done = PutBack(MostHeld(rooms), budget);
    if (!done || MisfitAlong(links) > budget) Restore(rooms, links);
    for (const int link : links) old_.routes[link] = drawing_.routes[link];
    for (const int room : rooms) {
      old_.rooms[room] = drawing_.rooms[room];
      states_[room] = State::kStays;
    }
  }

  void Restore(const Group& rooms, const Group& links) {
    for (const int link : links) Lift(link);
    for (const int room : rooms) {
      if (states_[room] == State::kMoved) taken_.Clear(drawing_.rooms[room].box);
      drawing_.rooms[room] = old_.rooms[room];
    }
    for (const int room : rooms) taken_.Set(drawing_.rooms[room].box);
    for (const int link : links) {
      drawing_.routes[link] = old_.routes[link];
      Lay(link);
    }
  }

  absl::InlinedVector<Neighbour, 8> NeighboursOf(int room) const {
    absl::InlinedVector<Neighbour, 8> neighbours;
    for (const int link : brief_.rooms[room].links) {
      const int other = brief_.links[link].Across(room);
      if (states_[other] == State::kOut) continue;
      neighbours.push_back({link, drawing_.rooms[other], &old_.routes[link]});
    }
    return neighbours;
  }

  // The room that is out and has the most neighbours that are not.
  int MostHeld(const Group& rooms) const {
    return *std::ranges::max_element(rooms, {}, [&](int room) {
      return states_[room] == State::kOut ? Count(NeighboursOf(room)) : -1;
    });
  }

  bool Route(int link, int& budget) {
    const LinkBrief& spec = brief_.links[link];
    const auto end = [&](int room) {
      return RouteEnd{drawing_.rooms[room], drawing_.rooms[room] != old_.rooms[room]};
    };
    meter_.Spend(kStepsPerSpot + TilesAlong(old_.routes[link]));
    drawing_.routes[link] = FindRoute(spec, {end(spec.rooms[0]), end(spec.rooms[1])},
                                      old_.routes[link], taken_, budget, random_);
    if (drawing_.routes[link].empty()) return false;
    Lay(link);
    budget -= RouteCost(link);
    return budget >= 0;
  }

  bool ClearsBoxes(int room, const Rect& box) {
    meter_.Spend(Count(states_) / kBoxesPerStep);
    for (int other = 0; other < Count(states_); ++other) {
      const int gap = Gap(box, drawing_.rooms[other].box);
      if (!brief_.Clears(room, other, gap) && states_[other] != State::kOut) return false;
    }
    return true;
  }

  // Free of corridors, and each with the least that it can cost. The cheapest come first.
  using Spots = absl::InlinedVector<std::pair<int64_t, Stand>, kGuesses + 1>;
  Spots GuessSpots(int room, absl::Span<const Neighbour> neighbours, int budget) {
    Spots spots;
    meter_.Spend(kGuesses * kStepsPerSpot);
    for (int guess = 0; guess <= kGuesses; ++guess) {
      const Stand& old = old_.rooms[room];
      Stand stand = guess == 0 ? old : GuessSpot(brief_, room, old, neighbours, random_);
      if (IsPinned(room)) {
        // Each guess in turn is left as it is, or brought level with the pin one way or both.
        const Point by = ToPin(stand);
        stand.box.x += guess % 2 == 1 ? by.x : 0;
        stand.box.y += guess % 4 >= 2 ? by.y : 0;
      }
      if (!ground_.Contains(stand.box) || taken_.Any(stand.box.Grown(1))) continue;
      int64_t cost = RoomCost(room, stand);
      for (const Neighbour& neighbour : neighbours) {
        cost += LeastLinkCost(brief_.links[neighbour.link], stand, neighbour.stand);
      }
      if (cost > budget || std::ranges::count(spots, stand, &Spots::value_type::second) > 0)
        continue;
      spots.insert(std::ranges::upper_bound(spots, cost, {}, &Spots::value_type::first),
                   {cost, stand});
    }
    return spots;
  }

  // Takes what the room and its links cost from the budget.
  bool PutBack(int room, int& budget) {
    const auto neighbours = NeighboursOf(room);
    int tried = 0;
    for (const auto& [least, stand] : GuessSpots(room, neighbours, budget)) {
      if (!ClearsBoxes(room, stand.box)) continue;
      drawing_.rooms[room] = stand;
      taken_.Set(stand.box);
      int left = budget - RoomCost(room, stand);
      if (std::ranges::all_of(neighbours,
                              [&](const Neighbour& to) { return Route(to.link, left); })) {
        states_[room] = State::kMoved;
        budget = left;
        return true;
      }
      for (const Neighbour& neighbour : neighbours) Lift(neighbour.link);
      taken_.Clear(stand.box);
      if (++tried == kRoutedSpots) break;
    }
    return false;
  }

  const Brief& brief_;
  Drawing& drawing_;
  Random& random_;
  WorkMeter& meter_;
  Drawing old_;  // As it was before the move in hand.
  std::vector<State> states_;
  Rect ground_;
  Rect frame_;
  Rect space_;
  Point to_map_;  // Of a pinned drawing, for this round.
  BitGrid taken_;
};

}  // namespace

void Rebuild(const Brief& brief, int heat, Drawing& drawing, Random& random, WorkMeter& meter) {
  if (!brief.links.empty()) Rebuilder(brief, drawing, random, meter).Run(heat);
}

}  // namespace undercroft
