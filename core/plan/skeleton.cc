#include "core/plan/skeleton.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/adjacency.h"
#include "core/base/walk.h"

namespace undercroft {
namespace {

using LinksAt = Adjacency<RoomId, LinkId>;

void AddStretch(const Flow& flow, int index, int length, Skeleton& drawn) {
  const FlowLink& source = flow.links[index];
  const LinkTraits kind = source.kind ? TraitOf(*source.kind) : 0;
  RoomId from(source.from);
  for (int part = 0; part <= length; ++part) {
    RoomId to(source.to);
    if (part < length) {
      to = drawn.rooms.Add(
          {.production = source.through->production, .way_in = LinkId(drawn.links.count())});
      drawn.generated.push_back(to);
    }
    SkeletonLink link = {.from = from, .to = to, .flow_link = index};
    if (part == 0 || kind != kDropTrait) link.traits = kind;
    if (part == 0 && source.secret) link.traits |= kSecretTrait;
    link.has_keys = part == 0 && !(source.keys.empty() && source.shut_by.empty());
    if (source.opens_from == from.index() || source.opens_from == to.index()) {
      link.opens_from = RoomId(*source.opens_from);
    }
    if (link.has_keys || link.opens_from.valid()) link.traits |= kLockedTrait;
    drawn.links.Add(link);
    from = to;
  }
}

// Whether a party can be the first through the link from that room, given every key.
bool Leads(const SkeletonLink& link, RoomId from) {
  return (!link.Is(kDropTrait) || from == link.from) &&
         (!link.opens_from.valid() || link.opens_from == from);
}

// Finds the path and a tree round it, and numbers the rooms and links by them.
class Numberer {
 public:
  Numberer(const Recipe& recipe, const Skeleton& drawn)
      : recipe_(recipe),
        drawn_(drawn),
        links_at_(drawn.rooms.size(),
                  [&](auto add) {
                    for (const LinkId id : drawn.links.ids()) {
                      add(drawn.links[id].from, id);
                      add(drawn.links[id].to, id);
                    }
                  }),
        came_by_(drawn.rooms.size()),
        numbers_(drawn.rooms.size()) {}

  // Of the shortest ways with no secret, one past the fewest bosses, and then the fewest locks.
  bool FindPath(RoomId entry, RoomId exit) {
    IdVector<RoomId, std::pair<int, int>> costs(drawn_.rooms.size());
    Walk<RoomId> walk(drawn_.rooms.size());
    walk.Reach(entry);
    walk.Run([&](RoomId room) {
      for (const LinkId id : links_at_[room]) {
        const SkeletonLink& link = drawn_.links[id];
        if (link.Is(kSecretTrait) || !Leads(link, room)) continue;
        const RoomId next = link.Across(room);
        const std::pair<int, int> cost = {costs[room].first + (BarsWay(next) ? 1 : 0),
                                          costs[room].second + (link.Is(kLockedTrait) ? 1 : 0)};
        if (walk.Reach(next) ||
            (walk.DistanceTo(next) > walk.DistanceTo(room) && cost < costs[next])) {
          costs[next] = cost;
          came_by_[next] = id;
        }
      }
    });
    if (!walk.Reached(exit)) return false;
    std::vector<RoomId> path = {exit};
    while (path.back() != entry) path.push_back(ParentOf(path.back()));
    std::ranges::reverse(path);
    for (const RoomId room : path) Number(room);
    steps_ = Count(path) - 1;
    return true;
  }

  // Takes a gate only where it must, and a secret last, so that zones are as large as they can be.
  bool SpreadTree() {
    std::array<std::deque<std::pair<RoomId, LinkId>>, 3> openings;
    for (int next = 0; Count(order_) < drawn_.rooms.count();) {
      for (; next < Count(order_); ++next) {
        for (const LinkId id : links_at_[order_[next]]) {
          const SkeletonLink& link = drawn_.links[id];
          if (!Leads(link, order_[next])) continue;
          const int rank = link.Is(kSecretTrait) ? 2 : link.Is(kLockedTrait | kDropTrait) ? 1 : 0;
          openings[rank].emplace_back(link.Across(order_[next]), id);
        }
      }
      const auto best =
          std::ranges::find_if(openings, [](const auto& each) { return !each.empty(); });
      if (best == openings.end()) return false;
      const auto [room, link] = best->front();
      best->pop_front();
      if (numbers_[room].valid()) continue;
      came_by_[room] = link;
      Number(room);
    }
    return true;
  }

