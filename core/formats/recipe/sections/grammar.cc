// Tags, roles, the path, the arc, branches and locks.
#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/entry.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

void ReadRoles(Fields& top, Recipe& recipe) {
  top.Each("tags", "Labels that roles share, for rules to select by.",
           [](const std::string&, Fields& tag) { tag.Description(); })
      .Declares(kTagNames);
  top.Roles([](Role& role, Fields& fields) {
    std::set<std::string> tags;
    role.traits = DefaultTraits(role.name);
    fields.Description();
    fields.EachName("tags", kTagNames, "Its tags.", [&](absl::string_view tag) {
      tags.emplace(tag);
      role.labels.set(fields.NumberOf(kTagNames, tag));
    });
    role.tags.assign(tags.begin(), tags.end());
    fields.Int("tension", role.tension, {-100, 100}, "Added to the arc's tension.");
    fields.Flag("dead_end", role.dead_end,
                "Nothing branches from it, unless a rule or branches.loops needs that.");
    fields
        .Flag("bars_way", role.traits.bars_way,
              "No way to the exit avoids such a room on the path. Default: only boss and miniboss.")
        .NoDefault();
    role.traits.stands_alone = role.traits.stands_alone || role.traits.bars_way;
    fields.OwnProperties(role.properties);
  });
  const auto role = [&](absl::string_view name) { return RoleId(top.NumberOf(kRoleNames, name)); };
  recipe.entry = role("entry");
  recipe.exit = role("exit");
}

void ReadPath(Fields& path, Recipe& recipe) {
  path.Range("steps", recipe.path.steps, {kMinSteps, kMaxRooms - 1},
             "Links from entry to exit. Unset, with clusters: the spanning tree's longest path.");
  const auto read = [&](const std::string& name, Fields& fields) {
    Landmark landmark = {name, RoleId(fields.NumberOf(kRoleNames, name))};
    fields.Name("role", landmark.role, kRoleNames, "Its role. Default: the landmark's own name.");
    Key along = fields.Int("progress", landmark.progress, kPercent, "Percent of the way along.");
    Key from_end =
        fields.Int("before_exit", landmark.before_exit, {1, kMaxRooms}, "Steps before the exit.");
    if (!landmark.role.valid()) {
      std::vector<std::string> roles;
      for (const Role& role : recipe.roles) roles.push_back(role.name);
      fields.Fail(UnknownName("role", name, roles) +
                  " (a landmark that is not named after its role needs `role`)");
    } else if (landmark.role == recipe.entry || landmark.role == recipe.exit) {
      fields.Fail("the entry and the exit are always the path's ends, and are not listed here");
    } else if (along.NoDefault().given() == from_end.given()) {
      fields.Fail("needs either progress or before_exit; remove an inherited one with null");
    }
    recipe.path.landmarks.push_back(landmark);
  };
  path.Each("landmarks", "Roles at a fixed place on the path.", read);
  ReadEntryPoint(path, recipe);
}

void ReadArc(Fields& top, std::vector<Phase>& arc) {
  top.Each("arc", "The phases of the path.", [&](const std::string& name, Fields& fields) {
    Phase& phase = arc.emplace_back(Phase{name});
    fields.Description();
    fields.Int("until", phase.until, kPercent, "The last progress in this phase.");
    fields.Group("tension", "The curve, straight across the phase.", [&](Fields& tension) {
      tension.Int("from", phase.tension_from, kPercent, "At its start.");
      tension.Int("to", phase.tension_to, kPercent, "At its end.");
    });
    fields.Name("production", phase.production, kProductionNames, "Proposes its rooms.");
  });
  std::ranges::stable_sort(arc, {}, &Phase::until);
}

void ReadBranches(Fields& branches, BranchSpec& spec) {
  branches.Range("rooms", spec.rooms, {0, kMaxRooms - kMinSteps - 1},
                 "Rooms off the path. Unset: it scales with the path, or the clusters.");
  branches.Range("loops", spec.loops, {0, kMaxLinks - kMaxRooms},
                 "Links beyond a tree. Unset: it scales to fit.");
  branches.Name("production", spec.production, kProductionNames,
                "Proposes the rooms off the path.");
  branches.Int("drop_chance", spec.drop_chance, kPercent,
               "Percent chance that a loop is a one-way drop. 0 is never, and 100 always.");
  branches.Int("secret_chance", spec.secret_chance, kPercent,
               "Percent chance that a loop is secret. 0 is never, and 100 always.");
}

void ReadLocks(Fields& locks, LockSpec& spec) {
  locks.Range("count", spec.count, {0, kMaxKeys},
              "Keys in the puzzle tree. Unset: it scales to fit.");
  locks.Int("rooms_per_key", spec.rooms_per_key, {1, kMaxRooms},
            "Where count is unset: at most about one key for this many rooms. A tendency.");
  std::vector<std::string> names;
  locks.Strings("keys", names, "The keys' names. Further keys take them with a number.")
      .Declares(kKeyNames);
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) locks.At("keys").Fail("repeated name " + Quoted(name));
    spec.keys.emplace_back(locks.NumberOf(kKeyNames, name));
  }
  locks.Rooms("rooms", spec.rooms,
              "The branch rooms worth locking. Others are locked only to nest a key, or where "
              "count or a rule needs them.");
  locks.Int("path_share", spec.path_share, kPercent,
            "Percent of locked doors that stand on the path: none at 0, all at 100, and between "
            "those a tendency.");
  locks.Int(
      "nest_chance", spec.nest_chance, kPercent,
      "Percent chance that a spare key locks another key in, rather than joining it on a door. "
      "0 is never, and 100 always.");
  locks.Int("keys_per_door", spec.keys_per_door, {1, 4}, "The most keys that one door needs.");
  locks.Int("max_backtrack", spec.max_backtrack, {1, kMaxRooms},
            "The most links between a key and the nearest door that it opens.");
}

