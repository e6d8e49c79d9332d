#include "common/program/printable.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/formats/escape.h"
#include "core/formats/recipe/text.h"

namespace undercroft {

std::string Printable(absl::string_view text) {
  return IsUtf8(text) ? Visible(text) : absl::CHexEscape(text);
}

std::string PrintableLines(absl::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, '\n'), "\n",
                       [](std::string* out, absl::string_view line) { *out += Printable(line); });
}

}  // namespace undercroft
