#include "core/formats/recipe/load.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/recipe/additions.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/displaced.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/merge.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/path.h"
#include "core/formats/recipe/text.h"
#include "core/run/floor_recipe.h"

namespace undercroft {
namespace {

constexpr absl::string_view kUnnamedFile = "recipe_yaml";
constexpr absl::string_view kUnnamedRecipe = "custom";

// A text to merge: a name in the catalogue, or the path of a file that came with the request.
struct Layer {
  std::string name;
  const RecipeFile* file = nullptr;
  bool built_in = false;
  friend bool operator==(const Layer&, const Layer&) = default;
};

Layer LayerNamed(const std::string& name, const Catalogue& catalogue) {
  return {name, nullptr, catalogue.IsBuiltIn(name)};
}

// Merges a recipe over all that it extends. A text that is reached twice is merged only the first
// time, so that a shared base never undoes a change made over it.
class Resolver {
 public:
  Resolver(const Catalogue& catalogue, const std::vector<RecipeFile>& files)
      : catalogue_(catalogue), files_(files) {}

  absl::StatusOr<Node> Resolve(const Layer& top, std::vector<std::string>& built_ins) {
    UC_RETURN_IF_ERROR(Merge(top));
    built_ins = std::move(built_ins_);
    merged_.Remove("extends");
    merged_.Remove("$schema");
    return std::move(merged_);
  }

 private:
  absl::Status Merge(const Layer& layer) {
    absl::StatusOr<Node> own;
    if (layer.file != nullptr) own = ParseMap(layer.file->text, PathOrigin(layer.name), size_);
    const Catalogue& home = layer.built_in ? Catalogue::BuiltIn() : catalogue_;
    const absl::StatusOr<Node>& root = layer.file != nullptr ? own : home.Parsed(layer.name);
    UC_RETURN_IF_ERROR(root.status());
    seen_.push_back(layer);
    open_.push_back(layer);
    if (const Node* extends = root->Find("extends");
        extends && extends->kind != Node::Kind::kNull) {
      for (const Node& reference : extends->Items()) UC_RETURN_IF_ERROR(Extend(layer, reference));
    }
    open_.pop_back();
    if (layer.built_in) built_ins_.push_back(layer.name);
    merged_.Remove("name");
    merged_.Remove("description");
    return MergeOver(RecipeTable(), *root, merged_, additions_);
  }

  absl::Status Extend(const Layer& child, const Node& reference) {
    const auto refuse = [&](std::string why) {
      return Refuse(reference.origin, "extends", std::move(why));
    };
    if (reference.kind != Node::Kind::kScalar) {
      return refuse("expected a recipe's name or a file, not " + Describe(reference));
    }
    const std::optional<Layer> parent = Find(child, reference.text);
    if (!parent && !HasRecipeExtension(reference.text)) {
      return refuse(UnknownName("recipe", reference.text, catalogue_.Names()));
    }
    if (!parent && child.name == kUnnamedFile) {
      return refuse(Quoted(reference.text) +
                    " is a file, and the service opens none; name a "
                    "recipe, or send the text that `undercroft recipes FILE` prints");
    }
    if (!parent) return refuse("there is no file " + Quoted(reference.text) + " beside this one");
    if (const auto first = std::ranges::find(open_, *parent); first != open_.end()) {
      std::string cycle;
      for (auto at = first; at != open_.end(); ++at)
        absl::StrAppend(&cycle, Quoted(at->name), " -> ");
      return refuse(absl::StrCat("a cycle: ", cycle, Quoted(parent->name)));
    }
    if (std::ranges::count(seen_, *parent) > 0) return absl::OkStatus();
    // Built-in texts are not counted, so that a new fragment takes no user past the limit.
    if (!parent->built_in &&
        std::ranges::count(seen_, false, &Layer::built_in) == kMaxRecipeFiles) {
      return refuse(absl::StrCat("past the limit of ", kMaxRecipeFiles, " files in one recipe"));
    }
    return Merge(*parent);
  }

  // A user's file that has taken a built-in name does not stand in for the built-in text where
  // another built-in one extends that, or where it does so itself.
  std::optional<Layer> Find(const Layer& child, const std::string& reference) const {
    std::optional<Layer> found = FindByNameOrPath(child, reference);
    if (!Catalogue::BuiltIn().Has(reference)) return found;
    return found && found != child && !child.built_in ? found : Layer{reference, nullptr, true};
  }

  std::optional<Layer> FindByNameOrPath(const Layer& child, const std::string& reference) const {
    if (catalogue_.Has(reference) && !catalogue_.GivesWay(reference)) {
      return LayerNamed(reference, catalogue_);
    }
    for (const std::string& path : PathsBeside(child.name, reference)) {
      if (child.file == nullptr) {
        const std::string name = PathOf(path).replace_extension().generic_string();
        if (catalogue_.Has(name)) return LayerNamed(name, catalogue_);
      } else if (const auto file = std::ranges::find(files_, path, &RecipeFile::path);
                 file != files_.end()) {
        return Layer{path, &*file};
      }
    }
    return std::nullopt;
  }

