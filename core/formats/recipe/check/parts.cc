#include "core/formats/recipe/check/parts.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/merge.h"
#include "core/formats/recipe/print.h"
#include "core/formats/recipe/validate.h"

namespace undercroft {
namespace {

constexpr size_t kLongestValue = 100;  // A usual rule fits, and a drawing does not fill the screen.

// As an override spells it.
std::string Dotted(const KeyParts& key) {
  return absl::StrJoin(key, ".", [](std::string* out, const std::string& part) {
    const bool plain =
        part.find_first_of(".=") == std::string::npos && absl::StripAsciiWhitespace(part) == part;
    absl::StrAppend(out, plain ? "" : "\"", part, plain ? "" : "\"");
  });
}

std::string ValueOf(const Node* node) { return node != nullptr ? PrintOnOneLine(*node) : "null"; }

}  // namespace

const Node* FindPart(const Node& root, const KeyParts& key) {
  const Node* node = &root;
  for (const std::string& part : key) node = node != nullptr ? node->Find(part) : nullptr;
  return node;
}

bool IsShare(const LoadedRecipe& loaded, const KeyParts& key) {
  if (key.size() < 2 || key[0] != "rules") return false;
  const auto rule = std::ranges::find(loaded.recipe.rules, key[1], &Rule::name);
  return rule != loaded.recipe.rules.end() && rule->of_run;
}

RecipePart PartAt(const LoadedRecipe& loaded, const KeyParts& key) {
  RecipePart part = {.value = Shown(ValueOf(FindPart(*loaded.resolved, key)), kLongestValue)};
  if (IsShare(loaded, key)) part.key = "run";
  const Node* nearest = loaded.resolved.get();
  const Node* node = nearest;
  for (const std::string& name : key) {
    part.key = KeyPath(part.key, name);
    node = node != nullptr ? node->Find(name) : nullptr;
    if (node != nullptr) nearest = node;
  }
  part.file = *nearest->origin.file;
  part.line = nearest->origin.line;
  part.inherited = part.file != loaded.file && part.line > 0;  // An override has no line.
  return part;
}

std::string PlaceOf(const RecipePart& part) {
  return absl::StrCat(part.file, part.line > 0 ? absl::StrCat(":", part.line) : "", ": ", part.key,
                      part.inherited ? " (inherited)" : "");
}

bool IsUsersOwn(const LoadedRecipe& loaded, const KeyParts& key) {
  const Node* node = FindPart(*loaded.resolved, key);
  return node != nullptr && !node->origin.built_in;
}

std::string OverrideOfRun(const LoadedRecipe& floor, const std::string& override) {
  if (floor.recipe.floor.number == 0) return override;
  for (const Rule& rule : floor.recipe.rules) {
    if (rule.of_run && override == OverrideOf({"rules", rule.name}, nullptr)) {
      return "run." + override;
    }
  }
  return absl::StrCat("run.floors.", floor.recipe.floor.number, ".", override);
}

Node BuiltInPart(const LoadedRecipe& loaded) {
  Node root;
  for (const std::string& name : loaded.built_ins) {
    MergeOver(RecipeTable(), *Catalogue::BuiltIn().Parsed(name), root).IgnoreError();
  }
  root.Remove("run");
  // Only for its standard spelling: fragments need not make a whole recipe.
  Validate(RecipeTable(), root).IgnoreError();
  return root;
}

std::string OverrideOf(const KeyParts& key, const Node* value) {
  return absl::StrCat(Dotted(key), "=", ValueOf(value));
}

std::string OverrideOf(const KeyParts& key, int value) {
  return absl::StrCat(Dotted(key), "=", value);
}

}  // namespace undercroft
