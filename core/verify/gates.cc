// Guarantee 3: gates are listed, well framed, and bar the links that they should.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

struct Barrier {
  char glyph;
  const char* name;

  bool IsOn(const Link& link) const {
    if (glyph == tile::kLockedDoor) return link.locked();
    return glyph == tile::kSecretDoor ? link.secret : link.kind == LinkKind::kDrop;
  }
};
constexpr std::array<Barrier, 3> kBarriers = {
    {{tile::kLockedDoor, "lock"}, {tile::kSecretDoor, "secret door"}, {tile::kDrop, "drop"}}};

// Null for a room.
const Link* OwningLink(const Dungeon& dungeon, OwnerId owner) {
  return owner <= Count(dungeon.rooms) ? nullptr : &LinkOf(dungeon, owner);
}

void CheckListed(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList& faults) {
  std::vector<bool> listed(map.spans().size());
  for (const Link& link : dungeon.links) {
    if (link.kind == LinkKind::kDoor && link.gates.empty()) {
      faults.Add("%s is a door but lists no gate", Owner(dungeon, link.id));
    }
    for (const Point at : Metered(link.gates, meter)) {
      if (map.OwnerAt(at) != link.id || !tile::IsGate(dungeon.TileAt(at))) {
        faults.Add("%s lists %s, which is not one of its gate tiles", Owner(dungeon, link.id),
                   Where(at));
      } else if (listed[map.SpanAt(at)]) {
        faults.Add("%s lists the gate tile %s twice", Owner(dungeon, link.id), Where(at));
      } else {
        listed[map.SpanAt(at)] = true;
      }
    }
  }
  for (const int index : Metered(map.gate_spans(), meter)) {
    const Span& span = map.spans()[index];
    if (listed[index] || faults.full()) continue;
    faults.Add("the gate '%c' at %s, in %s, is not listed in a link's gates", span.glyph,
               Where(span.start()), Owner(dungeon, span.owner));
  }
}

// Whether a gate runs from `first` in the direction `along`, between walls and with floor on both
// sides. That leaves no room for any other tile to be part of it.
bool IsFramed(const Dungeon& dungeon, const TileMap& map, const Span& first, Point along) {
  const auto is_wall = [&](Point at) {
    return dungeon.TileAt(at) == tile::kRock || dungeon.TileAt(at) == tile::kPillar;
  };
  const Rect inner = Rect{0, 0, dungeon.width, dungeon.height}.Grown(-1);
  const Point across = {along.y, along.x};
  Point at = first.start();
  if (!inner.Contains(at) || !is_wall(at - along)) return false;
  for (; dungeon.TileAt(at) == first.glyph && map.OwnerAt(at) == first.owner; at = at + along) {
    if (!inner.Contains(at) || !tile::IsGround(dungeon.TileAt(at - across)) ||
        !tile::IsGround(dungeon.TileAt(at + across))) {
      return false;
    }
  }
  return is_wall(at);
}

// What a player can walk between on the barrier's links, diagonals included, without passing it.
class Sides {
 public:
  Sides(const Dungeon& dungeon, const TileMap& map, const std::vector<Contact>& contacts,
        const Barrier& barrier, WorkMeter& meter)
      : first_end_(static_cast<int>(map.pieces().size())),
        first_link_(static_cast<int>(dungeon.rooms.size()) + 1),
        sets_(map.pieces().size() + 2 * dungeon.links.size()) {
    for (const Contact& contact : Metered(contacts, meter)) {
      const Span& a = map.spans()[contact.a];
      const Span& b = map.spans()[contact.b];
      const Link* link = OwningLink(dungeon, b.owner);
      if (!barrier.IsOn(*link)) continue;
      if (a.glyph == barrier.glyph || b.glyph == barrier.glyph) continue;
      if (a.owner == link->id) sets_.Join(b.piece, a.piece);
      if (a.owner == link->from_room) sets_.Join(b.piece, FromEnd(*link));
      if (a.owner == link->to_room) sets_.Join(b.piece, FromEnd(*link) + 1);
    }
  }

  bool EndsMeet(const Link& link) { return IsBefore(link, FromEnd(link) + 1); }
  bool IsBefore(const Link& link, int piece) {
    return sets_.Find(piece) == sets_.Find(FromEnd(link));
  }

