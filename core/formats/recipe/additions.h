// The entries that the built-in recipes have gained since their first release. A recipe that was
// written before them must go on working, so each gives way to it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// What users' layers have done to a recipe.
struct UsersChanges {
  enum class Change : uint8_t { kDefined, kRemoved, kDropped };
  // Declared names, each with its kind and what has become of it.
  using Names = std::multimap<std::string, std::pair<const NameKind*, Change>>;

  Names names;
  std::set<std::string> removed_keys;  // Dotted.
};

// Follows the layers of one recipe. The built-in text that names a dropped addition goes with it.
class Additions {
 public:
  explicit Additions(const Field& table) : table_(table) {}

  // Calls `merge` to lay `layer` over `base`. An addition is dropped if it names something that a
  // user's layer removes, if one defines its name or a name that it declares, or if its map is past
  // its limit, whether that layer comes after it or before. An override of a key within an addition
  // changes it, as it would any entry.
  absl::Status Merge(const Node& layer, Node& base,
                     absl::FunctionRef<absl::Status(const Node& layer)> merge);

  // These return whether there was any to drop. The first drops the one that holds a dotted key.
  bool DropAt(absl::string_view key, Node& root) const;
  bool DropAll(Node& root) const;

 private:
  const Field& table_;
  UsersChanges so_far_;
  bool has_users_layer_ = false;
};

}  // namespace undercroft
