#include "core/formats/recipe/run_load.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/run_floors.h"
#include "core/formats/recipe/run_rules.h"
#include "core/formats/recipe/run_text.h"
#include "core/formats/recipe/tree/edit.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/gates/flow_puzzle.h"
#include "core/gates/proof.h"
#include "core/layout/entry.h"
#include "core/recipe/run.h"
#include "core/run/floor_recipe.h"

namespace undercroft {
namespace {

struct CompiledFloor {
  std::shared_ptr<const Recipe> recipe;
  std::shared_ptr<const FloorText> text;
  std::string fingerprint;  // Without its shares.
};

// A floor that extends another recipe takes nothing from the one that lists it, but for the table
// entries that a rule needs. Where all do so, any other setting of the user's there would be
// lost.
absl::Status CheckSharedIsUsed(const Layer& home, const RunKeys& keys) {
  if (home.text.built_in) return absl::OkStatus();
  for (const Node& entry : keys.floors) {
    const Node* extends = entry.Find("extends");
    const bool fresh = extends != nullptr && extends->kind != Node::Kind::kNull;
    if (!fresh && entry.Find("like") == nullptr) return absl::OkStatus();
  }
  const auto is_counted = [&](const Node& entry) {
    return std::ranges::any_of(keys.rules.children, [&](const Node& rule) {
      const Node* names = FindIn(rule, "content", "is");
      return names != nullptr && std::ranges::count(names->Items(), entry.key, &Node::text) > 0;
    });
  };
  for (const Node& section : home.root->children) {
    if (section.key == "run" || RecipeTable().Under(section.key)->prose) continue;
    if (section.key == "extends" || std::ranges::all_of(section.children, is_counted)) continue;
    return Refuse(section.origin, Shown(section.key),
                  "every floor has its own `extends`, so none takes this; move it into the floors, "
                  "or into a file that they extend");
  }
  return absl::OkStatus();
}

absl::Status CheckFlowsLeadBack(const Node& root, const Recipe& recipe, WorkMeter& meter) {
  for (const FlowChoice& choice : recipe.path.flows) {
    const Flow& flow = recipe.flows[choice.flow];
    const gates::Finding::Kind verdict = gates::ProveWayBack(PuzzleOf(recipe, flow), meter).kind;
    if (meter.cancelled()) return absl::CancelledError("cancelled");
    if (verdict == gates::Finding::Kind::kSound) continue;
    return Refuse(FindIn(root, "flows", flow.name)->origin, KeyPath("flows", flow.name),
                  verdict == gates::Finding::Kind::kTooLarge
                      ? gates::ExplainTooLarge()
                      : "a party can be cut off from the entry, and in a run it must be able to "
                        "go back up; add a way back, such as a door with `opens_from`");
  }
  return absl::OkStatus();
}

// The floor's recipe with the run's rules among its own.
absl::StatusOr<Recipe> WithShares(const FloorText& text, WorkMeter& meter) {
  Node root = text.root;
  Node& rules = SectionOf(root, "rules");
  for (const Node& share : text.shares) {
    if (rules.Find(share.key) != nullptr) {
      return Refuse(share.origin, KeyPath("run.rules", share.key),
                    "the floor has a rule of that name under `rules`; rename one of them");
    }
    rules.children.push_back(share);
  }
  UC_ASSIGN_OR_RETURN(Recipe recipe, Compile(root, Proofs::kSkip, meter));
  for (const Node& share : text.shares) {
    std::ranges::find(recipe.rules, share.key, &Rule::name)->of_run = true;
  }
  return recipe;
}

class RunCompiler {
 public:
  RunCompiler(const WrittenRecipe& written, const RunKeys& keys, Proofs proofs, WorkMeter& meter)
      : written_(written), keys_(keys), proofs_(proofs), meter_(meter) {}

