#include "core/gates/tour.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/gates/roaming.h"

namespace undercroft::gates {
namespace {

// Depth first, since most often nearly any way will do. `stop(int, Party, roaming)` gives the party
// after it has made that stop, if it can from where it roams.
template <typename MakeStop>
Tour Search(const RegionMap& map, Roaming::Manner manner, int stops, absl::Span<const int> doors,
            WorkMeter& meter, MakeStop stop) {
  if (map.switches.count() > kMaxSwitches) return {.too_large = true};
  std::vector<int> ranks(map.puzzle.links.size());
  for (int i = Count(doors) - 1; i >= 0; --i) ranks[doors[i]] = Count(doors) - i;

  using Node = std::pair<int, Party>;  // With the stops that it has made.
  std::set<Node> seen;
  std::vector<const Node*> pending;
  Tour tour;
  const auto add = [&](int made, Party party) {
    tour.stops_made = std::max(tour.stops_made, made);
    const auto [node, is_new] = seen.emplace(made, std::move(party));
    if (is_new) pending.push_back(&*node);
  };
  Roaming roaming(map, manner, meter);
  std::vector<Option> options;
  add(0, {.stand = map.entry});
  while (!pending.empty() && tour.stops_made < stops) {
    const auto& [made, party] = *pending.back();
    pending.pop_back();
    if (Count(seen) > kMaxParties || !roaming.Roam(party)) return {tour.stops_made, true};
    if (roaming.HasGain()) {
      add(made, roaming.AfterGains(party));
      continue;
    }
    options.assign(roaming.options().begin(), roaming.options().end());
    std::ranges::stable_sort(
        options, {}, [&](const Option& option) { return ranks[map.crossings[option.index].link]; });
    for (const Option& option : options) add(made, roaming.After(party, option));
    if (std::optional<Party> next = stop(made, party, roaming)) add(made + 1, *std::move(next));
  }
  return tour;
}

}  // namespace

Tour TakeInOrder(const RegionMap& map, absl::Span<const int> pickups, absl::Span<const int> doors,
                 WorkMeter& meter) {
  const auto take = [&](int made, Party party, const Roaming& roaming) -> std::optional<Party> {
    const int region = map.RegionOfPickup(pickups[made]);
    if (!roaming.Reaches(region)) return std::nullopt;
    const int key = map.puzzle.pickups[pickups[made]].key;
    party.stand = roaming.InRegion(party.stand, region);
    if (map.switches[key]) {
      party.stand = roaming.Thrown(party.stand, key);
    } else {
      party.holdings.Take(key, map.puzzle.keys[key].kind);
    }
    return party;
  };
  return Search(map, {.touches_pickups = false}, Count(pickups), doors, meter, take);
}

Tour VisitInOrder(const RegionMap& map, absl::Span<const Visit> visits, WorkMeter& meter) {
  const auto visit = [&](int made, const Party& party,
                         const Roaming& roaming) -> std::optional<Party> {
    const bool equipped = (visits[made].with & ~party.holdings.keys()).none();
    if (!equipped || !roaming.Reaches(map.region_of[visits[made].room])) return std::nullopt;
    return party;
  };
  return Search(map, {}, Count(visits), {}, meter, visit);
}

}  // namespace undercroft::gates
