#include "core/rules/measures.h"

#include <algorithm>

#include "core/base/polyline.h"
#include "core/plan/plan.h"

namespace undercroft {
namespace {

constexpr LinkTraits kKinds = kAnyTrait & ~(kLockedTrait | kSecretTrait);
constexpr LinkTraits kOpen = TraitOf(LinkKind::kOpen);
constexpr LinkTraits kDrop = TraitOf(LinkKind::kDrop);

constexpr Reading Exactly(int value) { return {value, value, value}; }

// Calls `visit(const Rule&)` for each rule with this measure that is known to select the room.
template <typename Visit>
void ForEachRuleOn(const Survey& survey, RoomId room, Measure measure, Visit visit) {
  AllRules(survey.facts.rooms[room].selected, [&](int index) {
    const Rule& rule = survey.recipe.rules[index];
    if (rule.measure == measure) visit(rule);
    return true;
  });
}

bool MayOpen(const Facts& facts, const LinkFacts& link) {
  const auto merges = [&](RoomId id) { return facts.rooms[id].merges != 0; };
  return facts.pending.merges != 0 && !link.Is(kLockedTrait | kSecretTrait | kDrop | kOpen) &&
         merges(link.rooms[0]) && merges(link.rooms[1]);
}

Reading ReadExits(const Rule& rule, const Survey& survey, RoomId id) {
  const Facts& facts = survey.facts;
  // Only a minimum needs to know how many more links there can be.
  const bool growing = facts.pending.rooms > 0 || facts.pending.loops > 0;
  const int more = rule.bounds.min > 0 ? MoreExits(survey, id) : growing ? kEndless : 0;
  const int exits = facts.rooms[id].exits;
  if ((rule.links & kKinds) == kKinds) return {exits, exits + more, exits};

  Reading reading = {.hi = more};
  facts.ForEachExit(id, [&](LinkId link_id, RoomId) {
    const LinkFacts& link = facts.links[link_id];
    int possible = link.traits;
    if (!link.Is(kKinds)) possible |= TraitOf(LinkKind::kDoor) | TraitOf(LinkKind::kCorridor);
    if (facts.pending.locks != 0 && !link.Is(kOpen)) possible |= kLockedTrait;
    if (MayOpen(facts, link)) possible |= kOpen;
    const bool counts = link.Is(rule.links);
    reading.now += counts ? 1 : 0;
    reading.lo += counts && (!MayOpen(facts, link) || (rule.links & kOpen) != 0) ? 1 : 0;
    reading.hi += (possible & rule.links) != 0 ? 1 : 0;
  });
  return reading;
}

// Noise adds bends in the `corridors` pass, but only where it leaves the rule's verdict alone.
Reading ReadTurns(const Rule& rule, const Survey& survey, RoomId id) {
  const Facts& facts = survey.facts;
  Reading reading;
  bool unsettled = rule.bounds.min == 0 ? facts.pending.content != 0 : MoreExits(survey, id) > 0;
  facts.ForEachExit(id, [&](LinkId link_id, RoomId) {
    const LinkFacts& link = facts.links[link_id];
    unsettled = unsettled || link.routed == 0;
    if (link.routed == 0 || link.path.size() < 3 || link.Is(kOpen)) return;
    const int bends = MostBends(link.path, rule.tiles);
    reading.now = std::max(reading.now, bends);
    if (!MayOpen(facts, link)) reading.lo = std::max(reading.lo, bends);
  });
  reading.hi = unsettled ? kEndless : reading.now;
  return reading;
}

Reading ReadDistance(const Rule& rule, Survey& survey, RoomId id) {
  const Facts& facts = survey.facts;
  Reading reading = Exactly(Horizon(rule));
  // Only a maximum needs to know how near a new link could bring a match.
  const bool growing = facts.pending.rooms > 0 || facts.pending.loops > 0;
  if (growing && (rule.bounds.max == kEndless || MoreExits(survey, id) > 0)) reading.lo = 1;
  survey.for_measures.Walk(facts, id, Horizon(rule) - 1, [&](RoomId other, int links) {
    const Match match = Matches(rule.to, survey, other);
    if (match != Match::kNo) reading.lo = std::min(reading.lo, links);
    if (growing && reading.lo > links + 1 && MoreExits(survey, other) > 0) reading.lo = links + 1;
    if (match == Match::kYes) reading.hi = reading.now = links;
    return match != Match::kYes;
  });
  return reading;
}

Reading ReadCrowding(const Rule& rule, const Facts& facts, RoomId id) {
  if (facts.rooms[id].placed == 0) return {0, kEndless, rule.bounds.min};
  int rooms = 0;
  facts.ForEachNearby(id, rule.tiles, [&](RoomId) { ++rooms; });
  return {rooms, rooms + facts.pending.placements + facts.pending.rooms, rooms};
}

Reading ReadWalkToNearby(const Rule& rule, Survey& survey, RoomId id) {
  const Facts& facts = survey.facts;
  if (facts.rooms[id].placed == 0) return {0, kEndless, rule.bounds.min};
  int unmet = 0;
  facts.ForEachNearby(id, rule.tiles, [&](RoomId) { ++unmet; });
  int farthest = 0;
  if (unmet > 0) {
    const Point center = facts.rooms[id].center;
    farthest = Horizon(rule);
    survey.for_measures.Walk(facts, id, Horizon(rule) - 1, [&](RoomId other, int links) {
      const RoomFacts& room = facts.rooms[other];
      const bool near = SquaredDistance(center, room.center) <= int64_t{rule.tiles} * rule.tiles;
      if (room.placed != 0 && near && --unmet == 0) farthest = links;
      return unmet > 0;
    });
  }
  const bool growing = facts.pending.placements > 0 || facts.pending.rooms > 0;
  return {facts.pending.loops > 0 ? std::min(farthest, 1) : farthest, growing ? kEndless : farthest,
          farthest};
}

Reading ReadTension(const Rule& rule, const Survey& survey, RoomId id) {
  const int tension = survey.facts.rooms[id].tension;
  if (tension >= 0) return Exactly(tension);
  const Bounds allowed = TensionAllowed(survey, id);
  // Where the rules clash, the range is empty and misses one of them.
  return {allowed.min, allowed.max, std::max(allowed.min, rule.bounds.min)};
}

int CountThings(const Facts& facts, RoomId id, const ContentFilter* filter) {
  int count = 0;
  for (ThingId at = facts.rooms[id].first_thing; at.valid(); at = facts.things[at].next) {
    const ThingFacts& thing = facts.things[at];
    count += filter == nullptr || filter->Counts(thing.category, thing.kind) ? 1 : 0;
  }
  return count;
}

bool Covers(const ContentFilter& outer, const ContentFilter& inner, const Recipe& recipe) {
  return (inner.categories & ~outer.categories) == 0 &&
         std::ranges::all_of(inner.kinds, [&](EntityKindId kind) {
           return outer.Counts(recipe.entity_kinds[kind].category, kind);
         });
}

bool Overlap(const ContentFilter& a, const ContentFilter& b, const Recipe& recipe) {
  const auto counts_any = [&](const ContentFilter& filter, const ContentFilter& named) {
    return std::ranges::any_of(named.kinds, [&](EntityKindId kind) {
      return filter.Counts(recipe.entity_kinds[kind].category, kind);
    });
  };
  return (a.categories & b.categories) != 0 || counts_any(a, b) || counts_any(b, a);
}

// The floor that the room's other minimums need for entities that `rule` does not count.
int FloorOwedElsewhere(const Rule& rule, const Survey& survey, RoomId id) {
  absl::InlinedVector<const ContentFilter*, 4> counted = {&rule.content};
  int owed = 0;
  ForEachRuleOn(survey, id, Measure::kContent, [&](const Rule& other) {
    const auto overlaps = [&](const ContentFilter* filter) {
      return Overlap(*filter, other.content, survey.recipe);
    };
    if (other.per != Per::kRoom || other.bounds.min == 0 || std::ranges::any_of(counted, overlaps))
      return;
    counted.push_back(&other.content);
    owed += std::max(0, other.bounds.min - CountThings(survey.facts, id, &other.content));
  });
  return owed;
}

// `now` is as many as the `content` pass could be asked for.
Reading ReadContent(const Rule& rule, const Survey& survey, RoomId id) {
  const Facts& facts = survey.facts;
  const int present = CountThings(facts, id, &rule.content);
  if (facts.pending.content == 0) return Exactly(present);
  if (rule.bounds.min == 0) return {present, kMaxEntities, present};

  int more = std::min(facts.rooms[id].capacity, kMaxEntities) - CountThings(facts, id, nullptr) -
             FloorOwedElsewhere(rule, survey, id);
  ForEachRuleOn(survey, id, Measure::kContent, [&](const Rule& other) {
    if (other.bounds.max < kEndless && Covers(other.content, rule.content, survey.recipe)) {
      more = std::min(more, other.bounds.max - CountThings(facts, id, &other.content));
    }
  });
  // `capacity` is what the room is sure to hold, so it limits the promise and not the outcome.
  const int promised = present + std::max(more, 0);
  const int hi = promised < rule.bounds.min && rule.per == Per::kRoom ? promised : kMaxEntities;
  return {present, hi, CountsOnlyKeys(rule.content, survey.recipe) ? present : promised};
}

Match Reverses(const Facts& facts, RoomId id) {
  if (id.index() == 0 || id.index() >= facts.steps) return Match::kNo;
  const RoomFacts& before = facts.rooms[RoomId(id.index() - 1)];
  const RoomFacts& room = facts.rooms[id];
  const RoomFacts& after = facts.rooms[RoomId(id.index() + 1)];
  if (before.placed == 0 || room.placed == 0 || after.placed == 0) return Match::kMaybe;
  return Dot(room.center - before.center, after.center - room.center) < 0 ? Match::kYes
                                                                          : Match::kNo;
}

int Percent(int branch, int path, Bounds bounds) {
  const int total = branch + path;
  if (total == 0) return bounds.min;  // An empty selection has no ratio, so the rule holds.
  const bool above = 100 * int64_t{branch} > int64_t{bounds.max} * total;
  return (100 * branch + (above ? total - 1 : 0)) / total;
}

Reading ReadRatio(const Rule& rule, const Reading& path, const Reading& branch, int rooms_left) {
  Reading reading = {Percent(branch.lo, path.hi, rule.bounds),
                     Percent(branch.hi + rooms_left, path.lo, rule.bounds),
                     Percent(branch.now, path.now, rule.bounds)};
  if (path.lo + branch.lo == 0) {
    reading.lo = std::min(reading.lo, rule.bounds.min);
    reading.hi = std::max(reading.hi, rule.bounds.min);
  }
  return reading;
}

}  // namespace

Reading ReadRoom(const Rule& rule, Survey& survey, RoomId room) {
  switch (rule.measure) {
    case Measure::kDistance:
      return ReadDistance(rule, survey, room);
    case Measure::kExits:
      return ReadExits(rule, survey, room);
    case Measure::kTension:
      return ReadTension(rule, survey, room);
    case Measure::kCrowding:
      return ReadCrowding(rule, survey.facts, room);
    case Measure::kWalkToNearby:
      return ReadWalkToNearby(rule, survey, room);
    case Measure::kTurns:
      return ReadTurns(rule, survey, room);
    default: {
      Reading reading = ReadContent(rule, survey, room);
      reading.now = std::clamp(rule.bounds.min, reading.lo, reading.now);
      return reading;
    }
  }
}

int TallyCount(const Rule& rule, const Facts& facts) {
  if (rule.measure == Measure::kBranchRatio) return 2;
  return rule.per == Per::kQuadrant ? 4 : rule.per == Per::kCluster ? facts.clusters : 1;
}

int TallyOf(const Rule& rule, const Facts& facts, RoomId id) {
  if (rule.measure == Measure::kBranchRatio) return facts.OnPath(id) ? 0 : 1;
  const RoomFacts& room = facts.rooms[id];
  if (rule.per == Per::kQuadrant && room.placed == 0) return -1;
  return GroupOf(rule.per, room.center, room.cluster, facts.width, facts.height);
}

Reading ShareOf(const Rule& rule, Survey& survey, RoomId room, Match match) {
  if (rule.measure == Measure::kReversals) match = std::min(match, Reverses(survey.facts, room));
  if (match == Match::kNo) return {};
  const Reading share =
      rule.measure == Measure::kContent ? ReadContent(rule, survey, room) : Exactly(1);
  return match == Match::kYes ? share : Reading{.hi = share.hi};
}

Reading ReadGroup(const Rule& rule, const Survey& survey, absl::Span<const Reading> tallies,
                  int group) {
  const Pending& pending = survey.facts.pending;
  const int branch_rooms = PathOnly(rule.rooms) ? 0 : pending.rooms;
  if (rule.measure == Measure::kBranchRatio) {
    return ReadRatio(rule, tallies[0], tallies[1], branch_rooms);
  }
  Reading reading = tallies[group];
  if (rule.measure == Measure::kReversals) return reading;
  const int newcomers = branch_rooms + (rule.per == Per::kQuadrant ? pending.placements : 0);
  if (rule.measure == Measure::kCount) {
    reading.hi += newcomers;
  } else {
    reading.hi += newcomers > 0 ? kMaxEntities : 0;
    reading.now = std::clamp(rule.bounds.min, reading.lo, reading.now);
  }
  return reading;
}

int MoreExits(const Survey& survey, RoomId id) {
  const Pending& pending = survey.facts.pending;
  const RoomFacts& room = survey.facts.rooms[id];
  int most = room.most_exits;
  ForEachRuleOn(survey, id, Measure::kExits, [&](const Rule& rule) {
    if ((rule.links & kKinds) == kKinds) most = std::min(most, rule.bounds.max);
  });
  return std::clamp(most - room.exits, 0, pending.rooms + pending.loops);
}

Bounds TensionAllowed(const Survey& survey, RoomId room) {
  Bounds allowed = {0, 100};
  ForEachRuleOn(survey, room, Measure::kTension, [&](const Rule& rule) {
    allowed = {std::max(allowed.min, rule.bounds.min), std::min(allowed.max, rule.bounds.max)};
  });
  return allowed;
}

bool CountsOnlyKeys(const ContentFilter& filter, const Recipe& recipe) {
  const ContentFilter keys = {.categories = 1U << static_cast<unsigned>(Category::kKey)};
  return Covers(keys, filter, recipe);
}

}  // namespace undercroft
