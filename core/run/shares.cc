#include "core/run/shares.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/types/span.h"

namespace undercroft {
namespace {

using Amounts = std::vector<int>;  // By floor, with the first at 0.

// What a rule means for one tally: its own, or one that it bears on.
struct Limit {
  Bounds floors;
  Bounds total;
  int rule = -1;  // Into RunSpec::rules, if it comes from one.
  bool own = false;
};
using Limits = std::vector<Limit>;

bool HasMaximum(const Limit& limit) { return limit.total.max < kEndless; }
bool Covers(const Limit& limit, int index) { return limit.floors.Contains(index + 1); }
bool Lists(const std::vector<int>& tallies, int tally) {
  return std::ranges::count(tallies, tally) > 0;
}

int TotalOf(const Amounts& amounts, const Limit& limit) {
  return std::reduce(amounts.begin() + limit.floors.min - 1, amounts.begin() + limit.floors.max);
}

// Those over the fewest floors first, as they have the least choice. Names decide nothing.
Limits LimitsOf(const RunSpec& run, int tally) {
  Limits limits;
  for (int index = 0; index < Count(run.rules); ++index) {
    const RunRule& rule = run.rules[index];
    if (rule.tally == tally) {
      limits.push_back({rule.floors, rule.total, index, /*own=*/true});
    } else if (rule.total.max < kEndless && Lists(run.within[rule.tally], tally)) {
      limits.push_back({rule.floors, {0, rule.total.max}, index});  // A part is at most the whole.
    } else if (rule.total.min > 0 && Lists(run.hosts[rule.tally], tally)) {
      limits.push_back({rule.floors, {1, kEndless}, index});  // What it demands needs a room.
    }
  }
  std::ranges::stable_sort(limits, {}, [](const Limit& limit) {
    return std::tuple(limit.floors.max - limit.floors.min, limit.floors.min, limit.total.min,
                      limit.total.max, limit.own);
  });
  return limits;
}

// Changes the amounts until they keep every limit, and returns false if none do. Each limit bounds
// the difference of two running totals, so this is the Bellman-Ford method.
bool Settle(const Limits& limits, Amounts& amounts) {
  std::vector<int64_t> totals(amounts.size() + 1);
  for (size_t i = 0; i < amounts.size(); ++i) totals[i + 1] = totals[i] + amounts[i];
  for (size_t round = 0; round <= totals.size(); ++round) {
    bool moved = false;
    const auto cap = [&](size_t at, int64_t most) {
      moved = moved || totals[at] > most;
      totals[at] = std::min(totals[at], most);
    };
    for (const Limit& limit : limits) {
      const auto [first, last] = limit.floors;
      if (HasMaximum(limit)) cap(last, totals[first - 1] + limit.total.max);
      cap(first - 1, totals[last] - limit.total.min);
    }
    for (size_t at = amounts.size(); at > 0; --at) cap(at - 1, totals[at]);
    if (moved) continue;
    for (size_t i = 0; i < amounts.size(); ++i) {
      amounts[i] = static_cast<int>(totals[i + 1] - totals[i]);
    }
    return true;
  }
  return false;
}

bool CanHold(const Limits& limits, int floors) {
  Amounts amounts(floors);
  return Settle(limits, amounts);
}

// Adds to the amounts of floors, within the maximums of the limits.
class Dealer {
 public:
  Dealer(const Limits& limits, Amounts& amounts) : limits_(limits), amounts_(amounts) {
    for (const Limit& limit : limits) {
      left_.push_back(HasMaximum(limit) ? limit.total.max - TotalOf(amounts, limit) : kEndless);
    }
  }

  // Returns how many of them there was room for.
  int Give(int index, int wanted) {
    for (size_t i = 0; i < limits_.size(); ++i) {
      if (Covers(limits_[i], index)) wanted = std::min(wanted, left_[i]);
    }
    if (wanted <= 0) return 0;
    for (size_t i = 0; i < limits_.size(); ++i) {
      if (Covers(limits_[i], index)) left_[i] -= wanted;
    }
    amounts_[index] += wanted;
    return wanted;
  }

  // Gives to the floors that have least, until `count` are dealt or none has room.
  void Deal(std::vector<int> floors, int count) {
    while (count > 0) {
      std::erase_if(floors, [&](int index) { return Room({&index, 1}, 1) <= 0; });
      if (floors.empty()) return;
      std::ranges::stable_sort(floors, {}, [&](int index) { return amounts_[index]; });
      const int step = std::max(1, Room(floors, count) / Count(floors));
      const int level = amounts_[floors.front()] + step;
      for (const int index : floors) count -= Give(index, std::min(level - amounts_[index], count));
    }
  }

 private:
  // How many can be dealt before any maximum over these floors is reached.
  int Room(absl::Span<const int> floors, int count) const {
    for (size_t i = 0; i < limits_.size(); ++i) {
      const auto covered = [&](int index) { return Covers(limits_[i], index); };
      if (std::ranges::any_of(floors, covered)) count = std::min(count, left_[i]);
    }
    return count;
  }

