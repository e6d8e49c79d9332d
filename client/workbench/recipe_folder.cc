#include "client/workbench/recipe_folder.h"

#include <algorithm>
#include <fstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "core/base/status.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/text.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNewRecipePath = "untitled.yaml";
constexpr absl::string_view kByteOrderMark = "\xef\xbb\xbf";

// Its lines fit the editor at its usual width. Each example works alone, on every built-in recipe.
constexpr absl::string_view kStarter = R"(# What you write here is laid over the
# recipe that it extends.
extends: $0

# To try an example, select its lines
# and press Ctrl+/.

## More side rooms, and more loops.
# branches: {rooms: 30, loops: 6}

## A new kind of room: a role, a
## production that proposes it, and a
## rule that holds on every seed.
# roles:
#   library: {tags: [safe]}
# productions:
#   side_trip:
#     study: {weight: 3, rooms: [library]}
# rules:
#   two_libraries:
#     rooms: {is: library}
#     count: {min: 2, max: 2}

## Keys with names of your own.
# locks:
#   count: 2
#   keys: [ruby_key, moon_key]

## A key to the rooms of your choice.
# keys:
#   vault_key: {locks: {is: vault}}
)";

// Tells a recipe from the other YAML and JSON that a project holds, by its outermost keys. The file
// may be private, so a refusal gives only the line, where the parser's own would quote it.
absl::Status CheckIsRecipe(const std::string& path, const std::string& text) {
  Origin at = PathOrigin(path);
  if (const absl::StatusOr<Node> root = ParseMap(text, at); root.ok()) {
    const auto unknown = std::ranges::find_if(root->children, [](const Node& entry) {
      return RecipeTable().Under(entry.key) == nullptr;
    });
    if (unknown == root->children.end()) return absl::OkStatus();
    at = unknown->origin;
  } else if (const std::optional<RecipeProblem> problem = ProblemOf(root.status())) {
    at.line = problem->line;
  }
  return Refuse(at, "",
                "not a recipe, or one with a mistake here; to see which, start the workbench on "
                "it with --recipe");
}

// Keeps the line ends and the byte order mark of the file at `path`, so that a save changes only
// the lines that were edited.
std::string InStyleOf(const std::string& path, const std::string& text) {
  std::string first_line;
  std::getline(std::ifstream(path, std::ios::binary), first_line);
  return absl::StrCat(
      absl::StartsWith(first_line, kByteOrderMark) ? kByteOrderMark : "",
      absl::EndsWith(first_line, "\r") ? absl::StrReplaceAll(text, {{"\n", "\r\n"}}) : text);
}

}  // namespace

RecipeFolder::RecipeFolder(std::string start_name, const std::string& start_path, FileWriter write)
    : start_name_(std::move(start_name)),
      start_file_(fs::path(start_path).filename()),
      folder_(fs::path(start_path).lexically_normal().parent_path()),
      write_(std::move(write)),
      known_paths_({(folder_ / start_file_).string()}) {}

absl::StatusOr<std::string> RecipeFolder::PathOf(const std::string& file) const {
  if (file.empty() && start_file_.empty()) return kNewRecipePath;
  if (file.empty() || file == start_file_) return (folder_ / start_file_).string();
  const auto refuse = [&](absl::string_view why) {
    return absl::InvalidArgumentError(absl::StrCat(Quoted(file), " ", why));
  };
  if (file.find_first_of("/\\") != std::string::npos || file[0] == '.' ||
      std::ranges::any_of(file, absl::ascii_iscntrl)) {
    return refuse("is not a plain file name; give one with no folder, and no dot at its start");
  }
  if (!HasRecipeExtension(file)) return refuse("does not end in .yaml, .yml or .json");
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(folder_ / file, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    return refuse("is a link or a folder, not a file of this folder");
  }
  return (folder_ / file).string();
}

absl::StatusOr<std::string> RecipeFolder::Read(const std::string& path) {
  UC_ASSIGN_OR_RETURN(std::string text, ReadText(path));
  if (!known_paths_.contains(path)) UC_RETURN_IF_ERROR(CheckIsRecipe(path, text));
  known_paths_.insert(path);
  return text;
}

absl::StatusOr<std::optional<std::string>> RecipeFolder::ReadIfPresent(const std::string& path) {
  if (std::error_code error; !fs::exists(path, error) && !error) return std::nullopt;
  UC_ASSIGN_OR_RETURN(std::string text, Read(path));
  return text;
}

std::vector<std::string> RecipeFolder::List() const {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder_ / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string file = entry->path().filename();
    const absl::StatusOr<std::string> path = PathOf(file);
    const absl::StatusOr<std::string> text = path.ok() ? ReadText(*path) : path;
    if (text.ok() && CheckIsRecipe(*path, *text).ok()) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

absl::StatusOr<OpenRecipe> RecipeFolder::Open(const std::string& file) {
  UC_ASSIGN_OR_RETURN(const std::string path, PathOf(file));
  const std::string& name = file.empty() ? start_file_ : file;
  if (name.empty()) {
    return OpenRecipe{start_name_, "", path, absl::Substitute(kStarter, start_name_)};
  }
  const std::scoped_lock lock(mutex_);
  UC_ASSIGN_OR_RETURN(std::optional<std::string> text, ReadIfPresent(path));
  std::error_code ignored;
  return OpenRecipe{fs::weakly_canonical(fs::absolute(path, ignored), ignored), name, path,
                    std::move(text)};
}

absl::StatusOr<std::string> RecipeFolder::PackEdit(const std::string& file,
                                                   const std::string& text) {
  UC_ASSIGN_OR_RETURN(const std::string path, PathOf(file));
  const std::scoped_lock lock(mutex_);
  return ReadRecipeFile(
      path, [&](const std::string& wanted) { return wanted == path ? text : Read(wanted); });
}

absl::Status RecipeFolder::Save(const std::string& file, const std::string& text,
                                const std::optional<std::string>& replaced) {
  if (file.empty()) return absl::InvalidArgumentError("the recipe needs a name");
  UC_ASSIGN_OR_RETURN(const std::string path, PathOf(file));
  const std::scoped_lock lock(mutex_);
  if (std::error_code ignored; !replaced && fs::exists(path, ignored)) {
    return absl::AlreadyExistsError(absl::StrCat(Quoted(file), " exists; choose another name"));
  }
  UC_ASSIGN_OR_RETURN(const std::optional<std::string> present, ReadIfPresent(path));
  if (present != replaced) {
    return absl::AbortedError(absl::StrCat(Quoted(file), " has just changed on disk"));
  }
  const std::string bytes = InStyleOf(path, text);
  // A recipe may be saved with mistakes, but not as a file that could never be opened again.
  UC_RETURN_IF_ERROR(DecodeText(bytes, PathOrigin(path)).status());
  UC_RETURN_IF_ERROR(write_(path, bytes));
  known_paths_.insert(path);
  return absl::OkStatus();
}

}  // namespace undercroft
