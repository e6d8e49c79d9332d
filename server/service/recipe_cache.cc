#include "server/service/recipe_cache.h"

#include <limits>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/diagnose/floors.h"
#include "core/generate/generate.h"
#include "core/recipe/run.h"

namespace undercroft {
namespace {

std::string NameOf(const RecipeSource& source) {
  return source.name.empty() ? std::string(kDefaultRecipe) : source.name;
}

// Lengths keep the parts apart.
std::string KeyOf(const RecipeSource& source) {
  std::string key = absl::StrCat(source.name.size(), ":", source.name);
  for (const std::string& change : source.overrides) {
    absl::StrAppend(&key, change.size(), ":", change);
  }
  absl::StrAppend(&key, ";", source.text);
  return key;
}

// An upper estimate of the built-in parts and the expansions.
size_t BytesOfOne(const Recipe& recipe) {
  size_t bytes = 512 * 1024;
  for (const Production& production : recipe.productions) {
    for (const Phrase& phrase : production.phrases) {
      bytes += sizeof(Phrase);
      for (const PhraseRoom& room : phrase.rooms)
        bytes += sizeof room + room.when.size() * sizeof(Selector);
    }
  }
  return bytes;
}

// The same for each different floor, and the tree of the caller's own text.
size_t BytesOf(const Recipe& recipe, size_t text_bytes) {
  size_t bytes = BytesOfOne(recipe) + 64 * text_bytes;
  if (!recipe.run) return bytes;
  std::set<const Recipe*> counted;
  for (const RunFloor& floor : recipe.run->floors) {
    if (counted.insert(floor.recipe.get()).second) bytes += BytesOfOne(*floor.recipe);
  }
  return bytes;
}

}  // namespace

RecipeCache::RecipeCache(Catalogue catalogue, size_t max_bytes)
    : catalogue_(std::move(catalogue)),
      plain_(std::numeric_limits<size_t>::max()),
      variants_(max_bytes) {}

absl::StatusOr<std::shared_ptr<const CachedRecipe>> RecipeCache::Get(
    const RecipeSource& source, absl::FunctionRef<absl::Status()> before_compiling,
    Observer* observer) {
  const bool named = source.text.empty();
  const bool plain = named && source.overrides.empty() && catalogue_.Has(NameOf(source));
  Cache<Outcome>& cache = plain ? plain_ : variants_;
  std::string key = plain ? NameOf(source) : KeyOf(source);
  if (const auto known = cache.Find(key)) return *known;

  UC_RETURN_IF_ERROR(before_compiling());
  // Another call may have compiled it while this one waited.
  if (const auto known = cache.Find(key, /*counted=*/false)) return *known;

  WorkMeter meter = MeterFor(observer);
  absl::StatusOr<LoadedRecipe> loaded = LoadRecipe(source, catalogue_, meter);
  FloorRefusal refusal = loaded.ok() ? RefuseAnyFloor(loaded->recipe, meter) : FloorRefusal();
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  if (!loaded.ok()) {
    const size_t bytes = 2 * loaded.status().message().size();
    return *cache.Insert(std::move(key), std::make_shared<Outcome>(loaded.status()), bytes);
  }
  const size_t bytes = BytesOf(loaded->recipe, key.size());
  auto recipe = std::make_shared<CachedRecipe>();
  recipe->loaded = *std::move(loaded);
  recipe->feasible = std::move(refusal.status);
  recipe->conflicting_floor = refusal.floor;
  recipe->label = named ? NameOf(source) : std::string(kTextRecipeLabel);
  return *cache.Insert(std::move(key), std::make_shared<Outcome>(std::move(recipe)), bytes);
}

}  // namespace undercroft
