#include "core/formats/escape.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace undercroft {
namespace {

bool Acts(uint32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
         (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE || character == 0xFFFF;
}

}  // namespace

uint32_t TakeCodePoint(absl::string_view& text) {
  const auto first = static_cast<uint8_t>(text.front());
  const int leading_ones = std::countl_one(first);
  const absl::string_view bytes = text.substr(0, std::max(1, leading_ones));
  uint32_t character = first & (0x7FU >> leading_ones);
  for (const char byte : bytes.substr(1)) character = character << 6U | (byte & 0x3FU);
  text.remove_prefix(bytes.size());
  return character;
}

std::string Visible(absl::string_view text) {
  std::string visible;
  while (!text.empty()) {
    const absl::string_view before = text;
    if (const uint32_t character = TakeCodePoint(text); Acts(character)) {
      absl::StrAppendFormat(&visible, "\\u%04x", character);
    } else {
      visible.append(before.data(), before.size() - text.size());
    }
  }
  return visible;
}

std::string EscapeMarkup(absl::string_view text) {
  return absl::StrReplaceAll(
      Visible(text),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

}  // namespace undercroft
