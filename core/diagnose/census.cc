#include "core/diagnose/census.h"

#include <algorithm>
#include <functional>

#include "absl/strings/str_cat.h"
#include "core/recipe/fixed_roles.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

LabelSet OwnLabel(const Recipe& recipe, RoleId role) {
  const auto label = std::ranges::lower_bound(recipe.labels, recipe.roles[role].name);
  return LabelSet().set(label - recipe.labels.begin());
}

// A flow may link the entry straight to the exit.
int FewestSteps(const Recipe& recipe) { return recipe.path.flows.empty() ? kMinSteps : 1; }

// For each role with a fixed step, the progress that it can have.
IdVector<RoleId, std::optional<Bounds>> FixedProgress(const Recipe& recipe) {
  IdVector<RoleId, std::optional<Bounds>> progress(recipe.roles.size());
  progress[recipe.entry] = Bounds{0, 0};
  progress[recipe.exit] = Bounds{100, 100};
  if (!recipe.path.steps) {
    for (const Landmark& landmark : recipe.path.landmarks) progress[landmark.role] = Bounds{0, 99};
    return progress;
  }
  for (int steps = recipe.path.steps->min; steps <= recipe.path.steps->max; ++steps) {
    for (const FixedRole& fixed : FixedRoles(recipe, steps)) {
      const int percent = ProgressAt(fixed.step, steps);
      const Bounds known = progress[fixed.role].value_or(Bounds{percent, percent});
      progress[fixed.role] = Bounds{std::min(known.min, percent), std::max(known.max, percent)};
    }
  }
  return progress;
}

}  // namespace

Census::Census(const Recipe& recipe, Grounds heeded) : recipe_(recipe) {
  AddFixedRooms();
  AddSizes(heeded.settings);
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    if ((heeded.rules & RuleBit(i)) == 0) continue;
    const RoomSet rooms(recipe, rule.rooms);
    if (Limits(rule, Amount::kRooms)) {
      if (rule.bounds.min > 0) demands_.push_back({rooms, {TotalMin(rule), {RuleBit(i)}}});
      if (TotalMax(rule) < kEndless) caps_.push_back({rooms, {TotalMax(rule), {RuleBit(i)}}});
    } else if (Limits(rule, Amount::kEntities) && rule.per != Per::kRoom && rule.bounds.min > 0) {
      demands_.push_back({rooms, {1, {RuleBit(i)}}});
    }
  }
  std::ranges::stable_sort(demands_, std::greater<>(),
                           [](const RoomBound& bound) { return bound.deduction.amount; });
  AddTargets(heeded.rules);
}

// A room that must exist, and must have another within some links, proves that the other exists.
void Census::AddTargets(RuleSet heeded) {
  constexpr int kMostTargets = 64;  // Each is held against every rule.
  const int most = Count(demands_) + kMostTargets;
  for (int at = 0; at < Count(demands_); ++at) {
    const RoomBound from = demands_[at];
    for (int i = 0; i < Count(recipe_.rules) && Count(demands_) < most; ++i) {
      const Rule& rule = recipe_.rules[i];
      const bool is_new = (heeded & ~from.deduction.because.rules & RuleBit(i)) != 0;
      if (!is_new || !Limits(rule, Amount::kDistance) || rule.bounds.max == kEndless ||
          rule.bounds.max == 0 || !from.rooms.IsWithin(RoomSet(recipe_, rule.rooms))) {
        continue;
      }
      Selector target = rule.to;
      const LabelSet& labels = from.rooms.selector().is;
      if (labels.any() && !target.near) target.near = Proximity{labels, rule.bounds.max};
      demands_.push_back({RoomSet(recipe_, target),
                          {1, from.deduction.because | Grounds{RuleBit(i)}},
                          absl::StrCat("the room that ", rule.name, " needs within ",
                                       rule.bounds.max, " of ", from.example)});
    }
  }
}

