#include "client/cli/arguments.h"

#include <limits>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/cli/output.h"
#include "common/program/files.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/text.h"

namespace undercroft {
namespace {

// "007" is refused: as a seed it is not "7".
bool ReadSeedNumber(absl::string_view text, uint64_t& number) {
  return absl::SimpleAtoi(text, &number) && absl::StrCat(number) == text;
}

}  // namespace

void RecipeFlags::Declare(Flags& flags, const std::string& name) {
  flags.Text(name, "NAME|FILE", recipe, "A recipe's name, or a .yaml or .json file");
  flags.Repeated("--set", "KEY=VALUE", overrides, "Change the recipe; may be repeated");
}

void RecipeFlags::DeclareFingerprint(Flags& flags) {
  flags.Text("--fingerprint", "F", fingerprint, "Fail unless the recipe has this fingerprint");
}

void RecipeFlags::DeclareFloor(Flags& flags, const std::string& help) {
  flags.Number("--floor", 1, kMaxFloors, floor, help);
}

absl::StatusOr<v1::DungeonSpec> RecipeFlags::ToSpec() const {
  v1::DungeonSpec spec;
  if (!recipe.empty()) {
    UC_ASSIGN_OR_RETURN(RecipeSource source, RecipeFromArgument(recipe));
    spec.set_recipe(std::move(source.name));
    spec.set_recipe_yaml(std::move(source.text));
  }
  spec.mutable_overrides()->Add(overrides.begin(), overrides.end());
  spec.set_fingerprint(fingerprint);
  spec.set_floor(floor);
  return spec;
}

void SeedRangeFlags::Declare(Flags& flags) {
  flags.Text("--seeds", "A..B", seeds, "The seeds from A to B, both included");
  flags.Text("--seed-prefix", "TEXT", prefix, "Text before each number of --seeds");
}

absl::StatusOr<v1::SeedRange> SeedRangeFlags::ToRange() const {
  const std::vector<absl::string_view> ends = absl::StrSplit(seeds, "..");
  uint64_t first = 0;
  uint64_t last = 0;
  if (ends.size() != 2 || !ReadSeedNumber(ends[0], first) || !ReadSeedNumber(ends[1], last)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--seeds takes two whole numbers with no sign or leading zero, such as 1..100, not \"",
        seeds, "\""));
  }
  if (first > last) {
    return absl::InvalidArgumentError(absl::StrCat("--seeds ", seeds, " ends before it starts"));
  }
  if (last - first >= std::numeric_limits<int32_t>::max()) {
    return absl::InvalidArgumentError(absl::StrCat("--seeds ", seeds, " is past the limit of ",
                                                   std::numeric_limits<int32_t>::max(), " seeds"));
  }
  if (!IsUtf8(prefix)) return absl::InvalidArgumentError("--seed-prefix is not UTF-8 text");
  v1::SeedRange range;
  range.set_prefix(prefix);
  range.set_first(first);
  range.set_last(last);
  return range;
}

std::string SeedOrRandom(const std::optional<std::string>& seed) {
  if (seed) return *seed;
  std::random_device entropy;
  std::string picked = absl::StrFormat("%08x%08x", entropy(), entropy());
  Note("seed " + picked);
  return picked;
}

absl::StatusOr<v1::SavedRun> ReadRunFile(const std::string& path) {
  UC_ASSIGN_OR_RETURN(std::string bytes,
                      ReadFile(path == "-" ? "/dev/stdin" : path, kMaxSavedDungeonBytes));
  if (IsUtf16(bytes)) bytes = FromUtf16(bytes).value_or(bytes);
  absl::StatusOr<v1::SavedRun> run = ParseSavedRun(bytes);
  if (run.ok()) return run;
  return absl::InvalidArgumentError(
      absl::StrCat(path == "-" ? "stdin" : path, ": ", run.status().message()));
}

}  // namespace undercroft
