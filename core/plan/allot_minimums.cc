// Turns the minimums of `content` rules into demands on rooms. Only roles, tags and rules steer it,
// because the floor that it reserves shapes the rooms.
#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>
#include <vector>

#include "core/plan/allotter.h"

namespace undercroft {
namespace {

// An offer's score. Each outweighs all that follow it, down to 1 for a room that is half full.
constexpr int kScorePerMinimum = 8;
constexpr int kScorePerSharedMaximum = 4;
constexpr int kScoreOfUnwelcome = 2;
// Dead ends take this many pickups in a round, and dense rooms enemies, where others take one.
constexpr int kDoublePortion = 2;

// One rule's minimum, and what can go towards it.
struct Debt {
  int rule = 0;
  std::vector<ContentClass> classes;
  std::vector<RoomId> rooms;  // Those that it selects.
};

std::vector<ContentClass> TableClasses(const Allotter& allotter) {
  const Population& population = allotter.recipe.population;
  std::vector<ContentClass> classes;
  for (const Table* table :
       {&population.bestiary, &population.hazards, &population.loot, &population.props}) {
    for (const TableEntry& entry : *table)
      classes.push_back(allotter.allowance.ClassOf(entry.kind));
  }
  std::ranges::stable_sort(classes);
  classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
  return classes;
}

// The narrowest first: what pays it often pays a wider one too.
std::vector<Debt> DebtsOf(RuleSet rules, const Allotter& allotter) {
  const std::vector<ContentClass> classes = TableClasses(allotter);
  std::vector<Debt> debts;
  ForEachRule(rules, [&](int rule) {
    Debt& debt = debts.emplace_back(Debt{rule});
    for (const ContentClass& content : classes) {
      if ((content.rules & RuleBit(rule)) != 0) debt.classes.push_back(content);
    }
    for (const RoomId room : allotter.plan.rooms.ids()) {
      if ((allotter.plan.rooms[room].rules & RuleBit(rule)) != 0) debt.rooms.push_back(room);
    }
  });
  std::erase_if(debts, [](const Debt& debt) { return debt.classes.empty(); });
  std::ranges::stable_sort(debts, {}, [&](const Debt& debt) {
    return std::tuple(allotter.recipe.rules[debt.rule].per == Per::kDungeon, debt.classes.size(),
                      debt.rooms.size());
  });
  return debts;
}

class MinimumPayer {
 public:
  MinimumPayer(Random& random, Allotter& allotter)
      : random_(random), allotter_(allotter), meter_(allotter.draft.budget().meter()) {
    for (int index = 0; index < Count(allotter.recipe.rules); ++index) {
      const Rule& rule = allotter.recipe.rules[index];
      if (rule.per != Per::kRoom && rule.bounds.max < kEndless) shared_caps_ |= RuleBit(index);
    }
  }

  void Pay(Debt debt) {
    const auto group_of = [&](RoomId room) { return allotter_.allowance.GroupOf(debt.rule, room); };
    random_.Shuffle(debt.rooms);
    std::ranges::stable_sort(debt.rooms, {}, [&](RoomId room) {
      return std::pair(group_of(room), -Portion(debt, room));
    });
    for (auto first = debt.rooms.begin(); first != debt.rooms.end();) {
      const auto last = std::find_if(
          first, debt.rooms.end(), [&](RoomId room) { return group_of(room) != group_of(*first); });
      PayInGroup(debt, {first, last});
      first = last;
    }
  }

 private:
  // Deals round the rooms whose offer is best, until the minimum is met or no room has an offer.
  void PayInGroup(const Debt& debt, const std::vector<RoomId>& rooms) {
    const auto owed = [&] { return allotter_.allowance.Short(rooms[0], RuleBit(debt.rule)) != 0; };
    while (owed() && meter_.Spend(Count(rooms) * Count(debt.classes))) {
      int top = -kEndless;
      for (const RoomId room : rooms) {
        const Best<ContentClass> offer = OfferOf(debt, room);
        if (offer.found()) top = std::max(top, offer.score());
      }
      if (top == -kEndless) return Blame(debt, rooms);
      for (std::vector<RoomId> round = rooms; !round.empty() && owed();) {
        if (!meter_.Spend(Count(round) * Count(debt.classes))) return;
        std::vector<RoomId> next;
        for (const RoomId room : round) {
          if (Deal(debt, room, top)) next.push_back(room);
        }
        round = std::move(next);
      }
    }
  }

  // Whether the room took a whole portion at that score.
  bool Deal(const Debt& debt, RoomId room, int score) {
    for (int left = std::max(Portion(debt, room), 1); left > 0; --left) {
      if (allotter_.allowance.Short(room, RuleBit(debt.rule)) == 0) return false;
      const Best<ContentClass> offer = OfferOf(debt, room);
      if (!offer.found() || offer.score() < score) return false;
      allotter_.Book(room, offer.choice().rules);
      allotter_.plan.demands.push_back({room, offer.choice()});
    }
    return true;
  }

  // Best where it pays other minimums too and uses up no maximum that rooms share; then where it is
  // welcome and the room is not yet half full.
  Best<ContentClass> OfferOf(const Debt& debt, RoomId room) {
    const PlanRoom& planned = allotter_.plan.rooms[room];
    const int unwelcome = static_cast<int>(Portion(debt, room) == 0);
    const int crowded = static_cast<int>(planned.floor_needed >= allotter_.spare[room]);
    Best<ContentClass> best;
    for (const ContentClass& content : debt.classes) {
      if (!allotter_.Admits(room, content.rules)) continue;
      const int paid = std::popcount(allotter_.allowance.Short(room, content.rules));
      const int capped = std::popcount(content.rules & planned.rules & shared_caps_);
      best.Offer(content,
                 kScorePerMinimum * paid - kScorePerSharedMaximum * capped -
                     kScoreOfUnwelcome * unwelcome - crowded,
                 random_);
    }
    return best;
  }

  // How many the room takes in one round; 0 where it is a last resort.
  int Portion(const Debt& debt, RoomId room) const {
    const Recipe& recipe = allotter_.recipe;
    const PlanRoom& planned = allotter_.plan.rooms[room];
    const Category category = debt.classes.front().category;
    if (category == Category::kProp) return 1;
    if (planned.role == recipe.entry || planned.role == recipe.exit) return 0;
    if (category == Category::kPickup)
      return recipe.roles[planned.role].dead_end ? kDoublePortion : 1;
    if ((planned.labels & recipe.population.safe).any()) return 0;
    if (!recipe.rules[debt.rule].content.categories[Category::kEnemy]) return 1;
    if (const int share = recipe.roles[planned.role].traits.enemy_share; share > 0) return share;
    return (planned.labels & recipe.population.dense).any() ? kDoublePortion : 1;
  }

  void Blame(const Debt& debt, const std::vector<RoomId>& rooms) {
    RuleSet full = 0;
    for (const RoomId room : rooms) {
      for (const ContentClass& content : debt.classes) {
        full |= allotter_.allowance.Full(room, content.rules);
      }
    }
    ForEachRule(full, [&](int rule) { ++allotter_.draft.budget().effort().vetoes[rule]; });
  }

  Random& random_;
  Allotter& allotter_;
  WorkMeter& meter_;
  RuleSet shared_caps_ = 0;
};

}  // namespace

void MeetMinimums(RuleSet rules, Random& random, Allotter& allotter) {
  if (rules == 0) return;
  MinimumPayer payer(random, allotter);
  for (Debt& debt : DebtsOf(rules, allotter)) payer.Pay(std::move(debt));
}

}  // namespace undercroft
