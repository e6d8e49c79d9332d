#include "core/verify/flows.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/walk.h"
#include "core/model/room_graph.h"
#include "core/verify/fault_list.h"
#include "core/verify/shortcuts.h"

namespace undercroft {
namespace {

using verification::FaultList;
using verification::Quoted;

class FlowComparison {
 public:
  FlowComparison(const Recipe& recipe, const Flow& flow, const Dungeon& dungeon, FaultList& faults)
      : recipe_(recipe), flow_(flow), dungeon_(dungeon), faults_(faults) {}

  void Run(WorkMeter& meter) {
    if (!FindRooms()) return;
    CheckHoldings();
    for (const FlowLink& link : flow_.links) {
      if (!meter.Spend(link.through ? Count(dungeon_.links) : 1)) return;
      const auto follows = [&](ExitId exit) { return HasGates(exit, link) && Arrives(exit, link); };
      if (std::ranges::any_of(graph_.ExitsOf(ids_[link.from]), follows)) continue;
      faults_.Add("flows.%s.links: nothing joins %s to %s as it is drawn", flow_.name,
                  Quoted(flow_.rooms[link.from].name), Quoted(flow_.rooms[link.to].name));
    }
  }

 private:
  // Returns whether all are there.
  bool FindRooms() {
    for (const Room& room : dungeon_.rooms) {
      if (room.flow != flow_.name) continue;
      const auto drawn = std::ranges::lower_bound(flow_.rooms, room.name, {}, &FlowRoom::name);
      if (drawn == flow_.rooms.end() || drawn->name != room.name ||
          std::exchange(ids_[drawn - flow_.rooms.begin()], room.id) != 0) {
        faults_.Add("flows.%s.rooms: room %d is %s, which is not drawn or is there twice",
                    flow_.name, room.id, Quoted(room.name));
      } else if (const std::string& role = recipe_.roles[drawn->role].name; room.role != role) {
        faults_.Add("flows.%s.rooms: %s has the role %s, not %s", flow_.name, Quoted(room.name),
                    Quoted(room.role), Quoted(role));
      }
    }
    const auto missing = std::ranges::find(ids_, 0);
    if (missing == ids_.end()) return true;
    faults_.Add("flows.%s.rooms: %s is missing", flow_.name,
                Quoted(flow_.rooms[missing - ids_.begin()].name));
    return false;
  }

  void CheckHoldings() {
    std::vector<std::pair<OwnerId, absl::string_view>> lying;
    for (const Entity& entity : dungeon_.entities) {
      if (entity.category == Category::kKey) lying.emplace_back(entity.room, entity.name);
    }
    for (int room = 0; room < Count(flow_.rooms); ++room) {
      for (const int key : flow_.rooms[room].holds) {
        const absl::string_view name = flow_.keys[key].name;
        if (const auto found = std::ranges::find(lying, std::pair(ids_[room], name));
            found != lying.end()) {
          lying.erase(found);
        } else {
          faults_.Add("flows.%s.rooms: %s lacks its %s", flow_.name, Quoted(flow_.rooms[room].name),
                      Quoted(name));
        }
      }
    }
  }

  // Generated locks may stand on it too.
  bool HasGates(ExitId exit, const FlowLink& drawn) const {
    const Link& link = LinkOf(dungeon_, exit);
    const auto lists = [&](const std::vector<std::string>& names, const std::vector<int>& keys) {
      return std::ranges::all_of(
          keys, [&](int key) { return std::ranges::count(names, flow_.keys[key].name) > 0; });
    };
    const bool drop = link.kind == LinkKind::kDrop;
    return link.secret == drawn.secret && (drawn.kind ? link.kind == *drawn.kind : !drop) &&
           (!drop || exit > 0) && lists(link.keys, drawn.keys) &&
           lists(link.shut_by, drawn.shut_by) &&
           (link.opens_from == ids_[drawn.from]) == (drawn.opens_from == drawn.from);
  }

