#include "core/layout/screens/flow_cells.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/disjoint_sets.h"
#include "core/base/status.h"
#include "core/base/walk.h"
#include "core/layout/entry.h"
#include "core/layout/fit.h"
#include "core/layout/refusals.h"
#include "core/layout/room_edges.h"
#include "core/layout/screens/cell_search.h"
#include "core/layout/screens/lattice.h"
#include "core/layout/screens/map_lattice.h"

namespace undercroft {
namespace {

// Cells to try. The check's are shared by a recipe's flows, and take about a second.
constexpr int64_t kCheckTries = 1'000'000;
constexpr int64_t kSeedTries = 200'000;
// For one roll of the stretches, by its rooms. Past them another roll is a better bet.
constexpr int64_t kRollTriesPerRoom = 100;
// One roll in this many takes the shortest stretches, which a tight map may need.
constexpr int kRollsPerShortest = 8;

Bounds RoomsAlong(const FlowLink& link) {
  return link.through ? link.through->rooms : Bounds{0, 0};
}
bool IsFixed(const FlowLink& link) { return RoomsAlong(link).min == RoomsAlong(link).max; }
std::string NameOf(const Flow& flow, int room) {
  return absl::StrCat("\"", flow.rooms[room].name, "\"");
}

// Colour the lattice like a chessboard, and each link changes colour. Member 2r of the sets stands
// for "room r is white", and 2r + 1 for "room r is black".
class Colours {
 public:
  explicit Colours(const Flow& flow) : sets_(2 * flow.rooms.size()) {}

  // Gives the link this many rooms, unless that would close a cycle of odd length.
  bool Settle(const FlowLink& link, int rooms) {
    const int alike = 2 * link.to + (rooms + 1) % 2;
    const int unlike = 2 * link.to + rooms % 2;
    if (sets_.Find(2 * link.from) == sets_.Find(unlike)) return false;
    sets_.Join(2 * link.from, alike);
    sets_.Join(2 * link.from + 1, unlike);
    return true;
  }

 private:
  DisjointSets sets_;
};

// The rooms of a cycle that the link closes with the fixed links before it.
std::string CycleThrough(const Flow& flow, int closing) {
  std::vector<int> before(flow.rooms.size());
  Walk<int> walk(flow.rooms.size());
  walk.Reach(flow.links[closing].from);
  walk.Run([&](int room) {
    for (int i = 0; i < closing; ++i) {
      const FlowLink& link = flow.links[i];
      if (!IsFixed(link) || (link.from != room && link.to != room)) continue;
      const int next = link.from + link.to - room;
      if (walk.Reach(next)) before[next] = room;
    }
  });
  std::vector<std::string> names;
  for (int room = flow.links[closing].to;; room = before[room]) {
    names.push_back(NameOf(flow, room));
    if (room == flow.links[closing].from) return absl::StrJoin(names, ", ");
  }
}

// The sides on which a room of the role can have its links, all at once.
SideSets SidesFor(const Recipe& recipe, RoleId role) {
  if (!recipe.roles[role].architecture.only_prefabs()) return SideSets().set();
  const Site site = ScreenAt(recipe.map, {});
  SideSets sets;
  for (unsigned sides = 1; sides < sets.size(); ++sides) {
    std::vector<Socket> sockets;
    for (unsigned i = 0; i < kSides.size(); ++i) {
      if ((sides >> i & 1U) == 0) continue;
      sockets.push_back({kSides[i], JustOutside(site.box, kSides[i], site.center), 1, true});
    }
    sets[sides] = RoleFits(recipe, role, site, sockets);
  }
  return sets;
}

absl::Status CheckLinksAt(const Recipe& recipe, const Flow& flow, int room) {
  const auto links = std::ranges::count_if(
      flow.links, [room](const FlowLink& link) { return link.from == room || link.to == room; });
  const std::string fault = absl::StrCat("room ", NameOf(flow, room), " has ", links, " links, ");
  if (links > Count(kSides)) {
    return absl::InvalidArgumentError(fault + "and a screen has only 4 sides");
  }
  const SideSets sets = SidesFor(recipe, flow.rooms[room].role);
  for (unsigned sides = 0; sides < sets.size(); ++sides) {
    if (sets[sides] && std::popcount(sides) == links) return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      fault + "and no prefab of its role has a socket in the middle of that many walls");
}

// What can be told without a search.
absl::Status CheckDrawing(const Recipe& recipe, const Flow& flow) {
  for (int room = 0; room < Count(flow.rooms); ++room) {
    UC_RETURN_IF_ERROR(CheckLinksAt(recipe, flow, room));
  }
  Colours colours(flow);
  int rooms = Count(flow.rooms);
  for (int i = 0; i < Count(flow.links); ++i) {
    const FlowLink& link = flow.links[i];
    rooms += RoomsAlong(link).min;
    if (!IsFixed(link) || colours.Settle(link, RoomsAlong(link).min)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "the cycle through ", CycleThrough(flow, i),
        " has an odd number of rooms, and on screens every cycle has an even number; add a room "
        "to it, or a stretch whose length is a range"));
  }
  const Point most = MostScreens(recipe.map);
  if (most.x * most.y >= rooms) return absl::OkStatus();
  return MapTooSmall(
      absl::StatusCode::kInvalidArgument, recipe.map,
      absl::StrCat("there are screens for ", most.x * most.y, " of the ", rooms, " rooms"));
}

// The rooms along each link, so that every cycle is even.
std::vector<int> RollLengths(const Flow& flow, bool shortest, Random& random) {
  std::vector<int> order(flow.links.size());
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);
  std::ranges::stable_partition(order, [&](int link) { return IsFixed(flow.links[link]); });
  Colours colours(flow);
  std::vector<int> lengths(flow.links.size());
  for (const int link : order) {
    const Bounds range = RoomsAlong(flow.links[link]);
    int& rooms = lengths[link] = shortest ? range.min : random.Within(range);
    if (colours.Settle(flow.links[link], rooms)) continue;
    rooms += rooms == range.min || (rooms < range.max && random.Chance(50)) ? 1 : -1;
    colours.Settle(flow.links[link], rooms);
  }
  return lengths;
}