  Skeleton Renumbered() const {
    Skeleton result = {.flow = drawn_.flow, .steps = steps_};
    IdVector<LinkId, LinkId> link_numbers(drawn_.links.size());
    const auto add = [&](LinkId id, RoomId from) {
      SkeletonLink link = drawn_.links[id];
      link.to = numbers_[link.Across(from)];
      link.from = numbers_[from];
      if (link.opens_from.valid()) link.opens_from = numbers_[link.opens_from];
      link_numbers[id] = result.links.Add(link);
    };
    for (int i = 1; i < Count(order_); ++i) add(came_by_[order_[i]], ParentOf(order_[i]));
    for (const LinkId id : drawn_.links.ids()) {
      if (!link_numbers[id].valid()) add(id, drawn_.links[id].from);
    }
    for (const RoomId id : order_) {
      SkeletonRoom room = drawn_.rooms[id];
      room.parent_link = LinkId(result.rooms.count() - 1);
      if (room.way_in.valid()) room.way_in = link_numbers[room.way_in];
      result.rooms.Add(room);
    }
    for (const RoomId room : drawn_.generated) result.generated.push_back(numbers_[room]);
    MarkBypassed(result);
    return result;
  }

 private:
  bool BarsWay(RoomId room) const {
    const RoleId role = drawn_.rooms[room].role;
    return role.valid() && recipe_.roles[role].traits.bars_way;
  }
  RoomId ParentOf(RoomId room) const { return drawn_.links[came_by_[room]].Across(room); }
  void Number(RoomId room) {
    numbers_[room] = RoomId(Count(order_));
    order_.push_back(room);
  }

  // A path room can be avoided just when an earlier one leads, off the path, to a later one.
  void MarkBypassed(Skeleton& result) const {
    Walk<RoomId> walk(drawn_.rooms.size());
    int furthest = 0;
    for (int step = 0; step <= steps_; ++step) {
      result.rooms[RoomId(step)].bypassed = furthest > step;
      walk.Reach(order_[step]);
      walk.Run([&](RoomId room) {
        for (const LinkId id : links_at_[room]) {
          if (!Leads(drawn_.links[id], room)) continue;
          const RoomId next = drawn_.links[id].Across(room);
          if (numbers_[next].index() > steps_) {
            walk.Reach(next);
          } else {
            furthest = std::max(furthest, numbers_[next].index());
          }
        }
      });
    }
  }

  const Recipe& recipe_;
  const Skeleton& drawn_;
  LinksAt links_at_;
  IdVector<RoomId, LinkId> came_by_;
  IdVector<RoomId, RoomId> numbers_;
  std::vector<RoomId> order_;
  int steps_ = 0;
};

}  // namespace

absl::StatusOr<Skeleton> Unroll(const Recipe& recipe, FlowId id, absl::Span<const int> lengths,
                                WorkMeter& meter) {
  const Flow& flow = recipe.flows[id];
  Skeleton drawn = {.flow = id};
  for (const FlowRoom& room : flow.rooms) {
    drawn.rooms.Add({.role = room.role, .flow_room = drawn.rooms.count()});
  }
  for (int link = 0; link < Count(flow.links); ++link) AddStretch(flow, link, lengths[link], drawn);
  meter.Spend(drawn.links.count());
  Numberer numberer(recipe, drawn);
  if (!numberer.FindPath(RoomId(flow.first), RoomId(flow.last)) || !numberer.SpreadTree()) {
    return absl::InternalError(absl::StrCat("flows.", flow.name, " was loaded unproved"));
  }
  Skeleton skeleton = numberer.Renumbered();
  for (const RoomId room : skeleton.rooms.ids()) {
    const RoleId role = skeleton.rooms[room].role;
    if (!skeleton.rooms[room].bypassed || !role.valid() || !recipe.roles[role].traits.bars_way) {
      continue;
    }
    return absl::AbortedError(
        absl::StrCat("flows.", flow.name, " has a way round ", NameInFlow(recipe, skeleton, room),
                     ", which is on its shortest way out; close that, or set roles.",
                     recipe.roles[role].name, ".bars_way to false"));
  }
  return skeleton;
}

std::string NameInFlow(const Recipe& recipe, const Skeleton& skeleton, RoomId id) {
  const Flow& flow = recipe.flows[skeleton.flow];
  const SkeletonRoom& room = skeleton.rooms[id];
  if (room.flow_room != kNotDrawn)
    return absl::StrCat("its room ", flow.rooms[room.flow_room].name);
  const int link = skeleton.links[room.way_in].flow_link;
  if (link == kNotDrawn) return "a side room";
  return absl::StrCat("a room between ", flow.rooms[flow.links[link].from].name, " and ",
                      flow.rooms[flow.links[link].to].name);
}

}  // namespace undercroft
