#include <google/protobuf/arena.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/exports.h"
#include "client/cli/floors.h"
#include "client/cli/output.h"
#include "client/cli/progress.h"
#include "common/program/in_order.h"
#include "common/program/printable.h"
#include "core/base/status.h"
#include "core/formats/messages/dungeon.h"

namespace undercroft {
namespace {

constexpr absl::string_view kSeedMark = "{seed}";
constexpr int64_t kSeedsToCondemn = 32;
constexpr size_t kMostExplanations = 3;  // They fit on a screen.

std::string Describe(const v1::Pass& pass) {
  std::string line = absl::StrFormat("[%2d/%d] %-13s %6d µs", pass.index(), pass.total(),
                                     pass.name(), pass.microseconds());
  for (const auto& [name, count] : {std::pair("sites", pass.sites()),
                                    {"rooms", pass.rooms()},
                                    {"links", pass.links()},
                                    {"keys", pass.keys()},
                                    {"entities", pass.entities()}}) {
    if (count > 0) absl::StrAppend(&line, "  ", name, " ", count);
  }
  if (pass.attempt() > 1) absl::StrAppend(&line, "  (attempt ", pass.attempt(), ")");
  return line;
}

using Files = std::vector<FloorFiles>;

// Makes the output for any seed of one recipe. Thread-safe.
struct Maker {
  absl::StatusOr<Files> Make(const std::string& seed) const {
    google::protobuf::Arena arena;
    v1::GenerateRequest& request = *v1::GenerateRequest::default_instance().New(&arena);
    *request.mutable_spec() = spec;
    request.mutable_spec()->set_seed(seed);
    request.set_digest_only(format == "digest");
    if (Draws() && !stream) return Draw(request.spec());

    // The first floor tells whether there are more, so a recipe with no run costs one plain call.
    v1::GenerateResponse& response = *v1::GenerateResponse::default_instance().New(&arena);
    UC_RETURN_IF_ERROR(stream ? Stream(request.spec(), *response.mutable_dungeon())
                              : client.Generate(request, response));
    Files files;
    Take(response.dungeon(), files);
    if (spec.floor() == 0 && response.dungeon().floors() > 1 && floors_as != FloorsAs::kFirst) {
      UC_RETURN_IF_ERROR(TakeLowerFloors(request, response.dungeon().fingerprint(), files));
    }
    if (Draws()) return Draw(request.spec());
    return files;
  }

  bool Draws() const { return drawing.format() != v1::EXPORT_FORMAT_UNSPECIFIED; }

  absl::StatusOr<Files> Draw(const v1::DungeonSpec& seeded) const {
    v1::ExportRequest request = drawing;
    *request.mutable_spec() = seeded;
    if (floors > 1 && (floors_as == FloorsAs::kFiles || floors_as == FloorsAs::kText)) {
      return FetchFloors(
          client, request, floors, floors_as,
          [](int floor, v1::ExportRequest& aimed) { aimed.mutable_spec()->set_floor(floor); });
    }
    request.set_all_floors(floors > 1 && floors_as == FloorsAs::kSheet);
    UC_ASSIGN_OR_RETURN(ExportedFiles drawn, FetchExport(client, request));
    Files files;
    AddFloor(std::max(spec.floor(), 1), std::move(drawn), floors_as, files);
    return files;
  }

  absl::Status Stream(const v1::DungeonSpec& seeded, v1::Dungeon& dungeon) const {
    v1::GenerateStreamRequest request;
    *request.mutable_spec() = seeded;
    return client.GenerateStream(request, [&](const v1::GenerateStreamResponse& event) {
      if (event.has_pass()) Note(Describe(event.pass()));
      if (event.has_dungeon()) dungeon = event.dungeon();
      return true;
    });
  }

