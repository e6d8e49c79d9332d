// The texts that a recipe is made of, and the tree that they make when laid over each other.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/work_meter.h"
#include "core/formats/recipe/additions.h"
#include "core/formats/recipe/catalogue.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

inline constexpr absl::string_view kUnnamedFile = "recipe_yaml";

// A name in the catalogue, or the path of a file that came with the request.
struct TextName {
  std::string name;
  const RecipeFile* file = nullptr;
  bool built_in = false;
  friend bool operator==(const TextName&, const TextName&) = default;
};

struct Layer {
  TextName text;  // With no name for a floor's entry, which is only a part of a text.
  const Node* root = nullptr;
};

// A request's recipe, parsed but not merged.
struct WrittenRecipe {
  std::string name;           // For want of a `name` in it.
  bool in_catalogue = false;  // It then goes by the name that asks for it.
  std::vector<Layer> layers;
  std::vector<Node> overrides;
};

// Follows `extends`. It keeps the files that it has parsed, so it must outlive the layers.
class Ancestry {
 public:
  Ancestry(const Catalogue& catalogue, const std::vector<RecipeFile>& files)
      : catalogue_(catalogue), files_(files) {}

  // All that a text extends, and last the text itself. One that is reached twice is listed only the
  // first time, so that a shared base never undoes a change made over it.
  absl::StatusOr<std::vector<Layer>> LayersOf(const TextName& top);
  // What a map within the text `home` extends, without that map.
  absl::StatusOr<std::vector<Layer>> LayersUnder(const Node& map, const TextName& home);

 private:
  absl::Status Add(const TextName& text);
  absl::Status AddParents(const Node& map, const TextName& home);
  absl::Status Extend(const TextName& child, const Node& reference);
  std::optional<TextName> Find(const TextName& child, const std::string& reference) const;
  std::optional<TextName> FindByNameOrPath(const TextName& child,
                                           const std::string& reference) const;

  const Catalogue& catalogue_;
  const std::vector<RecipeFile>& files_;
  std::map<const RecipeFile*, Node> parsed_;
  TreeSize size_;
  // Of the list that is being made.
  std::vector<Layer> layers_;
  std::vector<TextName> seen_;
  std::vector<TextName> open_;  // From the top down to the one being read.
};

// One dungeon's recipe, as far as it is merged. It takes no notice of a layer's `run`.
class MergedRecipe {
 public:
  absl::Status Add(const Layer& layer);
  // One that ParseOverride gave.
  absl::Status Override(const Node& layer);
  // Once all is merged. `name` serves where the tree has none. Unless every layer is built in, the
  // built-in additions give way until it compiles.
  absl::StatusOr<Recipe> Compile(const std::string& name, Proofs proofs, WorkMeter& meter);

  Node& root() { return root_; }
  const Node& root() const { return root_; }
  // The built-in texts in it, in the order of merging.
  const std::vector<std::string>& built_ins() const { return built_ins_; }

 private:
  Node root_;
  std::vector<std::string> built_ins_;
  Additions additions_{RecipeTable()};
  bool users_ = false;
};

}  // namespace undercroft