  const Catalogue& catalogue_;
  const std::vector<RecipeFile>& files_;
  std::vector<Layer> seen_;
  std::vector<Layer> open_;  // From the top down to the one being merged.
  std::vector<std::string> built_ins_;
  TreeSize size_;
  Additions additions_{RecipeTable()};
  Node merged_;
};

absl::StatusOr<Node> ResolveName(const std::string& name, const Catalogue& catalogue,
                                 std::vector<std::string>& built_ins) {
  const std::vector<std::string> known = catalogue.Names();
  if (std::ranges::count(known, name) > 0) {
    return Resolver(catalogue, {}).Resolve(LayerNamed(name, catalogue), built_ins);
  }
  const auto print = [](std::string* out, const std::string& other) { *out += Shown(other); };
  return absl::NotFoundError(absl::StrCat("unknown recipe ", IsUtf8(name) ? Quoted(name) : "name",
                                          "; known: ", absl::StrJoin(known, ", ", print)));
}

absl::Status ApplyOverrides(const std::vector<std::string>& overrides, Node& root) {
  size_t bytes = 0;
  for (const std::string& override : overrides) bytes += override.size();
  if (overrides.size() > kMaxOverrides || bytes > kMaxOverrideBytes) {
    return Refuse(FileOrigin("overrides"), "",
                  absl::StrCat("past the limit of ", kMaxOverrides, " overrides or ",
                               kMaxOverrideBytes / 1024, " KiB"));
  }
  const Origin top = root.origin;
  TreeSize size;
  for (const std::string& override : overrides) {
    UC_RETURN_IF_ERROR(ApplyOverride(RecipeTable(), override, size, root));
  }
  root.origin = top;
  return absl::OkStatus();
}

std::string NameOfFile(const std::string& path) {
  std::string stem = PathOf(path).stem().string();
  const bool usable = path != kUnnamedFile && IsUtf8(stem) && stem.size() <= kMaxNameBytes;
  return usable ? stem : std::string(kUnnamedRecipe);
}

// Additions give way until the recipe compiles: first each that is at fault, and then all, as the
// limit that they pass may be one that they share. Where that is no help, the user's text is wrong.
absl::StatusOr<Recipe> CompileUsersRecipe(Node& root, Proofs proofs, WorkMeter& meter) {
  absl::StatusOr<Recipe> recipe = Compile(root, proofs, meter);
  absl::Status refusal = recipe.status();
  const Additions additions(RecipeTable());
  std::optional<RecipeProblem> problem = ProblemOf(refusal);
  while (problem && additions.DropAt(problem->key, root)) {
    recipe = Compile(root, proofs, meter);
    problem = ProblemOf(recipe.status());
    // Where the user's text names what was dropped, that addition's fault is the one to tell.
    if (problem && !absl::StartsWith(problem->message, "unknown ")) refusal = recipe.status();
  }
  // No addition bears on a user's flow, and its proof is too slow to repeat in vain.
  if (problem && !absl::StartsWith(problem->key, "flows.") && additions.DropAll(root)) {
    recipe = Compile(root, proofs, meter);
  }
  if (absl::IsInvalidArgument(recipe.status())) return refusal;
  return recipe;
}

absl::StatusOr<LoadedRecipe> Load(const RecipeSource& source, const Catalogue& catalogue,
                                  Proofs proofs, WorkMeter& meter) {
  if (!source.name.empty() && !source.text.empty()) {
    return absl::InvalidArgumentError("give a recipe's name or its text, not both");
  }
  std::string name = source.name.empty() ? std::string(kDefaultRecipe) : source.name;
  Node root;
  std::vector<std::string> built_ins;
  if (source.text.empty()) {
    UC_ASSIGN_OR_RETURN(root, ResolveName(name, catalogue, built_ins));
  } else {
    UC_ASSIGN_OR_RETURN(const std::vector<RecipeFile> files, Unpack(source.text, kUnnamedFile));
    UC_ASSIGN_OR_RETURN(
        root, Resolver(catalogue, files).Resolve({files[0].path, files.data()}, built_ins));
    name = NameOfFile(files[0].path);
  }
  // A recipe in the catalogue goes by the name that asks for it.
  if (source.text.empty()) root.Remove("name");
  UC_RETURN_IF_ERROR(ApplyOverrides(source.overrides, root));
  DropBuiltInLandscape(root);
  if (root.Find("name") == nullptr) {
    root.children.push_back({Node::Kind::kScalar, "name", root.origin, name});
  }
  const bool own = !source.text.empty() || !source.overrides.empty() || !catalogue.IsBuiltIn(name);
  UC_ASSIGN_OR_RETURN(Recipe recipe,
                      own ? CompileUsersRecipe(root, proofs, meter) : Compile(root, proofs, meter));
  recipe.overrides = source.overrides;
  std::string file = *root.origin.file;
  return LoadedRecipe{std::move(recipe), std::make_shared<const Node>(std::move(root)),
                      std::move(file), std::move(built_ins)};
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

LoadedRecipe LoadedFloor(const LoadedRecipe& loaded, absl::string_view seed, int floor) {
  return {FloorRecipe(loaded.recipe, seed, floor), loaded.resolved, loaded.file, loaded.built_ins};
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
