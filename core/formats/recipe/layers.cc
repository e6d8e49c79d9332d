#include "core/formats/recipe/layers.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/displaced.h"
#include "core/formats/recipe/merge.h"
#include "core/formats/recipe/path.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

TextName InCatalogue(const std::string& name, const Catalogue& catalogue) {
  return {name, nullptr, catalogue.IsBuiltIn(name)};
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

}  // namespace

absl::StatusOr<std::vector<Layer>> Ancestry::LayersOf(const TextName& top) {
  seen_.clear();
  UC_RETURN_IF_ERROR(Add(top));
  return std::exchange(layers_, {});
}

absl::StatusOr<std::vector<Layer>> Ancestry::LayersUnder(const Node& map, const TextName& home) {
  seen_.clear();
  UC_RETURN_IF_ERROR(AddParents(map, home));
  return std::exchange(layers_, {});
}

absl::Status Ancestry::Add(const TextName& text) {
  const Node* root = nullptr;
  if (text.file == nullptr) {
    const Catalogue& home = text.built_in ? Catalogue::BuiltIn() : catalogue_;
    UC_RETURN_IF_ERROR(home.Parsed(text.name).status());
    root = &*home.Parsed(text.name);
  } else {
    if (!parsed_.contains(text.file)) {
      UC_ASSIGN_OR_RETURN(parsed_[text.file],
                          ParseMap(text.file->text, PathOrigin(text.name), size_));
    }
    root = &parsed_[text.file];
  }
  seen_.push_back(text);
  open_.push_back(text);
  UC_RETURN_IF_ERROR(AddParents(*root, text));
  open_.pop_back();
  layers_.push_back({text, root});
  return absl::OkStatus();
}

absl::Status Ancestry::AddParents(const Node& map, const TextName& home) {
  const Node* extends = map.Find("extends");
  if (extends == nullptr || extends->kind == Node::Kind::kNull) return absl::OkStatus();
  for (const Node& reference : extends->Items()) UC_RETURN_IF_ERROR(Extend(home, reference));
  return absl::OkStatus();
}

absl::Status Ancestry::Extend(const TextName& child, const Node& reference) {
  const auto refuse = [&](std::string why) {
    return Refuse(reference.origin, "extends", std::move(why));
  };
  if (reference.kind != Node::Kind::kScalar) {
    return refuse("expected a recipe's name or a file, not " + Describe(reference));
  }
  const std::optional<TextName> parent = Find(child, reference.text);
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
      std::ranges::count(seen_, false, &TextName::built_in) == kMaxRecipeFiles) {
    return refuse(absl::StrCat("past the limit of ", kMaxRecipeFiles, " files in one recipe"));
  }
  return Add(*parent);
}

// A user's file that has taken a built-in name does not stand in for the built-in text where
// another built-in one extends that, or where it does so itself.
std::optional<TextName> Ancestry::Find(const TextName& child, const std::string& reference) const {
  std::optional<TextName> found = FindByNameOrPath(child, reference);
  if (!Catalogue::BuiltIn().Has(reference)) return found;
  return found && found != child && !child.built_in ? found : TextName{reference, nullptr, true};
}

std::optional<TextName> Ancestry::FindByNameOrPath(const TextName& child,
                                                   const std::string& reference) const {
  if (catalogue_.Has(reference) && !catalogue_.GivesWay(reference)) {
    return InCatalogue(reference, catalogue_);
  }
  for (const std::string& path : PathsBeside(child.name, reference)) {
    if (child.file == nullptr) {
      const std::string name = PathOf(path).replace_extension().generic_string();
      if (catalogue_.Has(name)) return InCatalogue(name, catalogue_);
    } else if (const auto file = std::ranges::find(files_, path, &RecipeFile::path);
               file != files_.end()) {
      return TextName{path, &*file};
    }
  }
  return std::nullopt;
}

absl::Status MergedRecipe::Add(const Layer& layer) {
  if (layer.text.built_in && !layer.text.name.empty()) built_ins_.push_back(layer.text.name);
  users_ = users_ || !layer.text.built_in;
  root_.Remove("name");
  root_.Remove("description");
  std::optional<Node> rest;
  if (layer.root->Find("run") != nullptr) rest.emplace(*layer.root).Remove("run");
  UC_RETURN_IF_ERROR(MergeOver(RecipeTable(), rest ? *rest : *layer.root, root_, additions_));
  root_.Remove("extends");
  root_.Remove("$schema");
  return absl::OkStatus();
}

absl::Status MergedRecipe::Override(const Node& layer) {
  users_ = true;
  if (layer.Find("run") != nullptr) return absl::OkStatus();
  const Origin top = root_.origin;
  UC_RETURN_IF_ERROR(MergeOver(RecipeTable(), layer, root_));
  root_.origin = top;
  return absl::OkStatus();
}

absl::StatusOr<Recipe> MergedRecipe::Compile(const std::string& name, Proofs proofs,
                                             WorkMeter& meter) {
  DropBuiltInLandscape(root_);
  if (root_.Find("name") == nullptr) {
    root_.children.push_back({Node::Kind::kScalar, "name", root_.origin, name});
  }
  return users_ ? CompileUsersRecipe(root_, proofs, meter)
                : undercroft::Compile(root_, proofs, meter);
}

}  // namespace undercroft