  absl::Status TakeLowerFloors(const v1::GenerateRequest& first, const std::string& fingerprint,
                               Files& files) const {
    v1::GenerateRunRequest request;
    *request.mutable_spec() = first.spec();
    request.mutable_spec()->set_floor(2);
    // Replicas that differ must not make one run between them.
    request.mutable_spec()->set_fingerprint(fingerprint);
    request.set_without_passes(!stream);
    request.set_digest_only(first.digest_only() || Draws());
    return client.GenerateRun(request, [&](const v1::GenerateRunResponse& event) {
      if (event.has_pass()) Note(Describe(event.pass()));
      if (event.has_dungeon()) Take(event.dungeon(), files);
      return true;
    });
  }

  void Take(const v1::Dungeon& dungeon, Files& files) const {
    if (stream && dungeon.floor() > 0) {
      Note(absl::StrCat("floor ", dungeon.floor(), " of ", dungeon.floors(), " is done"));
    }
    if (!Draws())
      AddFloor(std::max(dungeon.floor(), 1), {.bytes = Encode(dungeon)}, floors_as, files);
  }

  std::string Encode(const v1::Dungeon& dungeon) const {
    if (format == "binpb") return dungeon.SerializeAsString();
    if (format == "json") return ToJson(dungeon) + "\n";
    return absl::StrCat(Printable(dungeon.seed()), " ", dungeon.digest(), "\n");
  }

  const Client& client;
  v1::DungeonSpec spec;
  std::string format;
  v1::ExportRequest drawing;  // Its format is unspecified for json, binpb and digest.
  bool stream;
  FloorsAs floors_as;
  int floors = 0;  // Of the run, where no one floor was asked for. See CountFloors.
};

// A picture does not say whether there are more floors, and a user must be told of those left out.
absl::Status CountFloors(Maker& maker) {
  if (maker.spec.floor() > 0 || (!maker.Draws() && maker.floors_as != FloorsAs::kFirst)) {
    return absl::OkStatus();
  }
  v1::GetRecipeRequest request;
  request.set_recipe(maker.spec.recipe());
  request.set_recipe_yaml(maker.spec.recipe_yaml());
  *request.mutable_overrides() = maker.spec.overrides();
  UC_ASSIGN_OR_RETURN(const v1::GetRecipeResponse recipe, maker.client.GetRecipe(request));
  maker.floors = recipe.floors();
  if (maker.floors > 1 && maker.spec.fingerprint().empty()) {
    maker.spec.set_fingerprint(recipe.fingerprint());  // Its floors may come from several replicas.
  }
  if (maker.floors > 1 && maker.floors_as == FloorsAs::kFirst) NoteFirstFloorOnly(maker.floors);
  return absl::OkStatus();
}

absl::Status Save(const Files& files, const std::string& pattern, const std::string& seed) {
  // A slash in a seed must not lead to another folder.
  const std::string name = absl::StrReplaceAll(seed, {{"%", "%25"}, {"/", "%2F"}});
  for (const FloorFiles& each : files) {
    const std::string path = absl::StrReplaceAll(
        pattern,
        {{kSeedMark, name == ".." ? "%2E%2E" : name}, {kFloorMark, absl::StrCat(each.floor)}});
    UC_RETURN_IF_ERROR(SaveExport(each.files, path));
  }
  return absl::OkStatus();
}

// The lines of an error after its first explain the recipe. They are the same for every seed, or in
// a run for those that fail on one floor, so they are given once, at the end.
class FailedSeeds {
 public:
  // Returns the seed's own line.
  std::string Add(const std::string& seed, absl::string_view error) {
    ++count_;
    const size_t end = error.find('\n');
    if (end != absl::string_view::npos && explanations_.size() < kMostExplanations &&
        std::ranges::count(explanations_, error.substr(end)) == 0) {
      explanations_.emplace_back(error.substr(end));
    }
    return absl::StrCat("seed ", Printable(seed), ": ", error.substr(0, end));
  }

  int64_t count() const { return count_; }

  absl::Status OutOf(int64_t seeds) const {
    if (count_ == 0) return absl::OkStatus();
    return absl::AbortedError(absl::StrCat(count_, " of ", seeds, " seeds gave no dungeon",
                                           absl::StrJoin(explanations_, "")));
  }