// Adds the rooms of the stretches after the flow's own. False if two links would share a wall.
bool AddLinks(const Flow& flow, const std::vector<int>& lengths, std::vector<CellRoom>& rooms) {
  for (int link = 0; link < Count(flow.links); ++link) {
    int last = flow.links[link].from;
    for (int left = lengths[link]; left >= 0; --left) {
      const int next = left > 0 ? Count(rooms) : flow.links[link].to;
      if (left > 0) rooms.emplace_back();
      if (std::ranges::count(rooms[last].neighbours, next) > 0) return false;
      rooms[last].neighbours.push_back(next);
      rooms[next].neighbours.push_back(last);
      last = next;
    }
  }
  return true;
}

FlowCells Split(const Flow& flow, const std::vector<int>& lengths,
                const std::vector<Point>& cells) {
  auto next = cells.begin() + Count(flow.rooms);
  FlowCells split = {{cells.begin(), next}};
  for (const int length : lengths) {
    split.stretches.emplace_back(next, next + length);
    next += length;
  }
  return split;
}

absl::Status NoWay(const Recipe& recipe, const Flow& flow, const CellSearch& search, bool proved) {
  const bool set_map = recipe.map.width || recipe.map.height;
  return absl::InvalidArgumentError(absl::StrCat(
      proved ? "there is no way" : "the search, which is bounded, found no way",
      " to put each room on a screen beside all those that it is linked to",
      set_map ? ", within the map's set size" : "",
      search.hardest < Count(flow.rooms)
          ? absl::StrCat("; room ", NameOf(flow, search.hardest), " is left with no place")
          : "",
      "; take out a link, or give crowded links a stretch"));
}

absl::StatusOr<FlowCells> Search(const Recipe& recipe, const Flow& flow, int64_t tries,
                                 Random& random, WorkMeter& meter,
                                 const CellAnchor* anchor = nullptr) {
  std::vector<CellRoom> drawn;
  drawn.reserve(flow.rooms.size());
  for (const FlowRoom& room : flow.rooms) drawn.emplace_back().sides = SidesFor(recipe, room.role);
  const bool fixed = std::ranges::all_of(flow.links, IsFixed);
  CellSearch search;
  for (int roll = 1; tries > 0; ++roll) {
    const std::vector<int> lengths = RollLengths(flow, roll % kRollsPerShortest == 0, random);
    std::vector<CellRoom> rooms = drawn;
    if (AddLinks(flow, lengths, rooms)) {
      const int64_t most = fixed ? tries : kRollTriesPerRoom * Count(rooms);
      search = SearchCells(rooms, MostScreens(recipe.map), most, random, meter, anchor);
      if (!search.cells.empty()) return Split(flow, lengths, search.cells);
      tries -= search.tries;
    }
    if (!meter.Spend(Count(rooms))) return absl::CancelledError("cancelled");
    if (fixed) break;
    tries -= Count(rooms) + Count(rooms) * Count(rooms) / kRollTriesPerRoom;  // For ordering them.
  }
  return NoWay(recipe, flow, search, fixed && search.exhausted);
}

// The same for every seed.
absl::StatusOr<FlowCells> SearchAlike(const Recipe& recipe, const Flow& flow, WorkMeter& meter) {
  Random random(0);
  return Search(recipe, flow, kCheckTries / std::max(1, Count(recipe.path.flows)), random, meter);
}

absl::StatusOr<FlowCells> SearchFromEntry(const Recipe& recipe, const Flow& flow,
                                          const Landscape& landscape, Random& random,
                                          WorkMeter& meter) {
  UC_ASSIGN_OR_RETURN(const MapLattice lattice, LatticeOf(recipe, landscape));
  const auto allows = [&](Point from_entry) {
    const Point cell = *lattice.entry + from_entry;
    return Rect{0, 0, lattice.most.x, lattice.most.y}.Contains(cell) &&
           TakesFloor(recipe.map, landscape.outline, lattice.SiteAt(recipe.map, cell).box);
  };
  const CellAnchor anchor = {flow.first, allows};
  absl::StatusOr<FlowCells> cells = Search(recipe, flow, kSeedTries, random, meter, &anchor);
  if (cells.ok() || meter.cancelled()) return cells;
  return NoEntry(recipe, kFlowDoesNotFit);
}

}  // namespace

absl::Status CheckFlowFitsScreens(const Recipe& recipe, const Flow& flow, WorkMeter& meter) {
  UC_RETURN_IF_ERROR(CheckDrawing(recipe, flow));
  return SearchAlike(recipe, flow, meter).status();
}

absl::StatusOr<FlowCells> PlaceFlowOnScreens(const Recipe& recipe, const Flow& flow, Random& random,
                                             WorkMeter& meter, const Landscape& landscape) {
  if (recipe.path.entry_at) return SearchFromEntry(recipe, flow, landscape, random, meter);
  absl::StatusOr<FlowCells> own = Search(recipe, flow, kSeedTries, random, meter);
  if (own.ok() || meter.cancelled()) return own;
  return SearchAlike(recipe, flow, meter);
}

}  // namespace undercroft
