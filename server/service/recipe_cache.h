// Compiled recipes. Compiling one costs as much as many dungeons do, so it is done once.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/formats/recipe/load.h"
#include "server/service/cache.h"

namespace undercroft {

// What metrics call every recipe that comes as text.
inline constexpr absl::string_view kTextRecipeLabel = "(text)";

struct Explanation;
class Observer;

struct CachedRecipe {
  LoadedRecipe loaded;
  std::string label;  // Its name in the catalogue, or kTextRecipeLabel: never a caller's own text.
  absl::Status feasible;      // An error where its rules are proved to conflict.
  int conflicting_floor = 1;  // The floor that the error is about.
  // How many of its latest dungeons in a row were costly, counted only as far as matters.
  mutable std::atomic<int> costly_streak = 0;
  // Why it fails, once a call has found out. Calls that ask before then do not wait for each other,
  // but they share their trials. A run has one for each floor and its shares: this holds about 100.
  mutable Cache<Explanation> explanations{256 << 10};
};

// Thread-safe. It also remembers the recipes that it refused.
class RecipeCache {
 public:
  RecipeCache(Catalogue catalogue, size_t max_bytes);

  // `before_compiling` is called on a miss, and its error is returned. A compile that `observer`
  // cancels fails with CANCELLED, and is not remembered.
  absl::StatusOr<std::shared_ptr<const CachedRecipe>> Get(
      const RecipeSource& source, absl::FunctionRef<absl::Status()> before_compiling,
      Observer* observer = nullptr);

  const Catalogue& catalogue() const { return catalogue_; }
  CacheStats stats() const { return variants_.stats(); }

 private:
  using Outcome = absl::StatusOr<std::shared_ptr<const CachedRecipe>>;

  const Catalogue catalogue_;
  Cache<Outcome> plain_;     // The catalogue's own recipes, which nothing may push out.
  Cache<Outcome> variants_;  // Texts, and anything with overrides.
};

}  // namespace undercroft