 private:
  int64_t count_ = 0;
  std::vector<std::string> explanations_;
};

// Takes the results of a range in seed order, and writes them to one output or to a file each.
class RangeWriter {
 public:
  RangeWriter(std::string path, bool headings, int64_t count)
      : path_(std::move(path)), headings_(headings), count_(count) {}

  absl::Status Open() { return file_each_ ? absl::OkStatus() : output_.Open(path_); }

  absl::Status Take(const std::string& seed, const absl::StatusOr<Files>& files) {
    if (on_terminal_ || !files.ok()) progress_.Clear();
    UC_RETURN_IF_ERROR(files.ok() ? Write(seed, *files) : Fail(seed, files.status()));
    progress_.Show(++done_, count_);
    return absl::OkStatus();
  }

  absl::Status Finish() {
    if (!file_each_ && failed_.count() < count_) UC_RETURN_IF_ERROR(output_.Commit());
    return failed_.OutOf(count_);
  }

 private:
  absl::Status Write(const std::string& seed, const Files& files) {
    PrintReports();
    if (file_each_) return Save(files, path_, seed);
    if (headings_) {
      UC_RETURN_IF_ERROR(output_.Write(
          absl::StrCat(done_ > failed_.count() ? "\n" : "", "seed ", Printable(seed), "\n")));
    }
    return output_.Write(files.front().files.bytes);
  }

  // An error that every seed would share ends the run. INVALID_ARGUMENT is taken for one when the
  // first seeds all have it: a single seed's dungeon can also be past a limit.
  absl::Status Fail(const std::string& seed, const absl::Status& status) {
    const bool invalid = absl::IsInvalidArgument(status);
    if (!invalid && !absl::IsAborted(status) && !absl::IsInternal(status)) return status;
    reports_.push_back(failed_.Add(seed, status.message()));
    if (!invalid || std::ssize(reports_) <= done_) {
      PrintReports();
    } else if (failed_.count() == std::min(count_, kSeedsToCondemn)) {
      return status;
    }
    return absl::OkStatus();
  }

  void PrintReports() {
    for (const std::string& report : std::exchange(reports_, {})) Note(report);
  }

  const std::string path_;
  const bool headings_;
  const int64_t count_;
  const bool file_each_ = absl::StrContains(path_, kSeedMark);
  const bool on_terminal_ = IsTerminal(path_);
  Output output_;
  ProgressBar progress_;
  std::vector<std::string> reports_;  // Held back while they may all be one error.
  int64_t done_ = 0;
  FailedSeeds failed_;
};

absl::Status WriteOne(const Maker& maker, const std::string& seed, const std::string& path) {
  UC_ASSIGN_OR_RETURN(const Files files, maker.Make(seed));
  return Save(files, path, seed);
}

absl::Status WriteRange(const Maker& maker, const v1::SeedRange& range, const std::string& path,
                        int jobs) {
  const auto count = static_cast<int64_t>(range.last() - range.first() + 1);
  RangeWriter writer(path, maker.format == "ascii", count);
  UC_RETURN_IF_ERROR(writer.Open());
  // Digests are so cheap that threads take them several at a time.
  const bool batched = maker.format == "digest" && jobs > 1;
  const int64_t batch = batched ? std::clamp<int64_t>(count / (16 * jobs), 1, 16) : 1;
  using Results = std::vector<std::pair<std::string, absl::StatusOr<Files>>>;
  absl::Status status;
  InOrder((count + batch - 1) / batch, jobs,
          [&](int64_t index) {
            Results results;
            for (int64_t i = index * batch; i < std::min(count, (index + 1) * batch); ++i) {
              const std::string seed = absl::StrCat(range.prefix(), range.first() + i);
              const absl::Status& made =
                  results.emplace_back(seed, maker.Make(seed)).second.status();
              if (absl::IsUnavailable(made) || absl::IsDeadlineExceeded(made)) break;
            }
            return results;
          },
          [&](const Results& results) {
            for (const auto& [seed, files] : results) {
              if (status.ok()) status = writer.Take(seed, files);
            }
            return status.ok();
          });
  UC_RETURN_IF_ERROR(status);
  return writer.Finish();
}

absl::Status WriteSheet(const Maker& maker, const v1::SeedRange& range, const std::string& path) {
  v1::ExportRequest request = maker.drawing;
  *request.mutable_spec() = maker.spec;
  *request.mutable_sheet() = range;
  UC_ASSIGN_OR_RETURN(const ExportedFiles files, FetchExport(maker.client, request));
  FailedSeeds failed;
  for (const v1::FailedSeed& failure : files.failures) {
    Note(failed.Add(failure.seed(), failure.message()));
  }
  const int64_t count = range.last() - range.first() + 1;
  if (failed.count() < count) UC_RETURN_IF_ERROR(SaveExport(files, path));
  return failed.OutOf(count);
}

class GenerateCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    recipe_.Declare(flags);
    recipe_.DeclareFingerprint(flags);
    recipe_.DeclareFloor(flags, "Only this floor of a run");
    flags.Text("--seed", "TEXT", seed_, "Any text; without it, one is picked");
    range_.Declare(flags);
    output_.Declare(
        flags, {"ascii", "json", "binpb", "digest", "png", "svg", "html", "tmj", "tmx", "dd2vtt"});
    flags.Switch("--stream", stream_, "Show each pass on stderr as it ends");
  }