void CheckArc(const Fields& arc, const std::vector<Phase>& phases, bool drawn) {
  for (const Phase& phase : phases) {
    if (drawn || phase.production.valid()) continue;
    arc.At(phase.name).Fail("needs \"production\". Proposes its rooms.");
  }
  if (phases.empty()) {
    arc.Fail("needs at least one phase, such as main: {production: NAME}");
    return;
  }
  for (size_t i = 1; i < phases.size(); ++i) {
    if (phases[i].until != phases[i - 1].until) continue;
    arc.At(phases[i].name)
        .At("until")
        .Fail(absl::StrCat("the phase ", Quoted(phases[i - 1].name), " also ends at ",
                           phases[i].until));
  }
  if (phases.back().until != 100) {
    arc.At(phases.back().name).At("until").Fail("the last phase must end at 100");
  }
}

// Some length of path must leave each landmark a step between its neighbours.
void CheckLandmarkOrder(const Fields& landmarks, const Recipe& recipe) {
  const Bounds steps = *recipe.path.steps;
  for (int count = steps.max; count >= steps.min; --count) {
    if (LandmarksFit(recipe, count)) return;
  }
  // Those with `before_exit` fit by themselves, so one with `progress` is the first too many.
  Recipe fewer = {.entry = recipe.entry, .exit = recipe.exit};
  std::vector<Landmark> sorted = recipe.path.landmarks;
  std::ranges::stable_partition(sorted, [](const Landmark& one) { return one.before_exit > 0; });
  for (const Landmark& landmark : sorted) {
    fewer.path.landmarks.push_back(landmark);
    if (LandmarksFit(fewer, steps.max)) continue;
    landmarks.At(landmark.name)
        .Fail(absl::StrCat("on a path of ", steps.max,
                           " steps, other landmarks leave no free step ", "at progress ",
                           landmark.progress, "; move one, or raise path.steps"));
    return;
  }
}

void CheckSteps(const Fields& top, const Recipe& recipe) {
  const Fields steps = top.At("path").At("steps");
  std::set<int> from_end;
  int needed = Count(recipe.path.landmarks) + 1;
  for (const Landmark& landmark : recipe.path.landmarks) {
    if (landmark.before_exit > 0 && !from_end.insert(landmark.before_exit).second) {
      top.At("path")
          .At("landmarks")
          .At(landmark.name)
          .Fail("another landmark has the same before_exit");
    }
    needed = std::max(needed, landmark.before_exit + 1);
  }
  if (!recipe.path.steps) {
    if (recipe.map.layout == Layout::kGrid) steps.Fail("must be set in the grid layout");
    return;
  }
  if (recipe.path.steps->min < needed) {
    steps.Fail(absl::StrCat(recipe.path.steps->min,
                            " steps are too few for path.landmarks, which need ", needed));
  }
  const int longest = recipe.path.steps->max;
  CheckLandmarkOrder(top.At("path").At("landmarks"), recipe);
  const int rooms = longest + 1 + (recipe.branches.rooms ? recipe.branches.rooms->max : 0);
  if (rooms > kMaxRooms) {
    top.At("branches")
        .At("rooms")
        .Fail(absl::StrCat("with the path, that is ", rooms, " rooms, past the limit of ",
                           kMaxRooms));
  }
}

}  // namespace

void ReadGrammar(Fields& top, Recipe& recipe) {
  ReadRoles(top, recipe);
  top.Group("path", "The critical path, from entry to exit.",
            [&](Fields& path) { ReadPath(path, recipe); });
  ReadArc(top, recipe.arc);
  top.Group("branches", "What lies off the path.",
            [&](Fields& branches) { ReadBranches(branches, recipe.branches); });
  top.Group("locks", "The puzzle tree.", [&](Fields& locks) { ReadLocks(locks, recipe.locks); });
  ReadKeys(top, recipe);
  ReadFlows(top, recipe);
  if (recipe.arc.empty() && !recipe.path.flows.empty()) recipe.arc.emplace_back();
  ReadProductions(top, recipe);
}

void CheckGrammar(const Fields& top, const Recipe& recipe) {
  const bool drawn = !recipe.path.flows.empty();
  CheckArc(top.At("arc"), recipe.arc, drawn);
  if (!drawn) CheckSteps(top, recipe);
  CheckFlows(top, recipe);
  CheckEntryPoint(top, recipe);
  const bool has_branches = !drawn || (recipe.branches.rooms && recipe.branches.rooms->max > 0);
  if (has_branches && !recipe.branches.production.valid()) {
    top.At("branches").Fail("needs \"production\", which proposes the rooms off the path");
  }
  if (recipe.locks.keys.empty() && recipe.locks.count && recipe.locks.count->max > 0) {
    top.At("locks").At("count").Fail("needs at least one name in locks.keys");
  }
}

}  // namespace undercroft
