#include "core/diagnose/unused.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/content/choices.h"
#include "core/diagnose/census.h"
#include "core/layout/screens/lattice.h"
#include "core/plan/required_roles.h"

namespace undercroft {
namespace {

// Among fewer, much that is merely rare would be missing.
constexpr int kFewestDungeons = 50;

bool HasClusters(const Recipe& recipe) { return recipe.map.layout == Layout::kClusters; }

// A stretch may lie on the path or off it.
void AddFlow(const Recipe& recipe, FlowId id, StartingProductions& starts) {
  starts.flows.insert(id);
  for (const FlowLink& link : recipe.flows[id].links) {
    if (!link.through || !link.through->production.valid()) continue;
    starts.on_path.insert(link.through->production);
    starts.off_path.insert(link.through->production);
  }
}

class UnusedFinder {
 public:
  UnusedFinder(const Recipe& recipe, const Usage& usage)
      : recipe_(recipe), usage_(usage), why_never_(WhyRolesAreNeverUsed(recipe)) {}

  std::vector<Warning> Run() {
    for (const RoleId id : recipe_.roles.ids()) {
      Judge("roles", recipe_.roles[id].name, usage_.roles, why_never_[id]);
    }
    const StartingProductions starts(recipe_);
    for (const FlowId id : recipe_.flows.ids()) {
      const Flow& flow = recipe_.flows[id];
      if (!starts.flows.contains(id)) {
        Judge("flows", flow.name, {},
              flow.spliced ? "no production in use splices it in" : "path.flow never draws it");
      } else if (flow.rooms.size() > 2) {  // `in` and `out` do not bear its name.
        Judge("flows", flow.name, usage_.flows, "");
      }
    }
    for (const ClusterKind& kind : recipe_.cluster_kinds) {
      if (kind.count && kind.count->max == 0) continue;
      Judge("clusters", kind.name, usage_.cluster_kinds,
            HasClusters(recipe_) ? "" : "map.layout is not clusters");
    }
    const Architecture& architecture = recipe_.architecture;
    for (const ShapeId id : architecture.shapes.ids()) {
      const Shape& shape = architecture.shapes[id];
      if (shape.weight == 0) continue;
      const bool merged = std::ranges::count(architecture.super_rooms.shapes, id) > 0;
      Judge("shapes", shape.name, usage_.shapes,
            merged ? "" : WhyUnlisted(&RoleArchitecture::shapes, id));
    }
    for (const PrefabId id : architecture.prefabs.ids()) {
      const Prefab& prefab = architecture.prefabs[id];
      if (prefab.weight == 0 || prefab.max_uses == 0) continue;
      if (!prefab.blind_sockets.empty()) WarnOfSocket(prefab, prefab.blind_sockets.front());
      const bool misfit =
          recipe_.map.layout == Layout::kScreens && !FillsScreen(recipe_.map, prefab);
      Judge("prefabs", prefab.name, usage_.prefabs,
            misfit ? "it does not fill a screen" : WhyUnlisted(&RoleArchitecture::prefabs, id));
    }
    const Population& population = recipe_.population;
    for (const auto& [section, table] : {std::pair("bestiary", &population.bestiary),
                                         {"hazards", &population.hazards},
                                         {"loot", &population.loot},
                                         {"props", &population.props}}) {
      for (const TableEntry& entry : *table) JudgeEntry(section, entry);
    }
    return std::move(warnings_);
  }

 private:
  void Judge(const char* section, const std::string& name, const std::set<std::string>& seen,
             const std::string& why_never) {
    if (seen.contains(name)) return;
    if (!why_never.empty()) {
      warnings_.push_back({Warning::Kind::kNeverUsed, {section, name}, "never used: " + why_never});
    } else if (usage_.dungeons >= kFewestDungeons) {
      warnings_.push_back({Warning::Kind::kNotSeen,
                           {section, name},
                           absl::StrCat("in none of the ", usage_.dungeons, " dungeons tried")});
    }
  }

  void WarnOfSocket(const Prefab& prefab, Point at) {
    warnings_.push_back(
        {Warning::Kind::kNeverUsed,
         {"prefabs", prefab.name, "map"},
         absl::StrCat("the socket (+) at row ", at.y + 1, ", column ", at.x + 1,
                      " stays rock: a link cannot reach it without breaking a wall")});
  }

  template <typename Test>
  bool AnyRoleInUse(Test test) const {
    for (const RoleId id : recipe_.roles.ids()) {
      if (why_never_[id].empty() && test(recipe_.roles[id])) return true;
    }
    return false;
  }

  template <typename IdType>
  std::string WhyUnlisted(std::vector<IdType> RoleArchitecture::* list, IdType id) const {
    const auto lists = [&](const Role& role) {
      return std::ranges::count(role.architecture.*list, id) > 0;
    };
    if (AnyRoleInUse(lists)) return "";
    return std::ranges::any_of(recipe_.roles, lists) ? "only roles that are never used list it"
                                                     : "no role lists it";
  }