  absl::Status Run(const Context& context) override {
    UC_ASSIGN_OR_RETURN(const std::string format, output_.Format());
    UC_ASSIGN_OR_RETURN(v1::DungeonSpec spec, recipe_.ToSpec());
    Maker maker{context.client, std::move(spec),
                format,         output_.ToRequest(format),
                stream_,        ChooseFloorsAs(format, output_)};
    if (!range_.seeds.empty()) return RunRange(maker, context.jobs);

    if (!range_.prefix.empty()) return absl::InvalidArgumentError("--seed-prefix needs --seeds");
    UC_RETURN_IF_ERROR(CountFloors(maker));
    return WriteOne(maker, SeedOrRandom(seed_), output_.path);
  }

 private:
  absl::Status RunRange(Maker& maker, int jobs) const {
    if (seed_) return absl::InvalidArgumentError("give --seed or --seeds, not both");
    UC_ASSIGN_OR_RETURN(const v1::SeedRange range, range_.ToRange());
    const std::string& format = maker.format;
    // These can share one output, which names each seed and so is not for players.
    const bool text = format == "ascii" || format == "json" || format == "digest";
    const bool file_each = maker.floors_as == FloorsAs::kFiles;
    if ((!text || output_.players || file_each) && !absl::StrContains(output_.path, kSeedMark)) {
      if (range.first() == range.last()) {
        UC_RETURN_IF_ERROR(CountFloors(maker));
        return WriteOne(maker, absl::StrCat(range.prefix(), range.first()), output_.path);
      }
      if (file_each) {
        return absl::InvalidArgumentError("with --seeds, {floor} in -o needs {seed} too");
      }
      if (format == "png" || format == "svg") return WriteSheet(maker, range, output_.path);
      return absl::InvalidArgumentError(
          absl::StrCat("each ", output_.players ? "players' map" : format + " file",
                       " holds one dungeon; give -o 'dungeon-{seed}.", format, "'"));
    }
    UC_RETURN_IF_ERROR(CountFloors(maker));
    return WriteRange(maker, range, output_.path, stream_ ? 1 : jobs);
  }

  RecipeFlags recipe_;
  std::optional<std::string> seed_;
  SeedRangeFlags range_;
  OutputFlags output_;
  bool stream_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeGenerateCommand() { return std::make_unique<GenerateCommand>(); }

}  // namespace undercroft
