#include "core/layout/clusters/straighten.h"

#include <algorithm>
#include <utility>

#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Sites left out by one cut. A longer detour seldom comes back within a link of where it began.
constexpr int kLongestCut = 4;

using Path = std::vector<SiteId>;

class Straightener {
 public:
  Straightener(const Recipe& recipe, const Sites& sites, WorkMeter& meter)
      : recipe_(recipe), sites_(sites), meter_(meter) {}

  // The steps at which the path doubles back, of those that a rule with too many of them selects.
  std::vector<int> Excess(const Path& path) const {
    const int steps = Count(path) - 1;
    std::vector<int> excess;
    for (const Rule& rule : recipe_.rules) {
      if (!Limits(rule, Amount::kReversals) || rule.bounds.max >= steps) continue;
      meter_.Spend(steps);
      const std::vector<bool> selected = StepsSurelySelected(recipe_, steps, rule.rooms);
      const int before = Count(excess);
      for (int step = 1; step < steps; ++step) {
        if (selected[step] && ReversesAt(path, step)) excess.push_back(step);
      }
      if (Count(excess) - before <= rule.bounds.max) excess.resize(before);
    }
    return excess;
  }

  // Leaves out the fewest sites round `step` that lower the reversals there.
  bool Cut(Path& path, int step) const {
    for (int length = 1; length <= kLongestCut; ++length) {
      for (int first = std::max(0, step - length); first <= step + 1; ++first) {
        const int end = first + length;
        if (end > Count(path) - 2 || !Joins(path, first, end)) continue;
        if (!meter_.Spend(Count(path))) return false;
        Path cut = path;
        cut.erase(cut.begin() + first, cut.begin() + end);
        if (Reversals(cut) >= Reversals(path)) continue;
        path = std::move(cut);
        return true;
      }
    }
    return false;
  }

  // Leaves out the fewest of the sites from `first` to before `end`, but never all.
  bool Shorten(Path& path, int first, int end) const {
    for (int length = 1; length <= kLongestCut && length < end - first; ++length) {
      for (int from = first; from + length <= std::min(end, Count(path) - 2); ++from) {
        if (!meter_.Spend() || !Joins(path, from, from + length)) continue;
        path.erase(path.begin() + from, path.begin() + from + length);
        return true;
      }
    }
    return false;
  }

 private:
  bool ReversesAt(const Path& path, int step) const {
    const auto center = [&](int at) { return sites_.sites[path[at]].center; };
    return Reverses(center(step - 1), center(step), center(step + 1));
  }

  int Reversals(const Path& path) const {
    int reversals = 0;
    for (int step = 1; step + 1 < Count(path); ++step) reversals += ReversesAt(path, step) ? 1 : 0;
    return reversals;
  }

  // Whether the path is still one, through every cluster, without its sites from `first` to `end`.
  bool Joins(const Path& path, int first, int end) const {
    const int district = sites_.sites[path[end]].district;
    if (first == 0) return !recipe_.path.entry_at && district == sites_.sites[path[0]].district;
    const SiteId from = path[first - 1];
    return district - sites_.sites[from].district <= 1 &&
           std::ranges::any_of(sites_.CandidatesAt(from), [&](CandidateId id) {
             return sites_.candidates[id].Across(from) == path[end];
           });
  }

  const Recipe& recipe_;
  const Sites& sites_;
  WorkMeter& meter_;
};

}  // namespace

bool Straighten(const Recipe& recipe, const Sites& sites, std::vector<SiteId>& path,
                WorkMeter& meter) {
  const Straightener straightener(recipe, sites, meter);
  for (;;) {
    const std::vector<int> excess = straightener.Excess(path);
    if (excess.empty()) return true;
    if (std::ranges::none_of(excess, [&](int step) { return straightener.Cut(path, step); })) {
      return false;
    }
  }
}

bool CutToKinds(const Recipe& recipe, const Sites& sites, std::vector<SiteId>& path,
                WorkMeter& meter) {
  const Straightener straightener(recipe, sites, meter);
  for (int first = 0; first < Count(path);) {
    const int cluster = sites.ClusterOf(path[first]);
    int end = first;
    while (end < Count(path) && sites.ClusterOf(path[end]) == cluster) ++end;
    if (end - first <= recipe.cluster_kinds[sites.KindOf(cluster)].rooms.max) {
      first = end;
    } else if (!straightener.Shorten(path, first, end)) {
      return false;
    }
  }
  return true;
}

}  // namespace undercroft
