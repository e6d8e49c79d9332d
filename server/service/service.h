// All that calls share: the recipes and the caches. Nothing in this folder opens a socket or starts
// a thread, so the server, the command line and a library all run the same service.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>

#include "absl/status/status.h"
#include "core/generate/generate.h"
#include "core/run/floor_recipe.h"
#include "server/service/cache.h"
#include "server/service/recipe_cache.h"

namespace undercroft {

// What making one dungeon for a caller came to. Bulk calls' seeds are not reported.
struct Generation {
  absl::string_view recipe;  // CachedRecipe::label.
  absl::StatusCode code = absl::StatusCode::kOk;
  Effort effort;
  std::array<std::chrono::nanoseconds, kPassNames.size()> pass_times = {};  // Over all attempts.
};

// Called from many threads.
class Monitor {
 public:
  virtual ~Monitor() = default;
  virtual void Generated(const Generation& generation) = 0;
};

struct ServiceOptions {
  size_t recipe_cache_bytes = 64 << 20;
  size_t dungeon_cache_bytes = 64 << 20;
  Monitor* monitor = nullptr;
  size_t stairs_cache_bytes = 16 << 20;  // About 50,000 floors.
};

struct Service {
  Service(Catalogue catalogue, const ServiceOptions& service_options)
      : options(service_options),
        recipes(std::move(catalogue), options.recipe_cache_bytes),
        dungeons(options.dungeon_cache_bytes),
        stairs(options.stairs_cache_bytes) {}

  const ServiceOptions options;
  RecipeCache recipes;
  Cache<void> dungeons;  // See Call::Remember.
  // The way down from each floor that was made lately. It is all that the next floor needs of those
  // above it. It has a cache of its own, so that a sweep of runs pushes out no dungeon in play.
  Cache<Stairs> stairs;
};

}  // namespace undercroft
