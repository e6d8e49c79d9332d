#include "core/plan/splicer.h"

#include <algorithm>
#include <numeric>

#include "absl/container/inlined_vector.h"
#include "core/plan/proposals.h"
#include "core/plan/splice_build.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

// Each draws a flow, and the lengths of its stretches, afresh.
constexpr int kTriesAtStep = 3;
// A debt may take a chain of rooms to pay, so a splice leaves this many for each.
constexpr int kRoomsPerDebt = 2;
// Percent of splices that may run up a debt. Never doing so would shut out the flows whose roles
// rules ask something of.
constexpr int kBorrowChance = 50;

// Whether the rules leave the path's room the links that the flow's `room` has off the way.
bool TakesArcs(RoomId on_path, int room, const SplicePattern& pattern, const Draft& draft) {
  int links = 0;
  for (const Leg& leg : pattern.arcs) links += leg.from == room || leg.to == room ? 1 : 0;
  return links == 0 || links <= MoreExits(draft.reader(), on_path);
}

}  // namespace

int Splicer::Propose(int step) {
  if (!draft_.tactics().splices) return step;
  const Production& production = PathProduction(RoomId(step), draft_);
  if (production.splices.empty()) return step;
  absl::InlinedVector<int, 8> weights;
  for (const Splice& splice : production.splices) {
    const auto follows = [&](const Selector& when) {
      return draft_.Selects(when, RoomId(step - 1));
    };
    const bool offered = CountsAllow(splice.flow) && std::ranges::all_of(splice.when, follows);
    weights.push_back(offered ? splice.weight : 0);
  }
  const int flows = std::accumulate(weights.begin(), weights.end(), 0);
  if (flows == 0) return step;
  int rooms = 0;
  for (const Phrase& phrase : production.phrases) rooms += phrase.weight;
  waiting_ = waiting_ || random_.Below(flows + rooms) < flows;
  for (int i = 0; i < kTriesAtStep && waiting_; ++i) {
    const int drawn = random_.Weighted(weights, [](int weight) { return weight; });
    if (const int next = TryAt(step, production.splices[drawn].flow); next > step) {
      waiting_ = false;
      return next;
    }
  }
  return step;
}

const SplicePattern& Splicer::PatternOf(FlowId flow) {
  return patterns_.try_emplace(flow, draft_.recipe().flows[flow]).first->second;
}

// Whether the dungeon has the rooms, the loops and the keys left for it.
bool Splicer::CountsAllow(FlowId id) {
  const Flow& flow = draft_.recipe().flows[id];
  const SplicePattern& pattern = PatternOf(id);
  if (pattern.fewest_side_rooms > draft_.rooms_left() ||
      pattern.loops > draft_.facts().pending.loops ||
      !SettingAgainst(flow, pattern, draft_.recipe()).empty()) {
    return false;
  }
  if (flow.keys.empty()) return true;
  const LockSpec& locks = draft_.recipe().locks;
  const int keys = draft_.own_keys() + Count(flow.keys);
  // The others are for the keys that the recipe declares.
  if (keys > kMaxKeys / 2) return false;
  if (locks.count) return keys <= locks.count->max;
  const int rooms = draft_.rooms().count() + draft_.rooms_left();
  const int usual = (rooms + locks.rooms_per_key / 2) / locks.rooms_per_key;
  return keys <= usual || (usual > 0 && draft_.keys().empty());
}

int Splicer::TryAt(int step, FlowId id) {
  const Flow& flow = draft_.recipe().flows[id];
  const SplicePattern& pattern = PatternOf(id);
  sites_.rooms.resize(flow.rooms.size());
  sites_.links.resize(flow.links.size());
  int at = step - 1;
  if (!TakesArcs(RoomId(at), flow.first, pattern, draft_)) return step;
  sites_.rooms[flow.first] = draft_.rooms()[RoomId(at)].site;
  for (const Leg& leg : pattern.way) {
    auto& route = sites_.links[leg.link];
    route = {sites_.rooms[leg.from]};
    const int end = at + 1 + random_.Within(StretchOf(flow.links[leg.link]));
    if (end > draft_.steps()) return step;
    while (at < end) {
      const DraftRoom& room = draft_.rooms()[RoomId(++at)];
      // Only `out` may be a landmark or the exit.
      if (room.role.valid() && (at < end || leg.to != flow.last)) return step;
      route.push_back(room.site);
    }
    if (!TakesArcs(RoomId(at), leg.to, pattern, draft_)) return step;
    const RoleId role = flow.rooms[leg.to].role;
    if (role.valid() && !draft_.Fits(role, route.back(), RoomId(at), {})) return step;
    sites_.rooms[leg.to] = route.back();
    if (leg.from != flow.links[leg.link].from) std::ranges::reverse(route);
  }

  const RuleLedger& ledger = draft_.ledger();
  const int most_debt = random_.Chance(kBorrowChance) ? kEndless : ledger.debt();
  int next = step;
  const auto build = [&] {
    return draft_.Try([&] {
      next = BuildSplice(id, pattern, sites_, random_, draft_);
      return next > step && ledger.debt() <= most_debt &&
             draft_.rooms_left() >= kRoomsPerDebt * ledger.debt(Payer::kBranches);
    });
  };
  return search_.Run(flow, pattern, sites_, build) ? next : step;
}

}  // namespace undercroft
