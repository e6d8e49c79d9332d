#include "core/formats/recipe/text.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/base/limits.h"
#include "core/formats/escape.h"

namespace undercroft {
namespace {

// UTF-16 writes a character past U+FFFF as one of each of these, with ten bits in each.
constexpr uint32_t kHighSurrogates = 0xD800;
constexpr uint32_t kLowSurrogates = 0xDC00;
constexpr uint32_t kSurrogatesOfAKind = 0x400;
constexpr uint32_t kLastCharacter = 0x10FFFF;

// Empty for a number that is no character.
std::string ToUtf8(uint32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  if (character > kLastCharacter || character - kHighSurrogates < 2 * kSurrogatesOfAKind) return "";
  const size_t size = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  std::string bytes(size, '\0');
  for (size_t at = size - 1; at > 0; --at, character >>= 6U) {
    bytes[at] = static_cast<char>(0x80U | (character & 0x3FU));
  }
  bytes[0] = static_cast<char>(0xFF00U >> size | character);
  return bytes;
}

// The bytes before the first malformed character, which is one that would be written otherwise.
size_t Utf8Prefix(absl::string_view bytes) {
  if (std::ranges::all_of(bytes, absl::ascii_isascii)) return bytes.size();
  size_t valid = 0;
  for (absl::string_view rest = bytes; !rest.empty(); valid = bytes.size() - rest.size()) {
    const std::string written = ToUtf8(TakeCodePoint(rest));
    if (written != bytes.substr(valid, bytes.size() - rest.size() - valid)) break;
  }
  return valid;
}

}  // namespace

std::optional<std::string> FromUtf16(absl::string_view bytes) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const size_t high = bytes[0] == '\xff' ? 1 : 0;
  const auto unit = [&](size_t at) -> uint32_t {
    return static_cast<uint8_t>(bytes[at + high]) << 8U |
           static_cast<uint8_t>(bytes[at + 1 - high]);
  };
  std::string text;
  for (size_t at = 2; at < bytes.size(); at += 2) {
    uint32_t character = unit(at);
    if (character - kHighSurrogates < kSurrogatesOfAKind && at + 2 < bytes.size() &&
        unit(at + 2) - kLowSurrogates < kSurrogatesOfAKind) {
      at += 2;
      character = 0x10000 + ((character - kHighSurrogates) << 10U) + (unit(at) - kLowSurrogates);
    }
    const std::string written = ToUtf8(character);
    if (written.empty()) return std::nullopt;
    text += written;
  }
  return text;
}

bool IsUtf16(absl::string_view bytes) {
  return absl::StartsWith(bytes, "\xff\xfe") || absl::StartsWith(bytes, "\xfe\xff");
}

bool IsUtf8(absl::string_view bytes) { return Utf8Prefix(bytes) == bytes.size(); }

absl::StatusOr<std::string> DecodeText(absl::string_view bytes, const Origin& file) {
  if (bytes.size() > kMaxRecipeBytes) {
    return Refuse(file, "",
                  absl::StrCat("larger than the limit of ", kMaxRecipeBytes / 1024, " KiB"));
  }
  std::optional<std::string> narrowed;
  if (IsUtf16(bytes)) {
    narrowed = FromUtf16(bytes);
    if (!narrowed) return Refuse(file, "", "not text; save it as UTF-8");
    bytes = *narrowed;
  }
  std::string text =
      absl::StrReplaceAll(absl::StripPrefix(bytes, "\xef\xbb\xbf"), {{"\r\n", "\n"}, {"\r", "\n"}});

  const size_t valid = Utf8Prefix(text);
  Origin at = {file.file, 1};
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '\n') {
      ++at.line;
    } else if (i == valid || (absl::ascii_iscntrl(byte) && byte != '\t')) {
      return Refuse(at, "",
                    absl::StrFormat("byte 0x%02x is not UTF-8 text; save the file as UTF-8", byte));
    }
  }
  return text;
}

}  // namespace undercroft
