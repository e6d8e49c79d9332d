#include <optional>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/output.h"
#include "common/program/printable.h"
#include "core/base/status.h"
#include "core/formats/messages/dungeon.h"
#include "core/verify/verify.h"

namespace undercroft {
namespace {

std::string DescribeRules(const v1::VerifyResponse& found) {
  if (!found.rules_skipped_reason().empty()) return "not checked: " + found.rules_skipped_reason();
  std::string text = absl::StrCat("checked the sizes and the ", found.rules_checked_size(),
                                  " rules of ", found.recipe());
  if (!found.overrides().empty())
    absl::StrAppend(&text, " with ", absl::StrJoin(found.overrides(), ", "));
  return text;
}

std::string Describe(const v1::VerifyResponse& found) {
  std::string text;
  const auto line = [&](absl::string_view label, absl::string_view what) {
    absl::StrAppend(&text, Printable(absl::StrCat(label, ": ", what)), "\n");
  };
  for (const v1::Fault& fault : found.faults()) line(fault.guarantee(), fault.message());
  const int faults = found.faults_size();
  if (faults > 0) text += "\n";
  line("guarantees", found.sound()
                         ? "sound"
                         : absl::StrCat("broken, with ", faults, faults == 1 ? " fault" : " faults",
                                        faults >= kMaxFaults ? " or more" : ""));
  line("recipe", DescribeRules(found));
  if (!found.digest().empty()) {
    line("digest", found.digests_match() ? "matches" : "stale: the dungeon has been edited");
  }
  return text;
}

class VerifyCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("DUNGEON", "FILE", path_, "A saved dungeon, as JSON or binpb; - for stdin");
    flags.Require("DUNGEON");
    recipe_.Declare(flags);
    flags.Choice("--format", {"text", "json"}, format_, "How to report");
    flags.Text("--restamp", "PATH", restamp_path_,
               "Save a sound dungeon here with fresh digests: binary for a .binpb, else JSON");
  }

  absl::Status Run(const Context& context) override {
    if (restamp_path_ && IsStdout(*restamp_path_)) {
      return absl::InvalidArgumentError("--restamp needs a file's name: stdout takes the report");
    }
    UC_ASSIGN_OR_RETURN(const v1::DungeonSpec spec, recipe_.ToSpec());
    v1::VerifyRequest request;
    UC_ASSIGN_OR_RETURN(*request.mutable_dungeon(), ReadDungeonFile(path_));
    if (!spec.recipe().empty()) request.set_recipe(spec.recipe());
    if (!spec.recipe_yaml().empty()) request.set_recipe_yaml(spec.recipe_yaml());
    *request.mutable_overrides() = spec.overrides();

    UC_ASSIGN_OR_RETURN(const v1::VerifyResponse found, context.client.Verify(request));
    UC_RETURN_IF_ERROR(WriteOutput("", format_ == "json" ? ToJson(found) + "\n" : Describe(found)));
    if (!found.sound()) {
      return absl::FailedPreconditionError(restamp_path_ ? "a broken dungeon is not restamped"
                                                         : "");
    }
    if (restamp_path_) return Restamp(found, *request.mutable_dungeon());
    if (found.digests_match()) return absl::OkStatus();
    return absl::FailedPreconditionError(
        "if the edits are meant, --restamp PATH saves the dungeon with fresh digests");
  }

 private:
  absl::Status Restamp(const v1::VerifyResponse& found, v1::Dungeon& dungeon) const {
    dungeon.set_digest(found.digest());
    dungeon.set_layout_digest(found.layout_digest());
    const bool binary = absl::EndsWithIgnoreCase(*restamp_path_, ".binpb");
    UC_RETURN_IF_ERROR(
        WriteOutput(*restamp_path_, binary ? dungeon.SerializeAsString() : ToJson(dungeon) + "\n"));
    Note(absl::StrCat("saved ", *restamp_path_, " with the digest ", found.digest()));
    return absl::OkStatus();
  }

  std::string path_;
  RecipeFlags recipe_;
  std::string format_ = "text";
  std::optional<std::string> restamp_path_;
};

}  // namespace

std::unique_ptr<Command> MakeVerifyCommand() { return std::make_unique<VerifyCommand>(); }

}  // namespace undercroft
