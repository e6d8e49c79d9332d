// Flags and arguments that several commands share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/program/flags.h"
#include "undercroft/v1/dungeon.pb.h"
#include "undercroft/v1/seeds.pb.h"
#include "undercroft/v1/spec.pb.h"

namespace undercroft {

// NAME|FILE, --set, --fingerprint and --floor.
struct RecipeFlags {
  // `name` is "--recipe", or that of a positional argument.
  void Declare(Flags& flags, const std::string& name = "--recipe");
  void DeclareFingerprint(Flags& flags);
  void DeclareFloor(Flags& flags, const std::string& help);

  // A spec with no seed. A file, and the files that it extends, are read here into `recipe_yaml`.
  absl::StatusOr<v1::DungeonSpec> ToSpec() const;

  std::string recipe;  // Empty if it was not given.
  std::vector<std::string> overrides;
  std::string fingerprint;
  int floor = 0;  // 0 if it was not given.
};

// --seeds A..B and --seed-prefix.
struct SeedRangeFlags {
  void Declare(Flags& flags);
  absl::StatusOr<v1::SeedRange> ToRange() const;

  std::string seeds;  // Empty if it was not given.
  std::string prefix;
};

// The seed that was given, or else a random one, which is noted on stderr.
std::string SeedOrRandom(const std::optional<std::string>& seed);

// Reads a saved dungeon, or the floors of a run, from a file or from stdin for "-". Errors name the
// file.
absl::StatusOr<v1::SavedRun> ReadRunFile(const std::string& path);

}  // namespace undercroft
