// A libFuzzer target: any bytes, as a recipe and as overrides. What loads must print and load again
// as itself, and every refusal must be UTF-8 text.
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/strings/str_split.h"
#include "core/diagnose/prove.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/text.h"

namespace undercroft {
namespace {

bool Behaves(const RecipeSource& source) {
  const absl::StatusOr<LoadedRecipe> loaded = LoadRecipe(source);
  if (!loaded.ok()) return IsUtf8(loaded.status().message());
  ProveConflict(loaded->recipe);
  const auto format = source.text.size() % 2 == 0 ? RecipeFormat::kYaml : RecipeFormat::kJson;
  const absl::StatusOr<LoadedRecipe> again = LoadRecipe({.text = PrintRecipe(*loaded, format)});
  return again.ok() && again->recipe.fingerprint == loaded->recipe.fingerprint;
}

}  // namespace
}  // namespace undercroft

// A first byte of "=" makes each further line an override.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  undercroft::RecipeSource source;
  if (size > 0 && bytes[0] == '=') {
    source.overrides = absl::StrSplit(bytes.substr(1), '\n', absl::SkipEmpty());
  } else {
    source.text = std::string(bytes);
  }
  if (!undercroft::Behaves(source)) __builtin_trap();
  return 0;
}
