#include "core/formats/recipe/catalogue.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <mutex>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/built_in.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/path.h"
#include "core/formats/recipe/text.h"

namespace undercroft {

namespace fs = std::filesystem;

struct Catalogue::Entry {
  Origin file;
  std::string text;
  std::once_flag once;
  absl::StatusOr<Node> parsed;
};

namespace {

// Those of the first release. A user may have given a file any other name.
constexpr absl::string_view kFirstNames[] = {
    "caverns",           "crypt",         "keep",         "ruins",
    "base/architecture", "base/garrison", "base/grammar", "base/outlaws",
    "base/population",   "base/undead",   "base/wildlife"};

// Whether a link leads back to one of the `levels` folders above it.
bool LeadsBack(const fs::path& link, int levels) {
  std::error_code ignored;
  for (fs::path above = link.parent_path(); levels-- > 0; above = above.parent_path()) {
    if (fs::equivalent(link, above, ignored)) return true;
  }
  return false;
}

// Relative to `directory`. A Kubernetes volume keeps its files in a hidden folder, and has links to
// them and to their folders. So hidden entries are passed over, and links are followed.
absl::StatusOr<std::set<std::string>> RecipePaths(const std::string& directory) {
  std::set<std::string> paths;
  std::error_code error;
  const auto options = fs::directory_options::follow_directory_symlink;
  for (fs::recursive_directory_iterator entry(PathOf(directory), options, error), end;
       !error && entry != end; entry.increment(error)) {
    if (absl::StartsWith(entry->path().filename().string(), ".") ||
        LeadsBack(entry->path(), entry.depth() + 1)) {
      entry.disable_recursion_pending();
    } else if (HasRecipeExtension(entry->path().string())) {
      paths.insert(entry->path().lexically_relative(PathOf(directory)).generic_string());
    }
  }
  if (!error) return paths;
  return Refuse(PathOrigin(directory), "",
                "cannot be read as a recipe directory: " + error.message());
}

}  // namespace

bool Catalogue::IsBuiltIn(const std::string& name) const {
  const auto entry = entries_.find(name);
  return entry != entries_.end() && entry->second->file.built_in;
}

bool Catalogue::GivesWay(const std::string& name) const {
  return IsBuiltIn(name) && std::ranges::find(kFirstNames, name) == std::end(kFirstNames);
}

absl::Status Catalogue::Add(const std::string& path, const std::string& file, std::string text) {
  const std::string name = PathOf(path).replace_extension().string();
  if (!IsUtf8(name)) return Refuse(PathOrigin(file), "", "its name is not UTF-8 text");
  if (const auto other = entries_.find(name); other != entries_.end() && !GivesWay(name)) {
    return Refuse(PathOrigin(file), "",
                  absl::StrCat("the name ", Quoted(name), " is taken by ",
                               *other->second->file.file, "; rename this file"));
  }
  Entry& entry = *(entries_[name] = std::make_shared<Entry>());
  entry.file = PathOrigin(file);
  entry.text = std::move(text);
  return absl::OkStatus();
}

const Catalogue& Catalogue::BuiltIn() {
  static const Catalogue* const kBuiltIn = [] {
    auto* catalogue = new Catalogue;
    for (const BuiltInFile& file : BuiltInFiles()) {
      const std::string path(file.path);
      // They are all .yaml files of one tree, so no two have the same name.
      catalogue->Add(path, "built-in " + path, std::string(file.text)).IgnoreError();
    }
    for (const auto& [name, entry] : catalogue->entries_) entry->file.built_in = true;
    return catalogue;
  }();
  return *kBuiltIn;
}

absl::StatusOr<Catalogue> Catalogue::WithDirectory(const std::string& directory) {
  Catalogue catalogue = BuiltIn();
  UC_ASSIGN_OR_RETURN(const std::set<std::string> paths, RecipePaths(directory));
  for (const std::string& path : paths) {
    const std::string file = (PathOf(directory) / PathOf(path)).string();
    UC_ASSIGN_OR_RETURN(std::string text, ReadText(file));
    UC_RETURN_IF_ERROR(catalogue.Add(path, file, std::move(text)));
  }
  for (const std::string& name : catalogue.Names()) {
    if (!catalogue.IsBuiltIn(name))
      UC_RETURN_IF_ERROR(LoadRecipe({.name = name}, catalogue).status());
  }
  return catalogue;
}

std::vector<std::string> Catalogue::Names() const {
  std::vector<std::string> names;
  for (const auto& [name, entry] : entries_) {
    if (!absl::StrContains(name, '/')) names.push_back(name);
  }
  return names;
}

const absl::StatusOr<Node>& Catalogue::Parsed(const std::string& name) const {
  Entry& entry = *entries_.at(name);
  std::call_once(entry.once, [&] { entry.parsed = ParseMap(entry.text, entry.file); });
  return entry.parsed;
}

}  // namespace undercroft
