#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "client/cli/command.h"
#include "client/cli/commands/recipe_request.h"
#include "client/cli/exports.h"
#include "client/cli/output.h"
#include "core/formats/escape.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/load.h"

namespace undercroft {
namespace {

std::string AsColumns(const v1::ListRecipesResponse& list) {
  size_t width = 0;
  for (const auto& recipe : list.recipes()) width = std::max(width, recipe.name().size());
  std::string text;
  for (const auto& recipe : list.recipes()) {
    absl::StrAppendFormat(&text, "%-*s  %s\n", width, Visible(recipe.name()),
                          Visible(absl::StripAsciiWhitespace(recipe.description())));
  }
  return text;
}

class RecipesCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    recipe_.Declare(flags, "RECIPE");
    flags.Choice("--format", {"yaml", "json"}, format_,
                 "By default the extension of -o, or else yaml");
    flags.Switch("--schema", schema_, "Print the JSON Schema of recipes, for an editor");
    flags.Text("-o,--output", "PATH", path_, "Write to this file instead of stdout");
  }

  absl::Status Run(const Context& context) override {
    if (format_.empty() && !schema_) {
      UC_ASSIGN_OR_RETURN(format_, FormatOfPath(path_, {"yaml", "yml", "json"}));
    }
    UC_ASSIGN_OR_RETURN(const std::string text, Text(context.client));
    return WriteOutput(path_, text);
  }

 private:
  absl::StatusOr<std::string> Text(const Client& client) const {
    const bool names_one = !recipe_.recipe.empty() || !recipe_.overrides.empty();
    if (schema_ && names_one) return absl::InvalidArgumentError("--schema takes no recipe");
    if (schema_) return RecipeSchema();
    if (!names_one) {
      UC_ASSIGN_OR_RETURN(const v1::ListRecipesResponse list, client.ListRecipes({}));
      return format_ == "json" ? ToJson(list) + "\n" : AsColumns(list);
    }
    UC_ASSIGN_OR_RETURN(auto request, RecipeRequest<v1::GetRecipeRequest>(recipe_));
    request.set_format(format_ == "json" ? v1::RECIPE_FORMAT_JSON : v1::RECIPE_FORMAT_YAML);
    UC_ASSIGN_OR_RETURN(const v1::GetRecipeResponse recipe, client.GetRecipe(request));
    Note("fingerprint " + recipe.fingerprint());
    return recipe.text();
  }

  RecipeFlags recipe_;
  std::string format_;
  bool schema_ = false;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> MakeRecipesCommand() { return std::make_unique<RecipesCommand>(); }

}  // namespace undercroft
