// Guarantee 2: owners touch where the links say that they do, and nowhere else.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

using OwnerPair = std::pair<OwnerId, OwnerId>;  // The lower first.

// The ends of a link that can be stepped onto.
constexpr uint8_t kFromEnd = 1;
constexpr uint8_t kToEnd = 2;

void CheckOneLinkPerPair(const Dungeon& dungeon, const RoomGraph& graph, FaultList& faults) {
  std::vector<OwnerId> last_linked_from(dungeon.rooms.size() + 1);
  for (const Room& room : dungeon.rooms) {
    for (const ExitId exit : graph.ExitsOf(room.id)) {
      const OwnerId to = RoomBeyond(dungeon, exit);
      if (to > room.id && std::exchange(last_linked_from[to], room.id) == room.id) {
        faults.Add("%s and %s share more than one link", Owner(dungeon, room.id),
                   Owner(dungeon, to));
      }
    }
  }
}

// Finds the link, if any, that lets two owners touch.
class LinkFinder {
 public:
  explicit LinkFinder(const Dungeon& dungeon) : dungeon_(dungeon) {
    for (const Link& link : dungeon.links) {
      if (link.kind != LinkKind::kOpen) continue;
      open_links_.emplace_back(std::minmax(link.from_room, link.to_room), &link);
    }
    std::sort(open_links_.begin(), open_links_.end());
  }

  const Link* Between(OwnerPair owners) const {
    const int rooms = static_cast<int>(dungeon_.rooms.size());
    if (owners.second > rooms) {
      const Link& link = LinkOf(dungeon_, owners.second);
      return owners.first == link.from_room || owners.first == link.to_room ? &link : nullptr;
    }
    const auto found =
        std::partition_point(open_links_.begin(), open_links_.end(),
                             [&](const auto& entry) { return entry.first < owners; });
    return found != open_links_.end() && found->first == owners ? found->second : nullptr;
  }

 private:
  const Dungeon& dungeon_;
  std::vector<std::pair<OwnerPair, const Link*>> open_links_;
};

// The tile of `span` that is nearest to `other`.
Point Facing(const Span& span, const Span& other) {
  return {std::clamp(other.x, span.x, span.end - 1), span.y};
}

}  // namespace

void CheckContacts(const Dungeon& dungeon, const TileMap& map, const RoomGraph& graph,
                   WorkMeter& meter, FaultList faults) {
  CheckOneLinkPerPair(dungeon, graph, faults);
  const LinkFinder links(dungeon);
  std::vector<uint8_t> ends(dungeon.rooms.size() + dungeon.links.size() + 1);
  std::vector<OwnerPair> reported;
  for (const Contact& contact : Metered(map.contacts(), meter)) {
    const Span& a = map.spans()[contact.a];
    const Span& b = map.spans()[contact.b];
    if (a.owner == b.owner) continue;
    const OwnerPair owners = {a.owner, b.owner};
    if (const Link* link = links.Between(owners)) {
      if (contact.diagonal) continue;
      if (a.owner == link->from_room || b.owner == link->from_room) ends[link->id] |= kFromEnd;
      if (a.owner == link->to_room || b.owner == link->to_room) ends[link->id] |= kToEnd;
    } else if (!faults.full() && std::count(reported.begin(), reported.end(), owners) == 0) {
      reported.push_back(owners);
      faults.Add("%s touches %s at %s, but no link says so", Owner(dungeon, a.owner),
                 Owner(dungeon, b.owner), Where(Facing(a, b)));
    }
  }
  for (const Link& link : dungeon.links) {
    if (ends[link.id] == (kFromEnd | kToEnd)) continue;
    if (link.kind == LinkKind::kOpen) {
      faults.Add("%s cannot be walked: it is open, but its rooms share no edge",
                 Owner(dungeon, link.id));
    } else {
      faults.Add("%s cannot be walked: its tiles share no edge with %s", Owner(dungeon, link.id),
                 Owner(dungeon, (ends[link.id] & kFromEnd) != 0 ? link.to_room : link.from_room));
    }
  }
}

}  // namespace undercroft::verification
