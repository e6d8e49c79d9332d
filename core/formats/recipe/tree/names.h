// The names that a recipe declares.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

inline constexpr NameKind kLabelNames = {"role or tag"};  // Recipe::labels.
inline constexpr NameKind kChainNames = {"role or production"};
inline constexpr NameKind kRoleNames = {"role", {&kLabelNames, &kChainNames}};
inline constexpr NameKind kTagNames = {"tag", {&kLabelNames}, true};
inline constexpr NameKind kClusterKindNames = {"cluster kind", {&kLabelNames}};
inline constexpr NameKind kProductionNames = {"production", {&kChainNames}};
inline constexpr NameKind kFlowNames = {"flow"};
inline constexpr NameKind kTerrainNames = {"terrain"};
inline constexpr NameKind kContentNames = {"entity or category"};
inline constexpr NameKind kEntityNames = {"entity", {&kContentNames}};  // Recipe::entity_kinds.

// The entities of one category, numbered as EntityKindId. The noun is the category's name.
inline constexpr NameKind kEnemyNames = {"enemy", {&kEntityNames}, true};
inline constexpr NameKind kHazardNames = {"hazard", {&kEntityNames}, true};
inline constexpr NameKind kPickupNames = {"pickup", {&kEntityNames}, true};
inline constexpr NameKind kKeyNames = {"key", {&kEntityNames}, true};
inline constexpr NameKind kQuestNames = {"quest", {&kEntityNames}, true};
inline constexpr NameKind kPropNames = {"prop", {&kEntityNames}, true};

class NameTables {
 public:
  struct Declaration {
    absl::string_view noun;  // Of the narrowest kind.
    Origin origin;           // With no file for a category.
    std::string key_path;
    int number = 0;
  };
  using Table = std::map<std::string, Declaration, std::less<>>;

  // Starts with the categories in kContentNames, and the terrains that need no declaring.
  NameTables();

  // Refuses a name that already stands for another kind of thing in a wider kind.
  absl::Status Declare(const NameKind& kind, const std::string& name, const Origin& origin,
                       const std::string& key_path);
  // Numbers the names, once all are declared.
  void Seal();

  const Table& Of(const NameKind& kind) const;
  std::vector<std::string> Sorted(const NameKind& kind) const;
  // -1 if it is not declared as that kind.
  int NumberOf(const NameKind& kind, absl::string_view name) const;

 private:
  absl::Status Add(const NameKind& kind, const std::string& name, const Declaration& declaration);

  std::map<absl::string_view, Table> tables_;
};

}  // namespace undercroft
