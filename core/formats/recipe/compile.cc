#include "core/formats/recipe/compile.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/base/status.h"
#include "core/formats/recipe/plots.h"
#include "core/formats/recipe/sections/prefabs.h"
#include "core/formats/recipe/sections/run.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/formats/recipe/validate.h"

namespace undercroft {
namespace {

void ReadSections(Fields& top, Recipe& recipe) {
  std::string schema;
  std::vector<std::string> parents;
  top.String("$schema", schema, "For editors: where this schema is.").Prose();
  top.String("name", recipe.name, "What its dungeons call it. Default: the file's name.").Prose();
  top.String("description", recipe.description, "What kind of dungeon it makes.").Prose();
  top.Strings("extends", parents, "Recipes, or files beside this one, merged left to right.");
  if (recipe.name.size() > kMaxNameBytes) {
    top.At("name").Fail(absl::StrCat("longer than the limit of ", kMaxNameBytes, " bytes"));
  }
  for (const auto read : {ReadTerrains, ReadGrammar, ReadLayout, ReadArchitecture, ReadPopulation,
                          ReadRules, ReadFeatures, FitToScreens}) {
    if (!top.failed()) read(top, recipe);
  }
}

// Gives every declared name its place, so that a section may refer to one that a later section
// describes.
absl::Status Intern(const NameTables& names, Recipe& recipe) {
  const NameTables::Table& labels = names.Of(kLabelNames);
  if (labels.size() > kMaxLabels) {
    const auto rank = [](const auto& label) {
      return std::pair(!label.second.origin.built_in, label.second.origin.line);
    };
    const NameTables::Declaration& last = std::ranges::max_element(labels, {}, rank)->second;
    return Refuse(
        last.origin, last.key_path,
        absl::StrCat(labels.size(), " roles, tags and cluster kinds are past the limit of ",
                     kMaxLabels));
  }
  recipe.labels = names.Sorted(kLabelNames);
  for (const auto& [name, declaration] : names.Of(kRoleNames)) {
    recipe.roles.Add({.name = name, .labels = LabelSet().set(labels.at(name).number)});
  }
  for (const auto& [name, declaration] : names.Of(kEntityNames)) {
    recipe.entity_kinds.Add({.name = name, .category = *CategoryNamed(declaration.noun)});
  }
  for (const auto& [name, declaration] : names.Of(kTerrainNames)) recipe.terrains.Add({name});
  return absl::OkStatus();
}

// One spelling for all that decides a dungeon: keys sorted, prose left out, and every text preceded
// by its length.
void AppendCanonical(const Field& field, const Node& node, std::string& out) {
  if (field.type == Field::Type::kList) {
    out += '[';
    for (const Node& item : node.Items()) AppendCanonical(field.item(), item, out);
    out += ']';
  } else if (node.kind == Node::Kind::kMap) {
    out += '{';
    for (const Node* entry : node.Sorted()) {
      const Field& under = *field.Under(entry->key);
      if (under.prose) continue;
      absl::StrAppend(&out, entry->key.size(), ":", entry->key);
      AppendCanonical(under, *entry, out);
    }
    out += '}';
  } else {
    absl::StrAppend(&out, node.text.size(), ":", node.text);
  }
}

}  // namespace

std::string Fingerprint(const Node& root, absl::string_view more) {
  std::string text = absl::StrCat(kGeneratorVersion);
  AppendCanonical(RecipeTable(), root, text);
  absl::StrAppend(&text, more);
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return absl::StrFormat("%016x%016x", hash.high64, hash.low64);
}

const Field& RecipeTable() {
  static const Field* const kTable = [] {
    auto* table = new Field{.help = "An Undercroft recipe: the rules that a dungeon obeys."};
    Recipe scratch;
    scratch.roles.emplace_back();
    scratch.entity_kinds.emplace_back();
    scratch.terrains.emplace_back();
    Fields::Run run = {scratch};
    Fields top(run, *table);
    ReadSections(top, scratch);
    StateRun(top, *table);
    return table;
  }();
  return *kTable;
}

absl::StatusOr<Recipe> Compile(Node& root, Proofs proofs, WorkMeter& meter) {
  // Before all else, as it is the cause of most other errors in a file that forgot `extends`.
  const Node* roles = root.Find("roles");
  if (roles == nullptr || roles->Find("entry") == nullptr || roles->Find("exit") == nullptr) {
    return Refuse(roles != nullptr ? roles->origin : root.origin, "roles",
                  "needs \"entry\" and \"exit\"; most recipes start with `extends: crypt`");
  }
  UC_ASSIGN_OR_RETURN(const NameTables names, Validate(RecipeTable(), root));
  Recipe recipe;
  UC_RETURN_IF_ERROR(Intern(names, recipe));
  Fields::Run run = {recipe, &names};
  Fields top(run, root);
  ReadSections(top, recipe);
  if (!top.failed()) CheckGrammar(top, recipe);
  if (!top.failed()) CheckPrefabUses(top, recipe);
  if (!top.failed() && proofs == Proofs::kRun) ProveFlows(top, recipe, meter);
  if (!top.failed() && proofs == Proofs::kRun) CheckSplices(top, recipe, meter);
  if (meter.Ask()) return absl::CancelledError("cancelled");
  UC_RETURN_IF_ERROR(run.status);
  UC_RETURN_IF_ERROR(CheckPlots(root, recipe));
  recipe.fingerprint = Fingerprint(root);
  return recipe;
}

}  // namespace undercroft
