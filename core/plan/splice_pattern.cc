#include "core/plan/splice_pattern.h"

#include <algorithm>
#include <optional>

#include "core/base/walk.h"
#include "core/gates/gate.h"

namespace undercroft {
namespace {

// Calls `visit(Leg)` for each link, in both directions.
template <typename Visit>
void ForEachLeg(const Flow& flow, Visit visit) {
  for (int index = 0; index < Count(flow.links); ++index) {
    const FlowLink& link = flow.links[index];
    visit(Leg{index, link.from, link.to});
    visit(Leg{index, link.to, link.from});
  }
}

// Follows `ways_in` back from `last` to `first`.
std::vector<Leg> LegsBetween(int first, int last, const std::vector<Leg>& ways_in) {
  std::vector<Leg> legs;
  for (int room = last; room != first; room = ways_in[room].from) legs.push_back(ways_in[room]);
  std::ranges::reverse(legs);
  return legs;
}

// With every stretch at its shortest.
std::vector<Leg> ShortestWay(const Flow& flow) {
  std::vector<int> links(flow.rooms.size(), kEndless);
  std::vector<Leg> ways_in(flow.rooms.size());
  links[flow.first] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    ForEachLeg(flow, [&](const Leg& leg) {
      const FlowLink& link = flow.links[leg.link];
      const int length = links[leg.from] + StretchOf(link).min + 1;
      if (link.secret || !LeadsFrom(link, leg.from) || length >= links[leg.to]) return;
      links[leg.to] = length;
      ways_in[leg.to] = leg;
      changed = true;
    });
  }
  if (links[flow.last] == kEndless) return {};
  return LegsBetween(flow.first, flow.last, ways_in);
}

// Lists the links off the way. Arcs that come back come before spurs, which can go anywhere.
class ArcFinder {
 public:
  ArcFinder(const Flow& flow, const std::vector<Leg>& way)
      : flow_(flow),
        placed_(flow.rooms.size()),
        used_(flow.links.size()),
        ways_in_(flow.rooms.size()),
        walk_(flow.rooms.size()) {
    Take(way);
  }

  std::vector<Leg> Run() {
    std::vector<Leg> all;
    for (;;) {
      std::vector<Leg> best;
      ForEachLeg(flow_, [&](const Leg& leg) {
        if (used_[leg.link] || !placed_[leg.from] || (!best.empty() && best[0].target >= 0)) return;
        std::vector<Leg> arc = ArcFrom(leg);
        if (best.empty() || arc[0].target >= 0) best = std::move(arc);
      });
      if (best.empty()) return all;
      Take(best);
      all.insert(all.end(), best.begin(), best.end());
    }
  }

 private:
  void Take(const std::vector<Leg>& legs) {
    for (const Leg& leg : legs) used_[leg.link] = placed_[leg.from] = placed_[leg.to] = true;
  }

  // On to the nearest placed room. Where there is none, it is that one leg.
  std::vector<Leg> ArcFrom(const Leg& first) {
    std::optional<Leg> last;
    std::vector<Leg> arc = {first};
    if (!placed_[first.to]) {
      walk_.Restart();
      walk_.Reach(first.to);
      walk_.Run([&](int room) {
        ForEachLeg(flow_, [&](const Leg& leg) {
          if (leg.from != room || leg.link == first.link || last) return;
          if (placed_[leg.to]) {
            last = leg;
          } else if (walk_.Reach(leg.to)) {
            ways_in_[leg.to] = leg;
          }
        });
        return !last;
      });
      if (!last) return arc;
      for (const Leg& leg : LegsBetween(first.to, last->from, ways_in_)) arc.push_back(leg);
      arc.push_back(*last);
    }
    for (int i = Count(arc) - 1, links = 0; i >= 0; --i) {
      arc[i].target = arc.back().to;
      arc[i].links_after = links;
      links += StretchOf(flow_.links[arc[i].link]).max + 1;
    }
    return arc;
  }

