#include "core/formats/recipe/sections/flow_faults.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/disjoint_sets.h"
#include "core/base/planarity.h"
#include "core/base/walk.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/gates/distances.h"
#include "core/gates/flow_puzzle.h"
#include "core/gates/proof.h"
#include "core/plan/splice_pattern.h"

namespace undercroft {
namespace {

using Kind = FlowFault::Kind;

// For the proofs of all of a recipe's flows but the hardest: about a second.
constexpr int64_t kMostOtherStates = 2'000'000;

std::string LinkName(const Flow& flow, int index) {
  const FlowLink& link = flow.links[index];
  return absl::StrCat(Shown(flow.rooms[link.from].name), "-", Shown(flow.rooms[link.to].name));
}

std::optional<FlowFault> FindUnlinkedRooms(const Flow& flow) {
  DisjointSets sets(flow.rooms.size());
  for (const FlowLink& link : flow.links) sets.Join(link.from, link.to);
  FlowFault fault = {.kind = Kind::kUnreached};
  for (int room = 0; room < Count(flow.rooms); ++room) {
    if (sets.Find(room) != sets.Find(flow.first)) fault.rooms.push_back(room);
  }
  if (fault.rooms.empty()) return std::nullopt;
  fault.message =
      absl::StrCat("no links lead to ", Quoted(flow.rooms[fault.rooms.front()].name), " from ",
                   Quoted(flow.rooms[flow.first].name), "; link it, or remove it");
  return fault;
}

// It names the rooms where the links that must cross part ways, which are five or six, and their
// links.
std::optional<FlowFault> FindCrossing(const Flow& flow, WorkMeter& meter) {
  std::vector<GraphEdge> edges;
  edges.reserve(flow.links.size());
  for (const FlowLink& link : flow.links) edges.push_back({link.from, link.to});
  FlowFault fault = {.kind = Kind::kNotPlanar,
                     .links = EdgesThatMustCross(Count(flow.rooms), edges, meter)};
  if (fault.links.empty()) return std::nullopt;
  std::vector<int> degrees(flow.rooms.size());
  for (const int link : fault.links) {
    for (const int room : edges[link]) ++degrees[room];
  }
  std::vector<std::string> names;
  for (int room = 0; room < Count(flow.rooms); ++room) {
    if (degrees[room] <= 2) continue;
    fault.rooms.push_back(room);
    names.push_back(Shown(flow.rooms[room].name));
  }
  std::vector<std::string> links;
  for (const int link : fault.links) {
    const auto [from, to] = edges[link];
    if (degrees[from] > 2 || degrees[to] > 2) links.push_back(LinkName(flow, link));
  }
  fault.message = absl::StrCat(
      "it is not planar: however it is drawn, the ways between ", absl::StrJoin(names, ", "),
      " must cross. Remove one of these links: ", absl::StrJoin(links, ", "));
  return fault;
}

// Puts what the proof found in the flow's own terms.
class Retelling {
 public:
  Retelling(const Flow& flow, const FlowPuzzle& drawn) : flow_(flow), drawn_(drawn) {}

  FlowFault Of(const gates::Finding& finding) const {
    const auto room = [&](int index) { return RoomName(index); };
    const auto link = [&](int index) { return LinkName(flow_, drawn_.link_of[index]); };
    const auto key = [&](int index) { return Shown(flow_.keys[index].name); };
    const gates::Wording words = {room, link, key};
    FlowFault fault = {KindOf(finding),
                       absl::StrJoin(Explain(drawn_.puzzle, finding, words), "; and ")};
    absl::StrAppend(&fault.message, Advice(finding));
    for (const int each : finding.rooms) {
      if (each < Count(flow_.rooms)) {
        fault.rooms.push_back(each);
      } else if (fault.kind == Kind::kUnreached &&
                 std::ranges::count(fault.links, StretchOf(each)) == 0) {
        fault.links.push_back(StretchOf(each));
      }
    }
    for (const gates::Move& move : finding.moves) {
      FlowMove& told = fault.moves.emplace_back(FlowMove{MoveInWords(drawn_.puzzle, move, words)});
      if (move.kind == gates::Move::Kind::kTake) {
        told.room = drawn_.puzzle.pickups[move.index].room;
      } else if (move.kind == gates::Move::Kind::kThrow) {
        told.room = std::ranges::find(drawn_.puzzle.pickups, move.index, &Pickup::key)->room;
      } else {
        told.link = drawn_.link_of[move.index];
        fault.links.push_back(told.link);
      }
    }
    return fault;
  }

 private:
  int StretchOf(int room) const {
    const std::vector<PuzzleLink>& links = drawn_.puzzle.links;
    return drawn_.link_of[std::ranges::find(links, room, &PuzzleLink::to) - links.begin()];
  }

  std::string RoomName(int room) const {
    if (room < Count(flow_.rooms)) return Shown(flow_.rooms[room].name);
    return "a room along " + LinkName(flow_, StretchOf(room));
  }

