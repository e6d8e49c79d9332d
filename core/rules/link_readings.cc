// Readings of a room's links, and of the walks over them.
#include <algorithm>

#include "core/base/polyline.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

bool MayOpen(const Facts& facts, const LinkFacts& link) {
  const auto merges = [&](RoomId id) { return facts.rooms[id].merges != 0; };
  return facts.pending.merges != 0 &&
         !link.Is(kLockedTrait | kSecretTrait | kDropTrait | kOpenTrait) && merges(link.rooms[0]) &&
         merges(link.rooms[1]);
}

// Whether a later move may yet bring a target within the rule's maximum of the room.
bool TargetMayCome(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  const auto may_lead_on = [&](RoomId id, int links) {
    return links < rule.bounds.max && facts.pending.AddsLinks() && MoreExits(reader, id) > 0;
  };
  bool may = may_lead_on(room, 0);
  if (may || facts.pending.Finished()) return may;
  reader.WalkFrom(room, rule.bounds.max, [&](RoomId other, int links) {
    may = may_lead_on(other, links) || Matches(rule.to, reader, other) != Match::kNo;
    return !may;
  });
  return may;
}

}  // namespace

Reading ReadExits(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  // Only a minimum needs to know how many more links there can be.
  const int more = rule.bounds.min > 0         ? MoreExits(reader, room)
                   : facts.pending.AddsLinks() ? kEndless
                                               : 0;
  const int exits = facts.rooms[room].exits;
  if (LimitsAllExits(rule)) return {exits, exits + more, exits};

  const Recipe& recipe = reader.recipe();
  const bool may_lock =
      facts.pending.locks != 0 &&
      (!recipe.locks.count || recipe.locks.count->max > 0 || !recipe.keys.empty());
  Reading reading = {.hi = rule.links == kLockedTrait && !may_lock ? 0 : more};
  facts.ForEachExit(room, [&](LinkId id, RoomId) {
    const LinkFacts& link = facts.links[id];
    int possible = link.traits;
    if (!link.Is(kKindTraits)) possible |= kDoorTrait | kCorridorTrait;
    if (may_lock && !link.Is(kOpenTrait)) possible |= kLockedTrait;
    if (MayOpen(facts, link)) possible |= kOpenTrait;
    const bool counts = link.Is(rule.links);
    reading.now += counts ? 1 : 0;
    reading.lo += counts && (!MayOpen(facts, link) || (rule.links & kOpenTrait) != 0) ? 1 : 0;
    reading.hi += (possible & rule.links) != 0 ? 1 : 0;
  });
  return reading;
}

// Noise adds bends in the `corridors` pass, but only where it leaves the rule's verdict alone.
Reading ReadTurns(const Rule& rule, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  Reading reading;
  bool unsettled = rule.bounds.min == 0 ? !facts.pending.Finished() : MoreExits(reader, room) > 0;
  facts.ForEachExit(room, [&](LinkId id, RoomId) {
    const LinkFacts& link = facts.links[id];
    unsettled = unsettled || link.routed == 0;
    if (link.routed == 0 || link.path.size() < 3 || link.Is(kOpenTrait)) return;
    const int bends = MostBends(link.path, rule.tiles);
    reader.meter().Spend(Count(link.path));
    reading.now = std::max(reading.now, bends);
    if (!MayOpen(facts, link)) reading.lo = std::max(reading.lo, bends);
  });
  reading.hi = unsettled ? kEndless : reading.now;
  return reading;
}

Reading ReadDistance(const Rule& rule, const RuleReader& reader, RoomId room) {
  const int links =
      std::min(reader.distances().To(TargetsOf(rule)).LinksToOther(room), Horizon(rule.bounds));
  const bool may_fall = links > rule.bounds.max ? TargetMayCome(rule, reader, room)
                                                : !reader.facts().pending.Finished();
  return {may_fall ? 1 : links, links, links};
}

int MoreExits(const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  int most = facts.rooms[room].most_exits;
  ForEachRuleOn(Amount::kExits, reader, room, [&](const Rule& rule) {
    if (LimitsAllExits(rule)) most = std::min(most, rule.bounds.max);
  });
  return std::clamp(most - facts.rooms[room].exits, 0, facts.pending.rooms + facts.pending.loops);
}

}  // namespace undercroft
