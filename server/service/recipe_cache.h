// Compiled recipes. Compiling one costs as much as many dungeons do, so it is done once.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/formats/recipe/load.h"
#include "server/service/cache.h"

namespace undercroft {

// What metrics call every recipe that comes as text.
inline constexpr absl::string_view kTextRecipeLabel = "(text)";

// Learns whether a recipe's dungeons are costly, from the last few that were made.
class CostRecord {
 public:
  void Add(bool costly) const;
  bool costly() const { return streak_ >= kStreak; }

 private:
  static constexpr int kStreak = 3;  // One hard seed, or two, says little of the next.
  mutable std::atomic<int> streak_ = 0;
};

struct Explanation;
class Observer;

// Why a recipe fails, once a call has found out. Calls that ask before then do not wait for each
// other, but they share their trials. A run has one for each floor and its shares, which `key`
// names.
class KeptExplanations {
 public:
  std::shared_ptr<const Explanation> Get(const std::string& key) const;
  void Set(const std::string& key, std::shared_ptr<const Explanation> explanation) const;

 private:
  static constexpr size_t kMost = 16;  // Past that, they are found again from the kept trials.
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const Explanation>> explanations_;
};

struct CachedRecipe {
  LoadedRecipe loaded;
  std::string label;  // Its name in the catalogue, or kTextRecipeLabel: never a caller's own text.
  absl::Status feasible;      // An error where its rules are proved to conflict.
  int conflicting_floor = 1;  // The floor that the error is about.
  CostRecord cost;
  KeptExplanations explanations;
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
