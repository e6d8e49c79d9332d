#include "core/formats/recipe/text.h"

#include <iconv.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/base/limits.h"

namespace undercroft {
namespace {

struct Converted {
  std::string text;
  size_t bytes_read = 0;  // It stops at the first malformed character.
};

Converted Convert(absl::string_view bytes, const char* from, const char* to) {
  std::string text(2 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv_t converter = iconv_open(to, from);
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return {text, bytes.size() - in_left};
}

size_t Utf8Prefix(absl::string_view bytes) {
  if (std::ranges::all_of(bytes, absl::ascii_isascii)) return bytes.size();
  return Convert(bytes, "UTF-8", "UTF-16LE").bytes_read;
}

}  // namespace

bool IsUtf8(absl::string_view bytes) { return Utf8Prefix(bytes) == bytes.size(); }

absl::StatusOr<std::string> DecodeText(absl::string_view bytes, const Origin& file) {
  if (bytes.size() > kMaxRecipeBytes) {
    return Refuse(file, "",
                  absl::StrCat("larger than the limit of ", kMaxRecipeBytes / 1024, " KiB"));
  }
  Converted wide;
  if (absl::StartsWith(bytes, "\xff\xfe") || absl::StartsWith(bytes, "\xfe\xff")) {
    wide = Convert(bytes, "UTF-16", "UTF-8");
    if (wide.bytes_read < bytes.size()) return Refuse(file, "", "not text; save it as UTF-8");
    bytes = wide.text;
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
