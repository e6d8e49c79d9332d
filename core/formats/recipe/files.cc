#include "core/formats/recipe/files.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/status.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/path.h"
#include "core/formats/recipe/text.h"
#include "core/formats/recipe/tree/edit.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

constexpr std::array<absl::string_view, 3> kExtensions = {".yaml", ".yml", ".json"};

// Packed text is, for each file, the line "%FILE <bytes> <escaped path>" and then its text.
constexpr absl::string_view kFileHeader = "%FILE ";
constexpr size_t kLongestPath = 4096;

absl::Status CheckTotals(const std::vector<RecipeFile>& files) {
  size_t bytes = 0;
  for (const RecipeFile& file : files) bytes += file.text.size();
  if (bytes <= kMaxRecipeBytes && files.size() <= kMaxRecipeFiles) return absl::OkStatus();
  return Refuse(PathOrigin(files[0].path), "",
                absl::StrCat("with the files that it extends, it is past the limit of ",
                             kMaxRecipeBytes / 1024, " KiB or ", kMaxRecipeFiles, " files"));
}

// Those of the text itself, and those of its floors.
std::vector<std::string> ParentsNamedIn(const Node& root) {
  std::vector<std::string> names;
  const auto add = [&](const Node& map) {
    const Node* extends = map.Find("extends");
    if (extends == nullptr) return;
    for (const Node& parent : extends->Items()) names.push_back(parent.text);
  };
  add(root);
  if (const Node* floors = FindIn(root, "run", "floors")) {
    std::ranges::for_each(floors->Items(), add);
  }
  return names;
}

// Adds the file and, once each, the local files that it extends. Any other name is for the service
// to know or to refuse.
absl::Status Gather(const std::string& path, TextReader read, std::vector<RecipeFile>& files) {
  if (std::ranges::count(files, path, &RecipeFile::path) > 0) return absl::OkStatus();
  UC_ASSIGN_OR_RETURN(const std::string text, read(path));
  files.push_back({path, text});
  UC_RETURN_IF_ERROR(CheckTotals(files));
  const absl::StatusOr<Node> root = ParseMap(text, PathOrigin(path));
  if (!root.ok()) return absl::OkStatus();
  for (const std::string& parent : ParentsNamedIn(*root)) {
    const Catalogue& built_in = Catalogue::BuiltIn();
    if (built_in.Has(parent) && !built_in.GivesWay(parent)) continue;
    for (const std::string& beside : PathsBeside(path, parent)) {
      if (std::error_code ignored; !fs::is_regular_file(PathOf(beside), ignored)) continue;
      UC_RETURN_IF_ERROR(Gather(beside, read, files));
      break;
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool HasRecipeExtension(absl::string_view path) {
  return std::ranges::any_of(
      kExtensions, [&](absl::string_view end) { return absl::EndsWithIgnoreCase(path, end); });
}

Origin PathOrigin(absl::string_view path) {
  constexpr size_t kShown = 240;
  const absl::string_view end = path.substr(path.size() - std::min(path.size(), kShown));
  return FileOrigin(IsUtf8(end) ? Shown(end, kShown) : absl::CHexEscape(end));
}

std::vector<std::string> PathsBeside(const std::string& from, const std::string& reference) {
  const std::string path =
      (PathOf(from).parent_path() / PathOf(reference)).lexically_normal().generic_string();
  if (HasRecipeExtension(path)) return {path};
  std::vector<std::string> paths;
  paths.reserve(kExtensions.size());
  for (const absl::string_view end : kExtensions) paths.push_back(absl::StrCat(path, end));
  return paths;
}

absl::StatusOr<std::string> ReadText(const std::string& path) {
  std::ifstream file(PathOf(path), std::ios::binary);
  std::string bytes(kMaxRecipeBytes + 1, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file.is_open() || file.bad()) {
    const std::string cause = std::generic_category().message(errno);
    return Refuse(PathOrigin(path), "", absl::StrCat("cannot be read: ", cause));
  }
  bytes.resize(file.gcount());
  return DecodeText(bytes, PathOrigin(path));
}

std::string Pack(const std::vector<RecipeFile>& files) {
  std::string packed;
  for (const RecipeFile& file : files) {
    absl::StrAppend(&packed, kFileHeader, file.text.size(), " ", absl::CEscape(file.path), "\n",
                    file.text);
  }
  return packed;
}

absl::StatusOr<std::vector<RecipeFile>> Unpack(absl::string_view text,
                                               absl::string_view unpacked_name) {
  std::vector<RecipeFile> files;
  if (!absl::StartsWith(text, kFileHeader)) {
    files.push_back({std::string(unpacked_name), std::string(text.substr(0, kMaxRecipeBytes + 1))});
    return files;
  }
  while (!text.empty()) {
    const std::pair<absl::string_view, absl::string_view> line_and_rest =
        absl::StrSplit(text, absl::MaxSplits('\n', 1));
    const std::pair<absl::string_view, absl::string_view> size_and_path = absl::StrSplit(
        absl::StripPrefix(line_and_rest.first, kFileHeader), absl::MaxSplits(' ', 1));
    size_t size = 0;
    std::string path;
    if (!absl::SimpleAtoi(size_and_path.first, &size) || size > line_and_rest.second.size() ||
        !absl::CUnescape(size_and_path.second, &path) || path.size() > kLongestPath) {
      return Refuse(PathOrigin(unpacked_name), "", "a %FILE line does not fit the text after it");
    }
    files.push_back({path, std::string(line_and_rest.second.substr(0, size))});
    UC_RETURN_IF_ERROR(CheckTotals(files));
    text = line_and_rest.second.substr(size);
  }
  return files;
}

absl::StatusOr<std::string> ReadRecipeFile(const std::string& path) {
  return ReadRecipeFile(path, ReadText);
}

absl::StatusOr<std::string> ReadRecipeFile(const std::string& path, TextReader read) {
  std::vector<RecipeFile> files;
  UC_RETURN_IF_ERROR(Gather(PathOf(path).lexically_normal().generic_string(), read, files));
  return Pack(files);
}

absl::StatusOr<RecipeSource> RecipeFromArgument(const std::string& name_or_file) {
  if (!HasRecipeExtension(name_or_file) && !absl::StrContains(name_or_file, '/')) {
    return RecipeSource{.name = name_or_file};
  }
  UC_ASSIGN_OR_RETURN(std::string text, ReadRecipeFile(name_or_file));
  return RecipeSource{.text = std::move(text)};
}

}  // namespace undercroft
