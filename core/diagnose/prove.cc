#include "core/diagnose/prove.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/diagnose/census.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

using Proof = std::optional<Conflict>;

class Prover {
 public:
  Prover(const Recipe& recipe, RuleSet heeded) : recipe_(recipe), census_(recipe, heeded) {
    for (int i = 0; i < Count(recipe.rules); ++i) {
      const Rule& rule = recipe.rules[i];
      if ((heeded & RuleBit(i)) == 0) continue;
      clauses_.push_back({rule, RuleBit(i), RoomSet(recipe, rule.rooms), RoomSet(recipe, rule.to)});
    }
  }

  Proof Prove() const {
    if (Proof proof = TooManyRooms(RoomSet(recipe_, {}))) return proof;
    for (const Clause& clause : clauses_) {
      if (!Limits(clause.rule, Amount::kRooms)) continue;
      if (Proof proof = TooManyRooms(clause.rooms)) return proof;
    }
    for (const Census::RoomBound& demand : census_.demands()) {
      if (Proof proof = ImpossibleRoom(demand)) return proof;
    }
    for (const Clause& floor : clauses_) {
      for (const Clause& ceiling : clauses_) {
        if (floor.rule.bounds.min == 0 || ceiling.rule.bounds.max == kEndless) continue;
        if (Proof proof = TotalAboveCeiling(floor, ceiling)) return proof;
      }
    }
    return std::nullopt;
  }

 private:
  struct Clause {
    const Rule& rule;
    RuleSet bit;
    RoomSet rooms;
    RoomSet to;
  };

  static std::string Asks(const Clause& floor, int64_t min, const Clause& ceiling, int64_t max) {
    return absl::StrCat(floor.rule.name, " needs at least ", min, ", and ", ceiling.rule.name,
                        " allows at most ", max);
  }

  Proof TooManyRooms(const RoomSet& rooms) const {
    const Deduction fewest = census_.Fewest(rooms);
    if (fewest.amount == 0) return std::nullopt;
    const Deduction most = census_.Most(rooms);
    if (fewest.amount <= most.amount) return std::nullopt;
    return Conflict{fewest.because | most.because,
                    absl::StrCat("there must be at least ", fewest.amount, " such room",
                                 fewest.amount == 1 ? "" : "s", ", and there can be at most ",
                                 most.amount, " in the whole dungeon")};
  }

  // On the same subject, `low`'s measure is never above `high`'s.
  bool NeverAbove(const Clause& low, const Clause& high) const {
    return low.rule.measure == high.rule.measure &&
           Covers(high.rule.content, low.rule.content, recipe_) &&
           (low.rule.links & ~high.rule.links) == 0 && high.to.IsWithin(low.to) &&
           low.rule.tiles <= high.rule.tiles;
  }

  // A room that must exist cannot meet one rule, or two at once.
  Proof ImpossibleRoom(const Census::RoomBound& demand) const {
    std::vector<const Clause*> applying;
    for (const Clause& clause : clauses_) {
      if (clause.rule.per != Per::kRoom || !demand.rooms.IsWithin(clause.rooms)) continue;
      if (Proof proof = BreaksAlone(demand, clause)) return proof;
      applying.push_back(&clause);
    }
    for (const Clause* floor : applying) {
      for (const Clause* ceiling : applying) {
        const int min = floor->rule.bounds.min;
        const int max = ceiling->rule.bounds.max;
        if (min <= max || !NeverAbove(*floor, *ceiling)) continue;
        return Conflict{
            demand.deduction.because | floor->bit | ceiling->bit,
            absl::StrCat("for ", demand.example, ", ", Asks(*floor, min, *ceiling, max))};
      }
    }
    return std::nullopt;
  }

  Proof BreaksAlone(const Census::RoomBound& demand, const Clause& clause) const {
    const Rule& rule = clause.rule;
    const RuleSet rules = demand.deduction.because | clause.bit;
    if (Limits(rule, Amount::kExits) && rule.links == kAnyTrait && rule.bounds.max < demand.links) {
      return Conflict{rules, absl::StrCat(demand.example, " has at least ", demand.links,
                                          demand.links == 1 ? " link" : " links")};
    }
    if (!Limits(rule, Amount::kDistance)) return std::nullopt;
    if (demand.rooms.IsNear(clause.to, rule.bounds.min - 1)) {
      return Conflict{rules, absl::StrCat(demand.example, " is fewer than ", rule.bounds.min,
                                          " links from a room that `to` selects")};
    }
    if (rule.bounds.max == kEndless) return std::nullopt;
    if (rule.bounds.max == 0) return Conflict{rules, "another room is at least 1 link away"};
    const Deduction targets = census_.Most(clause.to);
    if (targets.amount > 0) return std::nullopt;
    return Conflict{
        rules | targets.because,
        absl::StrCat(demand.example, " needs a room nearby, of which there can be none")};
  }

  // The measures that add up over rooms, or that cover the whole dungeon.
  Proof TotalAboveCeiling(const Clause& floor, const Clause& ceiling) const {
    const bool floor_is_each = floor.rule.per == Per::kRoom;
    const bool ceiling_is_each = ceiling.rule.per == Per::kRoom;
    if (Limits(floor.rule, Amount::kRooms) || (floor_is_each && ceiling_is_each) ||
        !NeverAbove(floor, ceiling) || !floor.rooms.IsWithin(ceiling.rooms)) {
      return std::nullopt;
    }
    Deduction min = {Census::TotalMin(floor.rule)};
    Deduction max = {census_.TotalMax(ceiling.rule)};
    if (floor_is_each) {
      min = census_.Fewest(floor.rooms);
      min.amount *= floor.rule.bounds.min;
    } else if (ceiling_is_each) {
      max = census_.Most(floor.rooms);
      max.amount *= ceiling.rule.bounds.max;
    } else if (IsRatio(floor.rule)) {
      // A share says nothing of a wider selection, or of an empty one.
      const Deduction rooms = census_.Fewest(floor.rooms);
      if (rooms.amount == 0 || !ceiling.rooms.IsWithin(floor.rooms)) return std::nullopt;
      min.because = rooms.because;
    }
    if (min.amount <= max.amount || max.amount >= kEndless) return std::nullopt;
    return Conflict{floor.bit | ceiling.bit | min.because | max.because,
                    "in the whole dungeon, " + Asks(floor, min.amount, ceiling, max.amount)};
  }

  const Recipe& recipe_;
  Census census_;
  std::vector<Clause> clauses_;
};

}  // namespace

std::optional<Conflict> ProveConflict(const Recipe& recipe) {
  Proof proof = Prover(recipe, ~RuleSet{0}).Prove();
  for (int i = 0; proof && i < Count(recipe.rules); ++i) {
    if ((proof->rules & RuleBit(i)) == 0) continue;
    if (Proof smaller = Prover(recipe, proof->rules & ~RuleBit(i)).Prove()) proof = smaller;
  }
  return proof;
}

std::string CannotHold(const Recipe& recipe, RuleSet rules) {
  std::vector<absl::string_view> names;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    if ((rules & RuleBit(i)) != 0) names.push_back(recipe.rules[i].name);
  }
  if (names.size() == 1) return absl::StrCat("the rule ", names[0], " cannot hold");
  return absl::StrCat("the rules ", absl::StrJoin(names.begin(), names.end() - 1, ", "), " and ",
                      names.back(), " cannot hold together");
}

absl::Status RefuseProvedConflict(const Recipe& recipe) {
  const Proof proof = ProveConflict(recipe);
  if (!proof) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(CannotHold(recipe, proof->rules), ": ", proof->reason));
}

}  // namespace undercroft
