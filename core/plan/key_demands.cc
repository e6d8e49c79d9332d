#include "core/plan/key_demands.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/gates/flow_puzzle.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Past the flow's keys where it does not name this one.
int PlaceIn(const Flow& flow, const KeySpec& key) {
  return static_cast<int>(std::ranges::find(flow.keys, key.name, &FlowKey::name) -
                          flow.keys.begin());
}

int UndrawnDoors(const KeySpec& key, const Flow& flow) {
  return std::max(0, key.doors.value_or(Bounds{1, 1}).min - DoorsOf(flow, PlaceIn(flow, key)));
}

struct Need {
  int links = 0;
  std::vector<std::string> settings;
};

// A key that says what it locks may share its doors, and so needs none.
Need LinksNeeded(const Draft& draft) {
  const Recipe& recipe = draft.recipe();
  const Flow& flow = recipe.flows[draft.rooms().front().flow];
  Need need;
  const auto add = [&](int links, std::string setting) {
    need.links += links;
    if (links > 0) need.settings.push_back(std::move(setting));
  };
  const int keys = recipe.locks.count.value_or(Bounds{0, 0}).min;
  add((keys + recipe.locks.keys_per_door - 1) / recipe.locks.keys_per_door, "locks.count");
  for (const KeySpec& key : recipe.keys) {
    if (!key.locks) add(UndrawnDoors(key, flow), absl::StrCat("keys.", key.name));
  }
  return need;
}

int FreeLinks(const Draft& draft) {
  int links = 0;
  for (const RoomId room : draft.rooms().ids()) links += draft.CanLock(room) ? 1 : 0;
  draft.budget().meter().Spend(draft.rooms().count());
  return links;
}

// Each further room of a stretch that is on no loop brings one more.
int MostFreeLinks(const Skeleton& skeleton, const Draft& draft) {
  const Flow& flow = draft.recipe().flows[skeleton.flow];
  int links = FreeLinks(draft);
  std::vector<bool> counted(flow.links.size());
  for (const LinkId id : skeleton.links.ids()) {
    const int index = skeleton.links[id].flow_link;
    if (draft.links()[id].on_loop != 0 || !flow.links[index].through) continue;
    links += counted[index] ? -1 : flow.links[index].through->rooms.max;
    counted[index] = true;
  }
  return links;
}

int MostSideRooms(const Draft& draft) {
  const Recipe& recipe = draft.recipe();
  if (recipe.branches.rooms) return recipe.branches.rooms->max;
  const auto proposes = [](const ClusterKind& kind) { return kind.branch_production.valid(); };
  const auto demands = [](const Rule& rule) {
    return rule.bounds.min > 0 || Takes(rule, kTakesTarget);
  };
  const bool grows = recipe.branches.production.valid() ||
                     std::ranges::any_of(recipe.cluster_kinds, proposes) ||
                     std::ranges::any_of(recipe.rules, demands);
  return grows ? kMaxRooms : 0;
}

}  // namespace

std::optional<Recipe> WithRulesForKeys(const Recipe& recipe, FlowId id) {
  const Flow& flow = recipe.flows[id];
  std::optional<Recipe> result;
  const auto ask = [&](const std::string& name, const std::optional<Selector>& rooms, int least) {
    if (!rooms || least == 0) return;
    if (!result) result = recipe;
    if (Count(result->rules) == kMaxRules) return;
    result->rules.push_back({.name = name,
                             .rooms = *rooms,
                             .measure = FindMeasure("count"),
                             .bounds = {least, kEndless},
                             .per = Per::kDungeon});
  };
  for (const KeySpec& key : recipe.keys) {
    const int doors = UndrawnDoors(key, flow);
    ask(absl::StrCat("keys.", key.name, ".locks"), key.locks, doors);
    if (CopiesOf(flow, PlaceIn(flow, key)) > 0 && key.kind != KeyKind::kSpent) continue;
    ask(absl::StrCat("keys.", key.name, ".found_in"), key.found_in, std::min(doors, 1));
  }
  return result;
}

int LocksWithoutPlace(const Draft& draft) {
  const int needed = LinksNeeded(draft).links;
  return needed == 0 ? 0 : std::max(0, needed - FreeLinks(draft));
}

absl::Status CheckPlacesForLocks(const Skeleton& skeleton, const Draft& draft) {
  const Need need = LinksNeeded(draft);
  if (need.links == 0) return absl::OkStatus();
  const int most = MostFreeLinks(skeleton, draft) + MostSideRooms(draft);
  if (need.links <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      absl::StrJoin(need.settings, " and "),
      ": a lock that is not drawn needs an unlocked link with no way round it. That makes ",
      need.links, ", and flows.", draft.recipe().flows[skeleton.flow].name, " has at most ", most,
      "; add side rooms with branches.rooms, or draw the locks"));
}

}  // namespace undercroft
