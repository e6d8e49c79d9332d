// Turns recipe text into a compiled recipe, and prints it back.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/formats/recipe/catalogue.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/recipe/recipe.h"

namespace undercroft {

inline constexpr absl::string_view kDefaultRecipe = "crypt";

// A recipe as a request gives it: by name or as text, not both. With neither it is kDefaultRecipe.
struct RecipeSource {
  std::string name;
  std::string text;                    // YAML or JSON, or the files that ReadRecipeFile packed.
  std::vector<std::string> overrides;  // Such as "path.steps=20", applied in order.
};

struct RunText;  // In run_text.h.

struct LoadedRecipe {
  Recipe recipe;
  std::shared_ptr<const Node> resolved;  // With `extends` and the overrides applied.
  std::string file;                      // What messages call its own text.
  std::vector<std::string> built_ins;    // The built-in texts in it, in the order of merging.
  std::shared_ptr<const RunText> run;    // Of a run. `resolved` is then the first floor's.
};

// Opens no file, and checks every size limit itself. Fails with NOT_FOUND for an unknown `name`,
// and otherwise with INVALID_ARGUMENT, for which ProblemOf gives the file, line and key. It takes
// a millisecond or more, so keep the result.
absl::StatusOr<LoadedRecipe> LoadRecipe(const RecipeSource& source,
                                        const Catalogue& catalogue = Catalogue::BuiltIn());

// The same, but it fails with CANCELLED once `meter` is. Proving a hard flow takes seconds.
absl::StatusOr<LoadedRecipe> LoadRecipe(const RecipeSource& source, const Catalogue& catalogue,
                                        WorkMeter& meter);

// The same, but it accepts a flow that cannot be played or laid out, so that an editor can show the
// flow. Do not generate from the result.
absl::StatusOr<LoadedRecipe> LoadUnproved(const RecipeSource& source, const Catalogue& catalogue,
                                          WorkMeter& meter);

// One floor of a run as a recipe with no `run`: what FloorRecipe gives for this seed, with its
// text, in which the floor's shares stand under `rules`. `floor` is from 1 to FloorCount. A recipe
// with no run is given back as it is.
LoadedRecipe LoadedFloor(const LoadedRecipe& loaded, absl::string_view seed, int floor);

// The recipe with the `rules` map of `text` instead of its own rules. Ids and labels stay the same,
// so the result can judge dungeons made from `base`. `text` may come from ReadRecipeFile.
absl::StatusOr<Recipe> WithRules(const LoadedRecipe& base, absl::string_view text);

enum class RecipeFormat : uint8_t { kYaml, kJson };

// The resolved recipe. Loaded again, it has the same fingerprint.
std::string PrintRecipe(const LoadedRecipe& loaded, RecipeFormat format);

// A JSON Schema of recipes, for editors.
std::string RecipeSchema();

// Reads a file and the local files that it extends, and packs them into one text for
// RecipeSource::text or `recipe_yaml`. Errors in it keep their own file and line.
absl::StatusOr<std::string> ReadRecipeFile(const std::string& path);

// The same, but `read` gives each file's text, so that an editor can supply one that is not saved.
using TextReader = absl::FunctionRef<absl::StatusOr<std::string>(const std::string& path)>;
absl::StatusOr<std::string> ReadRecipeFile(const std::string& path, TextReader read);

// What a command line's NAME|FILE stands for: a file if it has a slash or ends in .yaml, .yml or
// .json, and otherwise a name.
absl::StatusOr<RecipeSource> RecipeFromArgument(const std::string& name_or_file);

}  // namespace undercroft