  static Kind KindOf(const gates::Finding& finding) {
    if (finding.kind == gates::Finding::Kind::kUnreached) return Kind::kUnreached;
    return finding.kind == gates::Finding::Kind::kStuck ? Kind::kStuck : Kind::kTooLarge;
  }

  static absl::string_view Advice(const gates::Finding& finding) {
    if (KindOf(finding) == Kind::kTooLarge) return "";
    if (KindOf(finding) == Kind::kUnreached) return ". Add or move a key, or draw another way in";
    if (finding.moves.empty()) return ". Draw a way out that needs no secret";
    return finding.moves.back().kind == gates::Move::Kind::kSpend
               ? ". Put another copy within reach, or give that door a key of its own"
               : ". Draw a way back from there";
  }

  const Flow& flow_;
  const FlowPuzzle& drawn_;
};

std::optional<FlowFault> FindAvoidableRoom(const Recipe& recipe, const Flow& flow,
                                           const Puzzle& puzzle, WorkMeter& meter) {
  gates::Distances distances(puzzle);
  const int steps = distances.Between(flow.first, flow.last);
  for (int room = 0; room < Count(flow.rooms); ++room) {
    const RoleId role = flow.rooms[room].role;
    if (room == flow.first || room == flow.last || !recipe.roles[role].traits.bars_way) continue;
    if (!meter.Spend(puzzle.rooms + Count(puzzle.links))) break;
    if (distances.Between(flow.first, room) + distances.Between(room, flow.last) > steps ||
        distances.Between(flow.first, flow.last, gates::Distances::By::kSecrets, room) ==
            kEndless) {
      continue;
    }
    return FlowFault{
        Kind::kAvoidable,
        absl::StrCat("it lies on a shortest way out and its role bars the way, but there is a way "
                     "round it. Remove that way, or set roles.",
                     Shown(recipe.roles[role].name), ".bars_way: false"),
        {room}};
  }
  return std::nullopt;
}

// Whether some room lies behind the key's doors by every way, whatever other keys are held. A key
// that only lets a party back up to where it has been does not guard one.
bool GuardsARoom(int key, const Flow& flow, WorkMeter& meter) {
  Walk<int> walk(flow.rooms.size());
  walk.Reach(flow.first);
  walk.Run([&](int room) {
    for (const FlowLink& link : flow.links) {
      if ((link.from != room && link.to != room) || Bars(key, link)) continue;
      if (LeadsFrom(link, room)) walk.Reach(link.from + link.to - room);
    }
    return meter.Spend(Count(flow.links));
  });
  return walk.reached().size() < flow.rooms.size();
}

// A key that is not declared must be the only way to some room.
std::optional<FlowFault> FindNeedlessKey(const Flow& flow, const Puzzle& puzzle, WorkMeter& meter) {
  for (const auto [key, room] : puzzle.pickups) {
    if (flow.keys[key].declared || GuardsARoom(key, flow, meter)) continue;
    return FlowFault{Kind::kAvoidable,
                     absl::StrCat("the key ", Quoted(flow.keys[key].name),
                                  " guards no room: all can be reached without it. Lock the other "
                                  "way too, or remove the key"),
                     {room}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<FlowFault> FindFault(const Recipe& recipe, const Flow& flow, ProofEffort& effort,
                                   WorkMeter& meter) {
  if (auto fault = FindUnlinkedRooms(flow)) return fault;
  if (auto fault = FindCrossing(flow, meter)) return fault;
  // A stretch has no gate between its rooms, so its length changes nothing that the proof sees.
  const FlowPuzzle longest = PuzzleWithStretches(recipe, flow, &Bounds::max);
  const gates::Finding finding = Prove(gates::RegionMap(longest.puzzle), meter);
  if (!meter.Spend(longest.puzzle.rooms + Count(longest.puzzle.links))) return std::nullopt;
  if (finding.kind != gates::Finding::Kind::kSound) return Retelling(flow, longest).Of(finding);
  effort = {effort.total + finding.states, std::max(effort.largest, finding.states)};
  if (effort.total - effort.largest > kMostOtherStates) {
    return FlowFault{
        Kind::kTooLarge,
        absl::StrCat(
            "together, the flows allow too many orders of play to be proved: the limit is ",
            kMostOtherStates,
            " states for all but the hardest. Use fewer doors for spent keys, or fewer flows")};
  }
  if (auto fault = FindAvoidableRoom(recipe, flow, longest.puzzle, meter)) return fault;
  const FlowPuzzle shortest = PuzzleWithStretches(recipe, flow, &Bounds::min);
  if (auto fault = FindAvoidableRoom(recipe, flow, shortest.puzzle, meter)) return fault;
  return FindNeedlessKey(flow, shortest.puzzle, meter);
}

}  // namespace undercroft
