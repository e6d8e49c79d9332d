// Dungeons as the bytes of a file.

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/util/json_util.h>

#include <cstddef>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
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

absl::StatusOr<v1::Dungeon> ParseJson(absl::string_view text) {
  const bool enveloped =
      absl::StartsWith(absl::StripLeadingAsciiWhitespace(text.substr(1)), "\"dungeon\"");
  Envelope envelope;
  google::protobuf::Message* message = &envelope;
  if (!enveloped) message = envelope.mutable_dungeon();
  const auto status =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, message);
  if (status.ok()) return std::move(*envelope.mutable_dungeon());
  if (absl::StrContains(text, "}\n{") || absl::StrContains(text, "}\r\n{")) {
    return absl::InvalidArgumentError("the file holds several dungeons, but one is needed");
  }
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
  const absl::string_view text =
      absl::StripAsciiWhitespace(absl::StripPrefix(bytes, "\xEF\xBB\xBF"));
  if (text.empty()) return NotADungeon("it is empty");
  if (text.front() != '{') return ParseBinary(bytes);
  absl::StatusOr<v1::Dungeon> dungeon = ParseJson(text);
  if (dungeon.ok()) return dungeon;
  // A binary dungeon starts with a line feed and its seed's length, which may read as a brace.
  absl::StatusOr<v1::Dungeon> binary = ParseBinary(bytes);
  return binary.ok() ? binary : dungeon;
}

}  // namespace undercroft
