#include "client/bindings/c/open.h"

#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

// Two such caches fit the address space of a 32-bit program.
constexpr int kMostCacheMib = 1024;

absl::StatusOr<size_t> CacheBytes(const Node& option) {
  int mib = 0;
  if (!absl::SimpleAtoi(option.text, &mib) || mib < 1 || mib > kMostCacheMib) {
    return Refuse(option.origin, option.key,
                  absl::StrCat("must be a whole number from 1 to ", kMostCacheMib, ", not ",
                               Describe(option)));
  }
  return static_cast<size_t>(mib) << 20U;
}

absl::StatusOr<Catalogue> CatalogueOf(const Node& option) {
#ifdef __EMSCRIPTEN__
  return Refuse(option.origin, option.key,
                "WebAssembly reads no files; send the recipe's text as a spec's recipeYaml");
#else
  if (option.kind != Node::Kind::kScalar) {
    return Refuse(option.origin, option.key, "must be a path, not " + Describe(option));
  }
  return Catalogue::WithDirectory(option.text);
#endif
}

}  // namespace

absl::StatusOr<std::unique_ptr<Service>> OpenService(absl::string_view options_json) {
  if (options_json.empty()) options_json = "{}";
  TreeSize size;
  UC_ASSIGN_OR_RETURN(const Node root, ParseValue(options_json, FileOrigin("options"), size));
  if (root.kind != Node::Kind::kMap) {
    return Refuse(root.origin, "", absl::StrCat("expected a JSON object, not ", Describe(root)));
  }
  Catalogue catalogue = Catalogue::BuiltIn();
  ServiceOptions options;
  for (const Node& option : root.children) {
    if (option.key == "recipeDirectory") {
      UC_ASSIGN_OR_RETURN(catalogue, CatalogueOf(option));
    } else if (option.key == "recipeCacheMib") {
      UC_ASSIGN_OR_RETURN(options.recipe_cache_bytes, CacheBytes(option));
    } else if (option.key == "dungeonCacheMib") {
      UC_ASSIGN_OR_RETURN(options.dungeon_cache_bytes, CacheBytes(option));
    } else {
      return Refuse(option.origin, "",
                    UnknownName("option", option.key,
                                {"dungeonCacheMib", "recipeCacheMib", "recipeDirectory"}));
    }
  }
  return std::make_unique<Service>(std::move(catalogue), options);
}

}  // namespace undercroft