  absl::StatusOr<LoadedRecipe> Run(Ancestry& ancestry) && {
    UC_ASSIGN_OR_RETURN(run_.rules, ReadRunRules(keys_.rules, Count(keys_.floors)));
    UC_ASSIGN_OR_RETURN(MergedFloors merged,
                        MergeFloors(written_, keys_, run_.rules, ancestry, meter_));
    UC_RETURN_IF_ERROR(CheckSharedIsUsed(written_.layers[keys_.home], keys_));
    std::vector<CompiledFloor> kinds;
    for (int kind = 0; kind < Count(merged.kinds); ++kind) {
      const int floor = merged.first_floor[kind];
      absl::StatusOr<CompiledFloor> made = CompileFloor(floor, merged.kinds[kind]);
      UC_RETURN_IF_ERROR(NamingFloor(floor, made.status()));
      for (const Production& production : made->recipe->productions) {
        UC_RETURN_IF_ERROR(merged.Grow(Count(production.phrases), keys_.floors[floor - 1].origin));
      }
      kinds.push_back(*std::move(made));
    }
    RunText text = {.rules = keys_.rules};
    std::string fingerprints;
    for (const int kind : merged.kind_of) {
      UC_RETURN_IF_ERROR(AddFloor(kinds[kind]));
      text.floors.push_back(kinds[kind].text);
      fingerprints += kinds[kind].fingerprint;
    }
    UC_RETURN_IF_ERROR(PlanRules(keys_.rules, run_));

    const Node section = {.key = "run", .children = {keys_.rules}};
    first_.fingerprint = Fingerprint({.children = {section}}, fingerprints);
    first_.run = std::make_shared<const RunSpec>(std::move(run_));
    const std::shared_ptr<const FloorText>& top = kinds[0].text;
    return LoadedRecipe{std::move(first_), std::shared_ptr<const Node>(top, &top->root),
                        *written_.layers.back().root->origin.file, top->built_ins,
                        std::make_shared<const RunText>(std::move(text))};
  }

 private:
  absl::StatusOr<CompiledFloor> CompileFloor(int floor, MergedRecipe& merged) {
    UC_ASSIGN_OR_RETURN(Recipe recipe, merged.Compile(written_.name, proofs_, meter_));
    if (proofs_ == Proofs::kRun) {
      UC_RETURN_IF_ERROR(CheckFlowsLeadBack(merged.root(), recipe, meter_));
    }
    if (floor == 1) first_ = recipe;
    std::string fingerprint = recipe.fingerprint;
    FloorText text = {.root = std::move(merged.root()), .built_ins = merged.built_ins()};
    for (const RunRule& rule : run_.rules) {
      if (!rule.floors.Contains(floor)) continue;
      std::optional<Node> share = RuleForFloor(*keys_.rules.Find(rule.name), recipe);
      if (share) text.shares.push_back(*std::move(share));
    }
    if (!text.shares.empty()) {
      UC_ASSIGN_OR_RETURN(recipe, WithShares(text, meter_));
    }
    return CompiledFloor{std::make_shared<const Recipe>(std::move(recipe)),
                         std::make_shared<const FloorText>(std::move(text)),
                         std::move(fingerprint)};
  }

  absl::Status AddFloor(const CompiledFloor& floor) {
    const int number = Count(run_.floors) + 1;
    const Node* entry_at = FindIn(floor.text->root, "path", "entry_at");
    if (entry_at != nullptr && number > 1 &&
        HaveOneSetSize(floor.recipe->map, run_.floors.back().recipe->map)) {
      return Refuse(entry_at->origin, "path.entry_at",
                    absl::StrCat("floor ", number, " has the set size of floor ", number - 1,
                                 ", so its entry is where the stairs come down"));
    }
    if (number > 1 &&
        !CoversFloorAbove(floor.recipe->map, run_.floors.back().recipe->map, meter_)) {
      return Refuse(FindIn(floor.text->root, "map", "outline")->origin, "map.outline",
                    absl::StrCat("floor ", number, " has the set size of floor ", number - 1,
                                 ", whose stairs may come down outside this outline; give both "
                                 "the same outlines, or different sizes"));
    }
    const bool has_depth = FindIn(floor.text->root, "content", "depth") != nullptr;
    run_.floors.push_back({floor.recipe, has_depth ? floor.recipe->population.depth : number});
    return absl::OkStatus();
  }

  const WrittenRecipe& written_;
  const RunKeys& keys_;
  const Proofs proofs_;
  WorkMeter& meter_;
  RunSpec run_;
  Recipe first_;
};

}  // namespace

absl::StatusOr<LoadedRecipe> LoadRun(const WrittenRecipe& written, const RunKeys& keys,
                                     Ancestry& ancestry, Proofs proofs, WorkMeter& meter) {
  return RunCompiler(written, keys, proofs, meter).Run(ancestry);
}

}  // namespace undercroft
