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
using Rules = std::vector<const RunRule*>;

bool HasMaximum(const RunRule& rule) { return rule.total.max < kEndless; }
bool Covers(const RunRule& rule, int index) { return rule.floors.Contains(index + 1); }

int TotalOf(const Amounts& amounts, const RunRule& rule) {
  return std::reduce(amounts.begin() + rule.floors.min - 1, amounts.begin() + rule.floors.max);
}

// Those over the fewest floors first, as they have the least choice. Names decide nothing.
Rules RulesOf(const RunSpec& run, int tally) {
  Rules rules;
  for (const RunRule& rule : run.rules) {
    if (rule.tally == tally) rules.push_back(&rule);
  }
  std::ranges::stable_sort(rules, {}, [](const RunRule* rule) {
    return std::tuple(rule->floors.max - rule->floors.min, rule->floors.min, rule->total.min,
                      rule->total.max);
  });
  return rules;
}

// Changes the amounts until they keep every rule, and returns false if none do. Each rule bounds
// the difference of two running totals, so this is the Bellman-Ford method.
bool Settle(const Rules& rules, Amounts& amounts) {
  std::vector<int64_t> totals(amounts.size() + 1);
  for (size_t i = 0; i < amounts.size(); ++i) totals[i + 1] = totals[i] + amounts[i];
  for (size_t round = 0; round <= totals.size(); ++round) {
    bool moved = false;
    const auto cap = [&](size_t at, int64_t most) {
      moved = moved || totals[at] > most;
      totals[at] = std::min(totals[at], most);
    };
    for (const RunRule* rule : rules) {
      const auto [first, last] = rule->floors;
      if (HasMaximum(*rule)) cap(last, totals[first - 1] + rule->total.max);
      cap(first - 1, totals[last] - rule->total.min);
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

// Adds to the amounts of floors, within the maximums of the rules.
class Dealer {
 public:
  Dealer(const Rules& rules, Amounts& amounts) : rules_(rules), amounts_(amounts) {
    for (const RunRule* rule : rules) {
      left_.push_back(HasMaximum(*rule) ? rule->total.max - TotalOf(amounts, *rule) : kEndless);
    }
  }

  // Returns how many of them there was room for.
  int Give(int index, int wanted) {
    for (size_t i = 0; i < rules_.size(); ++i) {
      if (Covers(*rules_[i], index)) wanted = std::min(wanted, left_[i]);
    }
    if (wanted <= 0) return 0;
    for (size_t i = 0; i < rules_.size(); ++i) {
      if (Covers(*rules_[i], index)) left_[i] -= wanted;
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
    for (size_t i = 0; i < rules_.size(); ++i) {
      const auto covered = [&](int index) { return Covers(*rules_[i], index); };
      if (std::ranges::any_of(floors, covered)) count = std::min(count, left_[i]);
    }
    return count;
  }

  const Rules& rules_;
  Amounts& amounts_;
  std::vector<int> left_;  // By rule: how far it is from its maximum.
};

std::vector<int> FloorsOf(const RunRule& rule, Random& random) {
  std::vector<int> floors(rule.floors.max - rule.floors.min + 1);
  std::iota(floors.begin(), floors.end(), rule.floors.min - 1);
  random.Shuffle(floors);
  return floors;
}

// `parts` are the shares of the tallies that count a part of this one.
Shares DealTally(const Rules& rules, absl::Span<const Shares* const> parts, int floors,
                 Random random) {
  Amounts least(floors);
  Dealer minimums(rules, least);
  for (const Shares* part : parts) {
    for (int index = 0; index < floors; ++index) {
      minimums.Give(index, (*part)[index].min - least[index]);
    }
  }
  for (const RunRule* rule : rules) {
    minimums.Deal(FloorsOf(*rule, random), rule->total.min - TotalOf(least, *rule));
  }
  Settle(rules, least);

  Amounts most = least;
  Dealer maximums(rules, most);
  std::vector<bool> capped(floors);
  for (const RunRule* rule : rules) {
    if (!HasMaximum(*rule)) continue;
    std::fill(capped.begin() + rule->floors.min - 1, capped.begin() + rule->floors.max, true);
  }
  std::vector<int> order;
  for (int index = 0; index < floors; ++index) {
    if (capped[index]) order.push_back(index);
  }
  random.Shuffle(order);
  maximums.Deal(order, kEndless);

  Shares shares(floors);
  for (int index = 0; index < floors; ++index) {
    shares[index] = {least[index], capped[index] ? most[index] : kEndless};
  }
  return shares;
}

}  // namespace

std::vector<Shares> DealShares(const RunSpec& run, const Seed& seed) {
  std::vector<Shares> shares(run.within.size());
  for (int tally = 0; tally < Count(shares); ++tally) {
    std::vector<const Shares*> parts;
    for (const int part : run.within[tally]) parts.push_back(&shares[part]);
    shares[tally] =
        DealTally(RulesOf(run, tally), parts, Count(run.floors), seed.Stream("shares", tally));
  }
  return shares;
}

Bounds ShareOf(const RunRule& rule, const std::vector<Shares>& shares, int floor) {
  const Bounds share = shares[rule.tally][floor - 1];
  return {rule.total.min > 0 ? share.min : 0, HasMaximum(rule) ? share.max : kEndless};
}

std::vector<int> FindClash(const RunSpec& run) {
  const auto clashes = [&](const Rules& rules) {
    Amounts amounts(run.floors.size());
    return !Settle(rules, amounts);
  };
  for (int tally = 0; tally < Count(run.within); ++tally) {
    Rules rules = RulesOf(run, tally);
    if (!clashes(rules)) continue;
    for (size_t i = rules.size(); i-- > 0;) {
      Rules others = rules;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      if (clashes(others)) rules = std::move(others);
    }
    std::vector<int> clash;
    for (const RunRule* rule : rules) clash.push_back(static_cast<int>(rule - run.rules.data()));
    std::ranges::sort(clash);
    return clash;
  }
  return {};
}

}  // namespace undercroft
