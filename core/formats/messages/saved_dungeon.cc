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
#include "undercroft/v1/verify.pb.h"

namespace undercroft {
namespace {

// A reply to Generate has the same form, in JSON and in binary: the dungeon is its first field.
using Envelope = v1::VerifyRequest;

absl::Status NotADungeon(absl::string_view why) {
  constexpr size_t kMostBytes = 300;
  return absl::InvalidArgumentError(
      absl::StrCat("not a saved dungeon: ", absl::CEscape(why.substr(0, kMostBytes))));
}

absl::Status SeveralDungeons() {
  return absl::InvalidArgumentError("the file holds several dungeons, but one is needed");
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

bool HoldsSeveral(absl::string_view text) {
  return absl::StartsWith(TakeObject(text), "{") && !text.empty();
}

absl::string_view Trimmed(absl::string_view bytes) {
  return absl::StripAsciiWhitespace(absl::StripPrefix(bytes, "\xEF\xBB\xBF"));
}

absl::StatusOr<v1::Dungeon> ParseJson(absl::string_view text) {
  const bool enveloped =
      absl::StartsWith(absl::StripLeadingAsciiWhitespace(text.substr(1)), "\"dungeon\"");
  Envelope envelope;
  google::protobuf::Message* message = &envelope;
  if (!enveloped) message = envelope.mutable_dungeon();
  const auto status =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, message);
  if (status.ok()) return std::move(*envelope.mutable_dungeon());
  if (HoldsSeveral(text)) return SeveralDungeons();
  // The lines after the first quote the file.
  const std::string why(status.message());
  return NotADungeon(why.substr(0, why.find('\n')));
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

absl::StatusOr<v1::Dungeon> ParseBinary(absl::string_view bytes) {
  const int size = static_cast<int>(bytes.size());
  Envelope envelope;
  google::protobuf::Message* message = &envelope;
  if (IsBare(bytes.data(), size)) message = envelope.mutable_dungeon();
  if (message->ParseFromArray(bytes.data(), size) && envelope.dungeon().rows_size() > 0) {
    return std::move(*envelope.mutable_dungeon());
  }
  return NotADungeon("it is neither JSON in UTF-8 nor a whole binary Dungeon message");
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

absl::StatusOr<v1::Dungeon> ParseSavedDungeon(absl::string_view bytes) {
  if (bytes.size() > kMaxSavedDungeonBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the file is larger than the limit of ", kMaxSavedDungeonBytes >> 20, " MiB"));
  }
  const absl::string_view text = Trimmed(bytes);
  if (text.empty()) return NotADungeon("it is empty");
  if (text.front() != '{') return ParseBinary(bytes);
  absl::StatusOr<v1::Dungeon> dungeon = ParseJson(text);
  if (dungeon.ok()) return dungeon;
  // A binary dungeon starts with a line feed and its seed's length, which may read as a brace.
  absl::StatusOr<v1::Dungeon> binary = ParseBinary(bytes);
  return binary.ok() ? binary : dungeon;
}

absl::StatusOr<v1::SavedRun> ParseSavedRun(absl::string_view bytes) {
  v1::SavedRun run;
  if (bytes.size() > kMaxSavedDungeonBytes || !HoldsSeveral(Trimmed(bytes)) ||
      ParseBinary(bytes).ok()) {
    UC_ASSIGN_OR_RETURN(*run.add_floors(), ParseSavedDungeon(bytes));
    return run;
  }
  for (absl::string_view rest = Trimmed(bytes); !rest.empty();) {
    if (run.floors_size() == kMaxFloors) {
      return absl::InvalidArgumentError(
          absl::StrCat("the file holds more floors than the limit of ", kMaxFloors));
    }
    absl::StatusOr<v1::Dungeon> floor = ParseJson(TakeObject(rest));
    if (!floor.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("dungeon ", run.floors_size() + 1, ": ", floor.status().message()));
    }
    if (run.floors().empty() && floor->floor() == 0) return SeveralDungeons();
    *run.add_floors() = *std::move(floor);
  }
  return run;
}

}  // namespace undercroft