  const Flow& flow_;
  std::vector<bool> placed_;
  std::vector<bool> used_;
  std::vector<Leg> ways_in_;
  Walk<int> walk_;
};

// How loath the tree is to take a link.
enum class Hindrance : uint8_t { kNone, kLock, kOneWay, kSecret, kImpassable };

Hindrance HindranceOf(const FlowLink& link, int from, const KeySet& held) {
  if (!LeadsFrom(link, from) || !std::ranges::all_of(link.keys, [&](int key) { return held[key]; }))
    return Hindrance::kImpassable;
  if (link.secret) return Hindrance::kSecret;
  if (link.kind == LinkKind::kDrop || link.opens_from) return Hindrance::kOneWay;
  return link.keys.empty() ? Hindrance::kNone : Hindrance::kLock;
}

Joint ClosingJoint(const FlowLink& link) {
  if (link.secret || link.kind == LinkKind::kDrop || !link.keys.empty())
    return Joint::kClosesAtFrom;
  if (!link.opens_from) return Joint::kClosesAnywhere;
  return link.opens_from == link.from ? Joint::kClosesAtFrom : Joint::kClosesAtTo;
}

// Plays the flow, and makes a link of the tree of each that leads to a new room off the way.
void GrowTree(const Flow& flow, SplicePattern& pattern) {
  std::vector<bool> on_way(flow.rooms.size());
  for (const Leg& leg : pattern.way) {
    on_way[leg.from] = on_way[leg.to] = true;
    pattern.joints[leg.link] = Joint::kTree;
  }
  std::vector<bool> reached(flow.rooms.size());
  KeySet held;
  bool hidden = false;
  for (Leg next = {.to = flow.first};;) {
    reached[next.to] = true;
    for (const int key : flow.rooms[next.to].holds) held.set(key);
    pattern.hides_key = pattern.hides_key || (hidden && !flow.rooms[next.to].holds.empty());
    Hindrance least = Hindrance::kImpassable;
    ForEachLeg(flow, [&](const Leg& leg) {
      if (!reached[leg.from] || reached[leg.to]) return;
      const Hindrance hindrance = HindranceOf(flow.links[leg.link], leg.from, held);
      if (hindrance < least) next = leg;
      least = std::min(least, hindrance);
    });
    if (least == Hindrance::kImpassable) return;
    hidden = hidden || least == Hindrance::kSecret;
    if (on_way[next.to]) continue;
    pattern.tree.push_back(next);
    pattern.joints[next.link] = Joint::kTree;
  }
}

}  // namespace

SplicePattern::SplicePattern(const Flow& flow)
    : way(ShortestWay(flow)), loops(Count(flow.links) - Count(flow.rooms) + 1) {
  if (way.empty()) return;
  arcs = ArcFinder(flow, way).Run();
  joints.reserve(flow.links.size());
  for (const FlowLink& link : flow.links) joints.push_back(ClosingJoint(link));
  GrowTree(flow, *this);
  fewest_side_rooms = Count(tree);
  for (const Leg& leg : arcs) fewest_side_rooms += StretchOf(flow.links[leg.link]).min;
}

absl::string_view SettingAgainst(const Flow& flow, const SplicePattern& pattern,
                                 const Recipe& recipe) {
  const BranchSpec& branches = recipe.branches;
  const LockSpec& locks = recipe.locks;
  if (branches.rooms && pattern.fewest_side_rooms > branches.rooms->max) return "branches.rooms";
  if (branches.loops && pattern.loops > branches.loops->max) return "branches.loops";
  if (locks.count && Count(flow.keys) > locks.count->max) return "locks.count";
  for (int index = 0; index < Count(flow.links); ++index) {
    const FlowLink& link = flow.links[index];
    const bool closes = pattern.joints[index] != Joint::kTree;
    if (link.kind == LinkKind::kDrop ? branches.drop_chance == 0
                                     : closes && branches.drop_chance == 100) {
      return "branches.drop_chance";
    }
    if (closes && branches.secret_chance == (link.secret ? 0 : 100))
      return "branches.secret_chance";
    if (link.keys.empty()) continue;
    const bool on_path = std::ranges::count(pattern.way, index, &Leg::link) > 0;
    if (locks.path_share == (on_path ? 0 : 100)) return "locks.path_share";
    if (Count(link.keys) > locks.keys_per_door) return "locks.keys_per_door";
    if (link.keys.size() > 1 && locks.nest_chance == 100) return "locks.nest_chance";
  }
  return "";
}

}  // namespace undercroft