void Census::AddFixedRooms() {
  const IdVector<RoleId, std::optional<Bounds>> progress = FixedProgress(recipe_);
  // One step changes the progress by at most this.
  const int stride =
      100 / (recipe_.path.steps ? recipe_.path.steps->min : FewestSteps(recipe_)) + 1;
  for (const RoleId role : recipe_.roles.ids()) {
    if (!progress[role]) continue;
    const Bounds at = *progress[role];
    const LabelSet label = OwnLabel(recipe_, role);
    const std::string& name = recipe_.roles[role].name;
    const bool is_end = role == recipe_.entry || role == recipe_.exit;
    const RoomSet room(recipe_, {.is = label, .place = Place::kPath, .progress = at});
    demands_.push_back({room, {1}, absl::StrCat("the ", name), is_end ? 1 : 2});
    if (is_end) caps_.push_back({RoomSet(recipe_, {.is = label}), {1}});
    if (role != recipe_.entry) {
      const Selector before = {.progress = {std::max(0, at.min - stride), at.max},
                               .before = Proximity{label}};
      demands_.push_back(
          {RoomSet(recipe_, before), {1}, absl::StrCat("the room before the ", name)});
    }
    if (role != recipe_.exit) {
      const Selector after = {.progress = {at.min, std::min(100, at.max + stride)},
                              .after = Proximity{label}};
      demands_.push_back({RoomSet(recipe_, after), {1}, absl::StrCat("the room after the ", name)});
    }
  }
}

void Census::AddSizes(Settings heeded) {
  Bounds steps = {FewestSteps(recipe_), kMaxRooms};
  Bounds branches = {0, kMaxRooms};
  const auto heed = [&](Settings setting, const std::optional<Bounds>& value, Bounds& bounds) {
    if (!value || (heeded & setting) == 0) return Grounds();
    bounds = *value;
    return Grounds{.settings = setting};
  };
  const Grounds by_steps = heed(kStepsSetting, recipe_.path.steps, steps);
  const Grounds by_branches = heed(kBranchRoomsSetting, recipe_.branches.rooms, branches);
  if (!recipe_.path.flows.empty()) branches.max = kMaxRooms;  // The flow draws others.
  const RoomSet on_path(recipe_, {.place = Place::kPath});
  const RoomSet off_path(recipe_, {.place = Place::kBranch});
  demands_.push_back({on_path, {steps.min + 1, by_steps}, "every path room"});
  if (branches.min > 0) {
    demands_.push_back({off_path, {branches.min, by_branches}, "every branch room"});
  }
  caps_.push_back({on_path, {steps.max + 1, by_steps}});
  caps_.push_back({off_path, {branches.max, by_branches}});
  const Deduction all = {steps.max + 1 + branches.max, by_steps | by_branches};
  caps_.push_back({RoomSet(recipe_, {}), all.amount < kMaxRooms ? all : Deduction{kMaxRooms}});
}

int64_t Census::TotalMin(const Rule& rule) {
  return int64_t{rule.bounds.min} * (rule.per == Per::kQuadrant ? kQuadrants : 1);
}

int64_t Census::TotalMax(const Rule& rule) const {
  if (rule.per == Per::kCluster && recipe_.map.layout == Layout::kClusters) {
    return rule.bounds.max == 0 ? 0 : kEndless;
  }
  return int64_t{rule.bounds.max} * (rule.per == Per::kQuadrant ? kQuadrants : 1);
}

Deduction Census::Fewest(const RoomSet& rooms) const {
  Deduction fewest;
  std::vector<const RoomSet*> counted;
  for (const RoomBound& demand : demands_) {
    const auto is_apart = [&](const RoomSet* other) { return demand.rooms.IsApartFrom(*other); };
    if (!demand.rooms.IsWithin(rooms) || !std::ranges::all_of(counted, is_apart)) continue;
    counted.push_back(&demand.rooms);
    fewest = {fewest.amount + demand.deduction.amount, fewest.because | demand.deduction.because};
  }
  return fewest;
}

// Never null: one cap covers all rooms.
const Census::RoomBound* Census::TightestCap(const RoomSet& rooms) const {
  const RoomBound* tightest = nullptr;
  for (const RoomBound& cap : caps_) {
    if (tightest != nullptr && tightest->deduction.amount <= cap.deduction.amount) continue;
    if (rooms.IsWithin(cap.rooms)) tightest = &cap;
  }
  return tightest;
}

Deduction Census::Most(const RoomSet& rooms) const {
  Deduction by_role;
  std::vector<const RoomBound*> counted;
  for (const RoleId role : recipe_.roles.ids()) {
    if (!rooms.MayHold(role)) continue;
    const RoomBound* cap = TightestCap(rooms.Only(role));
    if (std::ranges::count(counted, cap) > 0) continue;
    counted.push_back(cap);
    by_role = {by_role.amount + cap->deduction.amount, by_role.because | cap->deduction.because};
  }
  const Deduction whole = TightestCap(rooms)->deduction;
  return whole.amount <= by_role.amount ? whole : by_role;
}

}  // namespace undercroft
