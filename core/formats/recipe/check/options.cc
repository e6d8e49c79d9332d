#include "core/formats/recipe/check/options.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/diagnose/unused.h"
#include "core/formats/recipe/check/parts.h"
#include "core/plan/splice_pattern.h"

namespace undercroft {
namespace {

using Names = std::set<std::string>;

bool Says(const Node& option, const KeyParts& key, absl::string_view text) {
  const Node* value = FindPart(option, key);
  return value != nullptr && value->text == text;
}

// With those that they lead to.
Names Reached(const Recipe& recipe, const Node& productions, const std::set<ProductionId>& starts) {
  Names reached;
  std::vector<std::string> open;
  open.reserve(starts.size());
  for (const ProductionId id : starts) open.push_back(recipe.productions[id].name);
  while (!open.empty()) {
    const Node* production = productions.Find(open.back());
    open.pop_back();
    if (production == nullptr || !reached.insert(production->key).second) continue;
    for (const Node& option : production->children) {
      if (Says(option, {"weight"}, "0") || option.Find("rooms") == nullptr) continue;
      for (const Node& symbol : option.Find("rooms")->Items()) open.push_back(symbol.text);
    }
  }
  return reached;
}

class OptionJudge {
 public:
  explicit OptionJudge(const Recipe& recipe) : recipe_(recipe) {
    const IdVector<RoleId, std::string> why = WhyRolesAreNeverUsed(recipe);
    for (const RoleId id : recipe.roles.ids()) {
      if (!why[id].empty()) unused_roles_[recipe.roles[id].name] = why[id];
    }
  }

  std::string WhyNever(const Node& option, bool only_on_path) const {
    if (only_on_path && Says(option, {"link"}, "secret")) {
      return "only the path draws on this production, and the path takes no secret";
    }
    if (only_on_path && Says(option, {"when", "place"}, "branch")) {
      return "only the path draws on this production, and `when` asks for a branch room";
    }
    const auto is_unused = [&](const Node& name) { return unused_roles_.contains(name.text); };
    if (const Node* follows = FindPart(option, {"when", "is"});
        follows != nullptr && std::ranges::all_of(follows->Items(), is_unused)) {
      return "`when` asks for a role that is never used";
    }
    if (const Node* name = option.Find("flow")) {
      const Flow& flow = *std::ranges::find(recipe_.flows, name->text, &Flow::name);
      const absl::string_view setting = SettingAgainst(flow, SplicePattern(flow), recipe_);
      return setting.empty() ? "" : absl::StrCat(setting, " does not allow its flow");
    }
    for (const Node& symbol : option.Find("rooms")->Items()) {
      if (!is_unused(symbol)) continue;
      return absl::StrCat("it has the role ", symbol.text, ", and ", unused_roles_.at(symbol.text));
    }
    return "";
  }

 private:
  const Recipe& recipe_;
  std::map<std::string, std::string> unused_roles_;  // And why.
};

std::vector<Warning> FindIgnoredOnScreens(const LoadedRecipe& loaded) {
  std::vector<Warning> warnings;
  if (loaded.recipe.map.layout != Layout::kScreens) return warnings;
  const auto warn = [&](KeyParts key, absl::string_view why) {
    if (!IsUsersOwn(loaded, key)) return;
    warnings.push_back(
        {Warning::Kind::kNeverUsed, std::move(key), absl::StrCat("never used: on screens, ", why)});
  };
  constexpr absl::string_view kOneSize = "every room has the size of map.screen";
  warn({"corridors"}, "every link is one tile");
  warn({"map", "cell"}, kOneSize);
  warn({"map", "spacing"}, "rooms are one tile apart");
  warn({"super_rooms"}, "no rooms are merged");
  for (const Role& role : loaded.recipe.roles) warn({"roles", role.name, "size"}, kOneSize);
  const Node* shapes = loaded.resolved->Find("shapes");
  if (shapes == nullptr) return warnings;
  for (const Node* shape : shapes->Sorted()) {
    warn({"shapes", shape->key, "size"}, kOneSize);
    if (Says(*shape, {"outline"}, "rectangle")) continue;
    warn({"shapes", shape->key, "outline"}, "every room is a rectangle");
  }
  return warnings;
}

}  // namespace

std::vector<Warning> FindUnusedOptions(const LoadedRecipe& loaded) {
  std::vector<Warning> warnings = FindIgnoredOnScreens(loaded);
  const Node* productions = loaded.resolved->Find("productions");
  if (productions == nullptr) return warnings;
  const StartingProductions starts(loaded.recipe);
  const Names on_path = Reached(loaded.recipe, *productions, starts.on_path);
  const Names off_path = Reached(loaded.recipe, *productions, starts.off_path);
  const OptionJudge judge(loaded.recipe);
  const auto warn = [&](KeyParts key, const std::string& why) {
    if (why.empty() || !IsUsersOwn(loaded, key)) return;
    warnings.push_back({Warning::Kind::kNeverUsed, std::move(key), "never used: " + why});
  };
  for (const Node* production : productions->Sorted()) {
    const std::string& name = production->key;
    const bool in_use = on_path.contains(name) || off_path.contains(name);
    for (const Node* option : production->Sorted()) {
      if (Says(*option, {"weight"}, "0")) continue;
      warn({"productions", name, option->key},
           in_use ? judge.WhyNever(*option, !off_path.contains(name))
                  : absl::StrCat("no phase, branch or cluster draws on the production ", name));
    }
  }
  return warnings;
}

}  // namespace undercroft
