// Measures servers on loopback. Every run is bounded in calls and in time.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/library/options.h"
#include "core/formats/recipe/load.h"

namespace undercroft {

struct LoadOptions {
  ClientOptions client;
  RecipeSource recipe;
  int seeds = 200;  // The calls go round the seeds 1 to this.
  int callers = 4;
  int connections = 1;
  int seconds = 5;
  int max_calls = 5'000'000;
  int rate = 0;         // Calls a second over all callers; 0: each calls again as soon as it can.
  bool stream = false;  // GenerateStream instead of Generate.
  bool digest_only = false;
  bool vary = false;  // Every call has a recipe that the server has not seen.
};

// Calls Generate and checks each reply against this process's own generator. Returns the figures as
// a JSON object: `right` replies, `unavailable` ones, and `wrong` for anything else.
absl::StatusOr<std::string> RunLoad(const LoadOptions& options);

// Times the core, a do-nothing call and Generate, in turns on one thread. Returns a JSON object.
absl::StatusOr<std::string> MeasureOverhead(const LoadOptions& options);

// The `percent`th percentile; 0 of nothing.
double Percentile(std::vector<double>& values, int percent);

}  // namespace undercroft
