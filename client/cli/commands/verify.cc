#include <optional>
#include <string>
#include <utility>
#include <vector>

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
  std::string text =
      found.floors().empty()
          ? absl::StrCat("checked the sizes and the ", found.rules_checked_size(), " rules of ")
          : absl::StrCat("checked each floor's sizes and rules, and the ",
                         found.rules_checked_size(), " rules of the run, by ");
  text += found.recipe();
  if (!found.overrides().empty())
    absl::StrAppend(&text, " with ", absl::StrJoin(found.overrides(), ", "));
  return text;
}

// Empty where no digest could be computed.
std::string DescribeDigests(const v1::VerifyResponse& found) {
  if (found.digests_match()) return "matches";
  if (!found.digest().empty()) return "stale: the dungeon has been edited";
  std::vector<int> stale;
  for (int i = 0; i < found.floors_size(); ++i) {
    const v1::VerifyResponse& floor = found.floors(i);
    if (!floor.digests_match() && !floor.digest().empty()) stale.push_back(i + 1);
  }
  if (stale.empty()) return "";
  return absl::StrCat(stale.size() == 1 ? "stale: floor " : "stale: floors ",
                      absl::StrJoin(stale, ", "), stale.size() == 1 ? " has" : " have",
                      " been edited");
}

std::string Describe(const v1::VerifyRequest& request, const v1::VerifyResponse& found) {
  std::string text;
  const auto line = [&](absl::string_view label, absl::string_view what) {
    absl::StrAppend(&text, Printable(absl::StrCat(label, ": ", what)), "\n");
  };
  for (const v1::Fault& fault : found.faults()) {
    const std::string floor = fault.floor() > 0 ? absl::StrCat("floor ", fault.floor(), ": ") : "";
    line(floor + fault.guarantee(), fault.message());
  }
  const int faults = found.faults_size();
  if (faults > 0) text += "\n";
  line("guarantees", found.sound()
                         ? "sound"
                         : absl::StrCat("broken, with ", faults, faults == 1 ? " fault" : " faults",
                                        faults >= kMaxFaults ? " or more" : ""));
  line("recipe", DescribeRules(found));
  if (const std::string digests = DescribeDigests(found); !digests.empty()) line("digest", digests);
  if (request.has_run())
    line("run", absl::StrCat(found.floors_size(), " floors, checked together"));
  if (const v1::Dungeon& alone = request.dungeon(); alone.floors() > 1) {
    line("run", absl::StrCat("not checked: this is floor ", alone.floor(), " of ", alone.floors(),
                             " alone"));
  }
  return text;
}

class VerifyCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("DUNGEON", "FILE", path_, "A saved dungeon or run, as JSON or binpb; - for stdin");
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
    UC_ASSIGN_OR_RETURN(v1::SavedRun saved, ReadRunFile(path_));
    if (saved.floors_size() == 1) {
      *request.mutable_dungeon() = std::move(*saved.mutable_floors(0));
    } else if (RestampsAsBinary()) {
      return absl::InvalidArgumentError(
          "a .binpb file holds one dungeon, so restamp a run as JSON");
    } else {
      *request.mutable_run() = std::move(saved);
    }
    if (!spec.recipe().empty()) request.set_recipe(spec.recipe());
    if (!spec.recipe_yaml().empty()) request.set_recipe_yaml(spec.recipe_yaml());
    *request.mutable_overrides() = spec.overrides();

    UC_ASSIGN_OR_RETURN(const v1::VerifyResponse found, context.client.Verify(request));
    UC_RETURN_IF_ERROR(
        WriteOutput("", format_ == "json" ? ToJson(found) + "\n" : Describe(request, found)));
    if (!found.sound()) {
      return absl::FailedPreconditionError(restamp_path_ ? "a broken dungeon is not restamped"
                                                         : "");
    }
    if (restamp_path_ && request.has_run()) return Restamp(found, *request.mutable_run());
    if (restamp_path_) return Restamp(found, *request.mutable_dungeon());
    if (found.digests_match()) return absl::OkStatus();
    return absl::FailedPreconditionError(
        "if the edits are meant, --restamp PATH saves the dungeon with fresh digests");
  }

 private:
  bool RestampsAsBinary() const {
    return restamp_path_ && absl::EndsWithIgnoreCase(*restamp_path_, ".binpb");
  }

  std::string Restamped(const v1::VerifyResponse& found, v1::Dungeon& dungeon) const {
    dungeon.set_digest(found.digest());
    dungeon.set_layout_digest(found.layout_digest());
    return RestampsAsBinary() ? dungeon.SerializeAsString() : ToJson(dungeon) + "\n";
  }

  absl::Status Restamp(const v1::VerifyResponse& found, v1::Dungeon& dungeon) const {
    UC_RETURN_IF_ERROR(WriteOutput(*restamp_path_, Restamped(found, dungeon)));
    Note(absl::StrCat("saved ", *restamp_path_, " with the digest ", found.digest()));
    return absl::OkStatus();
  }

  absl::Status Restamp(const v1::VerifyResponse& found, v1::SavedRun& run) const {
    if (found.floors_size() != run.floors_size()) {
      return absl::InternalError("the server did not answer for each floor");
    }
    std::string lines;
    for (int i = 0; i < run.floors_size(); ++i) {
      lines += Restamped(found.floors(i), *run.mutable_floors(i));
    }
    UC_RETURN_IF_ERROR(WriteOutput(*restamp_path_, lines));
    Note(absl::StrCat("saved ", *restamp_path_, " with fresh digests"));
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