  // Whether it leads to the link's far room through as many generated rooms as are drawn. Added
  // loops may cut a stretch short, and then its rooms need only be there.
  bool Arrives(ExitId first, const FlowLink& drawn) {
    const Bounds between = drawn.through ? drawn.through->rooms : Bounds{0, 0};
    const OwnerId to = ids_[drawn.to];
    bool arrives = false;
    const auto take = [&](ExitId exit) {
      const OwnerId beyond = RoomBeyond(dungeon_, exit);
      if (dungeon_.rooms[beyond - 1].flow != flow_.name) walk_.Reach(beyond);
      arrives = arrives || (beyond == to && (LinkOf(dungeon_, exit).opens_from == to) ==
                                                (drawn.opens_from == drawn.to));
    };
    walk_.Restart();
    take(first);
    if (arrives) return between.min == 0;
    int fewest = kEndless;
    walk_.Run([&](OwnerId room) {
      for (const ExitId exit : graph_.ExitsOf(room)) take(exit);
      if (arrives) fewest = std::min(fewest, walk_.DistanceTo(room) + 1);
    });
    const bool added_loops =
        Count(dungeon_.links) - Count(dungeon_.rooms) > Count(flow_.links) - Count(flow_.rooms);
    return fewest <= between.max && (added_loops ? Count(walk_.reached()) : fewest) >= between.min;
  }

  const Recipe& recipe_;
  const Flow& flow_;
  const Dungeon& dungeon_;
  FaultList& faults_;
  const RoomGraph graph_{dungeon_};
  Walk<OwnerId> walk_{dungeon_.rooms.size() + 1};
  std::vector<OwnerId> ids_ = std::vector<OwnerId>(flow_.rooms.size());  // By the flow's room.
};

// A drawn secret stands beside the room that its link is from.
bool DrawsSecret(const Recipe& recipe, const Room& room) {
  const auto flow = std::ranges::find(recipe.flows, room.flow, &Flow::name);
  return flow != recipe.flows.end() && std::ranges::any_of(flow->links, [&](const FlowLink& link) {
           return link.secret && flow->rooms[link.from].name == room.name;
         });
}

// CheckGuarantees has excused every secret beside a drawn room.
void CheckSecretsAreDrawn(const Recipe& recipe, const Dungeon& dungeon, FaultList& faults) {
  const auto is_drawn = [&](OwnerId room) { return !dungeon.rooms[room - 1].flow.empty(); };
  const auto was_excused = [&](const Link& link) {
    return link.secret && (is_drawn(link.from_room) || is_drawn(link.to_room));
  };
  if (dungeon.critical_path.empty() || std::ranges::none_of(dungeon.links, was_excused)) return;
  const auto draws_secret = [&](const Room& room) { return DrawsSecret(recipe, room); };
  verification::CheckNoShortcut(dungeon, RoomGraph(dungeon), draws_secret, faults);
}

}  // namespace

const Flow* WholeFlowOf(const Recipe& recipe, const Dungeon& dungeon) {
  if (dungeon.critical_path.empty()) return nullptr;
  const std::string& name = dungeon.rooms[dungeon.critical_path.front() - 1].flow;
  for (const FlowChoice& choice : recipe.path.flows) {
    if (recipe.flows[choice.flow].name == name) return &recipe.flows[choice.flow];
  }
  return nullptr;
}

void CheckFlowIsBuilt(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults,
                      WorkMeter& meter) {
  FaultList list("rules", faults);
  CheckSecretsAreDrawn(recipe, dungeon, list);
  if (recipe.path.flows.empty()) return;
  const Flow* flow = WholeFlowOf(recipe, dungeon);
  if (flow == nullptr) return list.Add("path.flow: the entry belongs to none of its flows");
  FlowComparison(recipe, *flow, dungeon, list).Run(meter);
}

}  // namespace undercroft
