#include "core/formats/recipe/tree/names.h"

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/base/vocabulary.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/model/terrain.h"

namespace undercroft {

NameTables::NameTables() {
  for (const Category category : kCategories) {
    tables_[kContentNames.noun].emplace(NameOf(category), Declaration{"category"});
  }
  for (const absl::string_view name : {kDoorTerrain, kSceneryTerrain}) {
    tables_[kTerrainNames.noun].emplace(name, Declaration{kTerrainNames.noun});
  }
}

absl::Status NameTables::Declare(const NameKind& kind, const std::string& name,
                                 const Origin& origin, const std::string& key_path) {
  if (name.empty() || name.size() > kMaxNameBytes) {
    return Refuse(origin, key_path, absl::StrCat("a name has 1 to ", kMaxNameBytes, " bytes"));
  }
  return Add(kind, name, {kind.noun, origin, key_path});
}

absl::Status NameTables::Add(const NameKind& kind, const std::string& name,
                             const Declaration& declaration) {
  const Declaration& first = tables_[kind.noun].emplace(name, declaration).first->second;
  if (first.noun != declaration.noun) {
    const std::string where =
        first.origin.file ? absl::StrCat(" (", *first.origin.file, ":", first.origin.line, ")")
                          : "";
    return Refuse(declaration.origin, declaration.key_path,
                  absl::StrCat("the ", declaration.noun, " ", Quoted(name), " has the name of the ",
                               first.noun, " ", Quoted(name), where, "; rename one of them"));
  }
  for (const NameKind* wider : kind.within) {
    if (wider != nullptr) UC_RETURN_IF_ERROR(Add(*wider, name, declaration));
  }
  return absl::OkStatus();
}

void NameTables::Seal() {
  for (auto& [noun, table] : tables_) {
    int number = 0;
    for (auto& [name, declaration] : table) declaration.number = number++;
  }
}

const NameTables::Table& NameTables::Of(const NameKind& kind) const {
  static const Table* const kNone = new Table;
  const auto found = tables_.find(kind.noun);
  return found == tables_.end() ? *kNone : found->second;
}

std::vector<std::string> NameTables::Sorted(const NameKind& kind) const {
  std::vector<std::string> names;
  for (const auto& [name, declaration] : Of(kind)) names.push_back(name);
  return names;
}

int NameTables::NumberOf(const NameKind& kind, absl::string_view name) const {
  const Table& table = Of(kind);
  const auto found = table.find(name);
  if (found == table.end()) return -1;
  return kind.numbered_within ? NumberOf(*kind.within[0], name) : found->second.number;
}

}  // namespace undercroft
