#include "core/formats/recipe/check/changes.h"

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/check/parts.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/merge.h"
#include "core/formats/recipe/print.h"

namespace undercroft {
namespace {

constexpr std::array<absl::string_view, 8> kLikeliestSections = {
    "map", "path", "branches", "locks", "corridors", "clusters", "quests", "roles"};
constexpr std::array<int, 4> kMapPercents = {125, 150, 200, 300};

// A count, and a percent of it to try.
struct Scaling {
  const char* section;
  const char* key;
  int percent;
};
constexpr Scaling kScalings[] = {{"path", "steps", 200},     {"path", "steps", 50},
                                 {"branches", "rooms", 200}, {"branches", "rooms", 50},
                                 {"branches", "loops", 200}, {"branches", "loops", 50},
                                 {"locks", "count", 200},    {"locks", "count", 50},
                                 {"corridors", "width", 50}, {"play", "spawn_tiles", 25}};

const Field& FieldAt(const KeyParts& key) {
  const Field* field = &RecipeTable();
  for (const std::string& part : key) field = field->Under(part);
  return *field;
}

// Whether an override of a key under it leaves the rest as it is.
bool Merges(const KeyParts& key) { return FieldAt(key).has_keys() && !FieldAt(key).whole; }

// A number, or each end of a range.
Node Scaled(Node node, int percent) {
  for (Node& end : node.children) end = Scaled(end, percent);
  if (node.literal) node.text = absl::StrCat((std::stoi(node.text) * percent + 99) / 100);
  return node;
}

}  // namespace

Overrides Reverting(const Node& written, const Node& built_in, const KeyParts& key) {
  const Node* now = FindPart(written, key);
  const Node* before = FindPart(built_in, key);
  if (now == nullptr && before == nullptr) return {};
  if (now == nullptr || before == nullptr) return {OverrideOf(key, before)};
  if (!Merges(key)) {
    if (PrintOnOneLine(*now) == PrintOnOneLine(*before)) return {};
    return {OverrideOf(key, before)};
  }
  Overrides all;
  for (const KeyParts& under : KeysUnder(written, built_in, key)) {
    for (std::string& one : Reverting(written, built_in, under)) all.push_back(std::move(one));
  }
  return all;
}

std::vector<KeyParts> KeysUnder(const Node& written, const Node& built_in, const KeyParts& key) {
  if (!Merges(key) || FindPart(written, key) == nullptr) return {};
  std::set<std::string> names;
  for (const Node* map : {FindPart(written, key), FindPart(built_in, key)}) {
    if (map == nullptr) continue;
    for (const Node& entry : map->children) names.insert(entry.key);
  }
  std::vector<KeyParts> keys;
  for (const std::string& name : names) {
    KeyParts under = key;
    under.push_back(name);
    const bool is_setting = !key.empty() || (name != "rules" && name != "extends");
    if (is_setting && !FieldAt(under).prose) keys.push_back(std::move(under));
  }
  std::ranges::stable_sort(keys, {}, [](const KeyParts& under) {
    return std::ranges::find(kLikeliestSections, under.front());
  });
  return keys;
}

std::vector<KeyParts> CountKeys() {
  std::vector<KeyParts> keys;
  for (const Scaling& scaling : kScalings) keys.push_back({scaling.section, scaling.key});
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::vector<Overrides> Resizings(const Node& written, const KeyParts& key) {
  std::vector<Overrides> resizings;
  const auto add = [&](const std::vector<KeyParts>& keys, int percent) {
    Overrides overrides;
    for (const KeyParts& each : keys) {
      const Node* value = FindPart(written, each);
      if (value == nullptr) continue;
      const Node scaled = Scaled(*value, percent);
      if (PrintOnOneLine(scaled) == PrintOnOneLine(*value)) continue;
      overrides.push_back(OverrideOf(each, &scaled));
    }
    if (!overrides.empty()) resizings.push_back(std::move(overrides));
  };
  const std::vector<KeyParts> sides = {{"map", "width"}, {"map", "height"}};
  if (key == KeyParts{"map"} || std::ranges::count(sides, key) > 0) {
    for (const int percent : kMapPercents) add(sides, percent);
  }
  for (const Scaling& scaling : kScalings) {
    if (key == KeyParts{scaling.section, scaling.key}) add({key}, scaling.percent);
  }
  return resizings;
}

absl::StatusOr<LoadedRecipe> Changed(const LoadedRecipe& loaded, const Overrides& overrides,
                                     WorkMeter& meter) {
  Node root = *loaded.resolved;
  TreeSize size;
  for (const std::string& override : overrides) {
    UC_RETURN_IF_ERROR(ApplyOverride(RecipeTable(), override, size, root));
  }
  const auto is_of_rule = [](const std::string& each) { return each.starts_with("rules."); };
  const Proofs proofs = std::ranges::all_of(overrides, is_of_rule) ? Proofs::kSkip : Proofs::kRun;
  UC_ASSIGN_OR_RETURN(Recipe recipe, Compile(root, proofs, meter));
  recipe.floor = loaded.recipe.floor;
  for (Rule& rule : recipe.rules) rule.of_run = IsShare(loaded, {"rules", rule.name});
  return LoadedRecipe{std::move(recipe), std::make_shared<const Node>(std::move(root)), loaded.file,
                      loaded.built_ins};
}

}  // namespace undercroft
