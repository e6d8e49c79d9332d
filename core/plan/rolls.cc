#include "core/plan/rolls.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <optional>

namespace undercroft {
namespace {

// Of every so many rolls, the last two take the least and the most of every range.
constexpr int kRollsPerRound = 16;
// While a roll is being mended, one in this many leans instead, in case the fault is in a total.
constexpr int kRollsPerLeaning = 4;
// Changes to the stretches at fault that may all give a roll that has failed already.
constexpr int kTriesToMend = 8;
// Percent of mended rolls that also change a range elsewhere, since a rule may see far.
constexpr int kStrayChance = 15;

Bounds Added(std::optional<Bounds> range) {
  if (!range) return {0, 0};
  return {range->min, std::clamp(kMaxRooms, range->min, range->max)};
}

// Those that the flow's one cluster may be of.
std::vector<ClusterKindId> KindsFor(const Recipe& recipe) {
  std::vector<ClusterKindId> kinds;
  for (const ClusterKindId id : recipe.cluster_kinds.ids()) {
    const Bounds count = recipe.cluster_kinds[id].count.value_or(Bounds{0, 1});
    if (count.min > 0) return {id};
    if (count.max > 0) kinds.push_back(id);
  }
  return kinds;
}

}  // namespace

Rolls::Rolls(const Recipe& recipe, const Flow& flow, Random& random)
    : recipe_(recipe), random_(random), links_(Count(flow.links)), on_path_(flow.links.size()) {
  if (recipe.map.layout == Layout::kClusters) kinds_ = KindsFor(recipe);
  for (const FlowLink& link : flow.links) {
    ranges_.push_back(link.through ? link.through->rooms : Bounds{0, 0});
  }
  ranges_.insert(ranges_.end(), {Added(recipe.branches.rooms), Added(recipe.branches.loops),
                                 Bounds{0, std::max(0, Count(kinds_) - 1)}});
  for (int place = 0; place < Count(ranges_); ++place) {
    const int64_t choices = ranges_[place].max - ranges_[place].min + 1;
    if (choices > 1) varying_.push_back(place);
    possible_ = static_cast<int>(std::min<int64_t>(possible_ * choices, kEndless));
  }
}

Roll Rolls::Next() {
  assert(!AllRuledOut());
  const int left = kRollsPerRound - 1 - made_ % kRollsPerRound;
  Values values;
  leaning_ = true;
  if (left < 2) {
    for (const Bounds range : ranges_) values.push_back(left == 1 ? range.min : range.max);
  } else if (faulty_.empty() || varying_.empty()) {
    leaning_ = false;
    values = Fair();
  } else {
    leaning_ = made_ % kRollsPerLeaning == 0 || (suspects_.empty() && made_ % 2 == 0);
    values = leaning_ ? Leaning() : suspects_.empty() ? Fair() : Mended();
  }
  ++made_;
  // Counts on, as an odometer does.
  while (ruled_out_.contains(values)) {
    for (const int place : varying_) {
      if (++values[place] <= ranges_[place].max) break;
      values[place] = ranges_[place].min;
    }
  }
  return {.lengths = {values.begin(), values.begin() + links_},
          .side_rooms = values[links_],
          .loops = values[links_ + 1],
          .kind = kinds_.empty() ? ClusterKindId() : kinds_[values.back()]};
}

Rolls::Values Rolls::ValuesOf(const Roll& roll) const {
  Values values = roll.lengths;
  const auto kind = static_cast<int>(std::ranges::find(kinds_, roll.kind) - kinds_.begin());
  values.insert(values.end(), {roll.side_rooms, roll.loops, kind});
  return values;
}

void Rolls::Blame(const Roll& roll, const Skeleton& skeleton, RoomId room) {
  on_path_.assign(links_, false);
  for (const LinkId id : IdRange<LinkId>{0, skeleton.steps}) {
    on_path_[skeleton.links[id].flow_link] = true;
  }
  if (leaning_) return;
  faulty_ = ValuesOf(roll);
  suspects_.clear();
  for (const SkeletonLink& link : skeleton.links) {
    if ((link.from == room || link.to == room) &&
        std::ranges::binary_search(varying_, link.flow_link)) {
      suspects_.push_back(link.flow_link);
    }
  }
}

// A kind of cluster is as likely as it is large.
Rolls::Values Rolls::Fair() {
  Values values;
  for (int place = 0; place + 1 < Count(ranges_); ++place) {
    const Bounds range = ranges_[place];
    values.push_back(range.min < range.max ? random_.Within(range) : range.min);
  }
  const auto size = [&](ClusterKindId kind) { return recipe_.cluster_kinds[kind].rooms.max; };
  values.push_back(std::max(0, random_.Weighted(kinds_, size)));
  return values;
}

// The sum of many fair rolls is always near its middle. Here the path's stretches all lean one way,
// the others all another, and the side rooms and loops a third.
Rolls::Values Rolls::Leaning() {
  std::array<int, 3> percents = {};
  for (int& percent : percents) percent = Extreme({0, 100});
  Values values = Fair();
  for (const int place : varying_) {
    if (place + 1 == Count(ranges_)) break;
    const int percent = percents[place >= links_ ? 2 : on_path_[place] ? 0 : 1];
    const Bounds range = ranges_[place];
    values[place] = range.min + ((range.max - range.min) * percent + random_.Below(100)) / 100;
  }
  return values;
}

// Keeps what may be right, so that faults in different rooms are put right one after another.
Rolls::Values Rolls::Mended() {
  Values values = faulty_;
  const auto change_one = [&](const std::vector<int>& places) {
    const int place = places[random_.Below(Count(places))];
    values[place] = Extreme(ranges_[place]);
  };
  for (int i = 0; i < kTriesToMend && (values == faulty_ || ruled_out_.contains(values)); ++i) {
    change_one(suspects_);
  }
  if (random_.Chance(kStrayChance)) change_one(varying_);
  return values;
}

// Each end of the range is as likely as a fair roll.
int Rolls::Extreme(Bounds range) {
  const std::array<int, 3> choices = {range.min, range.max, random_.Within(range)};
  return choices[random_.Below(Count(choices))];
}

}  // namespace undercroft