  const Limits& limits_;
  Amounts& amounts_;
  std::vector<int> left_;  // By limit: how far it is from its maximum.
};

std::vector<int> FloorsOf(const Limit& limit, Random& random) {
  std::vector<int> floors(limit.floors.max - limit.floors.min + 1);
  std::iota(floors.begin(), floors.end(), limit.floors.min - 1);
  random.Shuffle(floors);
  return floors;
}

// Keeps a tally of entities off the floors that may have none of its rooms, if others can take it.
void CloseFloors(const Shares& host, Limits& limits) {
  Limits closed = limits;
  for (int floor = 1; floor <= Count(host); ++floor) {
    const int first = floor;
    while (floor <= Count(host) && host[floor - 1].max == 0) ++floor;
    if (floor > first) closed.push_back({{first, floor - 1}, {0, 0}});
  }
  if (CanHold(closed, Count(host))) limits = std::move(closed);
}

// `earlier` are the shares of the tallies before this one.
Amounts DealMinimums(const RunSpec& run, int tally, const std::vector<Shares>& earlier,
                     Random& random) {
  Limits limits = LimitsOf(run, tally);
  for (const int host : run.hosts[tally]) CloseFloors(earlier[host], limits);
  Amounts least(run.floors.size());
  Dealer dealer(limits, least);
  for (const int part : run.within[tally]) {
    for (int index = 0; index < Count(least); ++index) {
      dealer.Give(index, earlier[part][index].min - least[index]);
    }
  }
  for (const Limit& limit : limits) {
    dealer.Deal(FloorsOf(limit, random), limit.total.min - TotalOf(least, limit));
  }
  Settle(limits, least);
  return least;
}

// What a floor's parts of the tally come to, if they have nothing in common.
Amounts SumOfParts(const RunSpec& run, int tally, const std::vector<Shares>& earlier) {
  const std::vector<int>& parts = run.within[tally];
  Amounts sums(run.floors.size());
  for (const int part : parts) {
    const auto holds_it = [&](int other) { return Lists(run.within[other], part); };
    if (std::ranges::any_of(parts, holds_it)) continue;
    for (int index = 0; index < Count(sums); ++index) sums[index] += earlier[part][index].min;
  }
  return sums;
}

Shares DealTally(const RunSpec& run, int tally, const std::vector<Shares>& earlier, Random random) {
  const int floors = Count(run.floors);
  const Amounts least = DealMinimums(run, tally, earlier, random);

  Limits limits = LimitsOf(run, tally);
  std::erase_if(limits, [](const Limit& limit) { return !limit.own || !HasMaximum(limit); });
  std::vector<int> capped;
  for (int index = 0; index < floors; ++index) {
    const auto covers_it = [&](const Limit& limit) { return Covers(limit, index); };
    if (std::ranges::any_of(limits, covers_it)) capped.push_back(index);
  }
  random.Shuffle(capped);
  Amounts most = least;
  Dealer dealer(limits, most);
  const Amounts parts = SumOfParts(run, tally, earlier);
  for (const int index : capped) dealer.Give(index, parts[index] - most[index]);
  dealer.Deal(capped, kEndless);

  Shares shares(floors);
  for (int index = 0; index < floors; ++index) shares[index] = {least[index], kEndless};
  for (const int index : capped) shares[index].max = most[index];
  return shares;
}

}  // namespace

std::vector<Shares> DealShares(const RunSpec& run, const Seed& seed) {
  std::vector<Shares> shares;
  shares.reserve(run.within.size());
  for (int tally = 0; tally < Count(run.within); ++tally) {
    shares.push_back(DealTally(run, tally, shares, seed.Stream("shares", tally)));
  }
  return shares;
}

Bounds ShareOf(const RunRule& rule, const std::vector<Shares>& shares, int floor) {
  const Bounds share = shares[rule.tally][floor - 1];
  return {rule.total.min > 0 ? share.min : 0, rule.total.max < kEndless ? share.max : kEndless};
}

bool IsDealtEvenly(const RunSpec& run, const RunRule& rule) {
  return run.within[rule.tally].empty() && run.hosts[rule.tally].empty() &&
         LimitsOf(run, rule.tally).size() == 1;
}

std::vector<int> FindClash(const RunSpec& run) {
  for (int tally = 0; tally < Count(run.within); ++tally) {
    Limits limits = LimitsOf(run, tally);
    if (CanHold(limits, Count(run.floors))) continue;
    for (size_t i = limits.size(); i-- > 0;) {
      Limits others = limits;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      if (!CanHold(others, Count(run.floors))) limits = std::move(others);
    }
    std::vector<int> clash;
    for (const Limit& limit : limits) clash.push_back(limit.rule);
    std::ranges::sort(clash);
    return clash;
  }
  return {};
}

}  // namespace undercroft