 private:
  int FromEnd(const Link& link) const { return first_end_ + 2 * (link.id - first_link_); }

  int first_end_;
  OwnerId first_link_;
  DisjointSets sets_;  // The pieces, then each link's two ends.
};

// The contacts of the links that have a barrier, which are few.
std::vector<Contact> BarredContacts(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter) {
  std::vector<uint8_t> barred(dungeon.rooms.size() + dungeon.links.size() + 1);
  for (const Link& link : dungeon.links) {
    for (const Barrier& barrier : kBarriers) barred[link.id] |= barrier.IsOn(link) ? 1 : 0;
  }
  std::vector<Contact> contacts;
  contacts.reserve(map.contacts().size());
  for (const Contact& contact : Metered(map.contacts(), meter)) {
    if (barred[map.spans()[contact.b].owner] != 0) contacts.push_back(contact);
  }
  return contacts;
}

// `gates` holds the first span of each gate on a link, but for plain doors.
void CheckBarrier(const Dungeon& dungeon, const TileMap& map, const std::vector<const Span*>& gates,
                  const std::vector<Contact>& contacts, const Barrier& barrier, WorkMeter& meter,
                  FaultList& faults) {
  std::vector<int> counts(dungeon.rooms.size() + dungeon.links.size() + 1);
  for (const Span* gate : Metered(gates, meter)) {
    if (gate->glyph != barrier.glyph) continue;
    ++counts[gate->owner];
    if (!faults.full() && !barrier.IsOn(*OwningLink(dungeon, gate->owner))) {
      faults.Add("%s has the gate '%c' at %s, but its fields give it no %s",
                 Owner(dungeon, gate->owner), gate->glyph, Where(gate->start()), barrier.name);
    }
  }
  const auto is_on = [&](const Link& link) { return barrier.IsOn(link); };
  if (meter.cancelled() || std::none_of(dungeon.links.begin(), dungeon.links.end(), is_on)) return;
  Sides sides(dungeon, map, contacts, barrier, meter);
  for (const Link& link : dungeon.links) {
    if (!barrier.IsOn(link)) continue;
    if (counts[link.id] == 0) {
      faults.Add("the %s of %s has no gate '%c'", barrier.name, Owner(dungeon, link.id),
                 barrier.glyph);
    } else if (sides.EndsMeet(link)) {
      faults.Add("the %s of %s can be passed round", barrier.name, Owner(dungeon, link.id));
    } else if (barrier.glyph == tile::kDrop && counts[link.id] > 1) {
      faults.Add("%s has %d drops, not one", Owner(dungeon, link.id), counts[link.id]);
    }
  }
  if (barrier.glyph != tile::kDrop) return;
  for (const Span* gate : Metered(gates, meter)) {
    const Link& link = *OwningLink(dungeon, gate->owner);
    if (gate->glyph != tile::kDrop && barrier.IsOn(link) && !sides.IsBefore(link, gate->piece) &&
        !faults.full()) {
      faults.Add("the gate '%c' at %s stands behind the drop of %s, not before it", gate->glyph,
                 Where(gate->start()), Owner(dungeon, link.id));
    }
  }
}

}  // namespace

void CheckGates(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList faults) {
  CheckListed(dungeon, map, meter, faults);
  std::vector<const Span*> gates;
  gates.reserve(map.gate_spans().size());
  for (const int index : Metered(map.gate_spans(), meter)) {
    const Span& span = map.spans()[index];
    if (map.pieces()[span.piece] != &span || OwningLink(dungeon, span.owner) == nullptr) continue;
    if (span.glyph != tile::kDoor) gates.push_back(&span);
    if (faults.full() || IsFramed(dungeon, map, span, {1, 0}) ||
        IsFramed(dungeon, map, span, {0, 1})) {
      continue;
    }
    faults.Add(
        "the gate '%c' at %s is not a straight line between rock or pillars, with floor before "
        "and behind",
        span.glyph, Where(span.start()));
  }
  const std::vector<Contact> contacts = BarredContacts(dungeon, map, meter);
  for (const Barrier& barrier : kBarriers) {
    CheckBarrier(dungeon, map, gates, contacts, barrier, meter, faults);
  }
}

}  // namespace undercroft::verification
