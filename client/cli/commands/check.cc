#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/command.h"
#include "client/cli/commands/recipe_request.h"
#include "client/cli/output.h"
#include "common/program/printable.h"
#include "core/formats/escape.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/check/parts.h"

namespace undercroft {
namespace {

constexpr int kRulesShown = 5;
constexpr int kWarningsShown = 12;

// Such as " (floors 2 to 4, 7)". Empty where it is about every floor.
std::string FloorsOf(const v1::RecipeWarning& warning, int all) {
  if (warning.floors_size() == all) return "";
  std::string text = warning.floors_size() == 1 ? " (floor " : " (floors ";
  for (int i = 0; i < warning.floors_size(); ++i) {
    const int first = i;
    while (i + 1 < warning.floors_size() && warning.floors(i + 1) == warning.floors(i) + 1) ++i;
    absl::StrAppend(&text, first > 0 ? ", " : "", warning.floors(first));
    if (i > first) absl::StrAppend(&text, " to ", warning.floors(i));
  }
  return text + ")";
}

std::string WarningsAsText(const v1::CheckRecipeResponse& check) {
  std::string text = check.warnings().empty() ? "" : "\n";
  for (int i = 0; i < check.warnings_size() && i < kWarningsShown; ++i) {
    const v1::RecipePart& part = check.warnings(i).part();
    const std::string place = PlaceOf({part.key(), "", part.file(), part.line(), part.inherited()});
    text += Visible(absl::StrCat("warning: ", place, ": ", check.warnings(i).message(),
                                 FloorsOf(check.warnings(i), check.floors()))) +
            "\n";
  }
  if (check.warnings_size() > kWarningsShown) {
    absl::StrAppend(&text, "and ", check.warnings_size() - kWarningsShown,
                    " more warnings, which --format json lists\n");
  }
  return text;
}

// Each line starts with a line feed.
std::string ExplanationAsText(const v1::CheckRecipeResponse& check) {
  return check.has_explanation() ? "\n" + PrintableLines(check.explanation().text()) : "";
}

std::string AsText(const std::string& recipe, const v1::CheckRecipeResponse& check) {
  std::string text =
      Visible(absl::StrCat(recipe, ": ", check.summary())) + ExplanationAsText(check) + "\n";
  if (check.seeds_failed() == check.seeds_tried()) return text;
  absl::StrAppendFormat(&text, "first attempt: %d of %d seeds\nfingerprint: %s\n",
                        check.seeds_tried() - check.seeds_failed() - check.seeds_retried(),
                        check.seeds_tried(), check.fingerprint());
  if (!check.strains().empty()) text += "\nbacktracks a seed  failed attempts  rule\n";
  for (int i = 0; i < check.strains_size() && i < kRulesShown; ++i) {
    const v1::RuleStrain& strain = check.strains(i);
    absl::StrAppendFormat(&text, "%17.1f  %15d  %s%s\n",
                          static_cast<double>(strain.backtracks()) / check.seeds_tried(),
                          strain.failed_attempts(), Visible(strain.rule()),
                          strain.floor() > 0 ? absl::StrCat(", on floor ", strain.floor()) : "");
  }
  return text;
}

class CheckCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    recipe_.Declare(flags, "RECIPE");
    flags.Require("RECIPE");
    flags.Number("--tries", 0, 1000, seeds_,
                 "Try the seeds from 1 to this; 0 looks only for proofs");
    flags.Choice("--format", {"text", "json"}, format_, "How to print the findings");
  }

  absl::Status Run(const Context& context) override {
    UC_ASSIGN_OR_RETURN(auto request, RecipeRequest<v1::CheckRecipeRequest>(recipe_));
    request.set_seeds(seeds_);
    UC_ASSIGN_OR_RETURN(const v1::CheckRecipeResponse check, context.client.CheckRecipe(request));
    const bool invalid = check.verdict() == v1::RECIPE_VERDICT_INVALID;
    if (format_ == "json") {
      UC_RETURN_IF_ERROR(WriteOutput("", ToJson(check) + "\n"));
    } else if (!invalid) {
      UC_RETURN_IF_ERROR(WriteOutput("", AsText(recipe_.recipe, check) + WarningsAsText(check)));
    }
    // The exit codes are those that `generate` would give.
    if (invalid) return absl::InvalidArgumentError(check.summary() + ExplanationAsText(check));
    if (check.verdict() == v1::RECIPE_VERDICT_CONFLICT_PROVED)
      return absl::InvalidArgumentError("");
    if (check.verdict() == v1::RECIPE_VERDICT_CONFLICT_SEEN) return absl::AbortedError("");
    return absl::OkStatus();
  }

 private:
  RecipeFlags recipe_;
  int seeds_ = 100;
  std::string format_ = "text";
};

}  // namespace

std::unique_ptr<Command> MakeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace undercroft
