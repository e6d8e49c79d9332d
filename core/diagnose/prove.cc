#include "core/diagnose/prove.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/diagnose/census.h"
#include "core/diagnose/drawn_conflicts.h"
#include "core/diagnose/unused.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

struct Argument {
  Grounds grounds;
  std::string reason;
};
using Proof = std::optional<Argument>;

struct SettingKey {
  Settings setting;
  const char* section;
  const char* key;
};
constexpr SettingKey kSettingKeys[] = {{kStepsSetting, "path", "steps"},
                                       {kBranchRoomsSetting, "branches", "rooms"},
                                       {kLoopsSetting, "branches", "loops"},
                                       {kLockCountSetting, "locks", "count"}};

// It counts as locked, and needs no key.
bool MayHaveBarredDoor(const Recipe& recipe) {
  const auto is_barred = [](const FlowLink& link) { return link.opens_from.has_value(); };
  return std::ranges::any_of(StartingProductions(recipe).flows, [&](FlowId flow) {
    return std::ranges::any_of(recipe.flows[flow].links, is_barred);
  });
}

// What some settings say, in the form of rules.
std::vector<std::pair<Settings, Rule>> ImpliedRules(const Recipe& recipe) {
  std::vector<std::pair<Settings, Rule>> rules;
  const Measure* const exits = FindMeasure("exits");
  // Declared keys, and their doors, come besides the count.
  if (const std::optional<Bounds>& count = recipe.locks.count; count && recipe.keys.empty()) {
    Rule keys = {.name = "locks.count",
                 .measure = FindMeasure("content"),
                 .bounds = *count,
                 .per = Per::kDungeon};
    keys.content.categories[Category::kKey] = true;
    rules.emplace_back(kLockCountSetting, keys);
    const Rule no_locks = {
        .name = "locks.count", .measure = exits, .bounds = {0, 0}, .links = kLockedTrait};
    if (count->max == 0 && !MayHaveBarredDoor(recipe))
      rules.emplace_back(kLockCountSetting, no_locks);
  }
  // A drop is part of a loop, unless a flow that is the whole dungeon draws it.
  const Rule no_drops = {
      .name = "branches.loops", .measure = exits, .bounds = {0, 0}, .links = kDropTrait};
  if (recipe.branches.loops == Bounds{0, 0} && recipe.path.flows.empty())
    rules.emplace_back(kLoopsSetting, no_drops);
  return rules;
}

std::vector<KeyParts> KeysOf(Settings settings) {
  std::vector<KeyParts> keys;
  for (const auto& [setting, section, key] : kSettingKeys) {
    if ((settings & setting) != 0) keys.push_back({section, key});
  }
  return keys;
}

// "the rule a", or "the rules a, b and c".
std::string Listed(absl::string_view noun, const std::vector<std::string>& names) {
  if (names.size() == 1) return absl::StrCat("the ", noun, " ", names[0]);
  return absl::StrCat("the ", noun, "s ", absl::StrJoin(names.begin(), names.end() - 1, ", "),
                      " and ", names.back());
}

class Prover {
 public:
  Prover(const Recipe& recipe, Grounds heeded)
      : recipe_(recipe), heeded_(heeded), census_(recipe, heeded), implied_(ImpliedRules(recipe)) {
    const auto add = [&](const Rule& rule, Grounds grounds) {
      clauses_.push_back({rule, grounds, RoomSet(recipe, rule.rooms), RoomSet(recipe, rule.to)});
    };
    for (int i = 0; i < Count(recipe.rules); ++i) {
      if ((heeded.rules & RuleBit(i)) != 0) add(recipe.rules[i], {RuleBit(i)});
    }
    for (const auto& [setting, rule] : implied_) {
      if ((heeded.settings & setting) != 0) add(rule, {.settings = setting});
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
    Grounds grounds;
    RoomSet rooms;
    RoomSet to;
  };

  static std::string Asks(const Clause& floor, int64_t min, const Clause& ceiling, int64_t max) {
    return absl::StrCat(floor.rule.name, " needs `", floor.rule.measure->name, "` to be at least ",
                        min, ", and ", ceiling.rule.name, " allows at most ", max);
  }

  Proof TooManyRooms(const RoomSet& rooms) const {
    const Deduction fewest = census_.Fewest(rooms);
    if (fewest.amount == 0) return std::nullopt;
    const Deduction most = census_.Most(rooms);
    if (fewest.amount <= most.amount) return std::nullopt;
    return Argument{fewest.because | most.because,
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
        return Argument{
            demand.deduction.because | floor->grounds | ceiling->grounds,
            absl::StrCat("for ", demand.example, ", ", Asks(*floor, min, *ceiling, max))};
      }
    }
    return std::nullopt;
  }