  // No follower, and nothing that a rule demands or a legend names, keeps to its habitat.
  bool MayComeUndrawn(const TableEntry& entry) const {
    const Table& bestiary = recipe_.population.bestiary;
    const auto leads_it = [&](const TableEntry& leader) {
      return std::ranges::any_of(leader.followers, [&](const Follower& follower) {
        return bestiary[follower.entry].kind == entry.kind;
      });
    };
    const auto names_it = [&](const Rule& rule) {
      return rule.bounds.min > 0 && std::ranges::count(rule.content.kinds, entry.kind) > 0;
    };
    const auto draws_it = [&](const Prefab& prefab) {
      return std::ranges::count(prefab.marks, entry.kind, &PrefabMark::kind) > 0;
    };
    return std::ranges::any_of(recipe_.architecture.prefabs, draws_it) ||
           std::ranges::any_of(bestiary, leads_it) || std::ranges::any_of(recipe_.rules, names_it);
  }

  std::string WhyNeverDrawn(const TableEntry& entry) const {
    const int depth = recipe_.population.depth;
    if (!entry.habitat.depth.Contains(depth)) {
      return absl::StrCat("its habitat leaves out content.depth, which is ", depth);
    }
    const auto is_home = [&](const Role& role) {
      const auto suits = [&](const ClusterKind& kind) {
        return SuitsKindOfRoom(entry.habitat, role.labels | kind.labels, depth);
      };
      return HasClusters(recipe_) ? std::ranges::any_of(recipe_.cluster_kinds, suits) : suits({});
    };
    if (!AnyRoleInUse(is_home)) return "its habitat selects no room that a dungeon can have";
    const auto is_arena = [&](const Role& role) {
      return role.population.tactic == Tactic::kBoss && is_home(role);
    };
    if (entry.boss && !AnyRoleInUse(is_arena)) return "no room of its habitat has the tactic boss";
    return "";
  }

  void JudgeEntry(const char* section, const TableEntry& entry) {
    const bool undrawn = MayComeUndrawn(entry);
    if (entry.weight == 0 && !undrawn) return;
    Judge(section, recipe_.entity_kinds[entry.kind].name, usage_.entities,
          undrawn ? "" : WhyNeverDrawn(entry));
  }

  const Recipe& recipe_;
  const Usage& usage_;
  const IdVector<RoleId, std::string> why_never_;
  std::vector<Warning> warnings_;
};

}  // namespace

void Usage::Add(const Dungeon& dungeon) {
  ++dungeons;
  for (const Room& room : dungeon.rooms) {
    roles.insert(room.role);
    flows.insert(room.flow);
    shapes.insert(room.shape);
    prefabs.insert(room.prefab);
  }
  for (const Cluster& cluster : dungeon.clusters) cluster_kinds.insert(cluster.kind);
  for (const Entity& entity : dungeon.entities) entities.insert(entity.name);
}

StartingProductions::StartingProductions(const Recipe& recipe) {
  const auto add = [&](const ClusterKind& kind) {
    if (!recipe.path.flows.empty()) {
      for (const FlowChoice& choice : recipe.path.flows) AddFlow(recipe, choice.flow, *this);
    } else if (kind.path_production.valid()) {
      on_path.insert(kind.path_production);
    } else {
      for (const Phase& phase : recipe.arc) on_path.insert(phase.production);
    }
    off_path.insert(kind.branch_production.valid() ? kind.branch_production
                                                   : recipe.branches.production);
  };
  if (HasClusters(recipe)) std::ranges::for_each(recipe.cluster_kinds, add);
  if (!HasClusters(recipe) || !recipe.path.flows.empty()) add({});
  off_path.erase(ProductionId());  // Beside `path.flow` there need be none.
  for (const std::set<ProductionId>& starts : {on_path, off_path}) {
    for (const ProductionId id : starts) {
      for (const Splice& splice : recipe.productions[id].splices)
        AddFlow(recipe, splice.flow, *this);
    }
  }
}

IdVector<RoleId, std::string> WhyRolesAreNeverUsed(const Recipe& recipe) {
  IdVector<RoleId, std::string> why;
  why.assign(recipe.roles.size(), "no production in use proposes it, and no rule asks for one");
  why[recipe.entry] = why[recipe.exit] = "";
  for (const Landmark& landmark : recipe.path.landmarks) why[landmark.role].clear();
  const auto use = [&](const Production& production) {
    for (const Phrase& phrase : production.phrases) {
      for (const PhraseRoom& room : phrase.rooms) why[room.role].clear();
    }
  };
  const StartingProductions starts(recipe);
  for (const ProductionId id : starts.on_path) use(recipe.productions[id]);
  for (const ProductionId id : starts.off_path) use(recipe.productions[id]);
  for (const FlowId id : starts.flows) {
    for (const FlowRoom& room : recipe.flows[id].rooms) {
      if (room.role.valid()) why[room.role].clear();
    }
  }
  for (const RequiredRoles& required : RolesRequired(recipe, Leeway::kLastResort))
    use(required.rooms);
  const Census census(recipe, kAllGrounds);
  const RoomSet all(recipe, {});
  for (const RoleId id : recipe.roles.ids()) {
    const Deduction most = census.Most(all.Only(id));
    if (most.amount > 0) continue;
    ForEachRule(most.because.rules, [&](int rule) {
      why[id] = absl::StrCat("the rule ", recipe.rules[rule].name, " allows none");
    });
  }
  return why;
}

std::vector<Warning> FindUnused(const Recipe& recipe, const Usage& usage) {
  return UnusedFinder(recipe, usage).Run();
}

}  // namespace undercroft
