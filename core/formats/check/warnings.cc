#include "core/formats/check/warnings.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "core/formats/recipe/check/options.h"

namespace undercroft {
namespace {

v1::RecipeWarningKind ToMessage(Warning::Kind kind) {
  switch (kind) {
    case Warning::Kind::kNeverUsed:
      return v1::RECIPE_WARNING_KIND_NEVER_USED;
    case Warning::Kind::kNotSeen:
      return v1::RECIPE_WARNING_KIND_NOT_SEEN;
    case Warning::Kind::kOverruled:
      break;
  }
  return v1::RECIPE_WARNING_KIND_OVERRULED;
}

}  // namespace

void ToMessage(const RecipePart& part, v1::RecipePart& message) {
  message.set_key(part.key);
  message.set_value(part.value);
  message.set_file(part.file);
  message.set_line(part.line);
  message.set_inherited(part.inherited);
}

void ReportWarnings(const std::vector<LoadedRecipe>& floors, std::vector<Warning> warnings,
                    WorkMeter& meter, v1::CheckRecipeResponse& response) {
  for (int floor = 1; floor <= Count(floors); ++floor) {
    if (meter.Ask()) return;
    for (Warning& warning : FindUnusedOptions(floors[floor - 1])) {
      warnings.emplace_back(std::move(warning)).floor = floor;
    }
  }
  struct Shared {
    const Warning* first = nullptr;
    RecipePart part;
    std::vector<int> floors;
  };
  const auto place = [](const RecipePart& part) {
    return std::tuple(part.key, part.file, part.line);
  };
  std::vector<Shared> shared;
  std::map<std::tuple<bool, std::string, std::string, int>, size_t> index;
  const bool run = floors.front().recipe.floor.number > 0;
  for (const Warning& warning : warnings) {
    if (meter.Ask()) return;
    const LoadedRecipe& floor = floors[warning.floor - 1];
    RecipePart part = PartAt(floor, warning.key);
    const auto key =
        std::tuple_cat(std::tuple(warning.kind == Warning::Kind::kOverruled), place(part));
    const size_t at = run ? index.try_emplace(key, shared.size()).first->second : shared.size();
    if (at == shared.size()) shared.push_back({&warning, std::move(part)});
    if (std::ranges::count(shared[at].floors, warning.floor) == 0) {
      shared[at].floors.push_back(warning.floor);
    }
  }
  for (const Shared& each : shared) {
    if (meter.Ask()) return;
    const auto has_it = [&](const LoadedRecipe& floor) {
      return FindPart(*floor.resolved, each.first->key) != nullptr &&
             place(PartAt(floor, each.first->key)) == place(each.part);
    };
    if (each.first->kind != Warning::Kind::kOverruled &&
        std::ranges::count_if(floors, has_it) > Count(each.floors)) {
      continue;
    }
    v1::RecipeWarning& message = *response.add_warnings();
    message.set_kind(ToMessage(each.first->kind));
    ToMessage(each.part, *message.mutable_part());
    message.set_message(each.first->message);
    if (run) message.mutable_floors()->Add(each.floors.begin(), each.floors.end());
  }
}

}  // namespace undercroft