  Proof BreaksAlone(const Census::RoomBound& demand, const Clause& clause) const {
    const Rule& rule = clause.rule;
    const Grounds grounds = demand.deduction.because | clause.grounds;
    if (Limits(rule, Amount::kExits) && rule.links == kAnyTrait && rule.bounds.max < demand.links) {
      return Argument{grounds, absl::StrCat(demand.example, " has at least ", demand.links,
                                            demand.links == 1 ? " link" : " links")};
    }
    if (!Limits(rule, Amount::kDistance)) return std::nullopt;
    if (demand.rooms.IsNear(clause.to, rule.bounds.min - 1)) {
      return Argument{grounds,
                      absl::StrCat(demand.example, " is fewer than ", rule.bounds.min,
                                   " links from a room that ", rule.name, " keeps it away from")};
    }
    if (Proof proof = TooShortAPath(demand, clause)) return proof;
    if (rule.bounds.max == kEndless) return std::nullopt;
    if (rule.bounds.max == 0) return Argument{grounds, "another room is at least 1 link away"};
    const Deduction targets = census_.Most(clause.to);
    if (targets.amount > 0) return std::nullopt;
    return Argument{
        grounds | targets.because,
        absl::StrCat(demand.example, " needs a room nearby, of which there can be none")};
  }

  // Two rooms of the path are no farther apart than the steps between them.
  Proof TooShortAPath(const Census::RoomBound& demand, const Clause& clause) const {
    const Selector& from = demand.rooms.selector();
    if ((heeded_.settings & kStepsSetting) == 0) return std::nullopt;
    if (!recipe_.path.steps || from.place != Place::kPath) return std::nullopt;
    for (const Census::RoomBound& target : census_.demands()) {
      const Selector& to = target.rooms.selector();
      if (to.place != Place::kPath) continue;
      // Progress is rounded down, so the true gap is less than one percent more.
      const int gap =
          std::max(from.progress.max - to.progress.min, to.progress.max - from.progress.min);
      const int steps = recipe_.path.steps->max;
      const int links = std::min(steps, ((gap + 1) * steps - 1) / 100);
      if (links >= clause.rule.bounds.min || !target.rooms.IsWithin(clause.to) ||
          !target.rooms.IsApartFrom(demand.rooms)) {
        continue;
      }
      return Argument{demand.deduction.because | target.deduction.because | clause.grounds |
                          Grounds{.settings = kStepsSetting},
                      absl::StrCat(demand.example, " is at most ", links, " along the path from ",
                                   target.example, ", and ", clause.rule.name, " needs at least ",
                                   clause.rule.bounds.min)};
    }
    return std::nullopt;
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
    return Argument{floor.grounds | ceiling.grounds | min.because | max.because,
                    "in the whole dungeon, " + Asks(floor, min.amount, ceiling, max.amount)};
  }

  const Recipe& recipe_;
  Grounds heeded_;
  Census census_;
  std::vector<std::pair<Settings, Rule>> implied_;
  std::vector<Clause> clauses_;
};

}  // namespace

std::optional<Conflict> ProveConflict(const Recipe& recipe) {
  WorkMeter meter;
  return ProveConflict(recipe, meter);
}

std::optional<Conflict> ProveConflict(const Recipe& recipe, WorkMeter& meter) {
  Proof proof = Prover(recipe, kAllGrounds).Prove();
  if (!proof) return ProveDrawnConflict(recipe, meter);
  const auto try_without = [&](Grounds part) {
    const auto [rules, settings] = proof->grounds;
    if ((rules & part.rules) == 0 && (settings & part.settings) == 0) return;
    const Grounds rest = {rules & ~part.rules, static_cast<Settings>(settings & ~part.settings)};
    if (Proof smaller = Prover(recipe, rest).Prove()) proof = smaller;
  };
  for (const SettingKey& key : kSettingKeys) try_without({.settings = key.setting});
  for (int i = 0; i < Count(recipe.rules); ++i) try_without({RuleBit(i)});
  return Conflict{proof->grounds.rules, KeysOf(proof->grounds.settings), proof->reason};
}

std::string CannotHold(const Recipe& recipe, const Conflict& conflict) {
  std::vector<std::string> rules;
  std::vector<std::string> settings;
  ForEachRule(conflict.rules, [&](int rule) { rules.push_back(recipe.rules[rule].name); });
  settings.reserve(conflict.settings.size());
  for (const KeyParts& key : conflict.settings) settings.push_back(absl::StrJoin(key, "."));
  std::vector<std::string> lists;
  if (!rules.empty()) lists.push_back(Listed("rule", rules));
  if (!settings.empty()) lists.push_back(Listed("setting", settings));
  return absl::StrCat(absl::StrJoin(lists, " and "), " cannot hold",
                      rules.size() + settings.size() > 1 ? " together" : "");
}

absl::Status RefuseProvedConflict(const Recipe& recipe) {
  WorkMeter meter;
  return RefuseProvedConflict(recipe, meter);
}

absl::Status RefuseProvedConflict(const Recipe& recipe, WorkMeter& meter) {
  const std::optional<Conflict> conflict = ProveConflict(recipe, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  if (!conflict) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(CannotHold(recipe, *conflict), " (proved): ", conflict->reason));
}

}  // namespace undercroft
