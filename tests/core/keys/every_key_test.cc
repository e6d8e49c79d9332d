// A new key of the recipe needs a test in this folder that sets it and measures the dungeon.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/formats/recipe/compile.h"

namespace undercroft {
namespace {

// Adds the keys at or under `path` that `tests` do not name in quotes. A key whose value is a
// selector, a range or a map of plain values counts as one.
void FindUntested(const Field& field, const std::string& path, const std::string& tests,
                  std::vector<std::string>& untested) {
  const bool container = field.type == Field::Type::kMap || field.type == Field::Type::kList;
  if (container && field.item().has_keys()) {
    FindUntested(field.item(), field.type == Field::Type::kMap ? path + ".*" : path, tests,
                 untested);
  } else if (field.type == Field::Type::kRecord && field.shared.empty()) {
    for (const Field& key : field.fields) {
      FindUntested(key, absl::StrCat(path, ".", key.key), tests, untested);
    }
  } else if (!absl::StrContains(tests, absl::StrCat("\"", path, "\"")) &&
             !absl::StrContains(tests, absl::StrCat("\"", path, "."))) {
    untested.push_back(path);
  }
}

TEST(EveryKey, IsNamedByATest) {
  std::string tests;
  for (const auto& entry : std::filesystem::directory_iterator("tests/core/keys")) {
    std::ifstream file(entry.path());
    tests.append(std::istreambuf_iterator<char>(file), {});
  }
  std::vector<std::string> untested;
  for (const Field& section : RecipeTable().fields) {
    // The other keys at the top name the recipe and its parents.
    if (section.has_keys()) FindUntested(section, section.key, tests, untested);
  }
  EXPECT_THAT(untested, testing::IsEmpty());
}

}  // namespace
}  // namespace undercroft
