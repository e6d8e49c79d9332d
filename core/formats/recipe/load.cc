#include "core/formats/recipe/load.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/layers.h"
#include "core/formats/recipe/merge.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/path.h"
#include "core/formats/recipe/run_keys.h"
#include "core/formats/recipe/run_load.h"
#include "core/formats/recipe/text.h"

namespace undercroft {
namespace {

constexpr absl::string_view kUnnamedRecipe = "custom";

absl::StatusOr<TextName> FindRecipe(const std::string& name, const Catalogue& catalogue) {
  const std::vector<std::string> known = catalogue.Names();
  if (std::ranges::count(known, name) > 0)
    return TextName{name, nullptr, catalogue.IsBuiltIn(name)};
  const auto print = [](std::string* out, const std::string& other) { *out += Shown(other); };
  return absl::NotFoundError(absl::StrCat("unknown recipe ", IsUtf8(name) ? Quoted(name) : "name",
                                          "; known: ", absl::StrJoin(known, ", ", print)));
}

absl::StatusOr<std::vector<Node>> ParseOverrides(const std::vector<std::string>& overrides) {
  size_t bytes = 0;
  for (const std::string& override : overrides) bytes += override.size();
  if (overrides.size() > kMaxOverrides || bytes > kMaxOverrideBytes) {
    return Refuse(FileOrigin("overrides"), "",
                  absl::StrCat("past the limit of ", kMaxOverrides, " overrides or ",
                               kMaxOverrideBytes / 1024, " KiB"));
  }
  std::vector<Node> layers;
  TreeSize size;
  for (const std::string& override : overrides) {
    UC_ASSIGN_OR_RETURN(layers.emplace_back(), ParseOverride(override, size));
  }
  return layers;
}

std::string NameOfFile(const std::string& path) {
  std::string stem = PathOf(path).stem().string();
  const bool usable = path != kUnnamedFile && IsUtf8(stem) && stem.size() <= kMaxNameBytes;
  return usable ? stem : std::string(kUnnamedRecipe);
}

absl::StatusOr<LoadedRecipe> LoadDungeon(const WrittenRecipe& written, Proofs proofs,
                                         WorkMeter& meter) {
  MergedRecipe merged;
  for (const Layer& layer : written.layers) UC_RETURN_IF_ERROR(merged.Add(layer));
  if (written.in_catalogue) merged.root().Remove("name");
  for (const Node& override : written.overrides) UC_RETURN_IF_ERROR(merged.Override(override));
  UC_ASSIGN_OR_RETURN(Recipe recipe, merged.Compile(written.name, proofs, meter));
  std::string file = *merged.root().origin.file;
  return LoadedRecipe{std::move(recipe), std::make_shared<const Node>(std::move(merged.root())),
                      std::move(file), merged.built_ins()};
}

absl::StatusOr<LoadedRecipe> Load(const RecipeSource& source, const Catalogue& catalogue,
                                  Proofs proofs, WorkMeter& meter) {
  if (!source.name.empty() && !source.text.empty()) {
    return absl::InvalidArgumentError("give a recipe's name or its text, not both");
  }
  WrittenRecipe written = {.in_catalogue = source.text.empty()};
  std::vector<RecipeFile> files;
  TextName top;
  if (written.in_catalogue) {
    written.name = source.name.empty() ? std::string(kDefaultRecipe) : source.name;
    UC_ASSIGN_OR_RETURN(top, FindRecipe(written.name, catalogue));
  } else {
    UC_ASSIGN_OR_RETURN(files, Unpack(source.text, kUnnamedFile));
    written.name = NameOfFile(files[0].path);
    top = {files[0].path, files.data()};
  }
  Ancestry ancestry(catalogue, files);
  UC_ASSIGN_OR_RETURN(written.layers, ancestry.LayersOf(top));
  UC_ASSIGN_OR_RETURN(written.overrides, ParseOverrides(source.overrides));
  UC_ASSIGN_OR_RETURN(const std::optional<RunKeys> run, ReadRunKeys(written));
  UC_ASSIGN_OR_RETURN(LoadedRecipe loaded, run ? LoadRun(written, *run, ancestry, proofs, meter)
                                               : LoadDungeon(written, proofs, meter));
  loaded.recipe.overrides = source.overrides;
  return loaded;
}

}  // namespace

absl::StatusOr<LoadedRecipe> LoadRecipe(const RecipeSource& source, const Catalogue& catalogue) {
  WorkMeter meter;
  return LoadRecipe(source, catalogue, meter);
}

absl::StatusOr<LoadedRecipe> LoadRecipe(const RecipeSource& source, const Catalogue& catalogue,
                                        WorkMeter& meter) {
  return Load(source, catalogue, Proofs::kRun, meter);
}

absl::StatusOr<LoadedRecipe> LoadUnproved(const RecipeSource& source, const Catalogue& catalogue,
                                          WorkMeter& meter) {
  return Load(source, catalogue, Proofs::kSkip, meter);
}

absl::StatusOr<Recipe> WithRules(const LoadedRecipe& base, absl::string_view text) {
  UC_ASSIGN_OR_RETURN(const std::vector<RecipeFile> files, Unpack(text, "rules_yaml"));
  UC_ASSIGN_OR_RETURN(const Node layer, ParseMap(files[0].text, PathOrigin(files[0].path)));
  for (const Node& entry : layer.children) {
    if (entry.key == "rules" || entry.key == "description" || entry.key == "$schema") continue;
    return Refuse(entry.origin, Shown(entry.key), "only a `rules` map belongs in this file");
  }
  Node root = *base.resolved;
  root.Remove("rules");
  UC_RETURN_IF_ERROR(MergeOver(RecipeTable(), layer, root));
  WorkMeter meter;
  // The flows are proved already, and no rule bears on that.
  UC_ASSIGN_OR_RETURN(Recipe recipe, Compile(root, Proofs::kSkip, meter));
  if (recipe.rules.empty()) return Refuse(layer.origin, "rules", "there are no rules in this file");
  return recipe;
}

}  // namespace undercroft
