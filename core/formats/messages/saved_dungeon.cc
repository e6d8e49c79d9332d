// Dungeons as the bytes of a file.

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/util/json_util.h>

#include <cstddef>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/formats/messages/dungeon.h"
#include "undercroft/v1/generate.pb.h"

namespace undercroft {
namespace {

absl::Status NotADungeon(absl::string_view why) {
  constexpr size_t kMostBytes = 300;
  return absl::InvalidArgumentError(
      absl::StrCat("not a saved dungeon: ", absl::CEscape(why.substr(0, kMostBytes))));
}

absl::Status CheckFloorCount(const v1::SavedRun& run) {
  if (run.floors_size() > 1 && run.floors(0).floor() == 0) {
    return absl::InvalidArgumentError("the file holds several dungeons, but one is needed");
  }
  if (run.floors_size() > kMaxFloors) {
    return absl::InvalidArgumentError(
        absl::StrCat("the file holds more floors than the limit of ", kMaxFloors));
  }
  return absl::OkStatus();
}

// Takes the first JSON object off `text`, where the next starts on a new line. No string holds a
// line feed, and within an object a comma stands between two braces.
absl::string_view TakeObject(absl::string_view& text) {
  size_t end = text.find("\n{");
  while (end != absl::string_view::npos &&
         !absl::EndsWith(absl::StripTrailingAsciiWhitespace(text.substr(0, end)), "}")) {
    end = text.find("\n{", end + 1);
  }
  const absl::string_view object = text.substr(0, end);
  text = absl::StripLeadingAsciiWhitespace(text.substr(object.size()));
  return object;
}

absl::Status FromJson(absl::string_view text, google::protobuf::Message& message) {
  const auto status =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message);
  if (status.ok()) return absl::OkStatus();
  // The lines after the first quote the file.
  const std::string why(status.message());
  return NotADungeon(why.substr(0, why.find('\n')));
}

// Adds the floors that one object holds. Its first key tells which message it is.
absl::Status AddObject(absl::string_view object, v1::SavedRun& run) {
  const absl::string_view keys = absl::StripLeadingAsciiWhitespace(object.substr(1));
  // The replies of Generate and GenerateStream have no field that this one lacks.
  if (absl::StartsWith(keys, "\"dungeon\"") || absl::StartsWith(keys, "\"pass\"")) {
    v1::GenerateRunResponse reply;
    UC_RETURN_IF_ERROR(FromJson(object, reply));
    if (reply.has_dungeon()) *run.add_floors() = std::move(*reply.mutable_dungeon());
    return absl::OkStatus();
  }
  if (absl::StartsWith(keys, "\"floors\"")) {
    v1::SavedRun saved;
    UC_RETURN_IF_ERROR(FromJson(object, saved));
    for (v1::Dungeon& floor : *saved.mutable_floors()) *run.add_floors() = std::move(floor);
    return absl::OkStatus();
  }
  v1::Dungeon dungeon;
  UC_RETURN_IF_ERROR(FromJson(object, dungeon));
  *run.add_floors() = std::move(dungeon);
  return absl::OkStatus();
}

absl::StatusOr<v1::SavedRun> ParseJson(absl::string_view text) {
  v1::SavedRun run;
  while (!text.empty()) {
    absl::Status status = AddObject(TakeObject(text), run);
    if (!status.ok() && run.floors().empty()) return status;
    if (!status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("dungeon ", run.floors_size() + 1, ": ", status.message()));
    }
    UC_RETURN_IF_ERROR(CheckFloorCount(run));
  }
  if (run.floors().empty()) return NotADungeon("it ends before its first dungeon");
  return run;
}

// Only a dungeon that is in no envelope has rows at its top level. Trying each type in turn would
// tell too, but protobuf logs an error for the wrong one.
bool IsBare(const char* bytes, int size) {
  google::protobuf::UnknownFieldSet fields;
  if (!fields.ParseFromArray(bytes, size)) return false;
  for (int i = 0; i < fields.field_count(); ++i) {
    if (fields.field(i).number() == v1::Dungeon::kRowsFieldNumber) return true;
  }
  return false;
}

// A reply to Generate has the bytes of a SavedRun with one floor.
absl::StatusOr<v1::SavedRun> ParseBinary(absl::string_view bytes) {
  const int size = static_cast<int>(bytes.size());
  v1::SavedRun run;
  google::protobuf::Message* message = &run;
  if (IsBare(bytes.data(), size)) message = run.add_floors();
  if (!message->ParseFromArray(bytes.data(), size) || run.floors().empty() ||
      run.floors(0).rows().empty()) {
    return NotADungeon("it is neither JSON in UTF-8 nor a whole binary Dungeon message");
  }
  UC_RETURN_IF_ERROR(CheckFloorCount(run));
  return run;
}

}  // namespace

std::string ToJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string json;
  // It fails only on well-known types, which no message here has.
  static_cast<void>(google::protobuf::util::MessageToJsonString(message, &json, options));
  return json;
}

absl::StatusOr<v1::SavedRun> ParseSavedRun(absl::string_view bytes) {
  if (bytes.size() > kMaxSavedDungeonBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the file is larger than the limit of ", kMaxSavedDungeonBytes >> 20, " MiB"));
  }
  const absl::string_view text =
      absl::StripAsciiWhitespace(absl::StripPrefix(bytes, "\xEF\xBB\xBF"));
  if (text.empty()) return NotADungeon("it is empty");
  if (text.front() != '{') return ParseBinary(bytes);
  absl::StatusOr<v1::SavedRun> run = ParseJson(text);
  if (run.ok()) return run;
  // A binary dungeon starts with a line feed and its seed's length, which may read as a brace.
  absl::StatusOr<v1::SavedRun> binary = ParseBinary(bytes);
  return binary.ok() ? binary : run;
}

}  // namespace undercroft
